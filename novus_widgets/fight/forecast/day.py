"""Several battles in a row, in any game: its paths and its odds by seeded simulation."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field

from novus_widgets.core.errors import InputError, Problem
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted, listed, numbered_duplicates
from novus_widgets.core.work import Work, as_it_is, finish, in_turn, part
from novus_widgets.dice.distribution import Ints
from novus_widgets.dice.estimates import Share
from novus_widgets.fight import groups
from novus_widgets.fight.day import Stage, fight_days, stages_frame, stages_of
from novus_widgets.fight.forecast.batch import Mask, Play
from novus_widgets.fight.forecast.battle import AnyBattle
from novus_widgets.fight.forecast.estimates import results
from novus_widgets.fight.forecast.lineup import MOST_FIGHTS_TIMES_FIGHTERS, AnyLineup
from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.fight.forecast.so_far import DaySoFar
from novus_widgets.fight.forecast.trials import Trials, firm_up, is_sure
from novus_widgets.fight.forecast.workload import WithWorkload, Workload, total_work

if TYPE_CHECKING:
    import pandas as pd

MOST_BATTLES = 12
MOST_DAYS_TIMES_FIGHTERS = 2_000_000


Healing = Annotated[int, Whole(0, 10_000), Field(title="Healing after each battle")]


class AnyDay(WithWorkload):
    """The base of each game's day of battles.

    Args:
        battles: From 1 to 12 battles, in the order in which they are fought.
    """

    if TYPE_CHECKING:  # each game declares these itself, with its own battles
        battles: tuple[AnyBattle, ...] = ()
        healing: int = 0

    # Paths

    def _route(self, path: str) -> tuple[range, str]:
        """Return the indexes of the battles that a path leads into, if any, and the rest of it."""
        path = path.replace("__", ".")
        head, _, rest = path.partition(".")
        if head in type(self.battles[0]).model_fields:
            return range(len(self.battles)), path
        place, _, rest = rest.partition(".")
        if head == "battles" and rest and place in map(str, range(len(self.battles))):
            return range(int(place), int(place) + 1), rest
        return range(0), path

    def at(self, path: str) -> Any:
        """Return the value at a path. Where the battles differ, it is a tuple of each one's."""
        places, rest = self._route(path)
        if not places:
            return super().at(path)
        found = []
        for place in places[:1] if _is_the_partys(rest) else places:
            try:
                found.append(self.battles[place].at(rest))
            except InputError as error:
                raise _located(error, place) from None
        return found[0] if len(set(found)) == 1 else tuple(found)

    def replace(self, /, **changes: Any) -> Self:
        """Return a new day with these changes. A path into a battle is as in `Battle.replace`."""
        own = {path: new for path, new in changes.items() if not self._route(path)[0]}
        if "battles" in own and len(own) < len(changes):  # the other paths lead into the new ones
            others = {path: new for path, new in changes.items() if path != "battles"}
            return super().replace(battles=own["battles"]).replace(**others)
        start = super().replace(**own)
        inner: dict[int, dict[str, Any]] = defaultdict(dict)
        for path, new in changes.items():
            places, rest = start._route(path)
            for place in places[:1] if _is_the_partys(rest) else places:
                inner[place][rest] = new
        battles = list(start.battles)
        ours = [place for place in inner if any(map(_is_the_partys, inner[place]))]
        if ours and 0 not in ours:
            text = (
                "the first battle's party fights every battle, so change the day's `party` instead."
            )
            raise InputError(text, field=f"battles.{ours[0]}.party")
        for place, edits in inner.items():
            try:
                battles[place] = battles[place].replace(**edits)
            except InputError as error:
                raise _located(error, place) from None
        if ours:  # those that had the day's party still do
            battles[1:] = [
                each.with_party_of(battles[0]) if each.party == start.party else each
                for each in battles[1:]
            ]
        return start.replace(battles=battles) if inner else start

    # The forecast

    @property
    def simulator(self) -> Simulator[Any]:
        return self.battles[0].simulator

    def encounter_of(self, fighter: Any) -> str:
        """Return the name of the encounter that a foe belongs to, if its sheet has one."""
        return ""

    @property
    def hits_at_start(self) -> list[int]:
        """The hits with which each of the party starts the day."""
        return [each.hits for each in self.battles[0].lineup().party]

    @property
    def party(self) -> tuple[Any, ...]:
        return self.battles[0].party

    @property
    def names(self) -> list[str]:
        """What each battle is called: its foes' encounter, or else the foes themselves."""
        return [self._name_of(each) for each in self.battles]

    def _name_of(self, battle: AnyBattle) -> str:
        """Return the encounter that all of a battle's foes belong to, or else their groups."""
        first, *others = {self.encounter_of(each) for each in battle.foes}
        if first and not others:
            return first
        labels = list(groups.in_groups(battle.foes).values())
        return ", ".join(labels if len(labels) <= 3 else [*labels[:2], "others"])

    @property
    def days(self) -> int:
        """How many days are simulated. A day with very many fighters gets fewer."""
        sizes = [len(self.party) + len(each.foes) for each in self.battles]
        most = min(MOST_FIGHTS_TIMES_FIGHTERS // max(sizes), MOST_DAYS_TIMES_FIGHTERS // sum(sizes))
        return min(most, *(each.fights for each in self.battles))

    def lineups(self) -> list[AnyLineup]:
        """Return each battle as the party would fight it if it came first."""
        fought = (each.with_party_of(self.battles[0]) for each in self.battles)
        return [each.lineup()._replace(fights=self.days) for each in fought]

    def _trials(self) -> Trials[tuple[Stage, ...]]:
        lineups = [each._replace(battles_before=n) for n, each in enumerate(self.lineups())]
        battles = [partial(_fight, each, self.simulator.player(each)) for each in lineups]
        full = [self.battles[0].full_hits(each) for each in self.party]
        play = partial(fight_days, battles, self.hits_at_start, full, self.healing)
        return Trials(self, self.days, sum(each.size for each in lineups), play, stages_of)

    def figures_work(self) -> Work[tuple[Stage, ...]]:
        return self._trials().all()

    def run(self, progress: Callable[[float], object] | None = None) -> tuple[Stage, ...]:
        """Simulate all the days, unless they are cached. Return what happened at each battle."""
        return finish(self.figures_work(), progress)

    @property
    def chance(self) -> float:
        """The chance that the party wins every battle."""
        return self.run()[-1].won_so_far.value

    @property
    def error_margin(self) -> float:
        """The ± of `chance`, which is a 95% confidence interval."""
        return self.run()[-1].won_so_far.error_margin

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each battle, by its name.

        `reach_chance` is the chance to get that far, `win_chance` to win it once there, and
        `chance` to do both. `hits_at_start` and `hits_left` are the whole party's on average, on
        arriving and on winning. Nord's are `hit_points_at_start` and `hit_points_left`. Their
        ± columns follow. A figure is NaN if no simulated day got that far.
        """
        return stages_frame(numbered_duplicates(self.names), self.run(), self.simulator.unit)

    @property
    def rough(self) -> Self:
        days = self.days
        return self.replace(fights=max(days // 20, min(days, 400)))

    # What a page shows

    def _shown_days(self) -> list[Self]:
        """Return this day, and any that a page shows beside it from as many trials."""
        return [self]

    def _settled_work(self) -> Work[list[tuple[Stage, ...]]]:
        return firm_up(
            [each._trials() for each in self._shown_days()],
            lambda stages: all(is_sure(each.won_so_far, self.days) for each in stages),
            lambda stages: DaySoFar(stages, self.days, self.warnings),
        )

    def settled(self) -> tuple[Stage, ...]:
        """Return the stages that a page shows.

        They are `run()`, unless fewer days make the chance to get past each battle sure enough.
        """
        return finish(self._settled_work())[0]

    def _separate_work(self) -> Work[list[Share]]:
        first = self.settled()[0]
        later = (each._replace(fights=first.days) for each in self.lineups()[1:])
        samples = yield from in_turn([self.simulator.trials(each).all() for each in later])
        return [first.won_so_far, *(Share(each.forecast.wins, first.days) for each in samples)]

    def separately(self) -> list[Share]:
        """Return how often the party wins each battle with the hits that it starts the day with."""
        return finish(self._separate_work())

    def report_work(self) -> Work[object]:
        first = 1 - 1 / (len(self._shown_days()) + 1)
        yield from part(self._settled_work(), 0, first, as_it_is)
        return (yield from part(self._separate_work(), first, 1))

    @property
    def workload(self) -> Workload:
        """The most work that the report takes. It fights each battle by itself too."""
        lineups = [lineup for each in (self, *self._shown_days()) for lineup in each.lineups()]
        return total_work(map(self.simulator.workload, lineups))

    @property
    def warnings(self) -> tuple[str, ...]:
        ours = {each.name for each in self.party}
        others = list(
            {f.name: 0 for each in self.battles for f in each.party if f.name not in ours}
        )
        text = "The first battle's party fights every battle, so the day leaves out"
        return (f"{text} {listed(others)}.",) if others else ()

    def describe(self) -> str:
        healing = f", healing {self.healing} after each" if self.healing else ""
        battles = counted(len(self.battles), "battle")
        return f"A party of {len(self.party)} through a day of {battles}{healing}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance}

    def error_margins(self) -> dict[str, float]:
        return {"chance": self.error_margin}


def _fight(lineup: AnyLineup, play: Play, days: Ints, hits: Ints) -> Work[tuple[Mask, Ints]]:
    ended = (yield from play(days, hits)).hits
    return results(lineup, ended)[0], ended[:, : len(lineup.party)]


def _is_the_partys(path: str) -> bool:
    return path.partition(".")[0] == "party"


def _located(error: InputError, place: int) -> InputError:
    problems = (
        Problem(f"battles.{place}.{each.field}".rstrip("."), each.text) for each in error.problems
    )
    return InputError(*problems, rule=error.rule)
