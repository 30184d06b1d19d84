"""The tactics advisor."""

from dataclasses import replace

from novus_widgets.novus.tactics.advisor import Tactics
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.views.blocks import Chips, Columns, Fold, Row
from novus_widgets.views.novus.advisor import by_defense, footnotes, ranking
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report
from novus_widgets.widgets.controls import Choice, setter
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.condition_controls import conditions_fold

GOAL_LABELS = {
    "win": "Win the duel",
    "damage": "Most damage",
    "hits": "Land most attacks",
    "drop": "Drop the foe",
    "safety": "Take least damage",
}
CONDITION_TITLES = {"conditions": "Your conditions", "foe_conditions": "The foe's conditions"}


class TacticsAdvisor(Matchup[Tactics]):
    asks = (Tactics,)
    _traded = Move(1)  # the move for which each amount of AB moved to DEF is listed

    def form(self) -> Blocks:
        tactics = self.value
        yield Row(self.fields("goal", options=GOAL_LABELS, style="buttons"))
        yield Columns(
            [
                self.fighter_section("attacker", "You", title=f"You: {tactics.attacker.name}"),
                self.fighter_section("defender", "Foe", title=f"Foe: {tactics.defender.name}"),
            ]
        )
        yield Chips(
            conditions_fold(title, self.fields.inside(field), count_turns=False)
            for field, title in CONDITION_TITLES.items()
        )

    def report(self) -> Report:
        tactics = self.value
        moves = {option.move: option.move.name for option in tactics.leaders}
        move = self._traded if self._traded in moves else tactics.best.move
        choice = Choice("With", moves, move, setter(self, "_traded"))
        trading = len({option.to_defense for option in tactics.options}) > 1 and Fold(
            "Each amount moved to DEF", [Row(choice), by_defense(tactics, move)]
        )
        return replace(super().report(), working=[ranking(tactics), trading, footnotes(tactics)])
