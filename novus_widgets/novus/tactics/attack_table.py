"""The odds of one attack at every bonus that it might be made with."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from novus_widgets.core.cached import cached_property
from novus_widgets.dice.distribution import Distribution, Floats, Ints, uncertain
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.damage import best_by_margin, damage_odds, drop_chance

# The transforms are this many times as long as the foe's hits, and fade by this much over those
# hits. Sums that wrap around then weigh 1e-15, and rounding stays near 1e-13.
PADDING = 5
FADE = 1e-3
DIGITS = 11
IDLE_BYTES = 10_000_000  # of transforms that a table may keep while another is in use


class AttackTable:
    """The odds of `attack` with its bonus changed by each amount from `low` to `high`.

    `cells` is the most steps into which the foe's hits are cut when splits are compared. `bonus` is
    first taken off the attack, so that each change can stand for a whole AB.
    """

    def __init__(
        self, attack: Attack, low: int, high: int, cells: int | None = None, bonus: int = 0
    ) -> None:
        self.book, self.profile, self.margin = attack.book, attack.profile, attack.margin - bonus
        self.cells, self.bonus = cells, bonus
        self.low, self.high, self.hits = low, high, attack.defender.hits_to_drop
        self.cell = -(-self.hits // cells) if cells else 1
        self._drop_chances: dict[tuple[int, ...], float] = {}
        self._transformed = np.zeros(high - low + 1, dtype=bool)

    @cached_property
    def means(self) -> Floats:
        """The mean damage at each change, from `low` up."""
        least, most = self.margin.low + self.low, self.margin.high + self.high
        by_margin = np.zeros(most - least + 1)
        if most >= 0:
            start = max(least, 0)
            by_margin[start - least :] = best_by_margin(self.book, self.profile, start, most).mean
        return np.correlate(by_margin, self.margin.chances)

    @cached_property
    def chances(self) -> Floats:
        """The chance to hit at each change, from `low` up."""
        return np.array([self.margin.at_least(-each) for each in range(self.low, self.high + 1)])

    def mean_damage(self, changes: Sequence[int]) -> float:
        return float(sum(self.means[change - self.low] for change in changes))

    def mean_hits(self, changes: Sequence[int]) -> float:
        return float(sum(self.chances[change - self.low] for change in changes))

    def damage(self, change: int) -> Distribution:
        """Return the odds of the damage at one change, capped just past the foe's hits."""
        return _damage(self, change)

    def damage_up_to(self, change: int, most: int, unblocked: float = 1.0) -> Distribution:
        """Return the odds of the damage under the damage policy, capped at `most`."""
        return damage_odds(self.book, self.profile, self.margin + change, unblocked, most)

    def drop_chance(self, changes: Sequence[int]) -> float:
        """Return the exact chance that these attacks together take all of the foe's hits."""
        if (key := tuple(changes)) not in self._drop_chances:
            self._drop_chances[key] = self._drop_chance(key)
        return self._drop_chances[key]

    def _drop_chance(self, changes: Sequence[int]) -> float:
        chance = drop_chance(map(self.damage, changes), self.hits)
        can_miss = all(self.margin.at_least(-change) < 1 for change in changes)
        return uncertain(chance) if chance and can_miss else chance

    @property
    def width(self) -> int:
        """How many numbers one attack adds to the work of `drop_scores`."""
        return len(self._weights)

    def drop_scores(self, splits: Ints) -> Floats:
        """Return the chance to drop the foe for each row of changes, to `DIGITS` places.

        Each sum is a product of Fourier transforms, so thousands take milliseconds.
        """
        rows, spectra, block = splits - self.low, self._spectra, 1 + 10_000 // self.width
        missing = sorted(set(rows[~self._transformed[rows]].tolist()))
        for start in range(0, len(missing), block):  # in blocks, which bound the memory
            new = missing[start : start + block]
            steps = np.array([self._steps(row + self.low) for row in new])
            spectra[new] = np.fft.rfft(steps * self._fading, self._length)
            self._transformed[new] = True
        stands = []
        for start in range(0, len(rows), block):
            first, *others = rows[start : start + block].T
            product = spectra[first]
            for column in others:
                product *= spectra[column]
            # Not `@`, whose threads wait on each other for milliseconds when the cores are busy.
            stands.append(np.einsum("ij,j", product.view(float), self._weights.view(float)))
        return np.round(1 - np.concatenate(stands), DIGITS)  # type: ignore[no-any-return]

    def forget_transforms(self, over: int = 0) -> None:
        """Free the cached transforms if they take more than `over` bytes."""
        if "_spectra" in vars(self) and self._transformed.sum() * self._spectra[0].nbytes > over:
            del self._spectra
            self._transformed[:] = False

    @cached_property
    def _fading(self) -> Floats:
        size = -(-self.hits // self.cell)
        return FADE ** (np.arange(size) / size)

    @cached_property
    def _length(self) -> int:
        return -(-PADDING * len(self._fading) // 64) * 64

    @cached_property
    def _weights(self) -> np.ndarray:
        """The weights that turn a transform into the chance that the foe keeps some hits."""
        weights = np.fft.rfft(1 / self._fading, self._length) / self._length
        weights[1:-1] *= 2
        return weights

    @cached_property
    def _spectra(self) -> np.ndarray:
        """The transform of the damage at each change, filled in when it is first needed."""
        return np.empty((len(self._transformed), self.width), dtype=complex)

    def _steps(self, change: int) -> Floats:
        """Return the chance of taking each number of steps off the foe's hits, short of all."""
        damage, size = self.damage(change), len(self._fading)
        steps = (damage.outcomes + self.cell // 2) // self.cell
        return np.asarray(np.bincount(steps, damage.chances, size)[:size], dtype=np.float64)


@lru_cache(maxsize=256)
def _damage(table: AttackTable, change: int) -> Distribution:
    return table.damage_up_to(change, table.hits + table.cell)
