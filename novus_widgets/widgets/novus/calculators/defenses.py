"""Forms for a Dodge and a Block."""

from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.defenses import Block, Defense, Dodge
from novus_widgets.views.blocks import Fold
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.novus.condition_controls import conditions_fold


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
        moved = blocks and fields.row("to_defense", "foe_to_defense", "boost")
        main = self.value.rows_that_matter()
        others = [row for row in CONDITIONS.values() if row not in main]
        rare = [
            moved,
            fields.row(*(row.id for row in main), "running"),
            conditions_fold("Other conditions", fields.inside("conditions"), others, False),
            fields.modifiers(),
        ]
        is_unusual = len(self.value.terms) > 1 or bool(self.value.conditions.active)
        yield Fold("Modifiers", rare, open=is_unusual)
