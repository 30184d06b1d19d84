"""Controls for the optional rules, and for how a table reads the others."""

from dataclasses import replace
from functools import partial
from typing import Any

from novus_widgets.nord.fields import OPTIONAL_RULES, Options, option_title
from novus_widgets.nord.optional_rules import WithOptionalRules
from novus_widgets.nord.tables import STANCES
from novus_widgets.nord.turn_rules import NO_STANCES
from novus_widgets.views.blocks import Chips, Fold, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Control, Toggle
from novus_widgets.widgets.fields import Fields


def _switches(value: Any) -> dict[str, bool]:
    """Return whether each optional rule that the value has a field for is on."""
    now = value.optional_rules if isinstance(value, WithOptionalRules) else dict(value)
    return {rule: now[rule] for rule in OPTIONAL_RULES if rule in type(value).model_fields}


def _switch(fields: Fields[Any], rule: str, is_on: bool) -> None:
    value = fields.value
    follows = (
        isinstance(value, WithOptionalRules)
        and value.replace(**{rule: None}).optional_rules[rule] == is_on
    )
    fields.edit({rule: None if follows else is_on})


def option_controls(fields: Fields[Any]) -> Blocks:
    """Yield controls for those of the table's `Options` that the value has as fields."""
    own = type(fields.value).model_fields
    yield fields.row(*(x for x in Options.model_fields if x in own and x not in OPTIONAL_RULES))
    if switches := _switches(fields.value):
        yield Text(
            "Optional rules. If one is off, the standard Pathfinder rule applies.", quiet=True
        )
        yield Chips(
            [
                Toggle(
                    option_title(rule),
                    is_on,
                    partial(_switch, fields, rule),
                    key=f"{fields.prefix}{rule}",
                )
                for rule, is_on in switches.items()
            ]
        )


def rules_fold(fields: Fields[Any]) -> Content:
    """Return the fold of a question's options. Its title names the rules that are off."""
    off = [
        f"{option_title(rule)} (off)"
        for rule, is_on in _switches(fields.value).items()
        if not is_on
    ]
    return Fold("Rules in use", list(option_controls(fields)), on=off)


def stance_control(fields: Fields[Any], path: str = "stance") -> Control:
    """Return the menu of stances, in which only balanced is allowed if stances are off."""
    if _switches(fields.value)["stances"]:
        return fields(path)
    forbidden = {stance: NO_STANCES for stance in STANCES if stance != "balanced"}
    return replace(fields(path, forbidden=forbidden), value="balanced")  # type: ignore[call-arg]
