"""The state of a fight at one moment.

These fields are the saved format, so they hold outcomes and are never renamed. A new one needs a
default that leaves older fights as they were. Players see it only once `visibility.py` lists it.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Loose, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.fight.scene import Visibility, no_such_fighter
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.check import Tn
from novus_widgets.novus.combat.conditions import Conditions, Count, Tally
from novus_widgets.novus.encounter.attack_choices import OpenAttack
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS, sides
from novus_widgets.novus.round.steps import MOST_STEPS, Step
from novus_widgets.novus.round.validator import ActionValidator
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules, rulebook

HITS = Whole(-(10**6), 10**6)
MOST_REQUESTS = 10
LAST_COUNT = -10_000  # the lowest `Count`

HitsLeft = Annotated[int, HITS]
# The fields that last until the round ends, besides the conditions whose row says so.
THIS_ROUND = (
    "actions", "cancel_at", "canceled_after", "to_defense", "dodge", "count", "place",
    "turn", "hold_until", "spared", "shares", "shares_ap", "shares_foes", "struck", "attacked",
    "declared", "targets", "has_held", "has_acted",
)  # fmt: skip


class Mark(Value):
    """One of the GM's own conditions. No rule reads it."""

    name: Name = Field(title="Condition")
    turns: Amount | None = Field(default=None, title="Turns left")  # None until the GM ends it


class DeclaredAction(Value):
    """One action of a declaration. `foes` are the ids of its targets, if it is an attack."""

    step: Step
    foes: Loose[tuple[Tally, ...]] = Field(default=(), max_length=MOST_FIGHTERS)


class RollRequest(Value):
    """A Save or a skill roll that the GM called for, with the ids of those who make it."""

    number: Tally
    skill: Name
    tn: Tn | None = None
    modifier: Bonus = 0
    is_action: Flag = False
    waiting: tuple[Tally, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    passed: tuple[Tally, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    failed: tuple[Tally, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    # What the GM has typed for those who failed, each entry with the id of a fighter who got it.
    applied: tuple[tuple[Tally, Name], ...] = Field(default=(), max_length=20 * MOST_FIGHTERS)

    @property
    def untouched(self) -> tuple[int, ...]:
        """The ids of those who failed, and to whom nothing has been done for it yet."""
        touched = {who for who, _ in self.applied}
        return tuple(who for who in self.failed if who not in touched)


class Combatant(Conditions):
    """A fighter in a fight. `sheet` is the fighter unhurt, and `hits` what is left."""

    id: Tally
    sheet: Fighter
    hits: HitsLeft = Field(title="Hits left")
    row: Fighter | None = None  # a party member's row of the roster, as it was last taken in
    hits_withheld: Tally = 0  # lost hits that did not count when an edit lowered the full hits
    tended: Amount | None = None  # what First Aid adds to the next rest; 0 if it failed
    marks: tuple[Mark, ...] = Field(default=(), max_length=20, title="The GM's conditions")
    visibility: Visibility = Field(default="seen", title="What players see")
    set_initiative: Flag = Field(default=False, title="Has set initiative")
    ap: Amount = Field(default=0, title="AP left")
    carried: Amount = 0  # the AP of this round that went to last round's action
    unfinished: Name = ""  # the id of the last action that ran into another round

    count: Count | None = Field(default=None, title="Initiative count")
    place: Tally = 0  # settles the order on one count
    turn: Literal["waiting", "extra", "done", "lost"] = "waiting"  # "extra": attacks are to come
    # What is left of this round's declaration, or None for a fighter who declared nothing.
    declared: tuple[DeclaredAction, ...] | None = Field(default=None, max_length=MOST_STEPS)
    # Those whom multiple attacks were declared against. After a cancel, those who are spared.
    targets: tuple[Tally, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    has_held: Flag = False
    hold_until: Count | None = None  # None for a holder who has named no count
    spared: Tally | None = None  # the foe of a melee attack that was canceled
    shares: tuple[Amount, ...] = Field(default=(), max_length=1000)  # of attacks not yet made
    shares_ap: Amount = 0  # what they cost, until the first is made
    shares_foes: Amount = 0  # how many foes they were declared against; 0 sets no limit
    struck: tuple[Tally, ...] = Field(default=(), max_length=1000)  # the foes that they went to
    attacked: Flag = False
    has_acted: Flag = False  # a reaction counts only if it took a cancel

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> str:
        return self.sheet.side

    @property
    def is_holding(self) -> bool:
        """Whether the fighter has paid to hold, and still waits to act."""
        has_held = self.has_held or self.hold_until is not None
        return has_held and self.turn == "waiting" and self.cancel_at is None and not self.attacked

    @property
    def has_done_all_declared(self) -> bool:
        return self.declared == () and not self.shares

    @property
    def has_begun_turn(self) -> bool:
        """Whether the fighter has used some of a turn that is not over, whoever is up now.

        A condition that starts in such a turn lasts one more, since this one counts one off.
        """
        is_used = self.attacked or self.has_acted or self.has_done_all_declared
        return self.turn == "extra" or (self.turn == "waiting" and is_used)

    def spares(self, foe: int) -> bool:
        """Return whether the fighter canceled a melee attack on `foe`, and so needs another."""
        return self.cancel_at is not None and foe in (self.spared, *self.targets)

    def conditions_in(self, present: int) -> Conditions:
        """Return the conditions alone, with rounds counted from the present one."""
        boosts = [b.replace(round=b.round - present) for b in self.boosts if b.round >= present]
        fields: dict[str, Any] = {name: getattr(self, name) for name in Conditions.model_fields}
        fields["boosts"] = boosts
        return Conditions(**fields)

    def is_ally_of(self, other: "Combatant") -> bool:
        """Return whether both are on one side. A fighter with no side has no allies."""
        return self.id != other.id and self.sheet.side == other.sheet.side != ""


class Scene(Value):
    """The whole state of a fight. `up` is the id of whose turn it is, or None between rounds."""

    rules: Rules = "standard"
    round: Tally = 1
    up: Tally | None = None
    fighters: tuple[Combatant, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    # Members of the party who sit this fight out. No rule of a round reads them.
    absent: tuple[Combatant, ...] = Field(default=(), max_length=MOST_FIGHTERS)
    is_declaring: Flag = False  # from initiative until the round's first action resolves
    attack: OpenAttack | None = None
    has_started: Flag = False  # the first initiative has been asked for or rolled
    requests: tuple[RollRequest, ...] = Field(default=(), max_length=MOST_REQUESTS)
    targets: Targets = DEFAULT_TARGETS  # whom plain turns and the forecast attack

    @model_validator(mode="after")
    def _someone_is_up(self) -> Self:
        if self.up is not None and self[self.up].count is None:
            raise InputError("must be a fighter who has initiative.", field="up")
        return self

    @property
    def book(self) -> Rulebook:
        return rulebook(self.rules)

    def __getitem__(self, who: int) -> Combatant:
        for each in self.fighters:
            if each.id == who:
                return each
        raise no_such_fighter(who)

    @property
    def count(self) -> int:
        """The initiative count that the round has reached. At its end, that is below everyone's."""
        up = None if self.up is None else self[self.up]
        if up and up.turn != "extra":
            own = None if up.has_held else up.count
            for count in (up.cancel_at, up.hold_until, own):
                if count is not None:
                    return count
        counts = (
            n for each in self.fighters for n in (each.count, each.hold_until) if n is not None
        )
        return max(min(counts, default=0) - 1, LAST_COUNT)

    def with_fighter(self, changed: Combatant) -> Self:
        return self.replace(fighters=[changed if f.id == changed.id else f for f in self.fighters])

    def conditions_of(self, who: int) -> Conditions:
        """Return a fighter's conditions for a roll. A declared run counts before it is made."""
        each, table = self[who], self.book.round.actions
        conditions = each.conditions_in(self.round)
        # The surprised take one action at most, so nothing else of theirs could be hindered.
        ahead = (key for action in each.declared or () for key in action.step.ids)
        hindering = [key for key in ahead if key in table and table[key].others]
        if hindering and not each.surprised:
            return conditions.replace(actions=(*conditions.actions, *hindering))
        return conditions

    def validator(self, who: int) -> ActionValidator:
        each, conditions = self[who], self.conditions_of(who)
        return ActionValidator(self.rules, conditions, each.ap, each.sheet, each.turn == "lost")

    def standing_foes(self, who: int) -> list[Combatant]:
        each = self[who]
        return [f for f in self.fighters if f.fighting and f is not each and not f.is_ally_of(each)]

    @property
    def party(self) -> tuple[Combatant, ...]:
        ours = sides(each.sheet for each in self.fighters)[:1]
        return tuple(each for each in self.fighters if each.sheet.side in ours)

    @property
    def members(self) -> tuple[Combatant, ...]:
        """Everyone whose state outlasts the fight: the party, also those who sit out or turned."""
        everyone = (*self.fighters, *self.absent)
        ours = {each.row.side for each in everyone if each.row}
        ours = ours or {each.side for each in self.absent or self.party}
        here = (each for each in self.fighters if each.row or each.side in ours)
        return tuple(sorted((*here, *self.absent), key=lambda each: each.id))

    @property
    def is_between_fights(self) -> bool:
        """Whether the fight has yet to start, has been ended, or has only one side standing."""
        return not self.has_started or (self.attack is None and self.last_side is not None)

    @property
    def last_side(self) -> str | None:
        """The only side that is still fighting, or None while there are several."""
        standing = {each.sheet.side for each in self.fighters if each.fighting}
        fallen = {each.sheet.side for each in self.fighters} - standing
        return standing.pop() if len(standing) == 1 and fallen else None
