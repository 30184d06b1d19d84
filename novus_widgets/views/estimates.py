"""Words for simulated figures, which never appear without their ±."""

from novus_widgets.core.wording import decimal, frequency, percent, with_margin
from novus_widgets.dice.estimates import Estimate, Share
from novus_widgets.views.blocks import Answer

CONFIDENCE = "± is a 95% confidence interval."


def is_extreme(share: Share) -> bool:
    """Return whether a share is too close to none or all to read as a percentage with its ±."""
    return 1000 * min(share.found, share.trials - share.found) < share.trials


def share_text(share: Share) -> str:
    """Format a share as a percentage with its error margin.

    If it is none or all, or nearly so, it reads "0 of 200", because a sample cannot show that
    something never or always happens.
    """
    if is_extreme(share):
        return f"{share.found:,} of {share.trials:,}"
    return with_margin("chance", share.value, share.error_margin)


def fights_text(share: Share) -> str:
    """Format a share of fights in full, such as "75.0% ± 0.9 of 10,000 simulated fights"."""
    of = "" if is_extreme(share) else f" of {share.trials:,}"
    return f"{share_text(share)}{of} simulated fights"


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
    if is_extreme(wins):
        low, high = wins.interval
        bound = f"above {percent(low, 1)}" if wins.value > 0.5 else f"below {percent(high, 1)}"
        bound = bound.replace(">", "").replace("<", "")
        return Answer(share_text(wins), f"{trials} won: the party's chance is {bound}")
    return Answer(share_text(wins), f"chance that {that} ({frequency(wins.value)})")
