"""The chance of success for every bonus and TN."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.novus.check import TN
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.ruleset.rules import Rules, rulebook, rules_or_default

if TYPE_CHECKING:
    import pandas as pd

MOST_LINES = 1000


def chances(bonuses: Iterable[int], tns: Iterable[int], rules: Rules) -> list[list[float]]:
    """Return a row for each bonus, with the chance against each TN."""
    odds, columns = dice_odds(rulebook(rules)), list(tns)
    needed = [[tn - bonus for tn in columns] for bonus in bonuses]
    reach = {total: odds.at_least(total) for total in {n for row in needed for n in row}}
    return [[reach[total] for total in row] for row in needed]


@public
def odds_table(
    bonuses: Iterable[int] = range(-5, 31),
    tns: Iterable[int] = range(5, 46),
    rules: Rules | None = None,
) -> "pd.DataFrame":
    """Return the chances of success, with a row for each bonus and a column for each TN."""
    import pandas as pd

    rows, columns = _checked(bonuses, BONUS, "bonuses"), _checked(tns, TN, "tns")
    return pd.DataFrame(
        chances(rows, columns, rules_or_default(rules)),
        index=pd.Index(rows, name="bonus"),
        columns=pd.Index(columns, name="tn"),
    )


def _checked(numbers: object, limits: Whole, field: str) -> list[int]:
    if not isinstance(numbers, Iterable) or isinstance(numbers, str):
        raise InputError(f"must be a list or a range, not {quoted(numbers)}.", field=field)
    checked = [limits.check(number, field) for number in islice(numbers, MOST_LINES + 1)]
    if len(checked) > MOST_LINES:
        raise InputError(f"can hold at most {MOST_LINES:,} numbers.", field=field)
    return checked
