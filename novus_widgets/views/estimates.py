"""Words for simulated figures, which never appear without their ±."""

from novus_widgets.core.wording import decimal, frequency, percent, points, with_margin
from novus_widgets.dice.estimates import Estimate, Share
from novus_widgets.views.blocks import Answer

CONFIDENCE = "± is a 95% confidence interval."


def share_text(share: Share) -> str:
    """Format a share as a percentage with its error margin.

    If it is none or all, it reads "0 of 200", because a sample cannot show that something never or
    always happens.
    """
    if share.found in (0, share.trials):
        return f"{share.found:,} of {share.trials:,}"
    return with_margin("chance", share.value, share.error_margin)


def mean_text(estimate: Estimate) -> str:
    """Format a simulated mean with its error margin."""
    return f"{decimal(estimate.value)}\u00a0±\u00a0{decimal(max(estimate.error_margin, 0.1))}"


def why_fewer(done: int, most: int) -> str:
    """Return a sentence to append if a simulation stopped before its `most` trials, or else ""."""
    why = (
        f" The simulation stopped before reaching {most:,}, because more would hardly change the "
        "chance."
    )
    return why if done < most else ""


def wins_answer(wins: Share, trials: str, that: str) -> Answer:
    """Return the party's chance as an answer. `trials` is a plural such as "fights"."""
    if wins.found in (0, wins.trials):
        low, high = wins.interval
        bound = f"above {percent(low, 1)}" if wins.found else f"below {percent(high, 1)}"
        bound = bound.replace(">", "").replace("<", "")
        return Answer(share_text(wins), f"{trials} won: the party's chance is {bound}")
    margin = points(wins.error_margin)
    detail = f"that {that}, {frequency(wins.value)}, give or take {margin} points"
    return Answer(percent(wins.value), detail)
