"""Reports on a Dodge and a Block."""

from novus_widgets.core.wording import decimal, signed
from novus_widgets.novus.combat.defenses import Block, Defense, DefenseResult, Dodge
from novus_widgets.views.blocks import Answer, Facts, Sum, chance_answer
from novus_widgets.views.charts import Chart
from novus_widgets.views.charts.distributions import distribution_series, pass_or_fail
from novus_widgets.views.novus.check import itemized, outcome
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes


def _working(defense: Defense) -> Content:
    return len(defense.terms) > 1 and Sum(defense.terms, "Total bonus", defense.total_bonus)


def _rules(defense: Defense) -> list[str]:
    rows = [row for row in defense.conditions.active if row in defense.rows_that_matter()]
    return [defense.action, *(row.card for row in rows)]


@view(Dodge)
def _dodge(dodge: Dodge) -> Report:
    gain = dodge.defense_bonus
    answer = [
        chance_answer(dodge.chance, "to raise DEF"),
        Facts({"DEF gained on average": decimal(gain.mean)}),
        warning_notes(dodge.warnings),
    ]
    chart = Chart("The chance of each gain in DEF", [distribution_series("", gain)], "DEF gained")
    return Report(answer, chart, _working(dodge), _rules(dodge))


@view(Block)
def _block(block: Block) -> Report:
    margins = pass_or_fail(block.margin, lambda margin: margin >= 0)
    chart = Chart(
        "The chance of each margin", margins, "Margin", marks=[(-0.5, "Blocks at 0 or more")]
    )
    answer = [chance_answer(block.chance, "to stop the attack"), warning_notes(block.warnings)]
    return Report(answer, chart, _working(block), _rules(block))


@view(DefenseResult)
def _result(result: DefenseResult) -> Report:
    won = f"{signed(result.defense_bonus)} DEF" if result.name == "Dodge" else "Blocked"
    answer = Answer(won, outcome(result), "good")
    if not result.success:
        answer = Answer("Failure", outcome(result), "bad")
    return Report(answer, working=itemized(result))
