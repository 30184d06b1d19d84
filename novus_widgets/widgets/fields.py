"""Controls made from a value's fields, with the labels and limits that the fields declare."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Any, Generic, Literal, TypeVar, get_args, get_origin

from pydantic.fields import FieldInfo

from novus_widgets.core.documented import all_fields
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import ReadBack, Whole, type_parts
from novus_widgets.core.modifiers import Modifier
from novus_widgets.core.value import Value
from novus_widgets.core.wording import label as as_label
from novus_widgets.core.wording import next_name, signed
from novus_widgets.views.blocks import Chips, Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import (
    Button,
    Choice,
    Control,
    Number,
    TextBox,
    Toggle,
    remove_button,
)
from novus_widgets.widgets.live_page import Item

Edited = TypeVar("Edited", bound=Value)


def in_force(modifiers: Sequence[Modifier]) -> list[str]:
    """Return a label such as "Cover +2" for each modifier that is switched on."""
    return [f"{each.name} {signed(each.value)}".strip() for each in modifiers if each.on]


@dataclass(frozen=True)
class Fields(Generic[Edited]):
    """Makes controls for the fields of `value`. Each calls `on` with a new, validated value."""

    value: Edited
    on: Callable[[Edited], object]
    prefix: str = ""  # of its controls' keys

    def edit(self, changes: Mapping[str, Any]) -> None:
        self.on(self.value.replace(**changes))

    def splice(self, path: str, start: int, stop: int, *new: object) -> None:
        """Replace the items from `start` to `stop` of the list at `path` with `new`."""
        items = self.value.at(path)
        self.edit({path: (*items[:start], *new, *items[stop:])})

    def append(self, path: str, new: object) -> None:
        self.edit({path: (*self.value.at(path), new)})

    def remove(self, path: str, index: int) -> None:
        self.splice(path, index, index + 1)

    def inside(self, path: str) -> "Fields[Any]":
        """Return the Fields of a nested value, such as "attacker"."""
        return Fields(
            self.value.at(path), lambda new: self.edit({path: new}), self._key(f"{path}.")
        )

    def _key(self, path: str) -> str:
        """Return a control's key.

        List indexes are left out, since they change as rows are removed.
        """
        return self.prefix + re.sub(r"\b\d+\.", "", path)

    def __call__(
        self,
        path: str,
        label: str = "",
        options: Mapping[Any, str] | None = None,
        **more: Any,
    ) -> Control:
        """Return the control for one field. Invalid options are disabled, with the reason."""
        info = self._info(path)
        label = label or info.title or as_label(path.rpartition(".")[2])
        parts = type_parts(info)
        now = self.value.at(path)
        more.setdefault("key", self._key(path))

        def change(new: Any) -> None:
            self.edit({path: new})

        # Labels, or a table whose rows the field names.
        if options is None and (named := next((p for p in parts if hasattr(p, "choices")), None)):
            options = named.choices
            more.setdefault("style", "buttons" if getattr(named, "as_buttons", False) else "menu")
        if options is None and (literals := [p for p in parts if get_origin(p) is Literal]):
            options = {None: "None"} if NoneType in parts else {}
            options |= {each: as_label(str(each)) for part in literals for each in get_args(part)}
        if options is not None:
            refusals = {each: self.refusal({path: each}) for each in options if each != now}
            forbidden = {each: reason for each, reason in refusals.items() if reason}
            more.setdefault("forbidden", forbidden)
            return Choice(label, options, now, change, **more)
        if isinstance(now, bool):
            return Toggle(label, now, change, **{"disabled": self.refusal({path: not now})} | more)
        if limits := next((part for part in parts if isinstance(part, Whole)), None):
            settings: dict[str, Any] = {"limits": limits, "optional": NoneType in parts}
            return Number(label, now, change, **settings | more)
        if isinstance(now, str):
            owner = self.value.at(path.rpartition(".")[0]) if "." in path else self.value
            for reading in (p for p in parts if isinstance(p, ReadBack)):
                more.setdefault("hint", reading.describe(now, owner))
            return TextBox(label, now, change, **more)
        raise TypeError(f"No control fits {path}.")

    def row(self, *paths: str) -> Row:
        return Row([self(path) for path in paths])

    def refusal(self, changes: Mapping[str, Any]) -> str:
        """Return why these changes are not allowed, or "" if they are."""
        try:
            self.value.replace(**changes)
        except InputError as error:
            return error.problems[0].text
        return ""

    def entries(
        self,
        path: str,
        noun: str,
        controls: Callable[["Fields[Any]"], Content],
        new: Callable[[], Value] | None = None,
        below: Callable[[str], Content] | None = None,
    ) -> Content:
        """Return `controls` and a Remove button for each item of a list, and an Add button.

        `below` returns what goes under an item, given its path.
        """
        items: Sequence[Value] = self.value.at(path)

        def entry(index: int) -> Content:
            name = f"{as_label(noun)} {index + 1}"
            remove = remove_button(name, lambda: self.remove(path, index))
            row = Row([controls(self.inside(f"{path}.{index}")), remove])
            under = below and below(f"{path}.{index}")
            return Item(self._key(path), items, index, [row, under], name)

        add = new and Button(f"Add a {noun}", lambda: self.append(path, new()), despite_errors=True)
        return [*map(entry, range(len(items))), Row(add)]

    def offers(self, named: Sequence[Modifier], path: str = "modifiers") -> Content:
        return Chips(self.switches(named, path))

    def switches(self, named: Sequence[Modifier], path: str = "modifiers") -> list[Toggle]:
        """Return a switch for each modifier that the rules name, which adds it to the list."""
        listed: tuple[Modifier, ...] = self.value.at(path)

        def switch(modifier: Modifier) -> Toggle:
            # By name, so that one whose amount was edited is replaced and never counts twice.
            others = [each for each in listed if each.name != modifier.name]
            label = f"{modifier.name} {signed(modifier.value)}"
            return Toggle(
                label,
                modifier in listed,
                lambda on: self.edit({path: [*others, modifier] if on else others}),
                key=self._key(f"{path}:{label}"),
            )

        return [switch(each) for each in dict.fromkeys(named)]

    def modifiers(self, path: str = "modifiers") -> Content:
        """Return the list of modifiers, each with its name, its amount and a switch."""
        return self.entries(
            path,
            "modifier",
            lambda each: [each("name"), each("value"), each("on")],
            lambda: Modifier(
                name=next_name("Modifier", [each.name for each in self.value.at(path)])
            ),
        )

    def _info(self, path: str) -> FieldInfo:
        parent, _, name = path.rpartition(".")
        owner: Value = self.value.at(parent) if parent else self.value
        return all_fields(type(owner))[name]
