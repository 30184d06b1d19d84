"""The state of a fight at one moment.

These fields are the saved format, so they hold outcomes and are never renamed. A new one needs a
default that leaves older fights as they were. Players see it only once `visibility.py` lists it.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Amount, Flag, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.conditions import Conditions, Count, Tally
from novus_widgets.novus.encounter.aim import OpenAttack
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS, sides
from novus_widgets.novus.round.validator import ActionValidator
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules, rulebook

HITS = Whole(-(10**6), 10**6)

HitsLeft = Annotated[int, HITS]
# The fields that last until the round ends, besides the conditions whose row says so.
THIS_ROUND = (
    "actions", "cancel_at", "canceled_after", "to_defense", "dodge", "count", "place",
    "turn", "hold_until", "spared", "shares", "shares_ap", "shares_foes", "struck", "attacked",
)  # fmt: skip


class Mark(Value):
    """One of the GM's own conditions. No rule reads it."""

    name: Name = Field(title="Condition")
    turns: Amount | None = Field(default=None, title="Turns left")  # None until the GM ends it


class Combatant(Conditions):
    """A fighter in a fight. `sheet` is the fighter unhurt, and `hits` what is left."""

    id: Tally
    sheet: Fighter
    hits: HitsLeft = Field(title="Hits left")
    marks: tuple[Mark, ...] = Field(default=(), max_length=20, title="The GM's conditions")
    set_initiative: Flag = Field(default=False, title="Has set initiative")
    ap: Amount = Field(default=0, title="AP left")
    carried: Amount = 0  # the AP of this round that went to last round's action
    unfinished: Name = ""  # the id of the last action that ran into another round

    count: Count | None = Field(default=None, title="Initiative count")
    place: Tally = 0  # settles the order on one count
    turn: Literal["waiting", "extra", "done", "lost"] = "waiting"  # "extra": attacks are to come
    hold_until: Count | None = None
    spared: Tally | None = None  # the foe of a melee attack that was canceled
    shares: tuple[Amount, ...] = Field(default=(), max_length=1000)  # of attacks not yet made
    shares_ap: Amount = 0  # what they cost, until the first is made
    shares_foes: Amount = 0  # how many foes they were declared against; 0 sets no limit
    struck: tuple[Tally, ...] = Field(default=(), max_length=1000)  # the foes that they went to
    attacked: Flag = False

    @property
    def name(self) -> str:
        return self.sheet.name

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
    attack: OpenAttack | None = None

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
        raise InputError(f"There is no fighter number {quoted(who)} in this fight.")

    def validator(self, who: int) -> ActionValidator:
        each = self[who]
        conditions = each.conditions_in(self.round)
        return ActionValidator(self.rules, conditions, each.ap, each.sheet, each.turn == "lost")

    def standing_foes(self, who: int) -> list[Combatant]:
        each = self[who]
        return [f for f in self.fighters if f.fighting and f is not each and not f.is_ally_of(each)]

    @property
    def party(self) -> tuple[Combatant, ...]:
        ours = sides(each.sheet for each in self.fighters)[:1]
        return tuple(each for each in self.fighters if each.sheet.side in ours)

    @property
    def last_side(self) -> str | None:
        """The only side that is still fighting, or None while there are several."""
        standing = {each.sheet.side for each in self.fighters if each.fighting}
        fallen = {each.sheet.side for each in self.fighters} - standing
        return standing.pop() if len(standing) == 1 and fallen else None
