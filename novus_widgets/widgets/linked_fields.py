"""A form's offer to update the totals that follow from a number which the user has changed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from novus_widgets.core.result_cache import ResultCache
from novus_widgets.core.value import Value, parts_of
from novus_widgets.core.wording import listed, plain
from novus_widgets.page_context import current_context
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button, LiveOnly
from novus_widgets.widgets.fields import Edited, Fields

MOST_REMEMBERED = 64


@dataclass(frozen=True)
class Pending:
    """What the edits that led to a value leave to do."""

    gains: Mapping[str, int] = field(default_factory=dict)  # by the path of each total
    typed: frozenset[str] = frozenset()  # the paths that the user has edited
    cause: str = ""  # the path of the latest edit that added to `gains`


class PendingOffers(ResultCache[Pending]):
    """A page's offers, by the form's prefix and the edited value, so that Undo brings one back."""

    def __init__(self) -> None:
        super().__init__(MOST_REMEMBERED)


@dataclass(frozen=True)
class LinkedFields(Generic[Edited]):
    """Watches the edits of a form, and offers to change the totals that follow from them.

    Args:
        plain_fields: The form's fields. Edits through these are not watched.
        follows: Returns how much each total changes by, by path, given the old and new value.
        title: Returns the label of the total at a path.
    """

    plain_fields: Fields[Edited]
    follows: Callable[[Edited, Edited], Mapping[str, int]]
    title: Callable[[str], str]

    @property
    def fields(self) -> Fields[Edited]:
        """The fields to make the form's controls from."""
        return replace(self.plain_fields, on=self._edited)

    @property
    def _pending(self) -> Pending:
        key = (self.plain_fields.prefix, self.plain_fields.value)
        entry = current_context().shared(PendingOffers).find(key)
        return entry.result if entry else Pending()

    def _remember(self, value: Edited, pending: Pending) -> None:
        current_context().shared(PendingOffers).add((self.plain_fields.prefix, value), pending)

    def _edited(self, new: Edited) -> None:
        old, pending = self.plain_fields.value, self._pending
        self.plain_fields.on(new)
        was, now = _plain_parts(old), _plain_parts(new)
        if was.keys() != now.keys():  # a list's rows have moved, so their paths mean other rows
            kept = {path for path in pending.typed if not any(map(str.isdigit, path.split(".")))}
            self._remember(new, Pending(typed=frozenset(kept)))
            return
        changed = {path for path in now if now[path] != was[path]}
        # To fill in a blank after typing a total is to copy a sheet, whose total is right.
        settled = changed if any(was[path] for path in changed) else changed | pending.typed
        gains = {path: gain for path, gain in pending.gains.items() if path not in changed}
        cause = pending.cause
        for path, gain in self.follows(old, new).items():
            if path not in settled:
                cause = min(changed)
                gains[path] = gains.get(path, 0) + gain
        gains = {path: gain for path, gain in gains.items() if gain}
        self._remember(new, Pending(gains, pending.typed | changed, cause))

    def offer(self, paths: Collection[str]) -> Content:
        """Return the offer if an edit at one of these paths led to it, so that it shows nearby."""
        value, gains = self.plain_fields.value, self._pending.gains
        if not gains or self._pending.cause not in paths:
            return None
        changes = {path: value.at(path) + gain for path, gain in gains.items()}
        steps = [
            f"{self.title(path)} from {plain(value.at(path))} to {plain(new)}"
            for path, new in changes.items()
        ]

        def settle(new: Edited) -> None:
            self.plain_fields.on(new)
            self._remember(new, Pending())

        update = Button(
            "Update them" if steps[1:] else "Update it",
            lambda: settle(value.replace(**changes)),
            disabled=self.plain_fields.refusal(changes),
            key=f"Update {steps}",
        )
        dismiss = Button("No, thanks", lambda: self._remember(value, Pending()))
        note = Note(f"By the rules, that would change {listed(steps)}.")
        return LiveOnly(Section("", [note, Row([update, dismiss])], key="Linked fields"))


def _plain_parts(value: Value) -> dict[str, Any]:
    return {path: part for path, part in parts_of(value) if not isinstance(part, Value | tuple)}
