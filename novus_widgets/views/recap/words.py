"""The words that the GM's recap and the players' page share."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from novus_widgets.core.wording import counted, decimal, listed, percent, plain
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.fight.recap.luck import USUAL_SHARE, Luck
from novus_widgets.fight.recap.totals import Totals

UNKNOWN = "–"
MOST_LISTED = 8


class Terms(NamedTuple):
    """One game's words in a recap.

    Args:
        hit: What one point of damage takes away.
        extra: The heading for what makes a blow more than a plain one, such as "Boons".
        extras_done: The same as a label, such as "Boons bought". Both also name frames' columns.
        for_players: What the players' page says about its figures.
    """

    hit: str
    extra: str
    extras_done: str
    for_players: str = ""


def summary_text(ledgers: Sequence[Ledger]) -> str:
    """Return what follows the number of fights, such as "7 rounds, 4 foes down"."""
    down = {blow.on for each in ledgers for blow in each.blows if blow.dropped and blow.on.is_foe}
    rounds = sum(each.rounds for each in ledgers)
    return f"{counted(rounds, 'round')}, {counted(len(down), 'foe')} down"


def text_steps_note(ledgers: Sequence[Ledger]) -> str:
    """Return what is missing from fights that an earlier release saved, or "" if none is."""
    if not (old := sum(each.has_text_steps for each in ledgers)):
        return ""
    return (
        f"{counted(old, 'fight has', 'fights have')} steps from an earlier release, which "
        "recorded only the hits that were lost and who fell. Damage dealt, boons and dice are "
        "missing for those steps."
    )


def recorded(row: Totals, number: int) -> str:
    """Return a figure that only events can give, or a dash for a character who has none."""
    return f"{number:,}" if row.is_recorded else UNKNOWN


def tally_text(counts: Counter[str]) -> str:
    """Return the most frequent names with their numbers, such as "Bleeder ×2 and Daze Foe"."""
    shown = counts.most_common(MOST_LISTED)
    names = [f"{name} ×{count}" if count > 1 else name for name, count in shown]
    rest = counts.total() - sum(count for _, count in shown)
    return listed(names + [f"{rest:,} more"] * bool(rest))


def best_roll_text(row: Totals) -> str:
    if (roll := row.best_roll) is None or roll.dice is None:
        return ""
    target = f" on {roll.target.name}" if roll.target else ""
    return f"{plain(roll.dice)} on the dice ({roll.purpose}{target})"


def damage_of(rows: Sequence[Totals]) -> dict[str, dict[str, int]]:
    """Return the title of each chart of damage, with its amounts by character."""
    return {
        "Damage dealt": {row.name: row.dealt for row in rows if row.is_recorded},
        "Damage taken": {row.name: row.taken for row in rows},
    }


def facts_of(row: Totals, terms: Terms) -> dict[str, str]:
    """Return what there is to tell of a character, by label."""
    blow = row.hardest_blow
    facts = {
        "Foes dropped": tally_text(Counter(row.dropped)),
        "Hardest blow": f"{blow.damage:,} on {blow.on.name}" if blow else "",
        "Best roll": best_roll_text(row),
        terms.extras_done: tally_text(row.extras),
        "Friendly fire": f"{row.friendly_fire:,} damage" if row.friendly_fire else "",
        "Fell": ", and ".join(
            [counted(row.falls, "time")] * bool(row.falls) + ["died"] * row.has_died
        ),
        "Took part in": counted(row.fights, "fight"),
    }
    return {name: fact for name, fact in facts.items() if fact}


def luck_text(luck: Luck) -> str:
    """Return a character's average, always with how often fair dice give such a result."""
    is_high = luck.as_high <= luck.as_low
    chance = luck.as_high if is_high else luck.as_low
    way = "high" if is_high else "low"
    is_usual = luck.usual[0] <= luck.mean <= luck.usual[1]
    verdict = "Within the usual range" if is_usual else f"Unusually {way}"
    return (
        f"{decimal(luck.mean)} on average in {counted(luck.rolls, 'roll')}, where "
        f"{decimal(luck.expected)} is expected. {verdict}: fair dice roll at least this {way} "
        f"{percent(chance)} of the time."
    )


USUAL_RANGE = (
    f"Over that many rolls, the average of fair dice is in the usual range {percent(USUAL_SHARE)} "
    "of the time. So in a whole party, someone is often outside it by chance alone."
)
