"""A spell's chance before it is cast, against any save score or AC."""

from collections.abc import Callable, Iterable

from novus_widgets.core.wording import percent, plain, signed
from novus_widgets.nord import d20
from novus_widgets.views.blocks import Facts, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.page import Blocks


def spell_odds(
    bonus: int, chance: Callable[[int], float], is_against_ac: bool, known: Iterable[int]
) -> Blocks:
    """Yield the chance against each `known` defense, and a chart for all that the die can reach."""
    defense, aim = ("AC", "to hit") if is_against_ac else ("save score", "of the full effect")
    known = sorted(set(known))
    if known:
        yield Facts({f"against {defense} {plain(each)}": percent(chance(each)) for each in known})
    else:
        yield Text(f"The roll is at {signed(bonus)}, and the {defense} is not known.", quiet=True)
    reach = [bonus, bonus + d20.SIDES + 1, *known]
    scores = range(min(reach), max(reach) + 1)
    yield Chart(
        f"The chance {aim}",
        [Series("Chance", scores, [chance(each) for each in scores])],
        f"Target's {defense}",
        marks=[(each, plain(each)) for each in known],
    )
