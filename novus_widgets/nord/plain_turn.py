"""What a creature does on its turn when nobody chooses for it. The tracker and forecasts share it.

It stands up if it is prone. Then it spends its actions on what deals most to its target on average:
attacks with one weapon, or with all its natural weapons. In standard Pathfinder it makes its best
full attack, or its best single attack if it has less than a whole turn.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from novus_widgets.core.modifiers import Term, total
from novus_widgets.nord import conditions, d20
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.attack_advice import TIE, FullAttack, iteratives
from novus_widgets.nord.character import Character
from novus_widgets.nord.protection import Protection
from novus_widgets.nord.stances import StanceEffect, stance_effect
from novus_widgets.nord.steps import Step
from novus_widgets.nord.strike import Strike
from novus_widgets.nord.tables import ACTIONS, GRIPS, TURN

ATTACK, NATURAL_ATTACKS, STAND_UP = "attack", "natural-attacks", "stand-up"
WHOLE_TURN = TURN["actions"]


class Target(NamedTuple):
    """All that an attack needs to know of the creature that it is made on."""

    acs: tuple[int, ...]  # against melee and ranged attacks, and then against such touch attacks
    protection: Protection

    @classmethod
    def of(cls, character: Character, ac_change: int = 0, denied_dex: bool = False) -> "Target":
        """Return a character as a target. `ac_change` is what a stance or a charge adds to AC."""
        return cls(
            tuple(
                total(character.ac_against(ranged, touch, denied_dex)) + ac_change
                for touch in (False, True)
                for ranged in (False, True)
            ),
            character.protection,
        )


class PlainAttack(NamedTuple):
    """One attack roll of a plain turn, which can be made on any target."""

    weapon: int  # its index in the character's `weapons`
    strike: Strike
    is_ranged: bool
    is_touch: bool

    def on(self, target: Target) -> Strike:
        ac = target.acs[2 * self.is_touch + self.is_ranged]
        return self.strike._replace(target=ac).against(target.protection)


class PlainTurn(NamedTuple):
    """A turn's actions, and the attack rolls that they make.

    If the target drops, the attacks that are left go to another foe, with the same weapons.
    """

    stands_up: bool = False
    stance: str = "balanced"  # which it takes before its first attack
    ac_change: int = 0  # from the stance, until its next turn
    actions: tuple[str, ...] = ()  # the ids of its Attack actions; standard Pathfinder has none
    attacks: tuple[PlainAttack, ...] = ()

    @property
    def steps(self) -> tuple[Step, ...]:
        """The turn as a `Turn` takes it, with the weapon of the first attack in hand."""
        stance = [Step(action="change-stance", way=self.stance)] * (self.stance != "balanced")
        attacks = (Step(action=each) for each in self.actions)
        return (*[Step(action=STAND_UP)] * self.stands_up, *stance, *attacks)

    def mean_damage(self, target: Target) -> float:
        return sum(each.on(target).mean_damage for each in self.attacks)


def plain_turn(
    character: Character,
    target: Target,
    actions: int = WHOLE_TURN,
    stance: str = "balanced",
    attacks_made: int = 0,
    standard: bool = False,
) -> PlainTurn:
    """Return a creature's plain turn against a target.

    `actions` is how many it has left, which its conditions may lower. `attacks_made` counts the
    Attack actions that it has already taken this turn.
    """
    return best_turn(plain_turns(character, actions, stance, attacks_made, standard), target)


def best_turn(turns: tuple[PlainTurn, ...], target: Target) -> PlainTurn:
    """Return the turn that deals most to a target on average. The earliest wins a tie."""
    if len(turns) == 1:
        return turns[0]
    means = [each.mean_damage(target) for each in turns]
    return next(turn for turn, mean in zip(turns, means, strict=True) if mean >= max(means) - TIE)


@lru_cache(maxsize=512)
def plain_turns(
    character: Character,
    actions: int = WHOLE_TURN,
    stance: str = "balanced",
    attacks_made: int = 0,
    standard: bool = False,
) -> tuple[PlainTurn, ...]:
    """Return the turns that a creature chooses from. If it cannot attack, there is just one."""
    left = min(actions, conditions.most_actions(character.conditions))
    rising = ACTIONS[STAND_UP]
    stands_up = "prone" in character.conditions and left >= rising.cost
    if stands_up:
        # Less than a whole turn is a single action in standard Pathfinder.
        left = 0 if standard and left < WHOLE_TURN else left - rising.cost
        character = character.replace(
            conditions=conditions.after_action(character.conditions, STAND_UP)
        )
    hands = _Hands(character, stance if character.options.stances else "balanced", standard)
    if not left:
        turns = []
    elif standard:
        turns = list(hands.standard_turns(is_full=left == WHOLE_TURN))
    else:
        turns = list(hands.nord_turns(left, attacks_made))
    return tuple(each._replace(stands_up=stands_up) for each in turns or [PlainTurn()])


class _Hands:
    """Makes a creature's attacks with each of the weapons that it can use."""

    def __init__(self, character: Character, stance: str, standard: bool) -> None:
        self.character, self.stance, self.standard = character, stance, standard
        self.armed = {
            place: character.wielding(place)
            for place, weapon in enumerate(character.weapons)
            if weapon.count
            and not conditions.why_not(character.conditions, ACTIONS[ATTACK], weapon.grip)
        }
        self.questions = {place: Attack().using(each) for place, each in self.armed.items()}

    def _usable(self, groups: tuple[tuple[int, ...], ...]) -> list[list[int]]:
        return [usable for group in groups if (usable := [n for n in group if n in self.armed])]

    def _effect(self, weapon: int) -> StanceEffect:
        armed = self.armed[weapon]
        if self.standard and self.stance != "balanced":
            return FullAttack(attack=Attack(stance=self.stance)).using(armed).feat
        return stance_effect(self.stance, armed.bab, armed.weapon.grip)

    def _attack(self, weapon: int, penalty: Term) -> PlainAttack:
        armed, question = self.armed[weapon], self.questions[weapon]
        terms = armed.attack(self.standard) + d20.nonzero(penalty)
        strike = question.strike(terms, self._effect(weapon))
        return PlainAttack(weapon, strike, GRIPS[armed.weapon.grip].ranged, question.touch)

    def _turn(self, rolls: list[tuple[int, Term]], actions: tuple[str, ...] = ()) -> PlainTurn:
        attacks = tuple(self._attack(*each) for each in rolls)
        return PlainTurn(False, self.stance, self._effect(attacks[0].weapon).ac, actions, attacks)

    def nord_turns(self, actions: int, attacks_made: int) -> Iterator[PlainTurn]:
        count = actions // ACTIONS[ATTACK].cost
        steps = [d20.attack_step(attacks_made + nth) for nth in range(1, count + 1)]
        for weapon in self.armed:
            yield self._turn([(weapon, step) for step in steps], (ATTACK,) * count)
        for group in self._usable((self.character.natural_attacks,)):
            if len(group) > 1 and actions >= ACTIONS[NATURAL_ATTACKS].cost:
                yield self._turn([(weapon, steps[0]) for weapon in group], (NATURAL_ATTACKS,))

    def standard_turns(self, is_full: bool) -> Iterator[PlainTurn]:
        steps = [d20.attack_step(nth) for nth in range(1, iteratives(self.character.bab) + 1)]
        weapons = self.character.weapons
        for weapon in self.armed:
            is_single = weapons[weapon].full_attack or GRIPS[weapons[weapon].grip].natural
            repeats = is_full and not is_single
            yield self._turn([(weapon, step) for step in (steps if repeats else steps[:1])])
        for group in self._usable(self.character.full_attacks) if is_full else ():
            if weapons[group[0]].full_attack:
                yield self._turn(list(self._as_printed(group)))
            elif len(natural := [n for n in group if GRIPS[weapons[n].grip].natural]) > 1:
                yield self._turn([(weapon, steps[0]) for weapon in natural])

    def _as_printed(self, group: list[int]) -> Iterator[tuple[int, Term]]:
        """Yield the rolls of a stat block's full attack.

        Where a weapon has several bonuses, as in "2 swords +6/+6", those are all its attacks.
        """
        for index in dict.fromkeys(group):
            weapon = self.character.weapons[index]
            changes = (0, *weapon.iteratives) if weapon.iteratives else (0,) * weapon.count
            yield from ((index, Term("Later attack", change)) for change in changes)
