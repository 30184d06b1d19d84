"""Sets our example builds and monsters in Nord beside the same ones in standard Pathfinder."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from novus_widgets.core.fields import Labels, Whole
from novus_widgets.core.question import Question
from novus_widgets.nord import builds
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.attack_advice import TIE, FullAttack
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import (
    OPTIONAL_RULES,
    DexterityAttacks,
    MagicCriticals,
    MagicFumbles,
    SafeManeuvers,
    Stances,
)
from novus_widgets.nord.plain_turn import PlainTurn, plain_turns
from novus_widgets.nord.strike import Volley
from novus_widgets.nord.tables import SIZES, RowOf

SUBJECTS = {
    "strength-fighter": "A Strength fighter",
    "dexterity-fighter": "A Dexterity fighter",
    "spell": "A wizard's spell",
    "grapple": "A Strength fighter's grapple",
    "monster": "A monster with a bite and two claws",
    "biting-monster": "A monster with only a bite",
}
Subject = Annotated[
    Literal[
        "strength-fighter", "dexterity-fighter", "spell", "grapple", "monster", "biting-monster"
    ],
    Labels(SUBJECTS),
]
MonsterSize = Annotated[str, RowOf({size: SIZES[size] for size in builds.MONSTERS}, "monster size")]


class Pair(NamedTuple):
    """One figure in both games."""

    nord: float
    standard: float


class Turns(NamedTuple):
    """The attacks of one turn in both games."""

    nord: Volley
    standard: Volley


def _volley(turn: PlainTurn) -> Volley:
    return Volley(tuple(each.strike for each in turn.attacks))


def _with_power_attack(who: Character, turn: PlainTurn) -> Volley:
    """Return the attacks of a balanced turn with the standard feat, if the creature qualifies."""
    offensive = FullAttack(attack=Attack(stance="offensive"))
    armed = {each.weapon: offensive.using(who.wielding(each.weapon)) for each in turn.attacks}
    return Volley(
        tuple(
            armed[each.weapon].attack.strike(each.strike.terms, armed[each.weapon].feat)
            for each in turn.attacks
        )
    )


def _choices(who: Character, standard: bool) -> Iterator[Volley]:
    balanced = plain_turns(who, standard=standard)
    yield from map(_volley, balanced)
    if who.options.stances:
        yield from map(_volley, plain_turns(who, stance="offensive", standard=standard))
    else:
        # A table without stances has Power Attack again. Without it, the build would be the
        # weaker for lacking a feat, and not for any rule of Nord's.
        yield from (_with_power_attack(who, turn) for turn in balanced)


@cache
def _best_turn(who: Character, ac: int, standard: bool, **rules: bool) -> Volley:
    """Return the turn that deals most on average. The earliest wins a tie."""
    turns = [each.against(ac) for each in _choices(who.replace(options=rules), standard)]
    most = max(each.mean_damage for each in turns)
    return next(each for each in turns if each.mean_damage >= most - TIE)


class WhatChanges(Question):
    """One of our example builds or monsters, in Nord and in standard Pathfinder.

    The figures are exact, against an opponent of the same level. The report states every score.

    Args:
        subject: What is compared.
        level: The build's level. A monster has a level of its own.
        size: The monster's size. It does nothing for a build.
        dexterity_attacks: Whether this optional rule is on.
        stances: The same. If it is off, whoever qualifies has Power Attack, as in the other game.
        safe_maneuvers: Whether only a failed maneuver provokes.
        magic_criticals: Whether this optional rule is on.
        magic_fumbles: Whether this optional rule is on.
    """

    kind: ClassVar[str] = "nord.what-changes"

    subject: Subject = Field(default="strength-fighter", title="Compare")
    level: Annotated[int, Whole(1, len(builds.LEVELS))] = Field(default=6, title="Level")
    size: MonsterSize = Field(default="huge", title="Size")
    dexterity_attacks: DexterityAttacks = True
    stances: Stances = True
    safe_maneuvers: SafeManeuvers = True
    magic_criticals: MagicCriticals = True
    magic_fumbles: MagicFumbles = True

    @property
    def is_monster(self) -> bool:
        return self.subject in ("monster", "biting-monster")

    @property
    def attacker(self) -> Character | None:
        """The fighter or the monster whose damage is compared, if there is one."""
        if self.is_monster:
            return builds.monster(self.size, has_claws=self.subject == "monster")
        return builds.fighter(self.subject, self.level) if self.subject in builds.FIGHTERS else None

    @property
    def target_ac(self) -> int:
        level = builds.MONSTERS[self.size]["level"] if self.is_monster else self.level
        return builds.LEVELS[level].target_ac

    def _rules(self, *names: str) -> dict[str, bool]:
        return {name: getattr(self, name) for name in names}

    @property
    def turns(self) -> Turns | None:
        """The attacker's best turn in each game."""
        if (who := self.attacker) is None:
            return None
        rules = self._rules("dexterity_attacks", "stances")
        return Turns(
            _best_turn(who, self.target_ac, False, **rules), _best_turn(who, self.target_ac, True)
        )

    @property
    def pairs(self) -> dict[str, Pair]:
        """Each figure in both games, by name. The main one is first."""
        if turns := self.turns:
            return {"mean_damage": Pair(*(each.mean_damage for each in turns))}
        if self.subject == "spell":
            cast = builds.spell(self.level).replace(
                **self._rules("magic_criticals", "magic_fumbles")
            )
            return {
                "chance": Pair(cast.chance, cast.standard_chance),
                "mean_damage": Pair(cast.damage.mean, cast.standard_damage.mean),
                "mishap_chance": Pair(cast.mishap_chance, 0.0),
            }
        made = builds.maneuver(self.level).replace(
            **self._rules("dexterity_attacks", "stances", "safe_maneuvers")
        )
        return {
            "chance": Pair(made.chance, made.standard_chance),
            "provoke_chance": Pair(made.provoke_chance, made.standard_provoke_chance),
        }

    @property
    def main(self) -> Pair:
        """The mean damage of a turn, or the chance that a spell or a grapple succeeds."""
        return next(iter(self.pairs.values()))

    @property
    def share(self) -> float:
        """The main figure in Nord, as a share of the standard one."""
        nord, standard = self.main
        return nord / standard

    @property
    def rules_on(self) -> tuple[str, ...]:
        return tuple(rule for rule in OPTIONAL_RULES if getattr(self, rule))

    def without(self, *rules: str) -> Self:
        """Return the same comparison with these optional rules off. The default is all five."""
        return self.replace(**dict.fromkeys(rules or OPTIONAL_RULES, False))

    @property
    def causes(self) -> tuple[str, ...]:
        """The optional rules that are on, and whose switch would change a figure here."""
        now = self.pairs
        return tuple(
            rule
            for rule in self.rules_on
            if any(
                abs(pair.nord - now[name].nord) > TIE
                for name, pair in self.without(rule).pairs.items()
            )
        )

    def by_step(self) -> dict[int | str, Self]:
        """Return the same comparison at every level, or for a monster at every size."""
        if self.is_monster:
            return {SIZES[size].name: self.replace(size=size) for size in builds.MONSTERS}
        return {level: self.replace(level=level) for level in builds.LEVELS}

    def describe(self) -> str:
        step = SIZES[self.size].name if self.is_monster else f"level {self.level}"
        off = len(OPTIONAL_RULES) - len(self.rules_on)
        rules = f", with {off} of the optional rules off" if off else ""
        return f"{SUBJECTS[self.subject]}, {step}{rules}"

    def figures(self) -> dict[str, float]:
        found: dict[str, float] = {}
        for name, pair in self.pairs.items():
            found |= {name: pair.nord, f"standard_{name}": pair.standard}
        return found | {"share_of_standard": self.share}
