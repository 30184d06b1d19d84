"""The plain turn and its attacks as tables, each entry the rules' own answer for one case."""

from functools import lru_cache

import numpy as np

from novus_widgets.dice.distribution import Floats, Ints
from novus_widgets.fight.forecast.lookup import Lookup, Numbering
from novus_widgets.nord.character import Character
from novus_widgets.nord.damage import HitDamage
from novus_widgets.nord.forecast.lineup import TurnsAhead
from novus_widgets.nord.plain_turn import PlainAttack, Target, best_turn, plain_turns

CERTAIN = 2**40  # a table holds whole numbers, so a chance is a part of this


@lru_cache(maxsize=512)
def without(sheet: Character, *ended: str) -> Character:
    """Return a sheet without these conditions or its name, so that equal creatures match."""
    return sheet.replace(name="", conditions=[x for x in sheet.conditions if x not in ended])


class DamageOdds:
    """Draws the damage of many different hits at once."""

    def __init__(self) -> None:
        self._numbers: dict[HitDamage, int] = {}
        # Each hit's cumulative chances, plus its number, so that one search serves them all.
        self._edges, self._amounts = np.zeros(0), np.zeros(0, dtype=np.int32)
        self._added: list[tuple[Floats, Ints]] = []

    def number(self, blow: HitDamage) -> int:
        if blow not in self._numbers:
            number = self._numbers[blow] = len(self._numbers)
            odds = blow.dealt
            edges = np.append(np.cumsum(odds.chances)[:-1].clip(max=1), 1)
            self._added.append((2 * number + edges, odds.outcomes))
        return self._numbers[blow]

    def draw(self, numbers: Ints, uniform: Floats) -> Ints:
        if self._added:
            edges, amounts = zip(*self._added, strict=True)
            self._edges = np.concatenate([self._edges, *edges])
            self._amounts = np.concatenate([self._amounts, *amounts], dtype=np.int32)
            self._added.clear()
        return self._amounts[self._edges.searchsorted(2 * numbers + uniform)].astype(np.int64)


class Tables:
    """The rules for arrays of cases. States, targets and lists of attacks go by their numbers."""

    def __init__(self, standard: bool) -> None:
        self.standard = standard
        self.states: Numbering[TurnsAhead] = Numbering()
        self.targets: Numbering[Target] = Numbering()
        self._attacks: Numbering[tuple[PlainAttack, ...]] = Numbering()
        self._after: dict[tuple[int, bool, int], tuple[int, int]] = {}
        self.damage = DamageOdds()
        self.turn, self.attack = Lookup(self._turn, 4), Lookup(self._attack, 4)

    def state(self, turns: TurnsAhead) -> int:
        sheets = tuple(without(each, "flat-footed") for each in turns.sheets)
        return self.states.number(turns._replace(sheets=sheets))

    def _turn(self, state: int, target: int) -> tuple[int, int, int, int]:
        """Return a turn's attacks and how many they are, and its taker's new state and target."""
        now = self.states[state]
        stance = now.stance_taken or now.stance
        turns = plain_turns(now.sheets[0], now.actions, stance, now.attacks_made, self.standard)
        turn = best_turn(turns, self.targets[target])
        if (key := (state, turn.stands_up, turn.ac_change)) not in self._after:
            sheets = now.sheets[1:] or now.sheets
            sheets = tuple(without(each, "prone") for each in sheets) if turn.stands_up else sheets
            # A stance's bonus is a dodge bonus, which is lost with Dexterity.
            guard = 0 if sheets[0].is_denied_dexterity else turn.ac_change
            self._after[key] = (
                self.states.number(TurnsAhead(sheets, now.stance)),
                self.targets.number(Target.of(sheets[0], guard)),
            )
        return self._attacks.number(turn.attacks), len(turn.attacks), *self._after[key]

    def _attack(self, attacks: int, nth: int, target: int) -> tuple[int, int, int, int]:
        """Return an attack's chances to hit and to score a critical, and the damage of each."""
        strike = self._attacks[attacks][nth].on(self.targets[target])
        if strike.blow is None:
            return 0, 0, 0, 0
        return (
            round(strike.chance * CERTAIN),
            round(strike.critical_chance * CERTAIN),
            self.damage.number(strike.blow),
            self.damage.number(strike.blow._replace(times=strike.multiplier)),
        )
