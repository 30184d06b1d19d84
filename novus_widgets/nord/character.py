"""One character, and the figures that the rules work out from it."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.question import Question
from novus_widgets.core.wording import listed, signed
from novus_widgets.dice.reading import parse
from novus_widgets.nord.d20 import nonzero
from novus_widgets.nord.damage import DamageText, EffectsText, WeaponDice
from novus_widgets.nord.damage_entry import AS_READ, WithDamageEntry
from novus_widgets.nord.fields import Bab, CasterLevel, GripId, Multiplier, Options, ThreatRange
from novus_widgets.nord.tables import (
    CLASSES,
    FEATS,
    GRIPS,
    MANEUVER,
    MANEUVERS,
    PF1,
    SIZES,
    Feat,
    ManeuverRow,
    RowOf,
    check_choice,
    phrase,
)

Score = Annotated[int, Whole(1, 100)]
Extra = Annotated[int, Whole(-100, 100)]
Feats = Annotated[
    Loose[tuple[Annotated[str, RowOf(FEATS, "feat")], ...]],
    Field(max_length=50),
    AfterValidator(lambda given: tuple(feat for feat in FEATS if feat in given)),
]

MOST_WEAPONS = 10
SAVES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
BASE = Term("Base", PF1["defense_base"])
Terms = tuple[Term, ...]


def _maneuver(given: str) -> ManeuverRow:
    return MANEUVERS[RowOf(MANEUVERS, "maneuver").check(given, "maneuver")]


class Weapon(WithDamageEntry):
    """What a character has in hand. Strength is added to `dice` by the rules."""

    entry_field: ClassVar[str] = "dice"

    name: Name = Field(default="", title="Weapon's name")
    dice: Annotated[WeaponDice, AS_READ] = Field(
        default="1d8", title="Damage dice, without Strength"
    )
    grip: GripId = "one-handed"
    threat: ThreatRange = 20
    multiplier: Multiplier = 2
    extra_dice: DamageText = Field(default="", title="Extra dice, never multiplied")
    bonus: Extra = Field(default=0, title="Weapon's bonus to attack")
    in_group: Flag = Field(default=True, title="It is of my feats' weapon group")
    parry_trait: Flag = Field(default=False, title="It has the parry trait · rasgo parada")
    effects: EffectsText = ""

    @property
    def title(self) -> str:
        return self.name or GRIPS[self.grip].name


class Character(Question):
    """A Nord character. Abilities are scores, such as 16, and not modifiers.

    Args:
        name: What the character is called.
        size: The size category.
        feats: The ids of the character's feats.
        weapon: The weapon in hand, such as {"dice": "1d8", "threat": 19}.
        other_weapons: Any others, natural weapons included.
        hit_points: The character's maximum hit points, for the play page.
        caster_class: The class that the character casts as.
        caster_level: Added to caster level checks.
    """

    kind: ClassVar[str] = "nord.character"

    name: Name = Field(default="", title="Name")
    bab: Bab = 1
    size: Annotated[str, RowOf(SIZES, "size")] = Field(default="medium", title="Size")
    strength: Score = Field(default=10, title="Strength · Fue")
    dexterity: Score = Field(default=10, title="Dexterity · Des")
    constitution: Score = Field(default=10, title="Constitution · Con")
    intelligence: Score = Field(default=10, title="Intelligence · Int")
    wisdom: Score = Field(default=10, title="Wisdom · Sab")
    charisma: Score = Field(default=10, title="Charisma · Car")
    feats: Feats = Field(default=(), title="Feats · Dotes")
    weapon: Loose[Weapon] = Field(default=Weapon(), title="Weapon")
    parry_shield: Flag = Field(default=False, title="My shield has the parry trait")
    armor: Extra = Field(default=0, title="Armor, shield and natural armor")
    deflection: Extra = Field(default=0, title="Deflection and other AC")
    dodge_bonus: Extra = Field(default=0, title="Dodge bonus to AC")
    heavy_armor: Flag = Field(default=False, title="Wears heavy armor")
    other_attack: Extra = Field(default=0, title="Other, on attacks and CMB")
    acrobatics: Extra = Field(default=0, title="Acrobatics · Acrobacias")
    spellcraft: Extra = Field(default=0, title="Spellcraft · Conocimiento de conjuros")
    fortitude: Extra = Field(default=0, title="Fortitude bonus, without Con")
    reflex: Extra = Field(default=0, title="Reflex bonus, without Dex")
    will: Extra = Field(default=0, title="Will bonus, without Wis")
    caster_class: Annotated[str, RowOf(CLASSES, "class")] = Field(
        default="wizard", title="Casts as"
    )
    caster_level: CasterLevel = Field(default=1, title="Caster level")
    speed: Annotated[int, Whole(5, 1000)] = Field(default=30, title="Speed in feet")
    reach: Annotated[int, Whole(0, 100)] = Field(default=5, title="Reach in feet")
    options: Loose[Options] = Field(default=Options(), title="How my table reads the rules")
    other_weapons: Loose[tuple[Weapon, ...]] = Field(default=(), max_length=MOST_WEAPONS - 1)
    hit_points: Annotated[int, Whole(1, 10_000)] | None = Field(default=None, title="Hit points")
    other_initiative: Extra = Field(default=0, title="Initiative, without Dex")

    @model_validator(mode="after")
    def _feats_have_their_prerequisites(self) -> Self:
        """Refuse a feat whose prerequisite feats are missing.

        A low ability score only suspends a feat, since scores can drop in play.
        """
        for row in map(FEATS.__getitem__, self.feats):
            if any(set(any_of).isdisjoint(self.feats) for any_of in row.needs):
                lacking = self.missing(row.id)
                raise InputError(
                    f"{row.label} needs {listed(lacking)}.", field="feats", rule=row.card
                )
        return self

    def has(self, feat: str) -> bool:
        """Whether the feat is on the sheet, and not suspended."""
        return RowOf(FEATS, "feat").check(feat, "feat") in self.feats and not self.missing(feat)

    @property
    def suspended(self) -> dict[str, list[str]]:
        """The feats on the sheet that have no effect now, each with the prerequisites it lacks."""
        return {feat: lacking for feat in self.feats if (lacking := self.missing(feat))}

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        return (self.weapon, *self.other_weapons)

    def wielding(self, index: int) -> Self:
        """Return the character with `weapons[index]` in hand."""
        rest = list(self.weapons)
        held = rest.pop(Whole(0, len(rest) - 1).check(index, "index"))
        return self.replace(weapon=held, other_weapons=rest) if index else self

    @property
    def initiative(self) -> Terms:
        return (self.modifier("dexterity"), *nonzero(Term("Other", self.other_initiative)))

    @property
    def seems_to_count_strength_twice(self) -> bool:
        """Whether the weapon's dice have a flat bonus that its own bonus does not explain."""
        flat = parse(self.weapon.dice).number if self.weapon.dice else 0
        return self.strength_damage > 0 and flat > max(self.weapon.bonus, 0)

    def missing(self, feat: str) -> list[str]:
        """Return the prerequisites of a feat that this character lacks."""
        return prerequisites(FEATS[RowOf(FEATS, "feat").check(feat, "feat")], self)

    def modifier(self, ability: str) -> Term:
        check_choice(ability, ABILITIES, "ability")
        return Term(ability.title(), (getattr(self, ability) - 10) // 2)

    def _strength_if_better(self, feat: str, usual: Term) -> Term:
        strength = self.modifier("strength").value
        if self.has(feat) and strength > usual.value:
            return Term(f"Strength ({FEATS[feat].name})", strength)
        return usual

    def _dexterity(self, denied: bool) -> Term:
        name, value = self.modifier("dexterity")
        return Term(name, min(value, 0) if denied else value)

    def _to_hit(self, ability: Term, size_sign: int = 1) -> Terms:
        size = Term("Size", size_sign * SIZES[self.size].modifier)
        return (Term("BAB", self.bab), *nonzero(ability, size, Term("Other", self.other_attack)))

    @property
    def plain_attack(self) -> Terms:
        """The modifiers of an attack roll with anything but the character's own weapon."""
        return self._to_hit(self.modifier("dexterity"))

    def attack(self, standard: bool = False) -> Terms:
        """Return the modifiers of an attack with the weapon, in Nord or in standard Pathfinder."""
        weapon, grip = self.weapon, GRIPS[self.weapon.grip]
        ability = self.modifier("strength" if standard and not grip.ranged else "dexterity")
        if weapon.in_group and not (standard or grip.projectile):
            ability = self._strength_if_better("weapon-brutality", ability)
        return self._to_hit(ability) + self.weapon_terms

    @property
    def weapon_terms(self) -> Terms:
        """The modifiers that the weapon itself adds to a roll that is made with it."""
        weapon, grip = self.weapon, GRIPS[self.weapon.grip]
        focus = PF1["weapon_focus"] * (weapon.in_group and self.has("weapon-focus"))
        return nonzero(
            Term("Weapon Focus", focus), Term("Weapon", weapon.bonus), Term(grip.name, grip.to_hit)
        )

    @property
    def strength_damage(self) -> int:
        grip, strength = GRIPS[self.weapon.grip], self.modifier("strength").value
        return strength * grip.strength // 2 if strength > 0 else strength * grip.strength_penalty

    def _deflection_and_dodge(self, denied: bool) -> Terms:
        dodge = min(self.dodge_bonus, 0) if denied else self.dodge_bonus
        return nonzero(Term("Deflection and other", self.deflection), Term("Dodge bonus", dodge))

    @property
    def ac(self) -> Terms:
        size = Term("Size", SIZES[self.size].modifier)
        body = nonzero(Term("Armor", self.armor), self.modifier("dexterity"), size)
        return (BASE, *body, *self._deflection_and_dodge(denied=False))

    @property
    def dex_in_ac(self) -> int:
        """The AC that the character loses when denied Dexterity."""
        return max(0, self.modifier("dexterity").value) + max(0, self.dodge_bonus)

    def covers(self, maneuver: str) -> bool:
        """Whether the character has the feat for this maneuver."""
        return self.has(_maneuver(maneuver).feat)

    def _training(self, maneuver: str, standard: bool) -> Terms:
        if maneuver == "" or not self.covers(maneuver):
            return ()
        row = _maneuver(maneuver)
        name = f"Improved {row.name.title()}" if standard else FEATS[row.feat].name
        return (Term(name, MANEUVER["feat_bonus"]),)

    def cmb(self, maneuver: str = "", standard: bool = False) -> Terms:
        if standard:
            ability = self.modifier("dexterity" if SIZES[self.size].agile else "strength")
        else:
            ability = self._strength_if_better("brutal-maneuvers", self.modifier("dexterity"))
        return self._to_hit(ability, size_sign=-1) + self._training(maneuver, standard)

    def cmd(self, maneuver: str = "", standard: bool = False, denied_dex: bool = False) -> Terms:
        dexterity = self._dexterity(denied_dex)
        abilities = (
            (self.modifier("strength"), dexterity)
            if standard
            else (self._strength_if_better("brutal-maneuvers", dexterity),)
        )
        body = nonzero(*abilities, Term("Size", -SIZES[self.size].modifier))
        guard = self._deflection_and_dodge(denied_dex) + self._training(maneuver, standard)
        return (BASE, Term("BAB", self.bab), *body, *guard)

    def save(self, name: str) -> Terms:
        """Return the terms of a static save: "fortitude", "reflex" or "will"."""
        check_choice(name, SAVES, "name")
        return (BASE, *nonzero(Term("Bonus", getattr(self, name)), self.modifier(SAVES[name])))

    def casting_modifier(self, standard: bool = False) -> Term:
        row = CLASSES[self.caster_class]
        return self.modifier((standard and row.standard_ability) or row.ability)

    @property
    def improved_parry(self) -> bool:
        """Whether the feat applies to the weapon in hand."""
        return self.has("improved-parry") and self.weapon.in_group

    @property
    def parry_attack(self) -> Terms | None:
        """The attack bonus that a parry starts from, or None with nothing to parry with."""
        if self.weapon.parry_trait or self.improved_parry:
            return self.attack()
        return self.plain_attack if self.parry_shield else None

    @property
    def extra_opportunities(self) -> int:
        """The number of attacks of opportunity that do not use up the reaction."""
        return self._from_reflexes * (self.options.combat_reflexes == "aoo")

    @property
    def reactions(self) -> int:
        """The number of reactions of any kind that the character has between turns."""
        return 1 + self._from_reflexes * (self.options.combat_reflexes == "any")

    @property
    def _from_reflexes(self) -> int:
        return max(0, self.modifier("dexterity").value) * self.has("combat-reflexes")

    def describe(self) -> str:
        return f"{self.name or 'A character'}: {SIZES[self.size].name}, BAB {signed(self.bab)}"

    def figures(self) -> dict[str, float]:
        sums = {"attack": self.attack(), "ac": self.ac, "cmb": self.cmb(), "cmd": self.cmd()}
        return {name: total(t) for name, t in (sums | {s: self.save(s) for s in SAVES}).items()}


def prerequisites(
    feat: Feat, lacking_in: Character | None = None, is_spanish: bool = False
) -> list[str]:
    """Return a feat's prerequisites in words: all of them, or those that a character lacks."""
    needs = [
        phrase(name, is_spanish, least=getattr(feat, name))
        for name in ("strength", "dexterity", "bab")
        if getattr(feat, name) > (getattr(lacking_in, name) if lacking_in else 0)
    ]
    for any_of in feat.needs:
        if not (lacking_in and any(map(lacking_in.has, any_of))):
            names = listed([FEATS[x].named(is_spanish) for x in any_of], phrase("or", is_spanish))
            needs.append(phrase("either", is_spanish, feats=names) if len(any_of) > 1 else names)
    return needs


class ForCharacter(Question):
    """A question whose fields a character can fill in.

    It copies the numbers, so it does not need the character afterwards.
    """

    def _character_fields(self, character: Character) -> dict[str, Any]:
        """Return the values that the character gives to this question's fields, by path."""
        raise NotImplementedError

    def supplied_by(self, character: Character) -> dict[str, Any]:
        """Return the fields that a character determines, including the table's options."""
        if not isinstance(character, Character):
            raise InputError(f"must be a Character, not {quoted(character)}.", field="character")
        own = type(self).model_fields
        return self._character_fields(character) | {k: v for k, v in character.options if k in own}

    def using(self, character: Character) -> Self:
        """Return the same question with this character's numbers filled in."""
        return self.replace(**self.supplied_by(character))
