"""What can happen in a Nord fight. `views/nord/events.py` has the words.

These are saved, so a class and its fields are never renamed. `fight/events.py` says who sees what.
"""

from typing import Annotated, ClassVar, Literal

from novus_widgets.core.fields import Flag, Name
from novus_widgets.core.modifiers import Term
from novus_widgets.dice.notation import FormulaRoll
from novus_widgets.fight import events
from novus_widgets.fight.events import Own, Public, SeenBy
from novus_widgets.fight.scene import Visibility
from novus_widgets.fight.targets import Targets
from novus_widgets.nord.encounter.attack_setup import Save, Timing
from novus_widgets.nord.fields import Options, StanceId
from novus_widgets.nord.hit_points import State
from novus_widgets.nord.mishap import MishapResult
from novus_widgets.nord.steps import Step

Terms = tuple[Term, ...]
Cause = Literal["attack", "spell", "mishap", "bleeding", "dying", "strain", "other"]


class Event(events.Event):
    """An event of a Nord fight."""


class Ruling(Event):
    """Something that the GM did, and no fighter."""

    is_aside: ClassVar[bool] = True


# The GM's rulings


class Joined(Ruling):
    who: Public[int]


class Left(Ruling):
    who: Public[int]


class OptionsChanged(Ruling):
    before: Public[Options]
    after: Public[Options]


class TargetsChanged(Ruling):
    targets: Targets


class Overruled(Ruling):
    """`changes` has the title of each field, with its text before and after."""

    who: int
    changes: tuple[tuple[str, str, str], ...]


class VisibilitySet(Ruling):
    who: int
    visibility: Visibility


class SurpriseSet(Ruling):
    who: int
    surprised: Flag


class RegenerationStopped(Ruling):
    who: Own[int]
    is_off: Own[bool]


# Between fights


class FightEnded(Event):
    round: Public[int]


class Rested(Ruling):
    """A fighter rested. What that healed follows as `Healed`."""

    who: Public[int]
    nights: Public[int]


# Hit points and conditions


class DamageTaken(Ruling):
    """`damage` got through, and includes `nonlethal`. `stopped` is what protection took off."""

    who: Public[int]
    cause: Public[Cause]
    damage: Own[int | None] = None
    nonlethal: Own[int] = 0
    stopped: Own[Terms] = ()
    hits_left: Own[int | None] = None


class Healed(Ruling):
    who: Public[int]
    hits: Own[int | None] = None
    nonlethal: Own[int] = 0
    hits_left: Own[int | None] = None


class FastHealed(Ruling):
    who: Own[int]
    hits: Own[int]
    hits_left: Own[int | None] = None


class TemporaryGained(Ruling):
    who: Own[int]
    amount: Own[int]


class BleedingSet(Ruling):
    who: Public[int]
    is_bleeding: Public[bool]
    amount: Own[int | None] = None


class HealthChanged(Ruling):
    """Players see only that a foe goes down or gets up. `health` would tell its hit points."""

    who: Own[int]
    health: Own[State]


class Dropped(Ruling):
    """A fighter lost consciousness, or with `is_up` regained it."""

    who: Public[int]
    is_up: Public[bool] = False


class ConditionSet(Ruling):
    who: Public[int]
    condition: Public[str]
    rounds: Own[int | None] = None


class ConditionEnded(Ruling):
    who: Public[int]
    condition: Public[str]


class MarkSet(Ruling):
    """One of the GM's own words was put on a fighter, or with 0 `rounds` has ended."""

    who: int
    name: Name
    rounds: int | None = None


class DyingRolled(Event):
    """With no `face`, the fighter was bleeding, and failed with no roll."""

    who: Own[int]
    is_stable: Own[bool]
    face: Own[int | None] = None
    terms: Own[Terms] = ()


# The course of a round


class InitiativeCalled(Event):
    round: Public[int] = 1


class InitiativeRolled(Ruling):
    who: Public[int]
    count: Public[int]
    face: Own[int | None] = None
    terms: Own[Terms] = ()


class RoundStarted(Event):
    round: Public[int]
    is_surprise: Public[bool] = False


class TurnEnded(Event):
    who: Public[int]


class TurnLost(Event):
    who: Public[int]


class TurnGiven(Event):
    who: Public[int]


class Delayed(Event):
    who: Public[int]


class DelayEnded(Event):
    who: Public[int]
    count: Public[int]


# Actions


class ActionTaken(Event):
    """An action that made no roll. `paid` is how much of a long one is paid, if not all is."""

    who: Public[int]
    step: Public[Step]
    timing: Public[Timing] = "turn"
    paid: Public[int | None] = None


class ActionReadied(Event):
    who: Public[int]
    step: Own[Step | None] = None
    trigger: Own[Name] = ""


class WeaponTaken(Event):
    who: Own[int]
    weapon: Own[str]


class StanceTaken(Event):
    who: Public[int]
    stance: Public[StanceId]


class Provoked(Event):
    """An action lets `foe` react, or with none, every enemy who can reach the fighter."""

    who: Public[int]
    foe: Public[int | None] = None


class AttackRolled(Event):
    """One attack roll, maneuver or spell against AC.

    Args:
        weapon: The name of the weapon, which may tell its bonus and its powers.
        hit: None if the target's AC or CMD is not known. `damage` is then for a hit.
        damage: What was rolled, before the target's protection.
        critical_damage: What a critical would add, if it is not known whether it is confirmed.
        confirmation: The total of the roll to confirm a critical, or a spell's fumble.
        miss_roll: The d100, if a miss chance made it miss.
        effects: What else the weapon does on a hit, for the GM to apply.
    """

    who: Public[int]
    foe: Public[int]
    step: Public[Step]
    total: Public[int]
    hit: Public[bool | None] = None
    timing: Public[Timing] = "turn"
    weapon: Own[str] = ""
    critical: Public[bool] = False
    parried: Public[bool] = False
    miss_roll: Public[int | None] = None
    face: Own[int | None] = None
    terms: Own[Terms] = ()
    confirmation: Own[int | None] = None
    target: Annotated[int | None, SeenBy("foe")] = None
    damage: Own[int | None] = None
    damage_rolls: Own[tuple[FormulaRoll, ...]] = ()
    damage_terms: Own[Terms] = ()
    critical_damage: Own[int | None] = None
    effects: Own[str] = ""


class AttacksLeft(Event):
    """Some of an action's rolls are not made, since their target went down."""

    who: Public[int]
    foe: Public[int]
    count: Own[int | None] = None


class ManeuverWorked(Event):
    """`feet` is how far a maneuver may move its target."""

    who: Public[int]
    foe: Public[int]
    maneuver: Public[str]
    feet: Public[int | None] = None


class GrappleEnded(Event):
    who: Public[int]
    foe: Public[int]


class Reacted(Event):
    """A dodge or a parry. `needs` is the least total that succeeds against `attack_total`."""

    who: Public[int]
    reaction: Public[Literal["dodge", "parry"]]
    success: Public[bool]
    ac_change: Own[int] = 0
    lowers_later_ac: Public[bool] = False
    face: Own[int | None] = None
    terms: Own[Terms] = ()
    needs: Own[int | None] = None
    attack_total: Own[int | None] = None


class ReactionDeclined(Ruling):
    who: Public[int]


class ConcentrationRolled(Event):
    who: Public[int]
    success: Public[bool]
    face: Own[int | None] = None
    terms: Own[Terms] = ()
    needs: Own[int | None] = None


class SpellCast(Event):
    who: Public[int]
    name: Own[Name] = ""
    level: Own[int | None] = None
    is_ability: Public[bool] = False
    timing: Public[Timing] = "turn"


class MagicRolled(Event):
    """A magic attack on one target. `success` is None if the target's save is not known."""

    who: Public[int]
    foe: Public[int]
    save: Public[Save]
    total: Public[int]
    success: Public[bool | None] = None
    critical: Public[bool] = False
    face: Own[int | None] = None
    terms: Own[Terms] = ()
    confirmation: Own[int | None] = None
    score: Annotated[int | None, SeenBy("foe")] = None


class SpellDamageRolled(Event):
    """The dice of a spell's damage, or with `is_doubling` those that a critical on `foe` adds."""

    who: Own[int]
    roll: Own[FormulaRoll]
    is_doubling: Own[bool] = False
    foe: Own[int | None] = None


class MishapRolled(Event):
    who: Public[int]
    mishap: Own[MishapResult | None] = None


class CounterspellRolled(Event):
    """`countered` is None if the spell was not identified, which spends no slot."""

    who: Public[int]
    foe: Public[int]
    countered: Public[bool | None] = None
    identification: Own[int | None] = None
    total: Own[int | None] = None
    enemy_total: Public[int | None] = None
    save_penalty: Own[int] = 0
