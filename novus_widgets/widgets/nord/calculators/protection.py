"""The fold in which a question's target is given DR, resistances and the like."""

from typing import Any

from novus_widgets.nord.protection import PROTECTION_FIELDS
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.fields import Fields


def protection_fold(fields: Fields[Any], title: str, *more: Content) -> Fold:
    own = [name for name in PROTECTION_FIELDS if name in type(fields.value).model_fields]
    given = [f"{word} {text}" for word, text in fields.value.protection.entries.items()]
    return Fold(title, Row([*map(fields, own), *more]), key="Protection", on=given)
