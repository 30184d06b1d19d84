"""Renders a page with controls, and gives each control the id that the browser reports it by.

An id is made of the control's key, its row and the subject that it acts on. If the row is removed
or the subject changes, the id changes too, so a late tap on the old page is ignored.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from operator import eq, is_
from typing import Any, NamedTuple

from markupsafe import Markup

from novus_widgets.views.blocks import Section
from novus_widgets.views.page import Block, Content, Page, Scope

Numbered = list[tuple[Any, int]]


class _Part(NamedTuple):
    """What a `Reusable` block drew, and what that added to its page."""

    inputs: object
    html: Markup
    controls: dict[str, Any]
    group_paths: dict[str, str]
    places: set[str]
    lists: dict[Hashable, Numbered]
    panels: list[Any]
    jobs: list[Any]


class LivePage(Page):
    """Renders blocks with working controls, and records each control by its id.

    `before` is the previous rendering. Rows and subjects that were on it keep their numbers, and so
    their controls keep their ids. `error` is shown beside the control `error_id`.
    `is_unasked` says that the user has done nothing since `before`.
    """

    live = True

    def __init__(
        self,
        before: "LivePage | None" = None,
        error_id: str = "",
        error: str = "",
        is_unasked: bool = False,
    ) -> None:
        super().__init__()
        self.serial: int = before.serial + 1 if before else 0
        self.controls: dict[str, Any] = {}
        self.group_paths: dict[str, str] = {}  # by id, the names of the groups around each control
        self.panels: list[Any] = []
        self.jobs: list[Any] = []  # the long work that it shows as running
        self.table_changes = 0  # how many changes at a shared table it shows
        self.error_id, self.error = error_id, error
        self._places: set[str] = set()
        self._new_numbers: count[int] = before._new_numbers if before else count(1)
        self._lists: dict[Hashable, Numbered] = {}
        self._lists_before: dict[Hashable, Numbered] = before._lists if before else {}
        self._parts: dict[str, _Part] = {}
        self._parts_before = before._parts if before and is_unasked else {}

    def register(self, control: object, key: str, is_button: bool) -> tuple[str, str]:
        """Record a control, and return its place and its id.

        The place identifies the HTML element. Unlike the id, it stays the same if the subject
        changes.
        """
        place = first = "/".join(filter(None, [*(scope.id for scope in self.scopes), key]))
        repeats = 1
        while place in self._places:
            repeats += 1
            place = f"{first}#{repeats}"
        scopes = (scope for scope in self.scopes if is_button or not scope.is_for_buttons)
        id = place + "".join(f"@{scope.subject}" for scope in scopes if scope.subject)
        self._places.add(place)
        self.controls[id] = control
        self.group_paths[id] = "".join(f"{scope.name}/" for scope in self.scopes if scope.name)
        return place, id

    def reuse(self, name: str, inputs: object, content: Content) -> Markup:
        """Render content, or take it from the previous rendering if its inputs are the same."""
        inputs, part = (inputs, self.error_id, self.error), self._parts_before.get(name)
        if part and part.inputs == inputs:
            self.controls |= part.controls
            self.group_paths |= part.group_paths
            self._places |= part.places
            self._lists |= part.lists
            self.panels += part.panels
            self.jobs += part.jobs
        else:
            ids, places, lists = set(self.controls), set(self._places), set(self._lists)
            panels, jobs, html = len(self.panels), len(self.jobs), self.render(content)
            part = _Part(
                inputs,
                html,
                controls={id: each for id, each in self.controls.items() if id not in ids},
                group_paths={id: each for id, each in self.group_paths.items() if id not in ids},
                places=self._places - places,
                lists={key: each for key, each in self._lists.items() if key not in lists},
                panels=self.panels[panels:],
                jobs=self.jobs[jobs:],
            )
        self._parts[name] = part
        return part.html

    def row_number(self, of: Hashable, items: Sequence[Any], index: int) -> int:
        """Return a number for `items[index]` that stays the same as other rows come and go."""
        key = (of, *(scope.id for scope in self.scopes))
        if key not in self._lists:
            self._lists[key] = self._numbered(items, self._lists_before.get(key, []))
        return self._lists[key][index][1]

    def _numbered(self, items: Sequence[Any], before: Numbered) -> Numbered:
        """Give each item the number that it had in the previous rendering, or a new one."""
        numbers: dict[int, int] = {}
        left = list(before)

        def pair_up(is_same: Callable[[Any, Any], bool]) -> None:
            for index, item in enumerate(items):
                if index not in numbers:
                    at = next((n for n, (old, _) in enumerate(left) if is_same(old, item)), None)
                    if at is not None:
                        numbers[index] = left.pop(at)[1]

        if len(items) == len(before):  # match by position first, or equal rows could swap numbers
            numbers = {i: n for i, (old, n) in enumerate(before) if old is items[i]}
            left = [pair for index, pair in enumerate(before) if index not in numbers]
        pair_up(is_)
        pair_up(eq)
        if len(left) == len(items) - len(numbers) == 1:  # the one row that was edited
            pair_up(lambda old, new: True)
        return [(item, numbers.get(i) or next(self._new_numbers)) for i, item in enumerate(items)]


@dataclass(frozen=True)
class Item(Block):
    """Wraps the controls of `items[index]`, so that they keep their ids as other rows come and go.

    `of` names the list. Without a `name`, the controls are a form that shows one row at a time, and
    their HTML elements are reused for the next row.
    """

    of: str
    items: Sequence[Any]
    index: int
    content: Content
    name: str = ""
    title: str = ""
    boxed: bool = False

    def html(self, page: Page) -> Markup:
        number = isinstance(page, LivePage) and page.row_number(self.of, self.items, self.index)
        if self.name:
            return Section(self.title, self.content, self.boxed, self.name, f"row {number}").html(
                page
            )
        with page.scope(Scope(subject=str(number))):
            return page.render(self.content)


@dataclass(frozen=True)
class About(Block):
    """Wraps controls whose meaning depends on `subject`, such as whose turn it is.

    Their ids change with the subject, so a tap that was meant for the previous one is ignored.
    With `buttons_only`, whatever is being typed or chosen in there outlasts the change.
    """

    subject: Hashable
    content: Content
    buttons_only: bool = False

    def html(self, page: Page) -> Markup:
        number = isinstance(page, LivePage) and page.row_number((self.subject,), [None], 0)
        with page.scope(Scope(subject=str(number), is_for_buttons=self.buttons_only)):
            return page.render(self.content)


@dataclass(frozen=True)
class Reusable(Block):
    """Wraps content that is not redrawn after someone else's step, unless `inputs` changed.

    `inputs` must have all that the content shows of the table. Pass the content as a generator,
    which then does not run at all.
    """

    name: str
    inputs: object
    content: Content

    def html(self, page: Page) -> Markup:
        if isinstance(page, LivePage):
            return page.reuse(self.name, self.inputs, self.content)
        return page.render(self.content)


@dataclass(frozen=True)
class Recorded(Block):
    """Wraps content, and passes the HTML that a live page draws for it to `keep`."""

    content: Content
    keep: Callable[[Markup], object]

    def html(self, page: Page) -> Markup:
        html = page.render(self.content)
        if page.live:
            self.keep(html)
        return html
