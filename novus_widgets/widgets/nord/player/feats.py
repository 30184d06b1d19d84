"""The controls that give a character feats."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from novus_widgets.core.wording import listed
from novus_widgets.nord.character import Character
from novus_widgets.nord.feats import prerequisites
from novus_widgets.nord.tables import FEATS, Feat, filled
from novus_widgets.views.blocks import Columns, Section, Table
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Toggle
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.panel import Panel


def _with_needs(feats: Iterable[str]) -> set[str]:
    """Return these feats with all their prerequisite feats."""
    needed = {other for feat in feats for any_of in FEATS[feat].needs for other in any_of}
    return {*feats, *(_with_needs(needed) if needed else ())}


def _toggle(fields: Fields[Character], feat: Feat, label: str = "") -> Toggle:
    who = fields.value
    flipped = {"feats": tuple({*who.feats} ^ {feat.id})}
    lacking = who.missing(feat.id)
    is_taken, missing = feat.id in who.feats, f"Missing: {listed(lacking)}." if lacking else ""
    why_not = fields.refusal(flipped) if is_taken else missing
    return Toggle(
        label or feat.label,
        is_taken,
        lambda _: fields.edit(flipped),
        disabled=why_not,
        hint=missing and f"Suspended. {missing}",
        key=feat.id,
    )


def feat_toggles(fields: Fields[Character], *feats: str) -> Content:
    """Return a checkbox for each of these feats and their prerequisites, or for every feat."""
    wanted = _with_needs(feats or list(FEATS))
    rows = sorted((FEATS[feat] for feat in FEATS if feat in wanted), key=lambda f: not f.standard)
    return Columns(map(partial(_toggle, fields), rows))


class FeatList(Panel):
    """Every feat with what it does, ticked on a sheet."""

    def __init__(self, sheet: Calculator[Character], **options: Any) -> None:
        super().__init__(**options)
        self.sheet = sheet
        self.histories += sheet.histories
        self.follow(sheet)

    def _table(self, caption: str, standard: bool) -> Table:
        fields, who = self.sheet.fields, self.sheet.value
        feats = [feat for feat in FEATS.values() if feat.standard == standard]
        rows: list[list[Content]] = [
            [
                [feat.label, Section("", _toggle(fields, feat, "On the sheet"), key=feat.name)],
                listed(prerequisites(feat)) or "nothing",
                filled(feat.effect),
            ]
            for feat in feats
        ]
        marked = [index for index, feat in enumerate(feats) if who.has(feat.id)]
        cards = [feat.card for feat in feats]
        return Table(["Feat", "Needs", "Effect"], rows, caption, marked, cards, stacks=True)

    def compose(self) -> Blocks:
        yield self._table("Nord's feats", standard=False)
        yield self._table("The standard feats that they need", standard=True)
        yield rule_cards([feat.card for feat in FEATS.values()])
