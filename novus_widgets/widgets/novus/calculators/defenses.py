"""Forms for a Dodge and a Block."""

from novus_widgets.novus.combat.condition_terms import rows_modifying
from novus_widgets.novus.combat.defenses import Block, Defense, Dodge
from novus_widgets.views.blocks import Fold
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator


class DefenseCalculator(Calculator[Defense]):
    asks = (Dodge, Block)

    def example(self) -> Defense:
        return Dodge(bonus=7)

    def levers(self) -> dict[str, str]:
        return {"bonus": "Your bonus"}

    def form(self) -> Blocks:
        fields, blocks = self.fields, isinstance(self.value, Block)
        yield fields.row("bonus", "foe_bonus") if blocks else fields.row("bonus")
        yield fields.offers(self.value.book.modifiers_for("dodge-block"))
        moved = blocks and fields.row("to_defense", "foe_to_defense")
        conditions = fields.row(*(row.id for row in rows_modifying("actions")))
        rare = [moved, conditions, fields.modifiers()]
        yield Fold("Modifiers", rare, open=len(self.value.terms) > 1)
