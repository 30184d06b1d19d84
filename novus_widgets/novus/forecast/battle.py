"""A party against its foes: the odds by seeded simulation."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError, Problem
from novus_widgets.core.fields import Loose, Name, Whole
from novus_widgets.core.progress import Progress, ignore_progress, progress_part
from novus_widgets.core.wording import counted
from novus_widgets.dice.distribution import Distribution
from novus_widgets.fight import groups
from novus_widgets.fight.groups import MOST_A_SIDE
from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast import cost
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.novus.forecast.estimates import Forecast
from novus_widgets.novus.forecast.lineup import (
    MOST_FIGHTS_TIMES_FIGHTERS,
    Entrant,
    Lineup,
    most_rounds,
)
from novus_widgets.novus.forecast.policy import Policy, check_policy
from novus_widgets.novus.forecast.simulated import Simulated
from novus_widgets.novus.ruleset.rules import Ruled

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

Side = Annotated[Loose[tuple[Fighter, ...]], Field(min_length=1, max_length=MOST_A_SIDE)]


class Battle(Ruled, Simulated):
    """A party against its foes, by simulation. The same seed gives the same figures.

    Everyone starts at their present hits, and whoever has 0 or less is out.
    A path can name a whole side or a group: `foes__hits=30`, `foes__Orc__count=5`.

    Args:
        party: The side whose chance is asked for.
        foes: The other side. Orc, Orc 2 and so on are one group.
        targets: Whom each fighter attacks: a "random" foe, or the first "in-order" who stands.
        seed: The seed of the simulation's dice.
        surprised: Who is surprised in the first round.
        party_boons: "damage", "none", or the ids of boons to buy before damage.
        foe_boons: The same for the foes.
        varied: The group of foes whose number the chart varies. Left empty, the largest.
    """

    kind: ClassVar[str] = "novus.battle"

    party: Side = (Duel.model_fields["first"].default, Duel.model_fields["second"].default)
    foes: Side = tuple(
        Fighter(name=f"Raider {n}", hits=28, attack_bonus=8, defense=17, base_damage=8, armor=4)
        for n in (1, 2, 3)
    )
    targets: Targets = Field(default=DEFAULT_TARGETS, title="Targets")
    fights: Annotated[int, FIGHTS] = Field(default=10_000, title="Fights to simulate")
    seed: Annotated[int, Whole(0, 2**32)] = Field(default=0, title="Seed")
    surprised: Literal["none", "party", "foes", "both"] = Field(default="none", title="Surprised")
    party_boons: Policy = Field(default="damage", title="The party's Boon Points")
    foe_boons: Policy = Field(default="damage", title="The foes' Boon Points")
    varied: Name = Field(default="", title="The chart varies")

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        if self.fights > (most := MOST_FIGHTS_TIMES_FIGHTERS // self.size):
            text = f"must be at most {most:,} with {self.size} fighters, not {self.fights:,}."
            raise InputError(text, field="fights")
        for field in ("party_boons", "foe_boons"):
            check_policy(self.book, getattr(self, field), field)
        return self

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

    def with_sides(self, party: Sequence[Fighter], foes: Sequence[Fighter]) -> "Battle":
        """Return the battle with other fighters, and fewer fights if the limit requires it."""
        size = min(max(len(party) + len(foes), 1), 2 * MOST_A_SIDE)
        fights = min(self.fights, MOST_FIGHTS_TIMES_FIGHTERS // size)
        return self.replace(party=party, foes=foes, fights=fights)

    # The forecast

    @property
    def size(self) -> int:
        return len(self.party) + len(self.foes)

    @property
    def most_rounds(self) -> int:
        """The number of rounds after which a fight is stopped and counts as undecided."""
        return most_rounds(self.size)

    def lineup(self) -> Lineup:
        def entrants(side: str) -> tuple[Entrant, ...]:
            conditions = Conditions(surprised=self.surprised in (side, "both"))
            return tuple(Entrant(f, f.present_hits, conditions) for f in getattr(self, side))

        return Lineup(
            entrants("party"),
            entrants("foes"),
            self.rules,
            self.fights,
            self.seed,
            (self.party_boons, self.foe_boons),
            self.targets,
        )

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
            return -len(found[name]), min(self.foes[place].hits for place in found[name]), name

        return self.varied if self.varied in found else min(found, key=rank)

    def by_foes(self, progress: Progress | None = None) -> dict[int, Forecast]:
        """Return forecasts with fewer and more of `varied_group`, by the total number of foes.

        The other counts get smaller samples, and are chosen where the chance changes.
        """
        progress, places = progress or ignore_progress, groups.groups(self.foes)[self.varied_group]
        others, most = len(self.foes) - len(places), groups.room_for(self.foes, places).high
        own, curve = self._seconds()
        first = own / (own + curve)
        found = {len(places): self.run(progress_part(progress, 0, first))}
        step = (1 - first) / (CURVE_POINTS - 1)
        while len(found) < CURVE_POINTS and (count := _next_count(found, most)):
            start = first + step * (len(found) - 1)
            found[count] = self._point(count).run(
                progress_part(progress, start, min(start + step, 1))
            )
        progress(1.0)
        return {others + count: found[count] for count in sorted(found)}

    def _point(self, count: int) -> "Battle":
        foes = groups.with_count(self.foes, groups.groups(self.foes)[self.varied_group], count)
        return self.replace(foes=foes, fights=min(self.fights, CURVE_FIGHTS))

    def _seconds(self) -> tuple[float, float]:
        """Estimate the seconds for the battle and for the curve, whose fights are mostly even."""
        places = groups.groups(self.foes)[self.varied_group]
        count, most = len(places), groups.room_for(self.foes, places).high
        while True:
            even = self._point(count).lineup()
            ours, theirs = cost.rounds_needed(even)
            if ours >= theirs or count == most:
                return cost.seconds(self.lineup()), USUAL_POINTS * cost.seconds(even)
            count = min(count + 1 + count // 2, most)

    @property
    def is_costly(self) -> bool:
        return sum(self._seconds()) > 1

    def work_out(self, progress: Progress | None = None) -> None:
        self.by_foes(progress)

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
