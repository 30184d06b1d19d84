"""The ten combat maneuvers, in Nord and in standard Pathfinder."""

from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag
from novus_widgets.core.modifiers import Modifiers, Term, active, total
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, signed
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord import d20
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import DexterityAttacks, NthAttack, SafeManeuvers, StanceId, Stances
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.optional_rules import WithOptionalRules
from novus_widgets.nord.stances import StanceEffect, stance_effect
from novus_widgets.nord.strike import MissRoll, Strike
from novus_widgets.nord.tables import ACTIONS, FEATS, GRIPS, MANEUVERS, TURN, RowOf


def why_not_at_range(character: Character, maneuver: str) -> str:
    """Return why a character cannot make a maneuver at range, or "" if they can."""
    row = MANEUVERS[maneuver]
    if "ranged" not in ACTIONS[maneuver].ways:
        return f"{row.label} can never be made at range."
    for feat in ("ranged-maneuvers", row.feat):
        if not character.has(feat):
            return f"{row.label} at range needs the feat {FEATS[feat].label}."
    if not (GRIPS[character.weapon.grip].ranged and character.weapon.in_group):
        return f"{row.label} at range needs a ranged or thrown weapon of your group in hand."
    return ""


class ManeuverResult(Value):
    roll: d20.D20
    provokes: bool
    miss_roll: MissRoll | None = None

    @property
    def success(self) -> bool:
        return self.roll.success and not (self.miss_roll and self.miss_roll.misses)


class Maneuver(WithOptionalRules, ForCharacter, Playable[ManeuverResult]):
    """One maneuver by one character against another.

    Args:
        maneuver: Which maneuver is tried.
        attacker: Who makes it.
        target: Who it is made on.
        stance: The attacker's stance.
        modifiers: Named amounts on the roll, such as {"Flanking": 2}.
        dexterity_attacks: Whether this optional rule is on, for both. With None it is on unless
            the `options` of one of them switch it off.
        stances: The same for stances.
        safe_maneuvers: The same for the rule that only a failed maneuver provokes.
    """

    kind: ClassVar[str] = "nord.maneuver"
    _stored_if_set: ClassVar[tuple[str, ...]] = ("dexterity_attacks", "stances", "safe_maneuvers")

    maneuver: Annotated[str, RowOf(MANEUVERS, "maneuver")] = Field(
        default="trip", title="Maneuver · Maniobra"
    )
    attacker: Character = Field(default=Character(), title="You")
    target: Character = Field(default=Character(), title="The target")
    nth_attack: NthAttack = Field(default=1, title="Which Attack action of your turn")
    stance: StanceId = "balanced"
    ranged: Flag = Field(default=False, title="With a ranged or thrown weapon of your group")
    target_stance: StanceId = Field(default="balanced", title="Target's stance")
    target_denied_dex: Flag = Field(default=False, title="The target is denied Dexterity")
    modifiers: Modifiers = ()
    dexterity_attacks: DexterityAttacks | None = None
    stances: Stances | None = None
    safe_maneuvers: SafeManeuvers | None = None

    @model_validator(mode="after")
    def _is_allowed(self) -> Self:
        if self.ranged and (why := why_not_at_range(self.attacker, self.maneuver)):
            raise InputError(why, field="ranged", rule="nord.ranged-maneuvers")
        cost, earlier = ACTIONS[self.maneuver].cost, self.nth_attack - 1
        if earlier + cost > TURN["actions"]:
            raise InputError(
                f"{MANEUVERS[self.maneuver].label} costs {counted(cost, 'action')}, so it does "
                f"not fit after {counted(earlier, 'attack')}.",
                field="nth_attack",
                rule="nord.turn",
            )
        return self

    def _character_fields(self, character: Character) -> dict[str, Any]:
        return {"attacker": character}

    @property
    def _characters(self) -> tuple[Character, ...]:
        return self.attacker, self.target

    def _effect(self, stance: str, bab: int) -> StanceEffect:
        return stance_effect(stance if self.optional_rules["stances"] else "balanced", bab)

    def cmb_terms(self, standard: bool = False) -> tuple[Term, ...]:
        own = self.playing(self.attacker).cmb(self.maneuver, standard, self.ranged)
        own += active(self.modifiers)
        if self.ranged and not standard:
            own += self.attacker.weapon_terms
        stance = self._effect(self.stance, self.attacker.bab).to_hit
        return own if standard else own + d20.nonzero(d20.attack_step(self.nth_attack), stance)

    def cmd_terms(self, standard: bool = False) -> tuple[Term, ...]:
        own = self.playing(self.target).cmd(self.maneuver, standard, self.target_denied_dex)
        # A stance gives a dodge bonus, which is lost with Dexterity.
        if standard or self.target_denied_dex or self.target.is_denied_dexterity:
            return own
        stance = self._effect(self.target_stance, self.target.bab)
        return own + d20.nonzero(Term(stance.name, stance.ac))

    def strike(self, standard: bool = False) -> Strike:
        return Strike(
            self.cmb_terms(standard),
            total(self.cmd_terms(standard)),
            miss_chance=self.attacker.miss_chance,
        )

    @property
    def cmb(self) -> int:
        return total(self.cmb_terms())

    @property
    def cmd(self) -> int:
        return total(self.cmd_terms())

    @property
    def chance(self) -> float:
        return self.strike().chance

    @property
    def trained(self) -> bool:
        return self.attacker.covers(self.maneuver)

    @property
    def provokes_first(self) -> bool:
        """Whether it provokes before it is rolled, as it can when `safe_maneuvers` is off."""
        return not (self.trained or self.optional_rules["safe_maneuvers"])

    @property
    def provoke_chance(self) -> float:
        """The chance that the target gets to react."""
        if self.provokes_first:
            return 1.0
        return 0.0 if self.trained else 1 - self.chance

    @property
    def standard_chance(self) -> float:
        """The chance in standard Pathfinder.

        It ignores stances, earlier attacks, and any damage from the attack that the maneuver
        provokes.
        """
        return self.strike(standard=True).chance

    @property
    def standard_provoke_chance(self) -> float:
        return 0.0 if self.trained else 1.0

    def play(self, dice: Dice) -> ManeuverResult:
        name = f"the {MANEUVERS[self.maneuver].name.lower()}"
        made = self.strike().play(dice, name)
        provokes = self.provokes_first or not (made.hit or self.trained)
        return ManeuverResult(roll=made.attack, provokes=provokes, miss_roll=made.miss_roll)

    @property
    def warnings(self) -> tuple[str, ...]:
        text = (
            "A ranged attack also provokes enemies who can reach you. "
            "The standard figures are for the same maneuver in melee."
        )
        return (text,) if self.ranged else ()

    def describe(self) -> str:
        return f"{MANEUVERS[self.maneuver].label}: CMB {signed(self.cmb)} against CMD {self.cmd}"

    def figures(self) -> dict[str, float]:
        names = ("chance", "provoke_chance", "standard_chance", "standard_provoke_chance")
        return {name: getattr(self, name) for name in names}
