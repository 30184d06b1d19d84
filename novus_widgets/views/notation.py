"""Reports on a dice formula, and on one roll of it."""

import re
from collections.abc import Iterable, Sequence
from math import inf

from novus_widgets.core.wording import counted, decimal, listed, plain
from novus_widgets.dice.grammar import unlabeled
from novus_widgets.dice.notation import Formula, FormulaRoll
from novus_widgets.dice.pools import PoolRoll, Span
from novus_widgets.dice.reading import parse
from novus_widgets.dice.sums import Addend, Extreme, Quotient
from novus_widgets.views.blocks import Answer, Faces, Facts, Section, Sum, Text, chance_answer
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.distributions import distribution_series, pass_or_fail
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes
from novus_widgets.whatif.warnings import warnings_of

# Dice rollers do not agree on these signs.
_READ_IN_SEVERAL_WAYS = re.compile(r"(?<!ma)x|r|cs|d(?:[0-9]+|%)!*d(?![hl])|[/÷]|-\s*[lh]|df")


def _faces(spans: Iterable[Span]) -> str:
    def words(low: int, high: float) -> str:
        return str(low) if low == high else f"{low} or more" if high == inf else f"{high} or less"

    return listed([words(*span) for span in spans], "or")


def _in_words(pool: Addend) -> str:
    """Return a pool's notation with its modifiers spelled out, as in "4d6 (keeping …)"."""
    if isinstance(pool, Extreme):
        options = listed([each.written(_in_words) for each in pool.options])
        return f"(the {'highest' if pool.is_max else 'lowest'} of {options})"
    if isinstance(pool, Quotient):
        return f"({pool.written(_in_words)}, rounded down)"
    again = "once" if pool.rerolls_once else "every time"
    how = "keeping" if pool.pick.startswith("k") else "dropping"
    steps = [
        pool.is_fate and "Fate dice, each −1, 0 or +1",
        pool.rerolls and f"rerolling {_faces(pool.rerolls)} {again}",
        pool.explosion and f"exploding on {_faces(pool.exploding)}",
        pool.explosion == "!!" and "adding extra throws to the same die",
        pool.pick and f"{how} the {'highest' if 'h' in pool.pick else 'lowest'} {pool.picked}",
        pool.counts and f"counting the dice that show {_faces([pool.counts])}",
    ]
    details = ", ".join(step for step in steps if isinstance(step, str) and step)
    return pool.dice + (f" ({details})" if details else "")


def _as_read(text: str) -> Content:
    """Return a sentence on how a formula was read, if other dice rollers may read it otherwise."""
    is_doubtful = bool(_READ_IN_SEVERAL_WAYS.search(unlabeled(text)))
    return is_doubtful and Text(f"Read as {parse(text).written(_in_words)}.", quiet=True)


def _bars(formula: Formula) -> list[Series]:
    odds = formula.distribution
    return (
        [distribution_series("", odds)]
        if formula.target is None
        else pass_or_fail(odds, formula.meets)
    )


def formula_report(formula: Formula, other_ways: Content) -> Report:
    """Return the report on a formula. `other_ways` is shown below the answer."""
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
    return Report([answer, _as_read(formula.text), other_ways, Facts(facts)], chart)


@view(Formula)
def _formula(formula: Formula) -> Report:
    return formula_report(formula, warning_notes(warnings_of(formula)))


def _pool_dice(pool: PoolRoll) -> Blocks:
    if pool.divisor:
        yield from _sections(pool.divided)
        rounded = ", rounded down," * bool(pool.among[0] % pool.divisor)
        before, after = (decimal(each, 0) for each in (pool.among[0], pool.worth or 0))
        yield Text(f"{before} ÷ {pool.divisor}{rounded} is {after}.", quiet=True)
        return
    dropped = [" + ".join(map(plain, die.faces)) for die in pool.dice if not die.kept]
    yield Faces([die.faces for die in pool.dice if die.kept], are_fate=pool.is_fate)
    for what, faces in {"Rerolled": pool.rerolled, "Dropped": dropped}.items():
        yield bool(faces) and Text(f"{what}: {', '.join(map(str, faces))}", quiet=True)
    if pool.among:
        totals = listed([decimal(total, 0) for total in pool.among])
        yield Text(f"Of {totals}, the result is {decimal(pool.worth or 0, 0)}.", quiet=True)
    elif pool.worth is not None:
        yield Text(counted(pool.worth, "success", "successes"), quiet=True)


def _sections(pools: Sequence[PoolRoll]) -> list[Section]:
    return [Section(pool.name if len(pools) > 1 else "", _pool_dice(pool)) for pool in pools]


@view(FormulaRoll)
def _roll(roll: FormulaRoll) -> Report:
    total = decimal(roll.total, 0)
    if roll.success is None:
        answer = Answer(total, f"rolled on {roll.text}")
    else:
        verdict = "Success" if roll.success else "Failure"
        answer = Answer(verdict, f"with a total of {total}", "good" if roll.success else "bad")
    dice = _sections(roll.pools)
    itemized = len(roll.terms) > 1 or any(pool.factor != 1 for pool in roll.pools)
    return Report(answer, working=[dice, itemized and Sum(roll.terms, "Total", roll.total)])
