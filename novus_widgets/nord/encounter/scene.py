"""The state of a Nord fight at one moment.

These fields are the saved format, so they hold outcomes and are never renamed. A new one needs a
default that leaves older fights as they were. Players see it only once `visibility.py` lists it.
"""

from functools import lru_cache
from math import inf
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Term
from novus_widgets.core.value import Value
from novus_widgets.fight.order import by_initiative
from novus_widgets.fight.scene import Visibility, no_such_fighter
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.nord import d20
from novus_widgets.nord.character import Character
from novus_widgets.nord.conditions import CONDITIONS, most_actions
from novus_widgets.nord.encounter.attack_setup import OpenAttack, PlainRun, Tally
from novus_widgets.nord.fields import Options, StanceId
from novus_widgets.nord.hit_points import Health, State, Wounds
from novus_widgets.nord.stances import stance_effect
from novus_widgets.nord.steps import Step, Steps, Unfinished
from novus_widgets.nord.tables import DODGE, PF1

MOST_FIGHTERS = 1000
Count = Annotated[int, Whole(-10_000, 10_000)]
Ids = Annotated[Loose[tuple[Tally, ...]], Field(max_length=MOST_FIGHTERS)]
Side = Literal["party", "foes"]
# The fields that last until the fighter's next turn starts.
UNTIL_NEXT_TURN = (
    "actions", "stance", "has_charged", "has_run", "dodges", "reactions_spent",
    "opportunities_spent", "readied", "declines", "flat_footed", "surprised", "is_delaying",
    "has_kept_hold",
)  # fmt: skip


class Effect(Value):
    """A condition on a fighter. A `name` that is no condition's id is one of the GM's own words.

    It ends in the round `until`, just before the initiative `count` on which it began. `by` is
    whose turn that was, which settles a tie. With no `until`, it lasts until it is ended.
    """

    name: Name
    until: Tally | None = None
    count: Count | None = None
    by: Tally | None = None

    @property
    def end(self) -> tuple[float, float]:
        """When it ends, as a key that is greater for an effect that lasts longer."""
        return inf if self.until is None else self.until, -(
            inf if self.count is None else self.count
        )


class Readied(Value):
    """An action that is paid for, and waits for its trigger. `nth` is as in `OpenAttack`."""

    step: Step
    nth: Amount = 1
    trigger: Name = ""


class Combatant(Value):
    """A fighter in a fight. `sheet` has no conditions: `Scene.character` adds them."""

    id: Tally
    sheet: Character
    side: Side = Field(default="foes", title="Side")
    row: Character | None = None  # a party member's sheet in the campaign, as it was last taken in
    wounds: Wounds = Wounds()
    damage_withheld: Tally = 0  # what did not count when an edit lowered the maximum hit points
    effects: Loose[tuple[Effect, ...]] = Field(default=(), max_length=50)
    visibility: Visibility = Field(default="seen", title="What players see")
    # The figures of a stand-in that mean nothing. A roll against one has no result.
    unknown: Loose[tuple[Literal["ac", "cmd", "saves"], ...]] = Field(default=(), max_length=3)
    weapon: Amount = 0  # the index of the one in hand
    reacts: Flag = Field(default=False, title="Ask for its dodge or parry, as for the party")
    holds: Tally | None = None  # whom it grapples
    has_kept_hold: Flag = False  # it began or maintained that grapple since its turn started
    is_held: Flag = False

    count: Count | None = Field(default=None, title="Initiative count")
    place: Tally = 0  # settles the order on one count
    has_begun: Flag = False  # what happens at the start of its turn has happened this round
    is_done: Flag = Field(default=False, title="Has had this round's turn")
    is_delaying: Flag = False
    owes_dying_roll: Flag = False
    surprised: Flag = Field(default=False, title="Surprised")
    flat_footed: Flag = Field(default=False, title="Flat-footed")

    actions: Steps = ()
    unfinished: Unfinished | None = None  # a long action, as it stood when its last turn ended
    readied: Readied | None = None
    stance: StanceId = "balanced"
    has_charged: Flag = Field(default=False, title="Has charged")
    has_run: Flag = Field(default=False, title="Has run")
    dodges: Amount = Field(default=0, title="Dodges that lower its AC")
    reactions_spent: Amount = Field(default=0, title="Reactions spent")
    opportunities_spent: Amount = Field(default=0, title="Extra attacks of opportunity spent")
    declines: Flag = False  # its player wants no more offers of a dodge or a parry
    exposed_to: Tally | None = None  # the caster whose spell it has just failed to counter

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def vitals(self) -> Health:
        return Health(self.sheet, self.wounds)

    @property
    def hits(self) -> int:
        """The hit points left. If the sheet has no maximum, they count down from 0."""
        return (self.sheet.hit_points or 0) - self.wounds.damage

    @property
    def health(self) -> State:
        return self.vitals.state

    @property
    def fighting(self) -> bool:
        return self.vitals.is_conscious

    @property
    def is_standing(self) -> bool:
        """Whether it is conscious and above 0 hit points. Plain turns attack nobody else."""
        return self.health in ("able", "staggered")

    @property
    def conditions(self) -> tuple[str, ...]:
        """The ids of all its conditions, whatever causes them."""
        found = {each.name for each in self.effects}.union(self.vitals.conditions)
        found |= {"flat-footed"} if self.flat_footed else set()
        found |= {"grappled"} if self.is_held or self.holds is not None else set()
        return tuple(key for key in CONDITIONS if key in found)

    @property
    def rolls_to_become_stable(self) -> bool:
        """Whether it owes a dying roll, and has been neither healed nor killed since."""
        return self.owes_dying_roll and self.health == "dying"

    @property
    def can_act(self) -> bool:
        return most_actions(self.conditions) > 0

    @property
    def in_hand(self) -> int:
        """The index of the weapon in hand, also after the sheet has lost some."""
        return self.weapon if self.weapon < len(self.sheet.weapons) else 0


@lru_cache(maxsize=1024)
def _in_play(sheet: Character, conditions: tuple[str, ...], options: Options) -> Character:
    is_same = (sheet.conditions, sheet.options) == (conditions, options)
    return sheet if is_same else sheet.replace(conditions=conditions, options=options)


class Scene(Value):
    """The whole state of a fight. `up` is the id of whose turn it is, or None before the first.

    Args:
        options: How the table reads the rules. They count for everyone, whatever a sheet says.
        absent: Members of the party who sit this fight out.
        has_started: Whether initiative has been asked for or rolled.
        attack: The attack that waits for its target to dodge, parry or decline.
        queue: The rolls of the same action that come after it.
        plain: What is left of the plain turn that it belongs to.
        targets: Whom plain turns and the forecast attack.
    """

    options: Loose[Options] = Options()
    round: Tally = 1
    up: Tally | None = None
    fighters: tuple[Combatant, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    absent: tuple[Combatant, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    has_started: Flag = False
    is_surprise_round: Flag = False
    attack: OpenAttack | None = None
    queue: tuple[OpenAttack, ...] = Field(default=(), max_length=1000)
    plain: PlainRun | None = None
    targets: Targets = DEFAULT_TARGETS

    @model_validator(mode="after")
    def _those_named_are_here(self) -> Self:
        if self.up is not None and self[self.up].count is None:
            raise InputError("must be a fighter who has initiative.", field="up")
        if self.attack and self[self.attack.who] is self[self.attack.foe]:
            raise InputError("must be on someone other than the attacker.", field="attack")
        return self

    def __getitem__(self, who: int) -> Combatant:
        for each in self.fighters:
            if each.id == who:
                return each
        raise no_such_fighter(who)

    def with_fighter(self, changed: Combatant) -> Self:
        return self.replace(fighters=[changed if f.id == changed.id else f for f in self.fighters])

    @property
    def in_order(self) -> list[Combatant]:
        return by_initiative(self.fighters)

    def character(self, who: int) -> Character:
        """Return a fighter's sheet with their present conditions and the table's options."""
        each = self[who]
        return _in_play(each.sheet, each.conditions, self.options)

    def armed(self, who: int) -> Character:
        """Return the same, with the weapon in hand that they used last."""
        return self.character(who).wielding(self[who].in_hand)

    def is_denied_dexterity(self, who: int) -> bool:
        return self[who].has_run or self.character(who).is_denied_dexterity

    def ac_changes(self, who: int) -> tuple[Term, ...]:
        """Return what a stance, a charge and dodges add to a fighter's AC and CMD."""
        each = self[who]
        stance = stance_effect(each.stance, each.sheet.bab)
        return d20.nonzero(
            Term(stance.name, 0 if self.is_denied_dexterity(who) else stance.ac),
            Term("Charged", -PF1["charge_penalty"] * each.has_charged),
            Term("After a dodge", -DODGE["later_penalty"] * each.dodges),
        )

    def ac(self, who: int, ranged: bool = False, touch: bool = False) -> tuple[Term, ...]:
        own = self.character(who).ac_against(ranged, touch, self[who].has_run)
        return own + self.ac_changes(who)

    def cmd(self, who: int, maneuver: str = "") -> tuple[Term, ...]:
        own = self.character(who).cmd(maneuver, denied_dex=self[who].has_run)
        return own + self.ac_changes(who)

    def budget(self, who: int) -> int:
        """Return how many actions a fighter's turn has in this round."""
        return most_actions(self[who].conditions, self.is_surprise_round)

    def standing_foes(self, who: int) -> list[Combatant]:
        side = self[who].side
        return [each for each in self.fighters if each.side != side and each.is_standing]

    @property
    def party(self) -> tuple[Combatant, ...]:
        return tuple(each for each in self.fighters if each.side == "party")

    @property
    def members(self) -> tuple[Combatant, ...]:
        """Everyone whose state outlasts the fight: the party, also those who sit out or turned."""
        here = (each for each in self.fighters if each.row or each.side == "party")
        return tuple(sorted((*here, *self.absent), key=lambda each: each.id))

    @property
    def last_side(self) -> str | None:
        """The only side that is still standing, or None while there are two."""
        standing = {each.side for each in self.fighters if each.is_standing}
        fallen = {each.side for each in self.fighters} - standing
        return standing.pop() if standing and fallen else None

    @property
    def is_between_fights(self) -> bool:
        """Whether the fight has yet to start, has been ended, or has only one side standing."""
        return not self.has_started or (self.attack is None and self.last_side is not None)
