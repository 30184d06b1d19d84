"""One character, and the figures that the rules work out from it."""

from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.question import Question
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed, signed
from novus_widgets.dice.reading import parse
from novus_widgets.nord.conditions import ConditionIds, in_force, terms
from novus_widgets.nord.d20 import nonzero
from novus_widgets.nord.feats import prerequisites
from novus_widgets.nord.fields import Bab, CasterLevel, Extra, Options
from novus_widgets.nord.protection import UNPROTECTED, Protection
from novus_widgets.nord.stat_block_notes import StatBlockNotes
from novus_widgets.nord.tables import (
    CLASSES,
    FEATS,
    GRIPS,
    MANEUVER,
    MANEUVERS,
    PF1,
    SIZES,
    ManeuverRow,
    RowOf,
    check_choice,
)
from novus_widgets.nord.weapon import Weapon, best_natural_group, used_together

Score = Annotated[int, Whole(1, 100)] | None
PerRound = Annotated[int, Whole(0, 1000)]
Feats = Annotated[
    Loose[tuple[Annotated[str, RowOf(FEATS, "feat")], ...]],
    Field(max_length=50),
    AfterValidator(lambda given: tuple(feat for feat in FEATS if feat in given)),
]

MOST_WEAPONS = 20
SAVES = {"fortitude": "constitution", "reflex": "dexterity", "will": "wisdom"}
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SKILLS = {"acrobatics": "dexterity", "spellcraft": "intelligence"}
BASE = Term("Base", PF1["defense_base"])
Terms = tuple[Term, ...]


def _modifier_of(score: int | None) -> int:
    return 0 if score is None else (score - 10) // 2


def _maneuver(given: str) -> ManeuverRow:
    return MANEUVERS[RowOf(MANEUVERS, "maneuver").check(given, "maneuver")]


class ManeuverBonus(Value):
    """What a creature adds for one maneuver only, as in "CMB +11 (+15 grapple)"."""

    maneuver: Annotated[str, RowOf(MANEUVERS, "maneuver")] = Field(title="Maneuver")
    cmb: Extra = Field(default=0, title="Added to CMB")
    cmd: Extra = Field(default=0, title="Added to CMD")


class Character(Question):
    """A Nord character. Abilities are scores, such as 16, and not modifiers.

    A creature that lacks an ability, as the undead lack Constitution, has None for it.

    Args:
        name: What the character is called.
        size: The size category.
        feats: The ids of the character's feats.
        weapon: The weapon in hand, such as {"dice": "1d8", "threat": 19}.
        other_weapons: Any others, natural weapons included.
        hit_points: The character's maximum hit points, for the play page.
        caster_class: The class that the character casts as.
        caster_level: Added to caster level checks.
        max_dexterity: The armor's maximum Dexterity bonus, if it has one.
        hit_dice: The character's level, or a creature's Hit Dice.
        fast_healing: The hit points regained each round.
        regeneration: The same, for a creature that cannot die while it works.
        conditions: The ids of conditions, such as "prone" or "shaken".
        protection: Defenses against damage, such as {"dr": "5/magic", "resist": {"fire": 10}}.
        agile_maneuvers: Whether a feat gives it Dexterity to CMB in standard Pathfinder too.
        maneuver_bonuses: Bonuses for single maneuvers, such as {"maneuver": "trip", "cmd": 4}.
        stat_block: For a creature that was read from a stat block, what is kept as text.
    """

    kind: ClassVar[str] = "nord.character"
    _stored_if_set: ClassVar[tuple[str, ...]] = (
        "max_dexterity",
        "hit_dice",
        "fast_healing",
        "regeneration",
        "conditions",
        "protection",
        "other_cmb",
        "other_cmd",
        "agile_maneuvers",
        "maneuver_bonuses",
        "stat_block",
    )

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
    speed: Annotated[int, Whole(0, 1000)] = Field(default=30, title="Speed in feet")
    reach: Annotated[int, Whole(0, 100)] = Field(default=5, title="Reach in feet")
    options: Loose[Options] = Field(default=Options(), title="How my table reads the rules")
    other_weapons: Loose[tuple[Weapon, ...]] = Field(default=(), max_length=MOST_WEAPONS - 1)
    hit_points: Annotated[int, Whole(1, 10_000)] | None = Field(default=None, title="Hit points")
    other_initiative: Extra = Field(default=0, title="Initiative, without Dex")
    max_dexterity: Annotated[int, Whole(0, 100)] | None = Field(
        default=None, title="Armor's maximum Dex bonus"
    )
    hit_dice: Annotated[int, Whole(1, 100)] | None = Field(default=None, title="Level or Hit Dice")
    fast_healing: PerRound = Field(default=0, title="Fast healing")
    regeneration: PerRound = Field(default=0, title="Regeneration")
    conditions: ConditionIds = Field(default=(), title="Conditions · Estados")
    protection: Loose[Protection] = Field(default=UNPROTECTED, title="DR and resistances")
    other_cmb: Extra = Field(default=0, title="Other, on CMB only")
    other_cmd: Extra = Field(default=0, title="Other, on CMD only")
    agile_maneuvers: Flag = Field(default=False, title="Has Agile Maneuvers")
    maneuver_bonuses: Loose[tuple[ManeuverBonus, ...]] = Field(
        default=(), max_length=len(MANEUVERS)
    )
    stat_block: Loose[StatBlockNotes | None] = None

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
    def full_attacks(self) -> tuple[tuple[int, ...], ...]:
        """The groups of weapons that are used together, as indexes into `weapons`."""
        return used_together(self.weapons)

    @property
    def natural_attacks(self) -> tuple[int, ...]:
        """The index of the weapon for each roll of an attack with all natural weapons."""
        return best_natural_group(self.weapons)

    @property
    def initiative(self) -> Terms:
        other = nonzero(Term("Other", self.other_initiative))
        return (self.modifier("dexterity"), *other, *self.check_terms)

    @property
    def level(self) -> int:
        """The character's level. If the sheet has none, it is the least that the sheet allows."""
        return self.hit_dice or max(self.bab, self.caster_level)

    @property
    def present_speed(self) -> int:
        return self.speed // (2 if any(x.halves_speed for x in in_force(self.conditions)) else 1)

    @property
    def miss_chance(self) -> int:
        """The chance in percent that an attack of the character's misses, however well it rolls."""
        return max((row.miss_chance for row in in_force(self.conditions)), default=0)

    @property
    def is_denied_dexterity(self) -> bool:
        """Whether a condition takes away the Dexterity bonus to AC."""
        return any(row.denies_dexterity for row in in_force(self.conditions))

    @property
    def check_terms(self) -> Terms:
        """What conditions add to every skill check and ability check."""
        return terms(self.conditions, "checks")

    def skill(self, name: str) -> int:
        """Return the bonus in "acrobatics" or "spellcraft", as conditions leave it."""
        ability = SKILLS[name]
        change = self.modifier(ability).value - _modifier_of(getattr(self, ability))
        return int(getattr(self, name)) + change + total(self.check_terms)

    @property
    def seems_to_count_strength_twice(self) -> bool:
        """Whether the weapon's dice have a flat bonus that its own bonus does not explain."""
        flat = parse(self.weapon.dice).number if self.weapon.dice else 0
        is_typed = not self.weapon.full_attack  # the reader has taken Strength out of the others
        return is_typed and self.strength_damage > 0 and flat > max(self.weapon.bonus, 0)

    def missing(self, feat: str) -> list[str]:
        """Return the prerequisites of a feat that this character lacks."""
        return prerequisites(FEATS[RowOf(FEATS, "feat").check(feat, "feat")], self)

    def modifier(self, ability: str) -> Term:
        """Return an ability's modifier, named for any conditions that lower its score."""
        check_choice(ability, ABILITIES, "ability")
        score, rows = getattr(self, ability), in_force(self.conditions)
        if causes := [row for row in rows if ability == "dexterity" and row.has_no_dexterity]:
            score = score and 0
        elif causes := [row for row in rows if getattr(row, ability, 0)]:
            score = score and max(score + sum(getattr(row, ability) for row in causes), 1)
        why = f" ({', '.join(row.name.lower() for row in causes)})" if causes else ""
        return Term(ability.title() + why, _modifier_of(score))

    def _follows_standard(self, standard: bool) -> bool:
        """Whether attacks and maneuvers take their abilities as standard Pathfinder does."""
        return standard or not self.options.dexterity_attacks

    def _strength_if_better(self, feat: str, usual: Term) -> Term:
        strength = self.modifier("strength").value
        if self.has(feat) and strength > usual.value:
            return Term(f"Strength ({FEATS[feat].name})", strength)
        return usual

    def _dexterity(self, denied: bool) -> Term:
        name, value = self.modifier("dexterity")
        return Term(name, min(value, 0) if denied else value)

    def _to_hit(self, ability: Term, ranged: bool, maneuver: str | None = None) -> Terms:
        size = Term("Size", SIZES[self.size].modifier * (1 if maneuver is None else -1))
        columns = ["attacks"] if ranged else ["attacks", "melee_attacks"]
        return (
            Term("BAB", self.bab),
            *nonzero(ability, size, Term("Other", self.other_attack)),
            *terms(self.conditions, *columns, maneuver=maneuver or ""),
        )

    def plain_attack(self, ranged: bool = True) -> Terms:
        """Return the modifiers of an attack roll with anything but the character's own weapon."""
        by_strength = self._follows_standard(False) and not ranged and self.strength is not None
        return self._to_hit(self.modifier("strength" if by_strength else "dexterity"), ranged)

    def attack(self, standard: bool = False) -> Terms:
        """Return the modifiers of an attack with the weapon, in Nord or in standard Pathfinder."""
        weapon, grip = self.weapon, GRIPS[self.weapon.grip]
        standard = self._follows_standard(standard)
        ability = self.modifier(
            "strength" if standard and self.attacks_by_strength else "dexterity"
        )
        if weapon.in_group and not (standard or grip.projectile):
            ability = self._strength_if_better("weapon-brutality", ability)
        return self._to_hit(ability, grip.ranged) + self.weapon_terms

    @property
    def attacks_by_strength(self) -> bool:
        """Whether standard Pathfinder adds Strength to an attack with the weapon in hand."""
        return not (GRIPS[self.weapon.grip].ranged or self.weapon.finesse or self.strength is None)

    @property
    def maneuvers_by_strength(self) -> bool:
        """Whether standard Pathfinder adds Strength to the CMB."""
        return not (SIZES[self.size].agile or self.agile_maneuvers or self.strength is None)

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
        grip = GRIPS[self.weapon.grip]
        strength = self.modifier("strength").value * self.weapon.adds_strength
        return strength * grip.strength // 2 if strength > 0 else strength * grip.strength_penalty

    @property
    def damage_bonus(self) -> int:
        """What Strength and conditions add to the weapon's dice."""
        return self.strength_damage + total(terms(self.conditions, "damage"))

    def _deflection_and_dodge(self, denied: bool) -> Terms:
        dodge = min(self.dodge_bonus, 0) if denied else self.dodge_bonus
        return nonzero(Term("Deflection and other", self.deflection), Term("Dodge bonus", dodge))

    def _ac(self, *columns: str, touch: bool = False, denied_dex: bool = False) -> Terms:
        denied_dex = denied_dex or self.is_denied_dexterity
        dexterity = self._dexterity(denied_dex)
        if self.max_dexterity is not None and dexterity.value > self.max_dexterity:
            dexterity = Term("Dexterity (armor's maximum)", self.max_dexterity)
        size = Term("Size", SIZES[self.size].modifier)
        body = nonzero(Term("Armor", 0 if touch else self.armor), dexterity, size)
        changes = terms(self.conditions, "ac", *columns)
        return (BASE, *body, *self._deflection_and_dodge(denied_dex), *changes)

    @property
    def ac(self) -> Terms:
        """The AC, without what counts only against melee or only against ranged attacks."""
        return self._ac()

    def ac_against(self, ranged: bool, touch: bool = False, denied_dex: bool = False) -> Terms:
        """Return the AC against one kind of attack."""
        column = "ac_against_ranged" if ranged else "ac_against_melee"
        return self._ac(column, touch=touch, denied_dex=denied_dex)

    @property
    def dex_in_ac(self) -> int:
        """The AC that the character loses when denied Dexterity."""
        return total(self.ac) - total(self._ac(denied_dex=True))

    def covers(self, maneuver: str) -> bool:
        """Whether the character has the feat for this maneuver."""
        return self.has(_maneuver(maneuver).feat)

    def _training(self, maneuver: str, standard: bool) -> Terms:
        if maneuver == "" or not self.covers(maneuver):
            return ()
        row = _maneuver(maneuver)
        name = f"Improved {row.name.title()}" if standard else FEATS[row.feat].name
        return (Term(name, MANEUVER["feat_bonus"]),)

    def _other_on(self, figure: str, maneuver: str) -> Terms:
        """Return what the sheet adds to "cmb" or "cmd", in general and for this maneuver."""
        made = maneuver and _maneuver(maneuver).id
        own = sum(getattr(each, figure) for each in self.maneuver_bonuses if each.maneuver == made)
        general = Term(f"Other, on {figure.upper()}", getattr(self, f"other_{figure}"))
        return nonzero(general, Term("For this maneuver", own))

    def cmb(self, maneuver: str = "", standard: bool = False, ranged: bool = False) -> Terms:
        if self._follows_standard(standard):
            ability = self.modifier("strength" if self.maneuvers_by_strength else "dexterity")
        else:
            ability = self._strength_if_better("brutal-maneuvers", self.modifier("dexterity"))
        made = maneuver and _maneuver(maneuver).id
        own = self._training(maneuver, standard) + self._other_on("cmb", maneuver)
        return self._to_hit(ability, ranged, made) + own

    def cmd(self, maneuver: str = "", standard: bool = False, denied_dex: bool = False) -> Terms:
        denied_dex = denied_dex or self.is_denied_dexterity
        dexterity = self._dexterity(denied_dex)
        abilities = (
            (self.modifier("strength"), dexterity)
            if self._follows_standard(standard)
            else (self._strength_if_better("brutal-maneuvers", dexterity),)
        )
        body = nonzero(*abilities, Term("Size", -SIZES[self.size].modifier))
        guard = self._deflection_and_dodge(denied_dex) + self._training(maneuver, standard)
        changes = terms(self.conditions, "ac", "ac_against_melee")
        return (
            BASE,
            Term("BAB", self.bab),
            *body,
            *guard,
            *self._other_on("cmd", maneuver),
            *changes,
        )

    def save(self, name: str) -> Terms:
        """Return the terms of a static save: "fortitude", "reflex" or "will"."""
        check_choice(name, SAVES, "name")
        own = nonzero(Term("Bonus", getattr(self, name)), self.modifier(SAVES[name]))
        return (BASE, *own, *terms(self.conditions, "saves"))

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
        return self.plain_attack(ranged=False) if self.parry_shield else None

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

    @property
    def warnings(self) -> tuple[str, ...]:
        """One for each suspended feat, and for each weapon that seems to add Strength twice."""
        suspended = (
            f"{FEATS[feat].label} is suspended: it needs {listed(lacking)}."
            for feat, lacking in self.suspended.items()
        )
        twice = (
            f"{armed.weapon.title}: does {armed.weapon.dice} already include Strength? If so, "
            f"take it out, because the sheet adds {signed(armed.strength_damage)} for Strength "
            "itself."
            for armed in map(self.wielding, range(len(self.weapons)))
            if armed.seems_to_count_strength_twice
        )
        return (*suspended, *twice)

    def describe(self) -> str:
        return f"{self.name or 'A character'}: {SIZES[self.size].name}, BAB {signed(self.bab)}"

    def figures(self) -> dict[str, float]:
        sums = {"attack": self.attack(), "ac": self.ac, "cmb": self.cmb(), "cmd": self.cmd()}
        return {name: total(t) for name, t in (sums | {s: self.save(s) for s in SAVES}).items()}
