"""The frame of a player's page: its tabs, its notices, and choosing one's character."""

from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from novus_widgets.storage.record import Record
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.panel import Panel

DIFFERS = (
    "Your numbers differ from the GM's. If you take these, your wounds stay, and you can undo it."
)
NOT_THE_TABLES = (
    "This sheet is saved only in this browser. Changing it does not affect the table's fight."
)
MORE = "more"  # the tab that holds those of `more_names`


class PlayerPage(Panel):
    """A game's subclass names its tabs, sets `character` and writes `tab_content`.

    The character's value has a `sheet` with a `name`, beside whatever happens to them in play.
    """

    tab_names: Mapping[str, str]  # "shared" is listed only if `has_shared`
    more_names: Mapping[str, str] = {}  # the tabs that are in a second row, under More
    character_tab: ClassVar[str]
    character: HistoryControls[Any]

    def __init__(self, tab: str) -> None:
        super().__init__()
        self.tab = tab
        self.last_of_more = ""  # the tab that More opens on
        self.errors: list[str] = []  # about what could not be opened

    @property
    def has_shared(self) -> bool:
        """Whether a link brought a question that has no tab of its own."""
        raise NotImplementedError

    def tab_content(self) -> Content:
        """Return what the open tab shows."""
        raise NotImplementedError

    def as_listed(self, name: str) -> Any:
        """Return the character of that name as the campaign lists them."""
        raise NotImplementedError

    def notices(self) -> Content:
        """Return what stands above the tabs, after the errors and the notices about saving."""
        return None

    def switch(self, tab: str) -> None:
        if self.tab in self.more_names:
            self.last_of_more = self.tab
        if tab == MORE:
            offered = self._offered(self.more_names)
            tab = self.last_of_more if self.last_of_more in offered else next(iter(offered))
        self.tab, self.errors = tab, []

    def _offered(self, names: Mapping[str, str]) -> dict[str, str]:
        return {tab: name for tab, name in names.items() if tab != "shared" or self.has_shared}

    def pick(self, name: str) -> None:
        """Open the record of one of the campaign's characters, which is made the first time."""
        document = self.character.document
        slots, store = document.slots, document.store
        slot = next(slot for slot, member in slots.party.items() if member == name)
        if id := slots.named(name) or (store.label(slot) and slot):
            document.open(id)
        else:  # with no revision, it gives way to a link from a device where they have played
            document.switch_to(Record(slot, document.kind.first(self.as_listed(name))))
        self.switch(self.character_tab)

    def _take_listed_sheet(self, name: str) -> None:
        document = self.character.document
        document.step(document.value.replace(sheet=self.as_listed(name).sheet))

    def who_are_you(self) -> Content:
        """Return the menu of the campaign's party, if there is one."""
        document = self.character.document
        sheet, names = document.value.sheet, list(document.slots.party.values())
        slot = document.has_begun and document.slots.member_of(document.record.id, sheet.name)
        own = document.slots.party[slot] if slot else None
        menu = Choice("Who are you?", {name: name for name in names}, own, self.pick)
        if own is None or sheet == self.as_listed(own).sheet:
            return bool(names) and Row(menu)
        take = Button("Take the GM's numbers", partial(self._take_listed_sheet, own), hint=DIFFERS)
        return Row([menu, take])

    def compose(self) -> Blocks:
        tabs, more = self._offered(self.tab_names), self._offered(self.more_names)
        tabs |= {MORE: "More"} if more else {}
        yield [Note(error, "warn") for error in dict.fromkeys(self.errors)]
        yield [each.notices() for each in self.histories]
        yield self.notices()
        yield Choice("Play page", tabs, MORE if self.tab in more else self.tab, self.switch, "tabs")
        yield self.tab in more and Choice("More", more, self.tab, self.switch, "tabs")
        yield self.tab_content()
