"""A fighter's totals, worked out from stats and gear by the tables of the 1st edition."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Flag, Name, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.novus.combat.stats import stat_bonus
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rules import Ruled

STATS = ("strength", "dexterity", "constitution", "speed", "wisdom")
PIECES = {"helm": "head_armor", "bracers": "arm_armor", "greaves": "leg_armor"}
StatValue = Annotated[int, Whole(1, 100)]
Ranks = Annotated[int, Whole(0, 100)]


class FromStats(Ruled):
    """Stat values and gear. `fighter` has the totals that the other calculators take.

    Args:
        name: What the fighter is called.
        strength: The Strength value, not its bonus.
        dexterity: The Dexterity value, not its bonus.
        constitution: The Constitution value, not its bonus.
        speed: The Speed value, not its bonus.
        wisdom: The Wisdom value, not its bonus.
        weapon: Its id in the weapon table.
        weapon_stat: The stat that the weapon skill uses.
        armor: The body armor's id in the armor table.
        shield: The size of the shield.
        helm: Whether a helm is worn.
        bracers: Whether bracers are worn.
        greaves: Whether greaves are worn.
    """

    kind: ClassVar[str] = "novus.from-stats"

    name: Name = Field(default="Fighter", title="Name")
    strength: StatValue = Field(default=10, title="Strength")
    dexterity: StatValue = Field(default=10, title="Dexterity")
    constitution: StatValue = Field(default=10, title="Constitution")
    speed: StatValue = Field(default=10, title="Speed")
    wisdom: StatValue = Field(default=10, title="Wisdom")
    weapon: Name = Field(default="broadsword", title="Weapon")
    weapon_stat: Literal["strength", "dexterity"] = Field(default="strength", title="Its stat")
    ranks: Ranks = Field(default=0, title="Weapon ranks")
    melee_ranks: Ranks = Field(default=0, title="Best other melee ranks")
    armor: Name = Field(default="clothes", title="Body armor")
    shield: Literal["small", "normal", "full"] | None = Field(default=None, title="Shield")
    helm: Flag = Field(default=False, title="Helm")
    bracers: Flag = Field(default=False, title="Bracers")
    greaves: Flag = Field(default=False, title="Greaves")

    @model_validator(mode="after")
    def _in_the_tables(self) -> Self:
        for name, table in (("weapon", self.book.weapons), ("armor", self.book.armor)):
            if (given := getattr(self, name)) not in table:
                text = f"{quoted(given)} is not in the table. {did_you_mean(given, table)}"
                raise InputError(text, field=name)
        return self

    @property
    def bonuses(self) -> dict[str, int]:
        """The bonus of each stat, with what armor takes off Dexterity."""
        found = {stat: stat_bonus(self.book, getattr(self, stat)) for stat in STATS}
        found["dexterity"] += self.book.armor[self.armor].dexterity
        return found

    @property
    def sums(self) -> dict[str, tuple[Term, ...]]:
        """The terms of each total, by the name of its field in Fighter."""
        numbers, bonus, weapon = self.book.combat, self.bonuses, self.book.weapons[self.weapon]
        armor = self.book.armor[self.armor]
        stat = Term(f"{self.weapon_stat.title()} bonus", bonus[self.weapon_stat])
        speed = Term("Speed bonus", bonus["speed"])
        best = max(self.melee_ranks, self.ranks if HANDLING[weapon.weapon_kind].melee else 0)
        shield = getattr(numbers, f"{self.shield}_shield") if self.shield else 0
        pieces = [Term(each.title(), numbers.armor_piece) for each in PIECES if getattr(self, each)]
        return {
            "hits": (
                Term("To start", numbers.base_hits),
                Term("Strength", self.strength),
                Term("Constitution", self.constitution),
            ),
            "attack_bonus": (Term("Ranks", self.ranks), stat),
            "defense": (
                Term("To start", numbers.base_defense),
                speed,
                Term("Melee ranks", best // numbers.ranks_per_defense),
                Term("Shield", shield),
            ),
            "base_damage": (Term(weapon.name, weapon.rating), stat),
            "armor": (Term(armor.name, armor.rating), *pieces),
            "initiative": (speed, Term("Wisdom bonus", bonus["wisdom"])),
        }

    @property
    def fighter(self) -> Fighter:
        bonus = self.bonuses
        saves = {f"{stat}_save": bonus[stat] + self.book.combat.save_bonus for stat in STATS[:3]}
        known = Fighter(
            name=self.name,
            ranks=self.ranks,
            strength_bonus=bonus["strength"],
            dexterity_bonus=bonus["dexterity"],
            weapon_stat_bonus=bonus[self.weapon_stat],
            constitution=self.constitution,
            weapon_kind=self.book.weapons[self.weapon].weapon_kind,
            listed_weapon=self.weapon,
            bracers=self.bracers,
        )
        worn = {
            PIECES[each]: self.book.combat.armor_piece for each in PIECES if getattr(self, each)
        }
        totals = {name: total(terms) for name, terms in self.sums.items()}
        return known.replace(**saves, **worn, **totals)

    def describe(self) -> str:
        gear = f"{self.book.weapons[self.weapon].name}, {self.book.armor[self.armor].name}"
        return f"{self.name} ({gear.lower()})"

    def figures(self) -> dict[str, float]:
        return {name: float(total(terms)) for name, terms in self.sums.items()}
