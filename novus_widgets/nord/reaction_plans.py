"""Plans for spending reactions over several attacks: what each lets through, and the best one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from novus_widgets.dice.distribution import Distribution
from novus_widgets.nord import d20
from novus_widgets.nord.incoming_attacks import Defense
from novus_widgets.nord.strike import Strike

TIE = 1e-12


class Threat(NamedTuple):
    """One attack roll against you, and the reactions allowed against it, by "dodge" or "parry"."""

    name: str
    strike: Strike
    defenses: Mapping[str, Defense]


class State(NamedTuple):
    """The situation before one of the attacks. `reactions` is how many are left."""

    attack: int  # how many attacks are over
    reactions: int
    later: int = 0  # what earlier dodges do to AC


# Given a state and the face of the attack's die, returns the reaction to spend, or "" for none.
ReactionPlan = Callable[[State, int], str]


class Branch(NamedTuple):
    """One possible result of an attack, with its chance and the state that follows."""

    chance: float
    hit: bool
    damage: float
    then: State


class Planner:
    """Finds the plan with the least expected harm, by dynamic programming over the attacks.

    With `sees_roll`, a plan may depend on the attack's die. Harm is damage if `by_damage`, and the
    number of hits otherwise.
    """

    def __init__(
        self, threats: Sequence[Threat], reactions: int, sees_roll: bool, by_damage: bool
    ) -> None:
        self.threats, self.start = threats, State(0, reactions)
        self.sees_roll, self.by_damage = sees_roll, by_damage
        self._least_harm = cache(self._least_harm_from)
        self._choices = cache(self._best_choices)

    def _branches(self, state: State, face: int, noun: str) -> Iterator[Branch]:
        strike = self.threats[state.attack].strike
        onward = state._replace(attack=state.attack + 1)
        if not noun:
            ac = strike.target + state.later
            hit = d20.hits(face, strike.bonus, ac)
            yield Branch(1.0, hit, hit * strike.mean_of_hit(face, ac), onward)
            return
        defense = self.threats[state.attack].defenses[noun]
        for chance, (hit, ac, _, later) in defense.outcomes(face, strike.bonus, state.later):
            then = onward._replace(reactions=state.reactions - 1, later=state.later + later)
            yield Branch(chance, hit, hit * strike.mean_of_hit(face, ac), then)

    def _harm(self, state: State, faces: Sequence[int], noun: str) -> float:
        return sum(
            each.chance
            * ((each.damage if self.by_damage else each.hit) + self._least_harm(each.then))
            for face in faces
            for each in self._branches(state, face, noun)
        )

    def _best_choices(self, state: State) -> tuple[str, ...]:
        """Return the best choice for each face. A reaction is spent only if that is better."""
        nouns = self.threats[state.attack].defenses if state.reactions else ()
        chosen: list[str] = []
        for faces in [[face] for face in d20.FACES] if self.sees_roll else [list(d20.FACES)]:
            harms = {noun: self._harm(state, faces, noun) for noun in ("", *nouns)}
            least = min(harms.values())
            chosen += [next(noun for noun in harms if harms[noun] <= least + TIE)] * len(faces)
        return tuple(chosen)

    def _least_harm_from(self, state: State) -> float:
        if state.attack == len(self.threats):
            return 0.0
        return sum(self._harm(state, [f], self.best(state, f)) for f in d20.FACES) / d20.SIDES

    def best(self, state: State, face: int) -> str:
        return self._choices(state)[face - 1]

    def follow(self, plan: ReactionPlan) -> tuple[Distribution, float]:
        """Return the distribution of the hits that a plan lets through, and the mean damage."""
        chances, damage = {(self.start, 0): 1.0}, 0.0
        for _ in self.threats:
            following: dict[tuple[State, int], float] = defaultdict(float)
            branches = {
                state: [b for f in d20.FACES for b in self._branches(state, f, plan(state, f))]
                for state in {state for state, _ in chances}
            }
            for (state, hits), chance in chances.items():
                for each in branches[state]:
                    share = chance * each.chance / d20.SIDES
                    following[each.then, hits + each.hit] += share
                    damage += share * each.damage
            chances = following
        return Distribution.tally([hits for _, hits in chances], list(chances.values())), damage
