"""A fighter's totals, worked out from stats and gear by the tables of the 1st edition."""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator
from pydantic.fields import FieldInfo

from novus_widgets.core.documented import meaning
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.spelling import match_known_name
from novus_widgets.novus.combat.stats import defense_from_ranks, stat_bonus
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.fighter import Fighter, Pairs
from novus_widgets.novus.ruleset.rules import Ruled

STATS = ("strength", "dexterity", "constitution", "speed", "wisdom")
PIECES = {"helm": "head_armor", "bracers": "arm_armor", "greaves": "leg_armor"}
StatValue = Annotated[int, Whole(1, 100)]
Ranks = Annotated[int, Whole(0, 100)]


class Keyword(NamedTuple):
    """A field of Fighter, as a keyword of FromStats."""

    info: FieldInfo


def _keyword(name: str) -> Keyword:
    field = Fighter.model_fields[name]
    annotation: Any = field.rebuild_annotation()
    described = Field(default=None, title=field.title, description=meaning(Fighter, name))
    return Keyword(FieldInfo.from_annotated_attribute(annotation, described))


# The fields that both classes have, and the one that only repeats `weapon`.
_NOT_KEYWORDS = ("name", "constitution", "ranks", "armor", "bracers", "listed_weapon")
KEYWORDS = {name: _keyword(name) for name in Fighter.model_fields if name not in _NOT_KEYWORDS}


class FromStats(Ruled):
    """Stat values and gear. It goes wherever a Fighter goes, and `fighter` has its totals.

    Inside a question it follows that question's rules. It also takes a Fighter's keywords, such as
    `side` or `hits`. A total that is given is used as it is, and None has it worked out again.

    Args:
        name: What the fighter is called.
        strength: The Strength value, not its bonus.
        dexterity: The Dexterity value, not its bonus.
        constitution: The Constitution value, not its bonus.
        speed: The Speed value, not its bonus.
        wisdom: The Wisdom value, not its bonus.
        weapon: Its id in the weapon table.
        weapon_stat: The stat that the weapon skill uses.
        armor: The body armor's id in the armor table. The AR is `fighter.armor`.
        shield: The size of the shield.
        helm: Whether a helm is worn.
        bracers: Whether bracers are worn.
        greaves: Whether greaves are worn.
        overrides: The keywords of a Fighter that were given, as pairs of a name and a value.
    """

    kind: ClassVar[str] = "novus.from-stats"
    follows_its_question: ClassVar[bool] = True
    _aliases: ClassVar = KEYWORDS
    _stored_if_set: ClassVar[tuple[str, ...]] = ("overrides",)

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
    overrides: Loose[tuple[tuple[Name, Any], ...]] = Field(default=(), max_length=len(KEYWORDS))
    if TYPE_CHECKING:  # type checkers cannot read `_aliases`, so these are the usual ones
        side: str = ""
        hits: int = 0
        hits_left: int | None = None
        attack_bonus: int = 0
        defense: int = 0
        base_damage: int = 0
        initiative: int = 0

    def _fill(self, fields: dict[str, Any], context: Any = None) -> None:
        if "listed_weapon" in fields:
            raise InputError("a FromStats calls this `weapon`.", field="listed_weapon")
        keywords = {name: fields.pop(name) for name in KEYWORDS if name in fields}
        super()._fill(fields, keywords)

    def model_post_init(self, keywords: dict[str, Any] | None, /) -> None:
        """Add the keywords to `overrides`. Pydantic calls this before the model validator."""
        given = dict(self.overrides) | (keywords or {})
        for name in given.keys() - KEYWORDS.keys():
            raise InputError(f"cannot hold {quoted(name)}.", field="overrides")
        self.__dict__["overrides"] = [pair for pair in given.items() if pair[1] is not None]

    @field_validator("armor", mode="before")
    @classmethod
    def _no_rating(cls, given: object) -> object:
        if not isinstance(given, str):
            raise InputError(
                f"a FromStats wears armor by name, such as 'chain', not {quoted(given)}. "
                "To give the AR as a number, use its `.fighter` in its place."
            )
        return given

    @model_validator(mode="after")
    def _in_the_tables(self) -> Self:
        for name, table in (("weapon", self.book.weapons), ("armor", self.book.armor)):
            if (given := match_known_name(getattr(self, name), table)) not in table:
                text = f"{quoted(given)} is not in the table. {did_you_mean(given, table)}"
                raise InputError(text, field=name)
            self.__dict__[name] = given
        # The Fighter checks the overrides, and they are stored as it holds them.
        fighter, names = _built(self), dict(self.overrides)
        stored = [(name, getattr(fighter, name)) for name in KEYWORDS if name in names]
        self.__dict__["overrides"] = Pairs(pair for pair in stored if pair[1] is not None)
        return self

    def __repr_args__(self) -> Iterator[tuple[str, Any]]:
        yield from (pair for pair in super().__repr_args__() if pair[0] != "overrides")
        yield from self.overrides

    @property
    def bonuses(self) -> dict[str, int]:
        """The bonus of each stat, with what armor takes off Dexterity."""
        found = {stat: stat_bonus(self.book, getattr(self, stat)) for stat in STATS}
        found["dexterity"] += self.book.armor[self.armor].dexterity
        return found

    @property
    def sums(self) -> dict[str, tuple[Term, ...]]:
        """The terms of each total, by the name of its field in Fighter."""
        derived = self._derived()
        given = {name: (Term("As given", new),) for name, new in self.overrides if name in derived}
        return {**derived, **given}

    def _derived(self) -> dict[str, tuple[Term, ...]]:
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
                Term("Melee ranks", defense_from_ranks(self.book, best)),
                Term("Shield", shield),
            ),
            "base_damage": (Term(weapon.name, weapon.rating), stat),
            "armor": (Term(armor.name, armor.rating), *pieces),
            "initiative": (speed, Term("Wisdom bonus", bonus["wisdom"])),
        }

    @property
    def fighter(self) -> Fighter:
        return _cached(self)

    def describe(self) -> str:
        gear = f"{self.book.weapons[self.weapon].name}, {self.book.armor[self.armor].name}"
        return f"{self.name} ({gear.lower()})"

    def figures(self) -> dict[str, float]:
        return {name: float(total(terms)) for name, terms in self.sums.items()}


def _built(sheet: FromStats) -> Fighter:
    bonus, numbers = sheet.bonuses, sheet.book.combat
    fields: dict[str, Any] = {
        "name": sheet.name,
        "ranks": sheet.ranks,
        "strength_bonus": bonus["strength"],
        "dexterity_bonus": bonus["dexterity"],
        "weapon_stat_bonus": bonus[sheet.weapon_stat],
        "constitution": sheet.constitution,
        "weapon_kind": sheet.book.weapons[sheet.weapon].weapon_kind,
        "listed_weapon": sheet.weapon,
        "bracers": sheet.bracers,
    }
    fields |= {f"{stat}_save": bonus[stat] + numbers.save_bonus for stat in STATS[:3]}
    fields |= {PIECES[each]: numbers.armor_piece for each in PIECES if getattr(sheet, each)}
    fields |= {name: total(terms) for name, terms in sheet._derived().items()}
    return Fighter(**fields | dict(sheet.overrides))


_cached = lru_cache(maxsize=1024)(_built)

for _name in (*KEYWORDS, "listed_weapon", "present_hits", "hits_to_drop"):
    setattr(FromStats, _name, property(attrgetter(f"fighter.{_name}")))
