"""The controls for a fighter's conditions, made from the table of conditions."""

from collections.abc import Collection, Iterable
from typing import Any

from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.widgets.controls import Control, Toggle
from novus_widgets.widgets.fields import Fields

HINTS = {"hasted": "More AP each round"}  # for a condition whose name does not say what it does


def condition_controls(
    fields: Fields[Any], rows: Iterable[Condition] = CONDITIONS.values(), count_turns: bool = True
) -> list[Row]:
    """Return a row of number boxes and a row of switches, with a control for each condition.

    Args:
        fields: The fields of a `Conditions` value, or of a subclass such as `Combatant`.
        rows: The conditions to show. By default, the whole table.
        count_turns: If False, a condition that lasts some turns gets a switch, which sets one turn.
    """

    def control(row: Condition) -> Control:
        if row.ends != "turns" or count_turns:
            return fields(row.id, hint=HINTS.get(row.id, ""))
        is_on, key = bool(fields.value.at(row.id)), fields.prefix + row.id
        return Toggle(row.name, is_on, lambda on: fields.edit({row.id: int(on)}), key=key)

    controls = [control(row) for row in rows]
    numbers = [each for each in controls if not isinstance(each, Toggle)]
    switches = [each for each in controls if isinstance(each, Toggle)]
    return [Row(group) for group in (numbers, switches) if group]


def conditions_fold(
    title: str,
    fields: Fields[Any],
    rows: Collection[Condition] = CONDITIONS.values(),
    count_turns: bool = True,
) -> Fold:
    """Return the same controls in a fold, whose heading lists the conditions that are on."""
    active = [row for row in fields.value.active if row in rows]
    labels = [
        row.status_text(fields.value.at(row.id)) if count_turns or row.most else row.adjective
        for row in active
    ]
    controls = condition_controls(fields, rows, count_turns)
    return Fold(title, controls, on=labels, key=fields.prefix + title)
