"""Several battles in a row, in any game: its paths and its odds by seeded simulation."""

from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field

from novus_widgets.core.errors import InputError, Problem
from novus_widgets.core.fields import Whole
from novus_widgets.core.progress import CachedWork, Progress, ignore_progress, progress_part
from novus_widgets.core.question import Question
from novus_widgets.core.wording import counted, numbered_duplicates
from novus_widgets.dice.distribution import Ints
from novus_widgets.dice.estimates import Share
from novus_widgets.fight import groups
from novus_widgets.fight.day import Stage, fight_day, stages_frame
from novus_widgets.fight.forecast.batch import Mask
from novus_widgets.fight.forecast.battle import AnyBattle
from novus_widgets.fight.forecast.estimates import results
from novus_widgets.fight.forecast.lineup import MOST_FIGHTS_TIMES_FIGHTERS, AnyLineup
from novus_widgets.fight.forecast.simulator import Simulator

if TYPE_CHECKING:
    import pandas as pd

MOST_BATTLES = 12
MOST_DAYS_TIMES_FIGHTERS = 2_000_000


Healing = Annotated[int, Whole(0, 10_000), Field(title="Healing after each battle")]


class AnyDay(Question):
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
            text = "the first battle's party fights them all. Change `party` itself."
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

    def run(self, progress: Progress | None = None) -> tuple[Stage, ...]:
        """Simulate the days, unless they are cached, and return what happened at each battle."""
        return _stages(self, progress)

    def separately(self, progress: Progress | None = None) -> list[Share]:
        """Return how often the party wins each battle with the hits that it starts the day with."""
        lineups, progress = self.lineups(), progress or ignore_progress
        found = []
        for done, each in enumerate(lineups):
            part = progress_part(progress, done / len(lineups), (done + 1) / len(lineups))
            found.append(Share(self.simulator.sample(each, part).forecast.wins, each.fights))
        return found

    @property
    def chance(self) -> float:
        """The chance that the party wins every battle."""
        return self.run()[-1].won_so_far.value

    @property
    def error_margin(self) -> float:
        """The 95% margin of error of `chance`."""
        return self.run()[-1].won_so_far.error_margin

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each battle, by its name.

        `reach_chance` is the chance to get that far, `win_chance` to win it once there, and
        `chance` to do both. `hits_at_start` and `hits_left` are the whole party's on average, on
        arriving and on winning. Nord's are `hit_points_at_start` and `hit_points_left`. Their
        margins follow. What no simulated day came to is NaN.
        """
        return stages_frame(numbered_duplicates(self.names), self.run(), self.simulator.unit)

    @property
    def rough(self) -> Self:
        days = self.days
        return self.replace(fights=max(days // 20, min(days, 400)))

    @property
    def seconds(self) -> float:
        """An estimate of how long `run` takes."""
        return sum(map(self.simulator.seconds, self.lineups()))

    @property
    def is_costly(self) -> bool:
        # The report fights each battle twice: in the row, and by itself.
        return 2 * self.seconds > 1

    def work_out(self, progress: Progress | None = None) -> None:
        progress = progress or ignore_progress
        self.run(progress_part(progress, 0, 0.5))
        self.separately(progress_part(progress, 0.5, 1))

    def describe(self) -> str:
        healing = f", healing {self.healing} after each" if self.healing else ""
        battles = counted(len(self.battles), "battle")
        return f"A party of {len(self.party)} through a day of {battles}{healing}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance}

    def error_margins(self) -> dict[str, float]:
        return {"chance": self.error_margin}


def _fight(
    simulator: Simulator[Any], lineup: AnyLineup, days: Ints, hits: Ints, progress: Progress
) -> tuple[Mask, Ints]:
    ended = simulator.fight(lineup, progress, days, hits).hits
    return results(lineup, ended)[0], ended[:, : len(lineup.party)]


def _simulated(day: AnyDay, progress: Progress) -> tuple[Stage, ...]:
    battles = [
        partial(_fight, day.simulator, each._replace(battles_before=place))
        for place, each in enumerate(day.lineups())
    ]
    full = [day.battles[0].full_hits(each) for each in day.party]
    healing = [day.healing] * len(full)
    return fight_day(battles, day.days, day.hits_at_start, full, healing, progress)


_stages = CachedWork(_simulated, 256)


def _is_the_partys(path: str) -> bool:
    return path.partition(".")[0] == "party"


def _located(error: InputError, place: int) -> InputError:
    problems = (
        Problem(f"battles.{place}.{each.field}".rstrip("."), each.text) for each in error.problems
    )
    return InputError(*problems, rule=error.rule)
