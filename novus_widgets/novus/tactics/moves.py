"""The sets of actions that one fighter may take in a round against one foe."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, get_args

import numpy as np

from novus_widgets.core.wording import listed, signed
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.combat.weapons import LOADING
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE, ActionValidator
from novus_widgets.novus.ruleset.rules import rulebook
from novus_widgets.novus.tactics.search import EXACT_UP_TO, Shares

# Past an AB of EXACT_UP_TO: how many amounts moved to DEF are tried, with one attack and with more.
AMOUNTS = (EXACT_UP_TO + 1, 4)
GUARDS = ((), ("dodge",), ("block",), ("dodge", "block"))


def _recovery_words(action_id: str) -> str:
    """Return the words for an action that ends a condition, such as "stand up"."""
    return (
        "load"
        if action_id in LOADING
        else rulebook("standard").round.action(action_id).name.lower()
    )


class Move(NamedTuple):
    """The actions of an option, apart from the amount of AB that it moves to DEF."""

    attacks: int
    called_shot: CalledShot | None = None
    fast: bool = False
    guards: tuple[str, ...] = ()
    first: tuple[str, ...] = ()  # the ids of the actions that end conditions, such as standing up
    separate: bool = False  # each attack is an action of its own, as Haste allows

    @property
    def shares_a_pool(self) -> bool:
        return self.attacks > 1 and not self.separate

    @property
    def name(self) -> str:
        parts = [guard.title() for guard in self.guards]
        if self.attacks:
            one = "Fast Attack" if self.fast else "Called Shot" if self.called_shot else "Attack"
            spot = f" to the {self.called_shot}" if self.called_shot else ""
            parts.insert(0, (one if self.attacks == 1 else self._attack_words) + spot)
        if first := listed([_recovery_words(key) for key in self.first]).capitalize():
            return f"{first}, then {listed(parts)}" if parts else first
        return "Plain attack" if parts == ["Attack"] else listed(parts) or "Do nothing"

    def in_full(self, bonuses: Shares, to_defense: int = 0) -> str:
        """Return the move's name with its split and the amount moved to DEF."""
        split = f" ({', '.join(map(signed, bonuses))})" if self.attacks > 1 else ""
        return self.name + split + (f", {to_defense} AB to DEF" if to_defense else "")

    def advice(self, bonuses: Shares, to_defense: int = 0) -> str:
        """Return the move as an instruction, such as "Dodge and make a Fast Attack at the arm"."""
        steps = [*map(_recovery_words, self.first), *(guard.title() for guard in self.guards)]
        if to_defense:
            steps.append(f"move {to_defense} AB to DEF")
        if self.attacks:
            spot = f" at the {self.called_shot}" if self.called_shot else ""
            split = f" with {listed(list(map(signed, bonuses)))}" if self.attacks > 1 else ""
            steps.append(f"make {self._attack_words}{spot}{split}")
        if len(steps) > 2:
            return f"{', '.join(steps[:-1])}, and {steps[-1]}"
        return listed(steps) or "do nothing"

    @property
    def _attack_words(self) -> str:
        if self.attacks > 1:
            kind = "Fast Attacks" if self.fast else "attacks"
            return f"{self.attacks} {'separate ' * self.separate}{kind}"
        if self.fast:
            return "a Fast Attack"
        return "a Called Shot" if self.called_shot else "a plain attack"


@dataclass(frozen=True)
class Preparation:
    """A fighter who has spent `spent` AP on the actions `first`, which end conditions.

    `attack` is their plain attack after that, with nothing moved to DEF.
    """

    attack: Attack
    validator: ActionValidator
    first: tuple[str, ...]
    spent: int

    @property
    def is_small(self) -> bool:
        return self.attack.skill <= EXACT_UP_TO

    @property
    def moved(self) -> int:
        """The AB that is already moved to DEF."""
        return self.validator.combat_modifiers().to_defense

    @property
    def foe_attack(self) -> Attack:
        """The foe's plain attack on this fighter."""
        attack = self.attack
        return attack.replace(
            attacker=attack.defender,
            defender=attack.attacker,
            conditions=attack.foe_conditions,
            foe_conditions=attack.conditions,
        )

    def amounts(self, several: bool = False) -> list[int]:
        """Return the amounts that can be moved to DEF. That is done once, before the AB is used."""
        validator, table = self.validator, self.validator.numbers.actions
        done = validator.conditions.actions
        is_used = "block" in done or any(table[key].attack for key in done if key in table)
        if self.moved or is_used or validator.inability:
            return [self.moved]
        most = self.attack.most_to_defense
        count = most + 1 if self.is_small else AMOUNTS[several]
        return sorted(set(map(round, np.linspace(0, most, count).tolist())))

    def pool(self, move: Move) -> int:
        """Return the AB for the move's attacks, before any is moved to DEF."""
        own = self.attack.own
        if move.shares_a_pool:
            return own.pool(move.attacks, fast=move.fast)
        return own.available_bonus + move.fast * own.book.combat.fast_attack

    def splits(self, move: Move) -> bool:
        """Return whether the move's attacks divide a pool. Otherwise each gets all of it."""
        return move.shares_a_pool and not self.attack.attacker.martial_training

    def aimed(self, spot: CalledShot | None) -> Attack:
        before = self.attack.foe_conditions.wound("head").damage if spot == "head" else 0
        return self.attack.replace(called_shot=spot, spot_damage=before)

    def moves(self, guarding: Sequence[tuple[str, ...]]) -> Iterator[tuple[Move, int]]:
        """Yield the moves that fit in the round, each with its AP."""
        gains_by_speed = self.attack.book.combat.fast_attack > 0
        for guards in guarding:
            fitted = set()
            for move, steps in self._attack_actions():
                ap = price(self.validator, [*steps, *(Step(action=key) for key in guards)])
                if ap is None or not (steps or guards or self.first):
                    continue
                fitted.add(move)
                # Speed only makes room for something else. One Fast Attack is listed to show that.
                is_idle = move.fast and move._replace(fast=False) in fitted and not gains_by_speed
                if is_idle and move.attacks > 1 and not guards:
                    continue
                most = min(self.attack.own.most_attacks, MOST_ATTACKS)
                counts = range(2, most + 1) if move.shares_a_pool else [move.attacks]
                spots = (None, *get_args(CalledShot)) if steps else (None,)
                for count, spot in product(counts, spots):
                    found = Move(count, spot, move.fast, guards, self.first, move.separate)
                    if not found.shares_a_pool or self.pool(found) >= self.moved:
                        yield found, self.spent + ap

    def _attack_actions(self) -> Iterator[tuple[Move, list[Step]]]:
        handling, speeds = self.attack.own.handling, (False, True)
        yield Move(0), []
        for fast in speeds:
            yield Move(1, fast=fast), [Step(action=handling.action, fast=fast)]
        for fast in speeds:
            yield Move(2, fast=fast), [Step(action=MULTIPLE, fast=fast)]
        if self.validator.conditions.hasted:
            for count, fast in product(range(2, MOST_ATTACKS + 1), speeds):
                one = Step(action=handling.action, fast=fast)
                again = [*(Step(action=key) for key in handling.loading[:1]), one]
                yield Move(count, fast=fast, separate=True), [one, *again * (count - 1)]


def price(validator: ActionValidator, steps: Sequence[Step]) -> int | None:
    """Return the AP of these steps, or None unless all are allowed and end within the round."""
    cost = sum(step.cost(validator.numbers) for step in steps)
    if cost > validator.left:
        return None
    for done, step in zip([None, *steps], steps, strict=False):
        validator = validator.after(done) if done else validator
        if validator.refusal(step):
            return None
    return cost


def preparations(attack: Attack, ap: int | None = None) -> list[Preparation]:
    """Return the attacker unprepared, and then after each set of recovery actions that fits.

    `ap` is what the attacker has left.
    """
    conditions, numbers = attack.conditions, attack.book.round
    if ap is None:
        spent = sum(numbers.cost(key) for key in conditions.actions if key in numbers.actions)
        ap = max(numbers.budget(conditions.hasted) - spent, 0)
    validator = ActionValidator(attack.rules, conditions, ap, attack.attacker)
    needs = [step.action for row in conditions.active for step in validator.recoveries(row)[:1]]
    found = [Preparation(attack.replace(conditions__to_defense=0), validator, (), 0)]
    for key in needs:
        for each in list(found):
            if (cost := price(each.validator, [Step(action=key)])) is not None:
                after = each.validator.after(Step(action=key))
                ready = attack.replace(conditions=after.conditions.replace(to_defense=0))
                found.append(Preparation(ready, after, (*each.first, key), each.spent + cost))
    return found
