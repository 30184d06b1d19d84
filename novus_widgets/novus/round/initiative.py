"""Initiative: rolling it, and the odds of having the highest."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Self

import numpy as np
from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed, signed
from novus_widgets.dice.distribution import Distribution, Floats, Ints, uncertain
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.fight.ties import UNTIED, in_order
from novus_widgets.novus.rolls.roll_result import Throw
from novus_widgets.novus.rolls.throw import dice_odds, throw
from novus_widgets.novus.round.order import (
    InitiativeRoll,
    Intent,
    Moment,
    declaring_order,
    resolving_order,
)
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Ruled

# The exact odds follow every set of actors that could tie, so each one more triples the work.
MOST_ACTORS = 10
LOSES_AT = 0


def loses_round(surprised: bool, count: int) -> bool:
    return surprised and count <= LOSES_AT


class Actor(Value):
    """Someone who rolls initiative, and what they mean to do with their turn."""

    name: Name = Field(default="Fighter", title="Name")
    modifier: Bonus = Field(default=0, title="Initiative modifier")
    surprised: Flag = Field(default=False, title="Surprised")
    set_initiative: Flag = Field(default=False, title="Set initiative last round")
    attacks: Annotated[int, Whole(1, 200)] = Field(default=1, title="Attacks")
    hold_until: Bonus | None = Field(default=None, title="Holds until initiative")
    cancel_at: Bonus | None = Field(default=None, title="Cancels at initiative")

    @model_validator(mode="after")
    def _surprise_opens_a_fight(self) -> Self:
        if self.surprised and self.set_initiative:
            text = (
                "a surprised fighter cannot have set initiative, since surprise happens only in "
                "the first round."
            )
            raise InputError(text, field="set_initiative", rule="set-initiative")
        return self

    def terms(self, book: Rulebook) -> tuple[Term, ...]:
        surprise = [Term("Surprised", book.round.surprise_initiative)] if self.surprised else []
        return (Term("Modifier", self.modifier), *surprise)

    def counts(self, book: Rulebook) -> Distribution:
        """The distribution of this actor's initiative count."""
        flat = Distribution.constant(book.round.set_initiative)
        return (flat if self.set_initiative else dice_odds(book)) + total(self.terms(book))

    def loss_chance(self, book: Rulebook) -> float:
        """The chance of losing the round to surprise."""
        return self.counts(book).at_most(LOSES_AT) if self.surprised else 0.0


def roll_initiative(
    book: Rulebook, dice: Dice, actors: Sequence[Actor], called: Sequence[int | None] = ()
) -> tuple[InitiativeRoll, ...]:
    """Everyone's roll, in the order given. Then those who tie roll again, highest count first.

    `called` has the count of each actor who rolled it elsewhere.
    """

    def thrown(index: int, why: str) -> Throw:
        return throw(book, dice, f"{actors[index].name}'s {why}")

    everyone = range(len(actors))
    bonuses = [total(actor.terms(book)) for actor in actors]
    known = {i: count for i, count in enumerate(called) if count is not None}
    first = [
        None if actors[i].set_initiative or i in known else thrown(i, "initiative,")
        for i in everyone
    ]
    counts = [
        known.get(i, (roll.total if roll else book.round.set_initiative) + bonuses[i])
        for i, roll in enumerate(first)
    ]
    again: list[list[Throw]] = [[] for _ in actors]

    def break_highest_tie(ranks: Ints, rows: Ints) -> Ints:
        totals = np.zeros_like(ranks)
        for i in np.flatnonzero(ranks == ranks[ranks != UNTIED].min()).tolist():
            again[i].append(thrown(i, "tie-break,"))
            totals[0, i] = again[i][-1].total + bonuses[i]
        return totals

    acts = [not loses_round(actors[i].surprised, counts[i]) for i in everyone]
    [order] = in_order(np.array([counts]), np.array([acts]), break_highest_tie).tolist()
    places = {index: place for place, index in enumerate(order)}
    return tuple(
        InitiativeRoll(
            name=actor.name,
            dice=first[i],
            terms=actor.terms(book),
            count=counts[i],
            tie_breaks=tuple(again[i]),
            place=places[i],
            surprised=actor.surprised,
            loses_round=loses_round(actor.surprised, counts[i]),
        )
        for i, actor in enumerate(actors)
    )


class InitiativeResult(Value):
    """One round's initiative, with the order of declaring and of resolving."""

    rolls: tuple[InitiativeRoll, ...]
    resolving: tuple[Moment, ...]

    @property
    def declaring(self) -> tuple[InitiativeRoll, ...]:
        return tuple(self.rolls[index] for index in declaring_order(self.rolls))


class Initiative(Ruled, Playable[InitiativeResult]):
    """Who has the highest initiative?

    Args:
        actors: Who rolls, such as [{"name": "Hero", "modifier": 3}, {"name": "Bandit"}].
    """

    kind: ClassVar[str] = "novus.initiative"

    actors: Loose[tuple[Actor, ...]] = Field(
        default=(Actor(name="Hero", modifier=3), Actor(name="Bandit")),
        min_length=2,
        max_length=MOST_ACTORS,
    )

    @property
    def chances(self) -> tuple[float, ...]:
        """Each actor's chance of the highest initiative, among those who get to act."""
        return first_chances(self.book, self.actors)

    @property
    def chance(self) -> float:
        """The first actor's chance of the highest initiative."""
        return self.chances[0]

    @property
    def loss_chances(self) -> tuple[float, ...]:
        return tuple(actor.loss_chance(self.book) for actor in self.actors)

    def play(self, dice: Dice) -> InitiativeResult:
        return self.ordered(roll_initiative(self.book, dice, self.actors))

    def ordered(self, rolls: tuple[InitiativeRoll, ...]) -> InitiativeResult:
        """The round that these rolls lead to, given what each actor means to do."""
        intents = [Intent(a.attacks, a.hold_until, a.cancel_at) for a in self.actors]
        return InitiativeResult(rolls=rolls, resolving=resolving_order(rolls, intents))

    @property
    def can_be_slow(self) -> bool:
        return len(self.actors) > 4

    def describe(self) -> str:
        return "Initiative: " + listed([f"{a.name} {signed(a.modifier)}" for a in self.actors])

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance, "lost_round_chance": self.loss_chances[0]}


@lru_cache(maxsize=256)
def lead_chance(book: Rulebook, advantage: int) -> float:
    """Return the chance to beat the initiative of one whose modifier is `advantage` lower."""
    half = advantage // 2  # the whole may be more than one modifier can be
    return first_chances(book, [Actor(modifier=advantage - half), Actor(modifier=-half)])[0]


def first_chances(book: Rulebook, actors: Sequence[Actor]) -> tuple[float, ...]:
    """Return each actor's exact chance to act first, with ties rolled again."""
    counts = [actor.counts(book) for actor in actors]
    floors = [LOSES_AT if actor.surprised else -np.inf for actor in actors]
    tie_breaks = [dice_odds(book) + total(actor.terms(book)) for actor in actors]
    chances = _tops(counts, floors) @ _tie_winners(tie_breaks)

    # Float sums cannot tell the certain from the nearly certain, but the ends of the ranges can.
    highs = [np.inf if c.endless[1] else c.high for c in counts]
    lows = [
        -np.inf if c.endless[0] or c.low <= floor else c.low
        for c, floor in zip(counts, floors, strict=True)
    ]
    live = [high if high > floor else -np.inf for high, floor in zip(highs, floors, strict=True)]

    def settled(i: int) -> float:
        others = [j for j in range(len(actors)) if j != i]
        if live[i] == -np.inf or any(lows[j] > live[i] for j in others):
            return 0.0
        acts = actors[i].loss_chance(book) == 0
        if acts and all(live[j] < lows[i] or live[j] == -np.inf for j in others):
            return 1.0
        return uncertain(chances[i])

    return tuple(map(settled, range(len(actors))))


def _tops(counts: Sequence[Distribution], floors: Sequence[float]) -> Floats:
    """For each set of actors, the chance that just they share the highest count."""
    tied, lower = _by_set(counts, floors)
    tied *= lower[::-1]  # reversed, a set's index is that of the others
    tops: Floats = tied.sum(axis=1)
    return tops


def _by_set(counts: Sequence[Distribution], floors: Sequence[float]) -> tuple[Floats, Floats]:
    """Return, by set of actors (a bit mask) and count, the chances that all are on it and below it.

    A count at or under an actor's floor is below everything.
    """
    grid = np.unique(np.concatenate([each.outcomes for each in counts]))
    on = below = np.ones((1, len(grid)))
    for each, floor in zip(counts, floors, strict=True):
        chances = np.zeros(len(grid))
        chances[np.searchsorted(grid, each.outcomes)] = each.chances
        acting = np.where(grid > floor, chances, 0)
        under = chances[grid <= floor].sum() + np.concatenate([[0], np.cumsum(acting)[:-1]])
        on, below = np.vstack([on, on * acting]), np.vstack([below, below * under])
    return on, below


def _tie_winners(totals: Sequence[Distribution]) -> Floats:
    """For each set of tied actors, the chance that each comes out on top."""
    on, below = _by_set(totals, [-np.inf] * len(totals))
    tie_above = on @ below.T
    sets = np.arange(len(on))
    winners = np.zeros((len(on), len(totals)))
    winners[1 << np.arange(len(totals))] = np.eye(len(totals))
    for whole in sets[sets & (sets - 1) > 0]:
        parts = sets[1:whole][sets[1:whole] & whole == sets[1:whole]]
        weights = tie_above[parts, whole ^ parts]
        winners[whole] = weights @ winners[parts] / weights.sum()  # a full tie is rolled again
    return winners
