"""The whole party rolls one skill or Save."""

from collections.abc import Iterable
from contextlib import suppress
from math import expm1, log1p
from typing import Annotated, ClassVar, cast

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import BONUS, Bonus, Flag, Loose, Name
from novus_widgets.core.tables import whole_number
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted
from novus_widgets.dice.distribution import Distribution, all_of, uncertain
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import Check, Save, Tn
from novus_widgets.novus.combat.boon import Stat
from novus_widgets.novus.combat.stats import save_bonus
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.roster.columns import columns
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS
from novus_widgets.novus.ruleset.rules import Ruled, Rules, rulebook

SAVES = {column.title: name for name, column in columns().items() if name.endswith("_save")}


def save_title(skill: str) -> str | None:
    """Return a Save's title from any spelling, such as "Dex Save" from "dexterity save"."""
    typed = "_".join(skill.casefold().split())
    spellings = (
        (title, (name, title.casefold().replace(" ", "_"))) for title, name in SAVES.items()
    )
    return next((title for title, known in spellings if typed in known), None)


class Member(Value):
    """A party member who rolls. If the bonus is not known, the page says what it assumed."""

    name: Name = Field(default="Fighter", title="Name")
    bonus: Bonus | None = Field(default=None, title="Bonus")
    unskilled: Flag = Field(default=False, title="No ranks")
    assumed: Bonus = 0  # used if `bonus` is None

    @property
    def adds(self) -> int:
        return self.assumed if self.bonus is None else self.bonus


def bonuses(fighter: Fighter) -> dict[str, int]:
    """Return a fighter's skill and Save bonuses by name. An extra column of numbers is a skill."""
    found = {}
    for heading, cell in fighter.notes:
        with suppress(InputError):
            found[heading] = whole_number(cell, BONUS)
    for title, field in (SAVES | {"Acrobatics": "acrobatics"}).items():
        if (bonus := getattr(fighter, field)) is not None:
            found[title] = bonus
    return found | dict(fighter.skills)


def bonus_for(fighter: Fighter, skill: str) -> int | None:
    known = {name.casefold(): bonus for name, bonus in bonuses(fighter).items()}
    return known.get(skill.casefold(), known.get((save_title(skill) or skill).casefold()))


def skills_of(fighters: Iterable[Fighter]) -> list[str]:
    """Return every skill that any of the fighters has, alphabetically, and then the Saves."""
    named = {name.casefold(): name for each in fighters for name in bonuses(each)}
    return [named[key] for key in sorted(named) if named[key] not in SAVES] + list(SAVES)


def members(fighters: Iterable[Fighter], skill: str, rules: Rules) -> tuple[Member, ...]:
    """Return a `Member` for each fighter.

    A fighter who lacks the skill has no ranks in it. A missing Save is derived, as in an attack.
    """

    def member(fighter: Fighter) -> Member:
        if (bonus := bonus_for(fighter, skill)) is not None:
            return Member(name=fighter.name, bonus=bonus)
        if (save := save_title(skill)) is None:
            return Member(name=fighter.name, unskilled=True)
        stat = cast(Stat, SAVES[save].removesuffix("_save"))
        return Member(name=fighter.name, assumed=save_bonus(rulebook(rules), fighter, stat).value)

    return tuple(map(member, fighters))


class PartyResult(Value):
    rolls: tuple[RollResult, ...]

    @property
    def successes(self) -> int:
        return sum(roll.success for roll in self.rolls)


def _default_tn(given: dict[str, object]) -> int:
    rolls = rulebook(given.get("rules", "standard")).rolls  # type: ignore[arg-type]
    return rolls.save_tn if save_title(str(given.get("skill"))) else rolls.base_tn


class PartyRoll(Ruled, Playable[PartyResult]):
    """Everyone rolls against the same TN. `skill` names a skill, or a Save such as "Con Save".

    Args:
        tn: The Target Number. By default, the ruleset's base TN or Save TN.
        party: Who rolls, each with a name and a bonus. By default, the sample party.
    """

    kind: ClassVar[str] = "novus.party-roll"

    skill: Name = Field(default="Perception", title="Skill or Save")
    tn: Tn = Field(default_factory=_default_tn, title="Target Number (TN)")
    party: Annotated[Loose[tuple[Member, ...]], Field(min_length=1, max_length=MOST_FIGHTERS)] = (
        Field(
            default_factory=lambda given: members(
                sample_roster().party,
                given.get("skill", ""),
                given.get("rules", "standard"),
            ),
            title="Party",
        )
    )

    @property
    def rolls(self) -> tuple[Check | Save, ...]:
        return tuple(
            Save(name=each.name, bonus=each.adds, tn=self.tn, rules=self.rules)
            if save_title(self.skill)
            else Check(
                name=each.name,
                bonus=each.adds,
                tn=self.tn,
                unskilled=each.unskilled,
                rules=self.rules,
            )
            for each in self.party
        )

    @property
    def chances(self) -> list[float]:
        return [roll.chance for roll in self.rolls]

    @property
    def any_chance(self) -> float:
        chances = self.chances
        if max(chances) in (0, 1):
            return max(chances)
        # In logarithms, so that a tiny chance keeps its digits.
        return uncertain(-expm1(sum(log1p(-chance) for chance in chances)))

    @property
    def all_chance(self) -> float:
        return all_of(self.chances)

    @property
    def successes(self) -> Distribution:
        """How many succeed."""
        return successes(self.chances)

    def play(self, dice: Dice) -> PartyResult:
        return PartyResult(rolls=tuple(roll.play(dice, f"{roll.name}'s") for roll in self.rolls))

    @property
    def can_be_slow(self) -> bool:
        return len(self.party) > 100

    def describe(self) -> str:
        return f"{self.skill} against TN {self.tn}, for {counted(len(self.party), 'fighter')}"

    def figures(self) -> dict[str, float]:
        return {
            "anyone_chance": self.any_chance,
            "everyone_chance": self.all_chance,
            "mean_successes": sum(self.chances),
        }
