"""Words for what variants of a battle add to the chance to win."""

from collections.abc import Iterable

from novus_widgets.fight.forecast.gains import Gain
from novus_widgets.views.estimates import CONFIDENCE


def verdict(each: Gain) -> str:
    """Return in a few words how a variant does beside its baseline."""
    if each.is_small:
        return "too small to matter"
    if not each.is_clear:
        return "too close to call"
    return "better" if each.gain > 0 else "worse"


def fights_each(gains: Iterable[Gain], variant: str) -> str:
    """Return the sentences that say how many fights gains come from. `variant` is a noun."""
    counts = sorted({each.fights for each in gains})
    if not counts:
        return ""
    had = f"Each {variant} was tested in {counts[0]:,} fights with the same dice."
    if len(counts) > 1:
        had = (
            f"Each {variant} was tested in {counts[0]:,} to {counts[-1]:,} fights with the same "
            "dice. A test stopped early if its result was clear."
        )
    return f"{had} {CONFIDENCE}"
