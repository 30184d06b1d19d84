"""Reports on a dice formula, and on one roll of it."""

from novus_widgets.core.wording import decimal
from novus_widgets.dice.notation import Formula, FormulaRoll, PoolRoll
from novus_widgets.views.blocks import Answer, Faces, Facts, Group, Sum, Text, chance_answer
from novus_widgets.views.charts import Chart, Series, pass_or_fail, spread
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report, view


def _bars(formula: Formula) -> list[Series]:
    odds = formula.distribution
    return [spread("", odds)] if formula.target is None else pass_or_fail(odds, formula.meets)


@view(Formula)
def _formula(formula: Formula) -> Report:
    totals, chance = formula.distribution, formula.chance
    usual = " to ".join(decimal(totals.quantile(share), 0) for share in (0.05, 0.95))
    facts = {"in at least 9 rolls of 10": usual}
    for end, total, endless in zip(
        ("lowest", "highest"), (totals.low, totals.high), totals.endless, strict=True
    ):
        facts[f"{end} total"] = "No" if endless else decimal(total, 0)
    answer = Answer(decimal(totals.mean), "on average")
    if chance is not None:
        facts = {"on average": answer.headline} | facts
        answer = chance_answer(chance, "to succeed")
    chart = Chart("The chance of each total", _bars(formula), "Total")
    return Report([answer, Facts(facts)], chart)


def _fallen(pool: PoolRoll) -> Blocks:
    dropped = [" + ".join(map(str, die.faces)) for die in pool.dice if not die.kept]
    yield Faces([die.faces for die in pool.dice if die.kept])
    yield bool(dropped) and Text(f"Dropped: {', '.join(dropped)}", quiet=True)


@view(FormulaRoll)
def _roll(roll: FormulaRoll) -> Report:
    total = decimal(roll.total, 0)
    if roll.success is None:
        answer = Answer(total, f"rolled on {roll.text}")
    else:
        verdict = "Success" if roll.success else "Failure"
        answer = Answer(verdict, f"with a total of {total}", "good" if roll.success else "bad")
    several = len(roll.pools) > 1
    dice = [Group(pool.name * several, _fallen(pool)) for pool in roll.pools]
    itemized = len(roll.terms) > 1 or any(pool.factor != 1 for pool in roll.pools)
    return Report(answer, working=[dice, itemized and Sum(roll.terms, "Total", roll.total)])
