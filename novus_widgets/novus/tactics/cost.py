"""Counts the advisor's work, without doing it."""

from functools import lru_cache
from typing import NamedTuple

from novus_widgets.core.wording import counted
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.tactics.best_play import table_size
from novus_widgets.novus.tactics.candidates import Round

# Work past any of these waits for a button.
COSTLY_ATTACKS, COSTLY_HITS, COSTLY_PAIRS = 2500, 2000, 20_000


class Cost(NamedTuple):
    """What the advisor has to weigh."""

    options: int
    attacks: int  # in all the options together
    hits: int  # of the fighter who has more
    pairs: int  # of both fighters' hits, at which best play is worked out; 0 for other goals

    @property
    def is_costly(self) -> bool:
        return self.attacks > COSTLY_ATTACKS or self.hits > COSTLY_HITS or self.pairs > COSTLY_PAIRS

    def describe(self) -> str:
        at = (
            f"for {self.pairs:,} combinations of both fighters' hits"
            if self.pairs
            else f"for up to {counted(self.hits, 'hit')}"
        )
        return f"{counted(self.options, 'option')} to weigh {at}"


@lru_cache(maxsize=8)
def cost_of(attack: Attack, ap: int | None, is_whole_duel: bool) -> Cost:
    now, own, foe = Round(attack, ap), attack.attacker, attack.defender
    options = (now.later if is_whole_duel else now).candidates
    return Cost(
        len(options),
        sum(each.move.attacks for each in options),
        max(own.hits_to_drop, foe.hits_to_drop),
        table_size(own) * table_size(foe) if is_whole_duel else 0,
    )
