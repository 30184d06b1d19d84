"""The GM's recap as DataFrames. Their text is escaped, so a spreadsheet runs none of it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from novus_widgets.core.table_writing import escape_formulas
from novus_widgets.fight.recap.archive import PastFight
from novus_widgets.fight.recap.ledger import BlowEntry, Person, RollEntry
from novus_widgets.fight.recap.totals import Totals, latest_names, totals_of
from novus_widgets.views.recap.words import Terms

if TYPE_CHECKING:
    import pandas as pd

TEXT, WHOLE, DECIMAL, FLAG = "string", "Int64", "float64", "boolean"
CHARACTERS = {
    "character": TEXT, "fights": WHOLE, "damage_taken": WHOLE, "falls": WHOLE,
    "damage_dealt": WHOLE, "overkill": WHOLE, "friendly_fire": WHOLE, "foes_dropped": WHOLE,
    "extras": WHOLE, "best_roll": WHOLE, "rolls": WHOLE, "mean_roll": DECIMAL,
    "expected_roll": DECIMAL, "chance_as_high": DECIMAL, "chance_as_low": DECIMAL,
}  # fmt: skip
WHEN = {"fight": WHOLE, "title": TEXT, "step": WHOLE, "round": WHOLE}
ROLLS = WHEN | {
    "fighter": TEXT, "side": TEXT, "purpose": TEXT, "target": TEXT, "dice": WHOLE, "total": WHOLE,
    "success": FLAG, "expected_dice": DECIMAL,
}  # fmt: skip
BLOWS = WHEN | {
    "attacker": TEXT, "attacker_side": TEXT, "target": TEXT, "target_side": TEXT, "cause": TEXT,
    "damage": WHOLE, "overkill": WHOLE, "friendly_fire": FLAG, "dropped": FLAG, "extras": TEXT,
}  # fmt: skip


def characters_frame(fights: Sequence[PastFight], terms: Terms) -> "pd.DataFrame":
    rows = map(_character, totals_of([each.for_gm.ledger for each in fights]))
    return _frame(CHARACTERS, rows).rename(columns={"extras": _column(terms.extras_done)})


def _column(label: str) -> str:
    return label.lower().replace(" ", "_")


def _character(row: Totals) -> tuple[Any, ...]:
    luck, best = row.luck, row.best_roll
    done = (row.dealt, row.overkill, row.friendly_fire, len(row.dropped), row.extras.total())
    dice = (luck.rolls, luck.mean, luck.expected, luck.as_high, luck.as_low) if luck else None
    return (
        *(row.name, row.fights, row.taken, row.falls),
        *(done if row.is_recorded else [None] * len(done)),
        best and best.dice,
        *(dice or (0, None, None, None, None)),
    )


def rolls_frame(fights: Sequence[PastFight]) -> "pd.DataFrame":
    names = _names(fights)

    def cells(roll: RollEntry) -> tuple[Any, ...]:
        who = (names[roll.by], roll.by.side, roll.purpose, names[roll.target])
        result = (roll.dice, roll.total, roll.success, roll.odds and roll.odds.mean)
        return (roll.step, roll.round, *who, *result)

    rows = ((*at, *cells(roll)) for at, f in _numbered(fights) for roll in f.for_gm.ledger.rolls)
    return _frame(ROLLS, rows)


def blows_frame(fights: Sequence[PastFight], terms: Terms) -> "pd.DataFrame":
    names = _names(fights)

    def cells(blow: BlowEntry) -> tuple[Any, ...]:
        who = (names[blow.by], blow.by and blow.by.side, names[blow.on], blow.on.side)
        harm = (blow.cause, blow.damage, blow.overkill, blow.is_friendly, blow.dropped)
        return (blow.step, blow.round, *who, *harm, "; ".join(blow.extras))

    rows = ((*at, *cells(blow)) for at, f in _numbered(fights) for blow in f.for_gm.ledger.blows)
    return _frame(BLOWS, rows).rename(columns={"extras": _column(terms.extra)})


def _names(fights: Sequence[PastFight]) -> dict[Person | None, str | None]:
    return dict([(None, None), *latest_names([each.for_gm.ledger for each in fights]).items()])


def _numbered(fights: Sequence[PastFight]) -> Iterator[tuple[tuple[int, str], PastFight]]:
    return (((number, each.title), each) for number, each in enumerate(fights, 1))


def _frame(columns: Mapping[str, str], rows: Iterable[Sequence[Any]]) -> "pd.DataFrame":
    import pandas as pd

    cells = [[escape_formulas(c) if isinstance(c, str) else c for c in row] for row in rows]
    return pd.DataFrame(cells, columns=list(columns), dtype=object).astype(columns)
