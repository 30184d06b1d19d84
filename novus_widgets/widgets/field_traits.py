"""Exposes the fields of a calculator's question as traits of the calculator."""

from typing import Any

import traitlets

from novus_widgets.core.documented import all_fields
from novus_widgets.core.question import Question


class FieldTrait(traitlets.Any):
    """A trait that stores nothing, but reads and changes a field of the calculator's `value`."""

    def get(self, obj: Any, cls: Any = None) -> Any:
        return getattr(obj.value, str(self.name))

    def set(self, obj: Any, value: Any) -> None:
        if (question := obj.value.replace(**{str(self.name): value})) != obj.value:
            obj.ask(question)


def add_field_traits(calculator: Any) -> None:
    """Add a trait for each field of the calculator's question that has none yet."""
    fields = all_fields(type(calculator.value))
    if new := [name for name in fields if not hasattr(type(calculator), name)]:
        calculator.add_traits(**{name: FieldTrait() for name in new})


def announce_fields(calculator: Any, old: Question, new: Question) -> None:
    """Notify the observers of each field that differs between two questions."""
    before = {name: getattr(old, name) for name in all_fields(type(old))}
    for name in all_fields(type(new)):
        now = getattr(new, name)
        if (was := before.get(name, traitlets.Undefined)) != now:
            change = traitlets.Bunch(name=name, old=was, new=now, owner=calculator, type="change")
            calculator.notify_change(change)
