"""Any game's recap widget: it picks fights, shows their totals and offers the players' page."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Self
from weakref import WeakKeyDictionary

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.wording import counted
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.recap.archive import Archive, Found, PastFight
from novus_widgets.fight.recap.evenings import date_text, evenings_of
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.fight.recap.sources import Source, file_source, open_source, saved_sources
from novus_widgets.storage.kinds import Kind
from novus_widgets.storage.slots import campaign_slot, folder_slot
from novus_widgets.storage.store import Store
from novus_widgets.views.blocks import Answer, Fold, Items, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.recap import frames
from novus_widgets.views.recap.players_page import players_page
from novus_widgets.views.recap.report import recap_report
from novus_widgets.views.recap.words import Terms
from novus_widgets.widgets.controls import Button, Choice, File, LiveOnly, Toggle
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fight.tab import Tab, Tracker
from novus_widgets.widgets.fight.tracker import FightTracker
from novus_widgets.widgets.fight.which_game import game_of_fights
from novus_widgets.widgets.panel import Embed, Panel

if TYPE_CHECKING:
    import pandas as pd

QUICK_BYTES = 200_000  # of fights that are read without asking
NO_SAVES = "This page has no saved fights. The GM makes the recap on their own computer."
# A table's store outlives its GM's pages, so a reload does not read the season again.
_ARCHIVES: WeakKeyDictionary[Store[Any], Archive] = WeakKeyDictionary()


class Recap(Panel):
    """Shows what each character did in an evening or a campaign, and makes a page for players.

    `fights` is a tracker, a fight's file, or a list of them. Left out, it is the saved fights of
    the campaign in force, or with no campaign all saved fights of `game`, by default Novus.
    """

    kind: ClassVar[Kind[Any]]
    terms: ClassVar[Terms]
    how_it_counts: ClassVar[Sequence[str]]

    def __new__(cls, fights: Any = None, game: str | None = None, **options: Any) -> Self:
        if cls is Recap:  # each game has a subclass, which reads its own events
            game = game_of_fights(fights, game)
            cls = import_module(f"novus_widgets.widgets.{game}.gm.recap").RECAP
        recap: Self = super().__new__(cls)
        return recap

    def __init__(self, fights: Any = None, game: str | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._archive = Archive()
        self._work = CostlyWork("Read the fights", "Reading the fights")
        self._evening: date | None = None
        self._follows_latest = False
        self._unticked: set[str] = set()
        self._store: Store[Any] | None = None
        self._page_fight: FightHistory[Any] | None = None
        self._given: list[Callable[[], Source]] = []
        if fights is not None:
            several = fights if isinstance(fights, list | tuple) else [fights]
            self._given = [self._source_of(each) for each in several]
        elif self.context.host.is_private:
            self._store = self.context.store(self.kind)
        self._is_for_visitors = fights is None and self._store is None

    def ledgers_of(self, steps: Sequence[Snapshot[Any]]) -> tuple[Ledger, Ledger]:
        """Return the GM's ledger of a fight, and the players'."""
        raise NotImplementedError

    def serve_page_of(self, fight: FightHistory[Any]) -> None:
        """Recap the open and the earlier fights of a GM's page, starting at the latest evening."""
        self._page_fight, self._store, self._follows_latest = fight, fight.document.store, True
        self._archive = _ARCHIVES.setdefault(self._store, self._archive)

    # Which fights

    def _source_of(self, given: Any) -> Callable[[], Source]:
        fight = given.fight if isinstance(given, FightTracker) else given
        if isinstance(fight, FightHistory) and fight.document.kind is self.kind:
            self.follow(given)
            return partial(open_source, fight.document)
        if isinstance(given, str | os.PathLike):
            return partial(file_source, self.kind, given)
        raise InputError(
            f"must be a tracker, a fight's file or a list of them, not {quoted(given)}.",
            field="fights",
        )

    def _sources(self) -> list[Source]:
        found = [make() for make in self._given]
        if self._store:
            folder, campaign = self.context.campaign_folder, self.context.campaign
            slots = [folder_slot(folder.home)] if folder else []
            slots += [campaign_slot(campaign.id)] if campaign and campaign.id else []
            own = self._page_fight.document.slots.own if self._page_fight else slots
            is_practice = bool(slots) and set(slots).isdisjoint(own)  # as a chapter's page is
            found += saved_sources(self._store, list(own) if is_practice else slots)
        if self._page_fight:
            found.append(open_source(self._page_fight.document))
        return list({each.name: each for each in found}.values())

    def _found(self, sources: Sequence[Source]) -> Found:
        """Read the fights. A saved one in which nothing has happened is left out."""
        found = self._archive.read(sources, self.ledgers_of)
        played = [each for each in found.fights if each.for_gm.ledger.first_step is not None]
        return found._replace(fights=played) if self._store else found

    def _by_evening(self, found: Found) -> dict[date, list[PastFight]]:
        dates = evenings_of(each.for_gm.time for each in found.fights)
        evenings: dict[date, list[PastFight]] = {}
        for each in found.fights:
            evenings.setdefault(dates[each.for_gm.time], []).append(each)
        return evenings

    def _offered(self, found: Found) -> tuple[date | None, list[PastFight]]:
        """Return the evening that is picked, or None for them all, and its fights."""
        evenings = self._by_evening(found)
        evening = max(evenings, default=None) if self._follows_latest else self._evening
        return (evening, evenings[evening]) if evening in evenings else (None, found.fights)

    def _chosen(self) -> list[PastFight]:
        _, offered = self._offered(self._found(self._sources()))
        return [each for each in offered if each.key not in self._unticked]

    # For Python

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each character, over the fights that are picked."""
        return frames.characters_frame(self._chosen(), self.terms)

    def rolls_frame(self) -> "pd.DataFrame":
        """Return a row for each roll of every fighter, in the fights that are picked."""
        return frames.rolls_frame(self._chosen())

    def blows_frame(self) -> "pd.DataFrame":
        """Return a row for each loss of hits and each fall, in the fights that are picked."""
        return frames.blows_frame(self._chosen(), self.terms)

    def players_page(self) -> str:
        """Return the HTML of a page for players, with only what they could see of those fights."""
        campaign = self.context.campaign
        title = f"{campaign.name}: a recap" if campaign and campaign.name else "A recap"
        return players_page((each.for_players for each in self._chosen()), title, self.terms)

    # Blocks

    def compose(self) -> Blocks:
        if progress := self._work.progress(self._archive):
            yield progress
            return
        sources = self._sources()
        unread = self._archive.unread(sources)
        if sum(each.size for each in unread) > QUICK_BYTES:
            yield Answer("Ready", f"reading {counted(len(unread), 'fight')} takes a while")
            yield Row(Button("Read the fights", self._read, primary=True))
            return
        found = self._found(sources)
        evening, offered = self._offered(found)
        chosen = [each for each in offered if each.key not in self._unticked]
        yield LiveOnly(self._picker(found, evening, offered, len(chosen)))
        for name, error in found.errors.items():
            yield Note(f"{name} is left out. {error}", "warn")
        ledgers = [each.for_gm.ledger for each in chosen]
        if any(each.first_step is not None for each in ledgers):
            yield recap_report(ledgers, self.terms)
            yield self._notes(found)
        else:
            yield Note(self._why_empty(bool(offered), bool(chosen)))

    def _why_empty(self, has_fights: bool, has_ticks: bool) -> str:
        if self._is_for_visitors:
            return NO_SAVES
        if has_fights and not has_ticks:
            return "No fight is ticked."
        return "Nothing to recap yet. The recap fills in once someone rolls or is hurt in a fight."

    def _picker(
        self, found: Found, evening: date | None, offered: Sequence[PastFight], ticked: int
    ) -> Blocks:
        evenings = self._by_evening(found)
        whole = "The whole campaign" if self._store and self.context.campaign else "All fights"
        options: dict[date | None, str] = {None: whole}
        options |= {day: date_text(day) for day in sorted(evenings, reverse=True)}
        is_played = any(each.for_gm.ledger.first_step is not None for each in offered)
        why_not = "" if ticked else "Tick a fight first."
        yield Row(
            [
                len(found.fights) > 1 and Choice("Evening", options, evening, self._pick),
                is_played
                and Button("Download the players' page", self._page_file, disabled=why_not),
            ]
        )
        if len(offered) > 1 or ticked < len(offered):
            groups = (
                Section(date_text(day), Row([*map(self._tick_box, fights)]))
                for day, fights in reversed(evenings.items())
                if evening in (None, day)
            )
            yield Fold(f"Fights: {ticked} of {len(offered)}", groups, key="Fights")

    def _tick_box(self, fight: PastFight) -> Content:
        def tick(is_on: bool) -> None:
            (self._unticked.discard if is_on else self._unticked.add)(fight.key)

        return Toggle(fight.title, fight.key not in self._unticked, tick, key=fight.key)

    def _notes(self, found: Found) -> Blocks:
        if found.copies:
            copies = counted(found.copies, "copy", "copies")
            yield Text(
                f"Each fight is included only once, so the recap leaves out {copies}.", quiet=True
            )
        yield Fold("How it is counted", Items(self.how_it_counts))

    def _pick(self, evening: date | None) -> None:
        self._evening, self._follows_latest = evening, False

    def _read(self) -> None:
        self._work.start(self._archive, self._archive.work(self._sources(), self.ledgers_of))

    def _page_file(self) -> File:
        with self.context.table_unlocked():  # the saves may have grown since the page was drawn
            self._archive.read(self._sources(), self.ledgers_of)
        return File("recap.html", self.players_page().encode())


class RecapTab(Tab[Any, Any]):
    def __init__(self, tracker: Tracker[Any], recap: Recap) -> None:
        super().__init__(tracker)
        self._recap = recap
        recap.serve_page_of(tracker.fight)

    def compose(self) -> Content:
        return Embed(self._recap)
