"""Everything that can happen in a Novus fight. `views/novus/events.py` has the words for each.

`who`, `foe` and `patient` are fighters' ids. Everyone sees a `Public` field, those who may know the
numbers of `who` see an `Own` one, and only the GM sees the rest. Events are saved with the fight,
so classes and fields are never renamed.
"""

from typing import Annotated, ClassVar, Literal, Self

from novus_widgets.core.fields import Flag, Name, Whole, Words
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.fight import events
from novus_widgets.fight.events import Own, Public, SeenBy
from novus_widgets.fight.scene import Visibility
from novus_widgets.fight.targets import Targets
from novus_widgets.novus.combat.conditions import Boost, Health, Spot, Tally
from novus_widgets.novus.combat.effects import EffectName
from novus_widgets.novus.encounter.scene import Mark
from novus_widgets.novus.rolls.roll_result import RollResult, Throw

Number = Annotated[int, Whole(-(10**12), 10**12)]
Text = Annotated[str, Words(2000)]
Aid = Literal["bleeding", "stabilize"]
Care = Literal[Aid, "rest"]  # between fights, First Aid can also prepare a rest
FieldValue = (
    Flag
    | Number
    | Text
    | tuple[Boost, ...]
    | tuple[Mark, ...]
    | tuple[tuple[Text, Number | str], ...]
    | tuple[Number | Text, ...]
    | None
)


class Roll(Value):
    """The dice and modifiers of a roll. It leaves out the TN, which may be someone's secret."""

    dice: Throw
    terms: tuple[Term, ...]

    @classmethod
    def of(cls, result: RollResult) -> Self:
        return cls(dice=result.dice, terms=result.terms)

    @property
    def total(self) -> int:
        return self.dice.total + total(self.terms)


class Cost(Value):
    """What an action cost. `next_round` is the part of `ap` that is paid in the next round."""

    ap: Tally = 0
    next_round: Tally = 0
    is_free: Flag = False  # the GM allowed it


class TitledAction(Value):
    """A declared action as it is announced: its title and its targets."""

    title: Text
    foes: tuple[Tally, ...] = ()


class FieldChange(Value):
    """A field that the GM overruled: of the fighter, of the sheet, or of the wound at `spot`."""

    field: Name
    spot: Spot | None = None
    before: FieldValue
    after: FieldValue


class Event(events.Event):
    """An event of a Novus fight."""


class Aside(Event):
    """An event that is no action in the round, such as a ruling or a declaration."""

    is_aside: ClassVar[bool] = True


class LoggedText(Event):
    """A line from a fight that was saved before there were events. It may hold any secret."""

    text: str


# Who is in the fight, and the GM's rulings


class Joined(Event):
    fighters: Public[tuple[Tally, ...]]


class JoinedWounded(Event):
    who: Own[Tally]
    hits: Own[Number]
    full_hits: Own[Tally]


class Left(Event):
    who: Public[Tally]


class RulesChanged(Event):
    title: Public[Text]


class TargetsChanged(Aside):
    targets: Targets


class RoundRenumbered(Event):
    before: Public[Tally]
    after: Public[Tally]


class Overruled(Aside):
    who: Tally
    changes: tuple[FieldChange, ...]


class VisibilitySet(Aside):
    who: Tally
    visibility: Visibility


class NothingChanged(Aside):
    """The GM set a condition that the fighter already had."""

    who: Tally


# Between fights


class FightEnded(Event):
    round: Public[Tally]


class Rested(Aside):
    """A fighter rested. What that healed follows as `Healed`."""

    who: Public[Tally]
    nights: Public[Tally]
    assumption: Own[Text] = ""


# Hits and conditions


class DamageTaken(Aside):
    who: Public[Tally]
    damage: Public[Number]
    cause: Public[Literal["attack", "bleeding", "other"]]
    hits_left: Own[Number | None] = None
    boons: Public[tuple[Text, ...]] = ()  # their titles
    damage_dice: Public[tuple[Tally, ...]] = ()
    stopped_by_armor: Own[Flag] = False


class Healed(Aside):
    who: Public[Tally]
    hits: Own[Number | None] = None  # healing stops at full hits, so the amount can betray them
    hits_left: Own[Number | None] = None


class HealthChanged(Aside):
    who: Public[Tally]
    health: Public[Health]


class SpotWounded(Event):
    who: Public[Tally]
    spot: Public[Spot]
    is_useless: Public[Flag]
    total_damage: Own[Tally | None] = None


class ConditionSet(Aside):
    who: Public[Tally]
    condition: Public[Name]
    turns: Public[Tally | None] = None


class ConditionEnded(Aside):
    who: Public[Tally]
    condition: Public[Name]


class MarkSet(Aside):
    """The GM gave a fighter a condition of the GM's own."""

    who: Own[Tally]
    name: Own[Name]
    rounds: Own[Tally | None] = None


class MarkEnded(Aside):
    who: Own[Tally]
    name: Own[Name]
    was_set: Own[Flag] = True


# The course of a round


class SurpriseRolled(Event):
    """A side rolled Perception, or lay in ambush and made no roll."""

    side: Public[Name]
    is_surprised: Public[Flag]
    is_in_ambush: Public[Flag] = False
    roll: Roll | None = None
    tn: Number | None = None
    is_bonus_assumed: Flag = False


class InitiativeRequested(Aside):
    round: Public[Tally]


class RoundStarted(Event):
    round: Public[Tally]


class InitiativeRolled(Event):
    who: Public[Tally]
    count: Public[Number]
    source: Public[Literal["dice", "set", "called out", "earlier"]]
    loses_round: Public[Flag] = False
    dice: Own[Throw | None] = None
    terms: Own[tuple[Term, ...]] = ()
    tie_breaks: Own[tuple[Throw, ...]] = ()


class Declared(Aside):
    """A fighter declared a plan for the round. With no actions, they withdrew it."""

    who: Public[Tally]
    actions: Public[tuple[TitledAction, ...]]


class Canceled(Event):
    """A fighter dropped what was declared. `foe` was the target, if that was a melee attack."""

    who: Public[Tally]
    foe: Public[Tally | None] = None


class LongActionDropped(Event):
    """A fighter gave up an action that had run over from the last round."""

    who: Public[Tally]
    ap_back: Own[Tally | None] = None


class Held(Event):
    """A fighter holds until a count, or until they say. Only the first hold has a cost."""

    who: Public[Tally]
    until: Public[Number | None] = None
    cost: Own[Cost | None] = None


class HoldEnded(Event):
    who: Public[Tally]


class AttacksPostponed(Event):
    """A fighter's turn goes on at the end of the round, with attacks that are due or optional."""

    who: Public[Tally]
    are_declared: Public[Flag]


class TurnEnded(Event):
    who: Public[Tally]
    by_ruling: Public[Flag] = False


class TurnSkipped(Event):
    who: Public[Tally]
    condition: Public[Name]


class GroupActed(Event):
    """The GM let `others` take their plain turns on the count of `who`."""

    who: Public[Tally]
    others: Public[tuple[Tally, ...]]


class RoundEnded(Event):
    round: Public[Tally]


# Actions


class ActionTaken(Event):
    """`terms` are the modifiers on any roll for it. `is_late` if it hinders rolls already made."""

    who: Public[Tally]
    title: Public[Text]
    cost: Own[Cost | None] = None
    terms: Own[tuple[Term, ...]] = ()
    is_late: Flag = False
    calls_for: Own[Name] = ""  # a roll that the GM asked for with it


class RollsRequested(Aside):
    """The GM asked these fighters' players for a Save or a skill roll."""

    fighters: Public[tuple[Tally, ...]]
    skill: Public[Name]


class RequestClosed(Aside):
    skill: Name


class CheckRolled(Aside):
    """A fighter rolled a Save or a skill."""

    who: Public[Tally]
    skill: Public[Name]
    success: Public[Flag]
    roll: Own[Roll | None] = None
    tn: Number | None = None
    boon_points: Own[Tally] = 0
    snag_points: Own[Tally] = 0


class DodgeRolled(Event):
    who: Public[Tally]
    success: Public[Flag]
    cost: Own[Cost | None] = None
    roll: Own[Roll | None] = None
    tn: Own[Number | None] = None
    defense_bonus: Own[Number | None] = None
    assumption: Own[Text] = ""  # what stood in for a bonus that the sheet lacks


class FirstAidRolled(Event):
    who: Public[Tally]
    patient: Public[Tally]
    aid: Public[Care]
    success: Public[Flag]
    added: Own[Tally | None] = None  # to the patient's next rest
    cost: Own[Cost | None] = None
    roll: Own[Roll | None] = None
    tn: Own[Number | None] = None


class MovedToDefense(Event):
    who: Public[Tally]
    points: Own[Tally | None] = None
    by_ruling: Public[Flag] = False
    assumption: Own[Text] = ""


# Attacks


class AttacksDeclared(Event):
    who: Public[Tally]
    attacks: Public[Tally]
    foes: Public[Tally]
    shares: Own[tuple[Number, ...]] = ()
    cost: Own[Cost | None] = None


class AttacksLost(Event):
    who: Public[Tally]
    ap_back: Own[Tally] = 0


class AttackRolled(Event):
    """`blow` is "action" for an attack with a cost of its own, and "share" for one of several."""

    who: Public[Tally]
    foe: Public[Tally]
    blow: Public[Literal["action", "share", "dual", "astray", "second"]]
    spot: Public[Spot | None] = None
    cost: Own[Cost | None] = None
    roll: Own[Roll | None] = None
    boon_points: Own[Tally] = 0
    defense: Annotated[Number | None, SeenBy("foe")] = None


class BlockRolled(Event):
    who: Public[Tally]
    cost: Own[Cost | None] = None
    roll: Own[Roll | None] = None
    tn: Number | None = None  # it is made from the attacker's AB


class AttackMissed(Event):
    who: Public[Tally]
    is_blocked: Public[Flag] = False
    snag_points: Own[Tally] = 0


class EffectResolved(Event):
    """A boon or a snag took hold on `who` or on their allies, or failed to."""

    who: Public[Tally]
    title: Public[Text]
    effect: Public[EffectName]
    result: Public[Literal["happened", "resisted", "no weapon", "no allies"]]
    amount: Public[Number] = 0
    damage: Own[Number | None] = None  # in place of `amount`, as it betrays Base Damage or AR
    text: Public[Text] = ""  # from the rules, for an effect that is left to the GM
    direction: Public[Name] = ""
    save: Public[Name] = ""
    roll: Own[Roll | None] = None
    tn: Own[Number | None] = None


class AttackTakenBack(Event):
    who: Public[Tally]


class NoAttackMade(Event):
    who: Public[Tally]
