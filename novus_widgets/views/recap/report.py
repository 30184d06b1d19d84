"""The GM's recap as blocks."""

from collections.abc import Sequence

from novus_widgets.core.wording import counted
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.fight.recap.totals import Totals, totals_of
from novus_widgets.views.blocks import Answer, Columns, Fold, Items, Note, Section, Table, Text
from novus_widgets.views.charts import bars_chart
from novus_widgets.views.charts.ranges import RangesChart
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.recap import words


def recap_report(ledgers: Sequence[Ledger], terms: words.Terms) -> Blocks:
    rows = totals_of(ledgers)
    yield Answer(counted(len(ledgers), "fight"), words.summary_text(ledgers))
    yield (note := words.text_steps_note(ledgers)) and Note(note, "warn")
    yield _table(rows, terms)
    yield _uncredited(ledgers, terms)
    yield Columns([_bars(title, damage) for title, damage in words.damage_of(rows).items()])
    yield _dice(rows)
    yield Fold("More about each character", Columns([_details(row, terms) for row in rows]))


def _table(rows: Sequence[Totals], terms: words.Terms) -> Table:
    head = ["Character", "Dealt", "Taken", "Foes dropped", terms.extra, "Best roll"]
    cells = [
        [
            row.name,
            words.recorded(row, row.dealt),
            f"{row.taken:,}",
            words.recorded(row, len(row.dropped)),
            words.recorded(row, row.extras.total()),
            words.best_roll_text(row) or words.UNKNOWN,
        ]
        for row in rows
    ]
    return Table(head, cells, stacks=True)


def _uncredited(ledgers: Sequence[Ledger], terms: words.Terms) -> Content:
    blows = (blow for each in ledgers for blow in each.blows if blow.on.is_foe)
    lost = sum(blow.damage or 0 for blow in blows if blow.cause == "other")
    text = (
        f"Foes also lost {counted(lost, terms.hit)} that the GM entered by hand. No character "
        "gets the credit for that."
    )
    return bool(lost) and Text(text, quiet=True)


def _bars(title: str, damage: dict[str, int]) -> Content:
    chart = bars_chart(title, "", damage, y_title="Damage", chance=False, height=220)
    return any(damage.values()) and Section("", chart, key=title)


def _dice(rows: Sequence[Totals]) -> Blocks:
    lucks = {row.name: luck for row in rows if (luck := row.luck)}
    if lucks:
        means, ranges = [each.mean for each in lucks.values()], [e.usual for e in lucks.values()]
        title = "How lucky the dice were"
        yield RangesChart(title, list(lucks), means, ranges, "Average roll", "Usual range")
        yield Items([f"{name}: {words.luck_text(luck)}" for name, luck in lucks.items()])
        yield Text(words.USUAL_RANGE, quiet=True)
    if left_out := sum(roll.odds is None for row in rows for roll in row.rolls):
        text = (
            f"The comparison of dice leaves out {counted(left_out, 'roll')}: totals that were "
            "called out, and rolls made under house rules that can no longer be read."
        )
        yield Text(text, quiet=True)


def _details(row: Totals, terms: words.Terms) -> Section:
    facts = words.facts_of(row, terms)
    if row.overkill:
        facts["Overkill"] = f"{row.overkill:,} damage"
    return Section(row.name, Items([f"{name}: {fact}" for name, fact in facts.items()]))
