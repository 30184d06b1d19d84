"""A link with its QR code, for the Share button."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from novus_widgets.core.errors import InputError
from novus_widgets.hosts.binder import launch_address, page_link, page_path
from novus_widgets.page_context import current_context
from novus_widgets.reference.chapters import PLAY
from novus_widgets.views.blocks import Image, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Copyable, TextBox

MOST_IN_A_QR_CODE = 2900
AT_THE_TABLE = "It needs no internet, and works on any phone that has scanned the GM's code."
ON_THIS_COMPUTER = (
    "It works only on this computer, while the game is running. To let phones in, the GM must "
    "start the game with --network."
)
THROUGH_BINDER = "It works anywhere with internet, even after the game. Binder is slow to start."
UNPUBLISHED = "Your GM has not put this workbook online, so no link works away from this table."


@lru_cache(maxsize=8)  # an open box is redrawn at every roll
def qr_code(link: str, name: str = "link") -> Content:
    import segno

    if len(link) > MOST_IN_A_QR_CODE:
        return Text("This link is too long for a QR code. Copy it instead.", quiet=True)
    code = segno.make(link, error="l", micro=False)
    return Image(code.png_data_uri(scale=4), f"The {name} as a QR code")


def _offer(title: str, name: str, where: str, link: str) -> Section:
    return Section(title, [Text(where, quiet=True), Copyable(name, link), qr_code(link, name)])


class Share:
    """A button that opens a box with the link. It asks for the repository if none is known."""

    def __init__(self, label: str = "Share") -> None:
        self.label = label
        self.is_open = False
        self._host = current_context().host
        # `novus-workbook play` sets this, since its kernels run far from any git remote.
        self._repo = self._host.repo

    def button(self) -> Button:
        def flip() -> None:
            self.is_open = not self.is_open

        return Button("Hide the link" if self.is_open else self.label, flip, key=self.label)

    def box_or_refusal(self, make_query: Callable[[], Mapping[str, str]], about: str) -> Content:
        """Return the box for a query, or a note on why it cannot be made, such as its length."""
        try:
            query = make_query()
        except InputError as error:
            return Note(str(error), "warn")
        return self.box(query, about)

    def box(self, query: Mapping[str, str], about: str) -> Content:
        """Return the link to the play page with this query. `about` says what it opens."""
        if self._host.is_table:
            return Section(self.label, [Text(about), self._at_the_table(query)], boxed=True)
        if self._host.site:
            link = page_link(PLAY.stem, query, host=self._host)
            return Section(
                self.label, [Text(about), Copyable("Link", link), qr_code(link)], boxed=True
            )
        try:
            link = page_link(PLAY.stem, query, self._repo, host=self._host)
        except InputError as error:
            link, shown = "", [Note(error.problems[0].text, "warn")]
        content: Content = [Text(about), Copyable("Link", link), qr_code(link)] if link else shown
        ask = TextBox("GitHub repository", self._repo or "", self._name_repo, "OWNER/NAME")
        return Section(
            self.label, [content, (not link or bool(self._repo)) and Row(ask)], boxed=True
        )

    def _at_the_table(self, query: Mapping[str, str]) -> Blocks:
        """Yield every link that works. A player cannot publish anything, so none is asked to."""
        host = self._host
        where = AT_THE_TABLE if host.is_on_a_network else ON_THIS_COMPUTER
        yield _offer("At this table", "Table link", where, host.table + page_path(PLAY.stem, query))
        if host.repo:
            link = page_link(PLAY.stem, query, host.repo)
            yield _offer("Away from the table", "Binder link", THROUGH_BINDER, link)
        else:
            yield Text(UNPUBLISHED, quiet=True)

    def _name_repo(self, text: str) -> None:
        if text.strip():
            launch_address(text)
        self._repo = text.strip() or None
