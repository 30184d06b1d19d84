"""Ticking feats on a character."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from novus_widgets.core.wording import listed
from novus_widgets.nord.character import Character, prerequisites
from novus_widgets.nord.tables import FEATS, Feat, filled
from novus_widgets.views.blocks import Fold, Row, Table
from novus_widgets.views.page import Content
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Toggle
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.panel import Panel


def _with_needs(feats: Iterable[str]) -> set[str]:
    """Some feats, and every feat that they lead back to."""
    needed = {other for feat in feats for any_of in FEATS[feat].needs for other in any_of}
    return {*feats, *(_with_needs(needed) if needed else ())}


def _toggle(fields: Fields[Character], feat: Feat, hint: str = "") -> Toggle:
    who = fields.value
    flipped = {"feats": tuple({*who.feats} ^ {feat.id})}
    lacking = who.missing(feat.id)
    why_not = f"Missing: {listed(lacking)}." if lacking else fields.refusal(flipped)
    return Toggle(
        feat.label, who.has(feat.id), lambda _: fields.edit(flipped), disabled=why_not, hint=hint
    )


def feat_toggles(fields: Fields[Character], *feats: str) -> Content:
    """A box for each of some feats and their prerequisites, or for every feat."""
    wanted = _with_needs(feats or list(FEATS))
    rows = sorted((FEATS[feat] for feat in FEATS if feat in wanted), key=lambda f: not f.standard)
    return Row(map(partial(_toggle, fields), rows))


class FeatList(Panel):
    """Every feat with what it does, ticked on a sheet."""

    def __init__(self, sheet: Calculator[Character], **options: Any) -> None:
        super().__init__(**options)
        self.sheet = sheet
        self.follow(sheet)

    def _table(self, caption: str, standard: bool) -> Table:
        feats, who = [f for f in FEATS.values() if f.standard == standard], self.sheet.value

        def status(feat: Feat) -> str:
            lacking = who.missing(feat.id)
            if who.has(feat.id):
                return "taken"
            return f"lacks {listed(lacking)}" if lacking else "can take it"

        rows = [
            [
                feat.label,
                listed(prerequisites(feat)) or "nothing",
                filled(feat.effect),
                status(feat),
            ]
            for feat in feats
        ]
        head = ["Feat", "Needs", "What it does", who.name or "You"]
        marked = [index for index, feat in enumerate(feats) if who.has(feat.id)]
        return Table(head, rows, caption, marked, [feat.card for feat in feats], stacks=True)

    def compose(self) -> Iterator[Content]:
        yield feat_toggles(self.sheet.fields)
        yield self._table("Nord's feats", standard=False)
        yield Fold("The standard feats that they need", self._table("", standard=True))
        yield rule_cards([feat.card for feat in FEATS.values()])
