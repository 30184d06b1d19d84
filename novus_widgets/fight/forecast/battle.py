"""A party against its foes, in any game: its paths, its limits and its curve."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, Problem
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted
from novus_widgets.core.work import Work, as_it_is, finish, in_turn, part
from novus_widgets.dice.distribution import Distribution
from novus_widgets.fight import groups
from novus_widgets.fight.forecast.estimates import Forecast
from novus_widgets.fight.forecast.lineup import MOST_FIGHTS_TIMES_FIGHTERS
from novus_widgets.fight.forecast.simulated import Simulated
from novus_widgets.fight.forecast.workload import Workload, total_work
from novus_widgets.fight.groups import MOST_A_SIDE
from novus_widgets.fight.targets import Targets

FIGHTS = Whole(100, 100_000)
CURVE_FIGHTS = 2000
CURVE_POINTS, USUAL_POINTS = 10, 6
FLAT = 0.03  # the curve spends no point on a smaller change in the chance
SURPRISED = {
    "none": "",
    "party": ", with the party surprised",
    "foes": ", with the foes surprised",
    "both": ", with both sides surprised",
}

Fights = Annotated[int, FIGHTS, Field(title="Fights to simulate")]
Seed = Annotated[int, Whole(0, 2**32), Field(title="Seed")]


class AnyBattle(Simulated):
    """The base of each game's battle.

    Args:
        party: The side whose chance is asked for.
        foes: The other side. Orc, Orc 2 and so on are one group.
        targets: Whom fighters attack: a "random" foe, or the first one standing ("in-order").
        seed: The seed of the simulation's dice.
        varied: The group of foes whose number the chart varies. By default, the largest.
    """

    if TYPE_CHECKING:  # each game declares these itself, with its own types, defaults and order
        party: tuple[Any, ...] = ()
        foes: tuple[Any, ...] = ()
        targets: Targets = "random"
        fights: int = 0
        seed: int = 0
        surprised: str = ""
        varied: str = ""

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        if self.fights > (most := MOST_FIGHTS_TIMES_FIGHTERS // self.size):
            text = f"must be at most {most:,} with {self.size} fighters, not {self.fights:,}."
            raise InputError(text, field="fights")
        return self

    def full_hits(self, fighter: Any) -> int:
        """Return the hits that one of the fighters has when unhurt."""
        raise NotImplementedError

    # Paths

    def at(self, path: str) -> Any:
        """Return the value at a path.

        Where a group's members differ, it is a tuple of each one's.
        """
        if not (parts := _of_a_group(path)):
            return super().at(path)
        try:
            return groups.found_at(getattr(self, parts[0]), parts[1])
        except InputError as error:
            raise _located(error, parts) from None

    def replace(self, /, **changes: Any) -> Self:
        """Return a new battle with these changes.

        `foes__0__hits` is one foe's, `foes__Orc__hits` a group's, and `foes__hits` every foe's.
        `foes__Orc__count` is how many the group has.
        """
        grouped = {parts: new for path, new in changes.items() if (parts := _of_a_group(path))}
        plain = {path: new for path, new in changes.items() if not _of_a_group(path)}
        if not grouped:
            return super().replace(**plain)
        # The limit on fights is for the sides as they end up.
        start = super().replace(**plain | {"fights": FIGHTS.low})
        sides = {"party": start.party, "foes": start.foes}
        for (side, path), new in grouped.items():
            try:
                sides[side] = groups.replaced_at(sides[side], path, new)
            except InputError as error:
                raise _located(error, (side, path)) from None
        return start.replace(**sides, fights=plain.get("fights", self.fights))

    def with_sides(self, party: Sequence[Any], foes: Sequence[Any]) -> Self:
        """Return the battle with other fighters, and fewer fights if the limit requires it."""
        size = min(max(len(party) + len(foes), 1), 2 * MOST_A_SIDE)
        fights = min(self.fights, MOST_FIGHTS_TIMES_FIGHTERS // size)
        return self.replace(party=party, foes=foes, fights=fights)

    def with_party_of(self, other: Self) -> Self:
        """Return the battle as the party of another would fight it."""
        return self if other.party == self.party else self.with_sides(other.party, self.foes)

    # The forecast

    @property
    def size(self) -> int:
        return len(self.party) + len(self.foes)

    @property
    def rounds(self) -> Distribution:
        return self.run().rounds

    @property
    def rough(self) -> Self:
        return self.replace(fights=max(self.fights // 20, min(self.fights, 400)))

    # The curve

    @property
    def varied_group(self) -> str:
        """`varied` if the foes have that group, or else the largest. Ties go to the weakest."""
        found = groups.groups(self.foes)

        def rank(name: str) -> tuple[int, int, str]:
            return (
                -len(found[name]),
                min(self.full_hits(self.foes[place]) for place in found[name]),
                name,
            )

        return self.varied if self.varied in found else min(found, key=rank)

    def by_foes(self) -> dict[int, Forecast]:
        """Return forecasts with fewer and more of `varied_group`, by the total number of foes.

        The other counts get smaller samples, and are chosen where the chance changes.
        """
        return finish(self._curve_work())

    def _curve_work(self) -> Work[dict[int, Forecast]]:
        places = groups.groups(self.foes)[self.varied_group]
        others, most = len(self.foes) - len(places), groups.room_for(self.foes, places).high
        found, step = {len(places): self.settled()}, 1 / (CURVE_POINTS - 1)
        while len(found) < CURVE_POINTS and (count := _next_count(found, most)):
            start, point = step * (len(found) - 1), self.with_varied(count)
            found[count] = yield from part(point._point_work(), start, min(start + step, 1))
        return {others + count: found[count] for count in sorted(found)}

    def with_varied(self, count: int) -> Self:
        """Return a point of the curve: a smaller sample, with so many of `varied_group`."""
        foes = groups.with_count(self.foes, groups.groups(self.foes)[self.varied_group], count)
        return self.replace(foes=foes, fights=min(self.fights, CURVE_FIGHTS))

    def _point_work(self) -> Work[Forecast]:
        """Simulate it as a point of another battle's curve."""
        trials = map(self.simulator.trials, self._shown_lineups())
        return (yield from in_turn([each.all() for each in trials]))[0].forecast

    def _even_point(self) -> Self:
        """Return a point of the curve near where the sides are even, as most of its points are."""
        places = groups.groups(self.foes)[self.varied_group]
        count, most = len(places), groups.room_for(self.foes, places).high
        while True:
            even = self.with_varied(count)
            ours, theirs = self.simulator.rounds_needed(even.lineup())
            if ours >= theirs or count == most:
                return even
            count = min(count + 1 + count // 2, most)

    @property
    def workload(self) -> Workload:
        own, point = self.settled_workload, self._even_point().settled_workload
        usual = total_work([own, *[point] * USUAL_POINTS])
        return usual._replace(fights=own.fights + (CURVE_POINTS - 1) * point.fights)

    def report_work(self) -> Work[object]:
        first = self.settled_workload.turns / self.workload.turns
        yield from part(self.settled_work(), 0, first, as_it_is)
        return (yield from part(self._curve_work(), first, 1))

    def describe(self) -> str:
        foes = counted(len(self.foes), "foe")
        return f"A party of {len(self.party)} against {foes}{SURPRISED[self.surprised]}"


def _next_count(found: Mapping[int, Forecast], most: int) -> int | None:
    """Return the next count to simulate: first toward both ends, then in the steepest step."""
    top = max(found)
    if top < most and (found[top].chance > FLAT or len(found) == 1):
        return min(2 * top, most) if found[top].chance > 0.5 else min(top + 1 + top // 4, most)
    if (low := min(found)) > 1 and (found[low].chance < 1 - FLAT or len(found) < 3):
        return low // 2
    steps = {
        (fewer + more) // 2: found[fewer].chance - found[more].chance
        for fewer, more in pairwise(sorted(found))
        if more - fewer > 1
    }
    return max((c for c in steps if steps[c] > FLAT), key=steps.__getitem__, default=None)


def _of_a_group(path: str) -> tuple[str, str] | None:
    """Split a path into its side and the rest, unless it is no side's or goes on with an index."""
    side, _, rest = path.replace("__", ".").partition(".")
    by_place = rest.partition(".")[0].isdigit()
    return (side, rest) if side in ("party", "foes") and rest and not by_place else None


def _located(error: InputError, parts: tuple[str, str]) -> InputError:
    problems = (Problem(".".join(parts), each.text) for each in error.problems)
    return InputError(*problems, rule=error.rule)
