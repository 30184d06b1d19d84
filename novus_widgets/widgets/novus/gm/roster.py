"""The roster: the party and its foes, in a form and in files."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Loose
from novus_widgets.core.frames import is_frame
from novus_widgets.core.text_files import read_bytes
from novus_widgets.core.wording import counted, listed
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster import fighters as lists
from novus_widgets.novus.roster.columns import read_skills, skills_text
from novus_widgets.novus.roster.fighter_list import FighterList, sample_roster
from novus_widgets.novus.roster.fighters import Fighters, as_roster
from novus_widgets.novus.roster.hits import ANY_HITS
from novus_widgets.novus.roster.reading import MOST_BYTES, parse_roster, read_roster
from novus_widgets.novus.roster.saved import ROSTER
from novus_widgets.novus.roster.writing import FORMATS, roster_bytes
from novus_widgets.storage.envelope import digest
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.novus.fighter_list import headcount, roster_table
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import (
    Button,
    Choice,
    File,
    LiveOnly,
    Number,
    TextBox,
    Toggle,
    setter,
)
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.novus.calculators.party_roll import PartyRollCalculator
from novus_widgets.widgets.novus.fighter_form import BOTH, fighter_form
from novus_widgets.widgets.novus.gm.players_link import PlayersLink
from novus_widgets.widgets.panel import Embed, Panel
from novus_widgets.widgets.text_upload import TextUpload
from novus_widgets.widgets.view_state import ViewState

if TYPE_CHECKING:
    import pandas as pd

SHOWN = (*BOTH, "strength_bonus", "ranks", "initiative")
FOLDED = Fighter.model_fields.keys() - {"name"}


class Roster(Panel):
    """Edits a roster. `value` is a tuple of Fighters, which you can read and set.

    It starts from Fighters, a file or a DataFrame. With none, it starts from the campaign's party
    and foes on the GM's own pages, and otherwise from the sample. `roster["Maren"]` is a fighter.
    """

    if TYPE_CHECKING:
        value: Loose[FighterList]
    else:
        value = traitlets.Any(FighterList())

    def __init__(
        self,
        value: "Iterable[Fighter] | str | os.PathLike[str] | pd.DataFrame | None" = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        if isinstance(value, str | os.PathLike):
            value = read_roster(self._located(value))
        campaign = (
            self.context.campaign_of("novus")
            if value is None and self.context.host.is_private
            else None
        )
        listed = (*campaign.party, *campaign.foes) if campaign else ()
        self.set_trait("value", (listed or sample_roster()) if value is None else value)
        # The GM's page starts from the same fighters, and practice here must not reach its fight.
        key = digest(b"practice" + ROSTER.first(self.value).present.line) if listed else None
        self._history: HistoryControls[Fighters] = HistoryControls(
            self, ROSTER, self.value, self._changed, key=key
        )
        # The GM's page sets this, since its fight knows the party's wounds.
        self.present_hits: Callable[[], Mapping[Fighter, Content]] = dict
        self._upload = TextUpload(self._load)
        self._added_to: Fighters = ()  # what the last file's fighters came after
        self._tab = "Files"
        self._chosen = 0
        self._copies = 5
        self._adding = False
        self._path = ""
        self._news: list[str] = []
        self.observe(lambda change: self._history.set_from_code(change["new"]), "value")
        self._history.show_value_in_address()
        self._history.resume_now()
        self._party_roll = PartyRollCalculator(roster=self)
        self._links = PlayersLink(lambda: self.value)

    def _located(self, path: "str | os.PathLike[str]") -> "str | os.PathLike[str]":
        """Return the path, or else the campaign's file of that name if only that one exists."""
        host = self.context.host
        if host.campaign and host.is_private and not Path(path).exists():
            return found if (found := host.campaign / path).is_file() else path
        return path

    @traitlets.validate("value")
    def _as_roster(self, proposal: Any) -> FighterList:
        given = proposal["value"]
        return read_roster(given) if is_frame(given) else FighterList(as_roster(given))

    def __getitem__(self, name: str | int) -> Fighter:
        return self.value[name]

    def __contains__(self, name: object) -> bool:
        return name in self.value

    def to_frame(self) -> "pd.DataFrame":
        """A row for each fighter. A changed frame can be assigned to `value`."""
        return self.value.to_frame()

    @property
    def party(self) -> FighterList:
        """The side called "party", or else the first side."""
        return self.value.party

    @property
    def foes(self) -> FighterList:
        return self.value.foes

    def _changed(self) -> None:
        self._news = []
        self._upload.forget()
        self._history.show_as_value(self._history.document.value)

    def _change(self, roster: Iterable[Fighter]) -> None:
        self._history.document.step(as_roster(roster))

    def view_state(self) -> ViewState:
        return self._history.view_state()

    def compose(self) -> Blocks:
        roster = self.value
        yield [headcount(roster), self._who_is_the_party()]
        yield [self._history.notices(), LiveOnly(self._history.offer())]
        marked = [self._index] if self._tab == "Edit" else []
        yield bool(roster) and roster_table(roster, marked, self.present_hits())
        yield LiveOnly(self._controls())

    def _who_is_the_party(self) -> Content:
        if lists.sides(self.value) == [""]:
            return Note("Nobody has a side, so everyone is taken as the party.")
        return [Note(line) for line in lists.taken_as_party(self.value)]

    def _controls(self) -> Blocks:
        tabs = {"Files": self._files, "Edit": self._editor, "Party roll": self._rolling}
        tabs["Player's link"] = self._links.compose
        yield Section("", [Note(line) for line in self._news], key="News")
        yield Choice("Roster", {tab: tab for tab in tabs}, self._tab, setter(self, "_tab"), "tabs")
        yield Section("", tabs[self._tab](), key=self._tab)

    @property
    def _index(self) -> int:
        return min(self._chosen, len(self.value) - 1)

    def _editor(self) -> Blocks:
        roster, index = self.value, self._index
        add = Button("Add a fighter", self._add)
        if not roster:
            yield Row([add, self._history.undo_redo()])
            return
        fighter, names = roster[index], [each.name for each in roster]
        fields = Fields(fighter, lambda new: self._change(lists.with_fighter(roster, index, new)))
        remove = Button("Remove", lambda: self._change(roster[:index] + roster[index + 1 :]))
        choice = Choice(
            "Fighter",
            {name: name for name in names},
            fighter.name,
            lambda name: setattr(self, "_chosen", names.index(name)),
        )
        about = partial(Item, "fighters", roster, index)
        yield Row([choice, add, about(remove), self._history.undo_redo()])
        copying = Row(
            [
                Number("Copies", self._copies, setter(self, "_copies"), lists.COPIES),
                Button(
                    f"Add {self._copies} more of {fighter.name}",
                    lambda: self._change(lists.with_copies(roster, index, self._copies)),
                    key="Add copies",
                ),
            ]
        )
        skills = TextBox(
            "Skills",
            skills_text(fighter.skills),
            lambda text: fields.edit({"skills": read_skills(text)}),
            "Such as Stealth +5; First Aid +3",
        )
        hits_left = Number(
            "Hits left",
            fighter.present_hits,
            lambda left: fields.edit({"hits_left": left}),
            ANY_HITS,
        )
        notes = "; ".join(f"{heading}: {note}" for heading, note in fighter.notes)
        sheet: list[Content] = [
            Row([fields("name"), fields("side"), fields("encounter"), hits_left]),
            fighter_form(fields, SHOWN, rules=self.context.rules, rest=FOLDED, but=["hits_left"]),
            Row(skills),
            notes and Text(notes, True),
        ]
        yield about([copying, Section("", sheet, boxed=True, key="Sheet")])

    def _add(self) -> None:
        roster = self.value
        model = roster[self._index] if roster else Fighter(side=lists.PARTY)
        new = Fighter(side=model.side, encounter=model.encounter)
        self._change(lists.with_fighter(roster, len(roster), new))
        self._chosen = len(roster)

    def _rolling(self) -> Content:
        return Embed(self._party_roll) if self.value else Note("Add a fighter first.")

    def _files(self) -> Blocks:
        upload = self._upload.button("Upload a roster", ".csv,.tsv,.txt,.xlsx", MOST_BYTES)
        yield Row([upload, Toggle("Add to this roster", self._adding, setter(self, "_adding"))])
        yield self._upload.menu()
        if self.context.host.folder:
            path = TextBox("Or the path of a file", self._path, setter(self, "_path"), "party.csv")
            yield Row([path, Button("Load", self._load_path)])
        yield Row(
            Button(f"Download {name.upper()}", partial(self._download, name)) for name in FORMATS
        )
        yield Row(
            [
                self._history.earlier("Earlier rosters"),
                Button("Start from the sample", lambda: self._replace(sample_roster())),
                Button("Start empty", lambda: self._replace(())),
                self._history.undo_redo(),
            ]
        )
        yield self._history.whereabouts()

    def _replace(self, roster: Fighters) -> None:
        self._history.document.swap(roster)
        self._chosen = 0

    def _load(self, file: File, encoding: str | None) -> str | None:
        self._news = []  # or the last file's news would stand over this one's errors
        if not self._history.has_just_read(file):
            self._added_to = self.value if self._adding else ()
        fighters, assumed, guessed = parse_roster(file.data, encoding)
        self._history.take_upload(
            file, as_roster((*self._added_to, *fighters)), bool(self._added_to)
        )
        if not self._added_to:
            self._chosen = 0
        self._news = [f"Read {counted(len(fighters), 'fighter')} from {file.name}.", *assumed]
        if extra := list(dict.fromkeys(name for each in fighters for name, _ in each.notes)):
            self._news.append(f"Kept as notes: {listed(extra)}.")
        return guessed

    def _load_path(self) -> None:
        path = self._path.strip().strip("\"'")  # Windows copies a path with quotes round it
        if not path:
            raise InputError("Type the path of a CSV, TSV or xlsx file first.")
        self._upload.take(File(Path(path).name, read_bytes(self._located(path), MOST_BYTES)))

    def _download(self, file_format: str) -> File:
        return File(f"roster.{file_format}", roster_bytes(self.value, file_format))

    def __repr__(self) -> str:
        return f"Roster({counted(len(self.value), 'fighter')})"
