"""How a fight stands at one moment.

These fields are the saved format, so they hold outcomes and are never renamed. A new one needs a
default that leaves older fights as they were.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Amount, Flag, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import MOST_FIGHTERS, sides
from novus_widgets.novus.rules import Rulebook, Rules, rulebook

HITS = Whole(-(10**6), 10**6)

Hits = Annotated[int, HITS]
Tally = Annotated[int, Whole(0, 10**7)]
Count = Annotated[int, Whole(-10_000, 10_000)]
Spot = Literal["weapon arm", "other arm", "left leg", "right leg", "head"]
Boosted = Literal["attack", "defense", "initiative"]


class Wound(Value):
    """What Called Shots have done to one spot."""

    spot: Spot
    damage: Tally = Field(default=0, title="Total damage")
    blows: Amount = Field(default=0, title="Times hit")
    useless: Flag = Field(default=False, title="Useless")


class Boost(Value):
    """A modifier that holds for one round."""

    name: Name
    on: Boosted
    amount: Count
    round: Tally


class Combatant(Value):
    """A fighter in a fight. `sheet` is the fighter unhurt, and `hits` what is left."""

    id: Tally
    sheet: Fighter
    hits: Hits = Field(title="Hits left")
    health: Literal["fighting", "helpless", "dead"] = Field(default="fighting", title="Health")
    bleeding: Tally = Field(default=0, title="Bleeding (hits a round)")
    dazed: Amount = Field(default=0, title="Dazed (turns)")
    stunned: Amount = Field(default=0, title="Stunned (turns)")
    prone: Flag = Field(default=False, title="Prone")
    disarmed: Flag = Field(default=False, title="Disarmed")
    unloaded: Flag = Field(default=False, title="Must reload")
    hasted: Flag = Field(default=False, title="Haste")
    wounds: tuple[Wound, ...] = Field(default=(), max_length=5)
    boosts: tuple[Boost, ...] = Field(default=(), max_length=1000)
    set_initiative: Flag = Field(default=False, title="Has set initiative")
    owed: Amount = Field(default=0, title="AP owed to next round")
    ap: Amount = Field(default=0, title="AP left")

    # The rest lasts until the round ends.
    surprised: Flag = Field(default=False, title="Surprised")
    count: Count | None = Field(default=None, title="Initiative count")
    place: Tally = 0  # settles the order on one count
    turn: Literal["waiting", "extra", "done", "lost"] = "waiting"  # "extra": attacks are to come
    hold_until: Count | None = None
    cancel_at: Count | None = None
    actions: tuple[Name, ...] = Field(default=(), max_length=1000)  # ids in the action table
    shares: tuple[Amount, ...] = Field(default=(), max_length=1000)  # of attacks not yet made
    shares_ap: Amount = 0  # what they cost, until the first is made
    shares_foes: Amount = 0  # how many foes they were declared against; 0 sets no limit
    struck: tuple[Tally, ...] = Field(default=(), max_length=1000)  # the foes that they went to
    canceled_after: Amount = 0  # how many of `actions` came before canceling
    attacked: Flag = False
    to_defense: Amount = Field(default=0, title="AB moved to DEF")
    dodge: Amount | None = Field(default=None, title="DEF from a Dodge")

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def fighting(self) -> bool:
        return self.health == "fighting"

    @property
    def is_hurried(self) -> bool:
        """Whether only the choices of a canceled action are left."""
        return self.surprised or self.cancel_at is not None

    def wound(self, spot: Spot) -> Wound:
        return next((each for each in self.wounds if each.spot == spot), Wound(spot=spot))

    def boosts_on(self, on: Boosted, in_round: int) -> list[Boost]:
        return [each for each in self.boosts if (each.on, each.round) == (on, in_round)]

    def boost(self, on: Boosted, in_round: int) -> int:
        return sum(each.amount for each in self.boosts_on(on, in_round))

    def is_ally_of(self, other: "Combatant") -> bool:
        """Those with no side have no allies."""
        return self.id != other.id and self.sheet.side == other.sheet.side != ""


THIS_ROUND = tuple(Combatant.model_fields)[tuple(Combatant.model_fields).index("surprised") :]


class Scene(Value):
    """`up` is the id of whose turn it is, or None while the round waits for initiative."""

    rules: Rules = "standard"
    round: Tally = 1
    up: Tally | None = None
    fighters: tuple[Combatant, ...] = Field(default=(), max_length=MOST_FIGHTERS)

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

    @property
    def party(self) -> tuple[Combatant, ...]:
        ours = sides(each.sheet for each in self.fighters)[:1]
        return tuple(each for each in self.fighters if each.sheet.side in ours)

    @property
    def last_side(self) -> str | None:
        """The one side of several that is still fighting, if it has come to that."""
        standing = {each.sheet.side for each in self.fighters if each.fighting}
        fallen = {each.sheet.side for each in self.fighters} - standing
        return standing.pop() if len(standing) == 1 and fallen else None
