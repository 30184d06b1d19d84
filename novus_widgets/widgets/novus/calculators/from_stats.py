"""The form for a fighter's stats and gear."""

from novus_widgets.novus.combat.from_stats import PIECES, STATS, FromStats
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import Calculator


class FromStatsCalculator(Calculator[FromStats]):
    asks = (FromStats,)

    def form(self) -> Content:
        fields, book = self.fields, self.value.book
        weapons = {id: weapon.name for id, weapon in sorted(book.weapons.items())}
        armors = {id: armor.name for id, armor in book.armor.items()}
        return [
            fields.row(*STATS),
            Row([fields("weapon", options=weapons), fields("weapon_stat"), fields("ranks")]),
            Row([fields("armor", options=armors), fields("shield")]),
            Fold("More", [fields.row("name", "melee_ranks"), fields.row(*PIECES)]),
        ]
