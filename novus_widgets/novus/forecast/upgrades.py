"""What helps a fighter most: how much each upgrade adds to their chance to win."""

from collections.abc import Iterable
from math import hypot
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, Self, TypeVar

from pydantic import Field, model_validator

from novus_widgets.core.errors import public
from novus_widgets.core.fields import Flag, Loose, Name
from novus_widgets.core.question import one_of
from novus_widgets.core.ranking import Ranking
from novus_widgets.core.work import CachedWork, Work, in_turn
from novus_widgets.dice.estimates import Share
from novus_widgets.fight.forecast.gains import Gain, Gains, Variant, Variants
from novus_widgets.fight.forecast.workload import AnyWorkload, WithWorkload
from novus_widgets.novus.combat.any_fighter import as_fighter
from novus_widgets.novus.combat.upgrade import IDS, UpgradeId, upgraded
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.novus.forecast.places import handles, names_by_place, place_of
from novus_widgets.novus.forecast.simulator import SIMULATOR

if TYPE_CHECKING:
    import pandas as pd

Fight = TypeVar("Fight", Duel, Battle)
DUELS = 1 + len(IDS)


class UpgradeGain(NamedTuple):
    """What one upgrade does to the chance to win."""

    id: UpgradeId
    chance: float  # with the upgrade
    gain: float
    simulated: Gain | None = None  # in a battle

    @property
    def error_margin(self) -> float | None:
        return self.simulated.error_margin if self.simulated else None


class RankedUpgrades(NamedTuple):
    """The answer to an `Upgrades`."""

    asked: "Upgrades"
    chance: float  # with no upgrade
    rows: tuple[UpgradeGain, ...]  # the best first
    wins: Share | None = None  # the simulated fights that `chance` comes from
    warnings: tuple[str, ...] = ()  # about the fight with no upgrade


class UpgradesSoFar(NamedTuple):
    """The upgrades that have had some fights, while a page waits for the rest."""

    found: RankedUpgrades


class Upgrades(Ranking, WithWorkload):
    """What each upgrade adds to one fighter's chance to win. `upgrades` gives it as a DataFrame.

    Args:
        fight: A Duel, whose answer is exact, or a Battle, which is simulated.
        fighter: A name, or a place such as "second" or "foes.0". Left empty, the first fighter.
        shown: The ids of the upgrades to report on.
        stops_early: Whether an upgrade gets no more fights once they would change no conclusion.
    """

    kind: ClassVar[str] = "novus.upgrades"
    index_name = "upgrade"

    fight: Annotated[Duel | Battle, one_of(Duel, Battle)] = Field(default_factory=Duel)
    fighter: Name = ""
    shown: Annotated[Loose[tuple[UpgradeId, ...]], Field(min_length=1, max_length=len(IDS))] = IDS
    stops_early: Flag = True

    @model_validator(mode="after")
    def _is_in_the_fight(self) -> Self:
        _ = self.place
        return self

    @property
    def place(self) -> str:
        """The path of the fighter in the fight."""
        if not self.fighter:
            return next(iter(names_by_place(self.fight)))
        return place_of(self.fight, self.fighter)

    @property
    def sheet(self) -> Fighter:
        """The fighter's totals before any upgrade."""
        return as_fighter(self.fight.at(self.place))

    def after(self, id: UpgradeId) -> Fighter:
        """Return the fighter with one upgrade."""
        return upgraded(self.fight.book, self.fight.at(self.place), id)

    @property
    def at_limit(self) -> list[UpgradeId]:
        """The upgrades that would take a number past its limit. They gain nothing."""
        return [id for id in self.shown if self.after(id) == self.sheet]

    def with_fight(self, fight: Duel | Battle) -> Self:
        """Return the question about an edited fight, for the same fighter if they are still in it.

        A fighter who was renamed is found by their place.
        """
        before, after, place = names_by_place(self.fight), names_by_place(fight), self.place
        if before.keys() != after.keys():
            side = place.partition(".")[0]
            same = (p for p in after if after[p] == before[place] and p.startswith(side))
            place = place if after.get(place) == before[place] else next(same, next(iter(after)))
        return self.replace(fight=fight, fighter=handles(fight)[place])

    def _with_each(self, fight: Fight) -> list[Fight]:
        return [fight.replace(**{self.place: self.after(id)}) for id in IDS]

    def _variants(self, battle: Battle) -> Variants:
        variants = tuple(Variant(each.lineup()) for each in self._with_each(battle))
        for_foes = self.place.startswith("foes")
        return Variants(SIMULATOR, battle.lineup(), variants, self.stops_early, for_foes)

    def _in_order(
        self,
        chance: float,
        rows: Iterable[UpgradeGain],
        warnings: tuple[str, ...],
        wins: Share | None = None,
    ) -> RankedUpgrades:
        shown = sorted((each for each in rows if each.id in self.shown), key=lambda e: -e.gain)
        return RankedUpgrades(self, chance, tuple(shown), wins, warnings)

    def _duel_work(self, duel: Duel) -> Work[RankedUpgrades]:
        duels = [duel, *self._with_each(duel)]
        yield from in_turn([each.figures_work() for each in duels])
        plain, *chances = (d.chance if self.place == "first" else d.second_chance for d in duels)
        pairs = zip(IDS, chances, strict=True)
        rows = (UpgradeGain(id, each, each - plain) for id, each in pairs)
        return self._in_order(plain, rows, duel.warnings)

    def _battle_work(self, battle: Battle) -> Work[RankedUpgrades]:
        variants = self._variants(battle)

        def ranked(found: Gains) -> RankedUpgrades:
            plain, pairs = found.baseline, zip(IDS, found.gains, strict=False)
            wins = plain.share(plain.losses if variants.for_foes else plain.wins)
            rows = (UpgradeGain(id, each.chance, each.gain, each) for id, each in pairs)
            return self._in_order(wins.value, rows, battle.warnings_with(plain), wins)

        return ranked((yield from variants.work(lambda found: UpgradesSoFar(ranked(found)))))

    def _work(self) -> Work[RankedUpgrades]:
        fight = self.fight
        return self._duel_work(fight) if isinstance(fight, Duel) else self._battle_work(fight)

    @property
    def ranked(self) -> RankedUpgrades:
        return _ranked(self)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.ranked.warnings

    def figures_work(self) -> Work[object]:
        return _ranked.work(self)

    @property
    def workload(self) -> AnyWorkload:
        if isinstance(self.fight, Battle):
            return self._variants(self.fight).workload
        return self.fight.workload._replace(duels=DUELS)

    def describe(self) -> str:
        return f"What helps {self.sheet.name} most? {self.fight.describe()}"

    def figures(self) -> dict[str, float]:
        chances = {each.id: each.chance for each in self.ranked.rows}
        return {"chance": self.ranked.chance} | {f"{id}_chance": chances[id] for id in self.shown}

    def error_margins(self) -> dict[str, float]:
        if (wins := self.ranked.wins) is None:
            return {}
        of_gains = {each.id: each.error_margin or 0 for each in self.ranked.rows}
        margins = {f"{id}_chance": hypot(wins.error_margin, of_gains[id]) for id in self.shown}
        return {"chance": wins.error_margin} | margins


_ranked = CachedWork(Upgrades._work, 32)


@public
def upgrades(fight: Duel | Battle, fighter: str = "") -> "pd.DataFrame":
    """What each upgrade adds to a fighter's chance to win, the best first, by the upgrade's id.

    `fight` is a Duel or a Battle. `fighter` is a name, or a place such as "second" or "foes.0".
    `chance` is that they, or their side, win with the upgrade, and `gain` is how much the upgrade
    adds to it. A battle is simulated in full for each, and adds the gain's `error_margin`.
    `attrs["at_limit"]` lists the upgrades for which a number has no room; they gain nothing.
    `nw.explore` and `nw.plot` draw the frame.
    """
    asked = Upgrades(fight=fight, fighter=fighter, stops_early=False)
    columns = ["chance", "gain", *(["error_margin"] if isinstance(fight, Battle) else [])]
    return asked.frame_of(
        {each.id: each for each in asked.ranked.rows}, columns, at_limit=asked.at_limit
    )
