"""An enemy's attacks on one turn, and the effect of one reaction on all of them."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.core.wording import signed
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord import d20
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import (
    Bab,
    DefenseDeclared,
    DeniedDex,
    NthAttack,
    StanceId,
    Stances,
)
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.stances import StanceEffect, stance_effect
from novus_widgets.nord.tables import ACTIONS


def check_able_to_react(aware: bool, denied_dex: bool) -> None:
    """Raise an InputError if the limits on counterspell, dodge and parry forbid a reaction."""
    if denied_dex:
        why = "you cannot take this reaction while you are denied your Dexterity modifier to AC."
        raise InputError(why, field="denied_dex", rule="nord.reaction-limits")
    if not aware:
        why = "you cannot react to what you are not aware of."
        raise InputError(why, field="aware", rule="nord.reaction-limits")


class Outcome(NamedTuple):
    """The result of one attack.

    `ac` is the AC it was rolled against, `worked` says whether the reaction succeeded, and `later`
    is the change to AC against the remaining attacks.
    """

    hit: bool
    ac: int
    worked: bool = False
    later: int = 0


class Exchange(Value):
    """One of the enemy's attacks, and the reaction to it if there was one."""

    attack: d20.D20
    reaction: d20.D20 | None = None
    ac_change: int = 0
    hit: bool


class DefenseResult(Value):
    exchanges: tuple[Exchange, ...]

    @property
    def hits(self) -> int:
        return sum(exchange.hit for exchange in self.exchanges)


class IncomingAttacks(ForCharacter):
    """An enemy's attacks on one turn. `ac` is without the defender's stance.

    Args:
        denied_dex: Whether you are denied your Dexterity modifier to AC.
        defense_declared: Whether reactions are declared before or after the attack roll.
        stances: Whether this optional rule is on. If not, `stance` does nothing.
    """

    _stored_if_set: ClassVar[tuple[str, ...]] = ("stances",)

    attack_bonus: Bonus = Field(default=0, title="Enemy's attack bonus")
    ac: Bonus = Field(default=15, title="AC under attack (CMD for a maneuver)")
    attacks: NthAttack = Field(default=1, title="Enemy's attacks this turn")
    stance: StanceId = Field(default="balanced", title="Your stance · Postura")
    bab: Bab = Field(default=0, title="Your BAB")
    aware: Flag = Field(default=True, title="You are aware of the attack")
    denied_dex: DeniedDex = False
    dex_in_ac: Amount = Field(default=0, title="AC that comes from Dexterity and dodge bonuses")
    defense_declared: DefenseDeclared = "before"
    stances: Stances = True

    def _character_fields(self, character: Character) -> dict[str, Any]:
        ac = total(character.ac_against(ranged=getattr(self, "ranged", False)))
        denied = {"denied_dex": True} if character.is_denied_dexterity else {}
        return {"ac": ac, "bab": character.bab, "dex_in_ac": character.dex_in_ac, **denied}

    @property
    def effect(self) -> StanceEffect:
        return stance_effect(self.stance if self.stances else "balanced", self.bab)

    @property
    def unopposed_ac(self) -> int:
        """The AC that the attacks are rolled against if nobody reacts."""
        return self.ac + (-self.dex_in_ac if self.denied_dex else self.effect.ac)

    def enemy_terms(self, nth: int) -> tuple[Term, ...]:
        return (Term("Attack bonus", self.attack_bonus), *d20.nonzero(d20.attack_step(nth)))

    @property
    def unopposed_chances(self) -> tuple[float, ...]:
        """Each attack's chance to hit if nobody reacts."""
        turn = range(1, self.attacks + 1)
        return tuple(d20.chance(total(self.enemy_terms(nth)), self.unopposed_ac) for nth in turn)

    @property
    def unopposed_hits(self) -> Distribution:
        return successes(self.unopposed_chances)

    def _described(self) -> str:
        turn = range(1, self.attacks + 1)
        bonuses = "/".join(signed(total(self.enemy_terms(nth))) for nth in turn)
        return f"{bonuses} against AC {self.unopposed_ac}"


class Odds(NamedTuple):
    """Each attack's chance to hit, the number of hits, and the reaction's chance of success."""

    chances: tuple[float, ...]
    hits: Distribution
    worked: float


class Defense(IncomingAttacks, Playable[DefenseResult]):
    """One reaction to one of the attacks. A subclass says what the reaction does."""

    noun: ClassVar[str]
    test: ClassVar[d20.Test]

    react_to: NthAttack = Field(default=1, title="React to attack number")
    or_later: Flag = Field(default=False, title="If reacting cannot help, wait for a later attack")

    @model_validator(mode="after")
    def _can_react(self) -> Self:
        check_able_to_react(self.aware, self.denied_dex)
        if self.react_to > self.attacks:
            why = f"the enemy makes no {d20.ordinal(self.react_to)} attack to react to."
            raise InputError(why, field="react_to")
        if self.or_later and self.defense_declared == "before":
            why = (
                "you can wait for a later attack only if reactions are declared after the attack "
                "roll."
            )
            raise InputError(why, field="or_later", rule="nord.reaction-limits")
        return self

    @property
    def terms(self) -> tuple[Term, ...]:
        """The modifiers to the reaction's die."""
        raise NotImplementedError

    def _total_needed(self, attack_total: int) -> int:
        """Return the least total with which the reaction succeeds against this attack total."""
        raise NotImplementedError

    def ac_after(self, worked: bool) -> int:
        """Return the AC against the attack that you reacted to."""
        raise NotImplementedError

    def lowers_later_ac(self, worked: bool) -> bool:
        """Return whether the reaction lowers your AC against later attacks."""
        return False

    def _outcome(self, face: int, bonus: int, worked: bool, later: int = 0) -> Outcome:
        """Return the result of an attack that you reacted to.

        `later` is the change to AC from earlier reactions.
        """
        raise NotImplementedError

    def outcomes(self, face: int, bonus: int, later: int = 0) -> list[tuple[float, Outcome]]:
        """Return each possible result of reacting to one attack roll, with its chance."""
        works = d20.chance(total(self.terms), self._total_needed(face + bonus), type(self).test)
        cases = ((works, True), (1 - works, False))
        return [(each, self._outcome(face, bonus, worked, later)) for each, worked in cases if each]

    def could_stop(self, face: int, bonus: int) -> bool:
        """Return whether this attack roll hits, but would miss after a successful reaction."""
        return d20.hits(face, bonus, self.unopposed_ac) and not self._outcome(face, bonus, True).hit

    def throw(self, dice: Dice, attack_total: int) -> d20.D20:
        """Make the reaction's own roll."""
        needs = self._total_needed(attack_total)
        return d20.throw(dice, f"your {self.noun}", self.terms, needs, type(self).test)

    def _reacts(self, nth: int, face: int, bonus: int) -> bool:
        """Whether a reaction that is still unspent is spent on this attack."""
        if nth != self.react_to and not (self.or_later and nth > self.react_to):
            return False
        return self.could_stop(face, bonus) or self.defense_declared == "before"

    def _cases(self, nth: int, later: int | None) -> Counter[tuple[bool, int | None, bool]]:
        """Count how many of the 400 pairs of dice give each (hit, `later`, reaction worked).

        `later` is what the spent reaction does to AC, or None while it is unspent.
        """
        bonus, own = total(self.enemy_terms(nth)), total(self.terms)
        cases: Counter[tuple[bool, int | None, bool]] = Counter()
        for face in d20.FACES:
            if later is not None or not self._reacts(nth, face, bonus):
                cases[d20.hits(face, bonus, self.unopposed_ac + (later or 0)), later, False] += (
                    d20.SIDES
                )
                continue
            needs = self._total_needed(face + bonus)
            good = sum(type(self).test(mine, own, needs) for mine in d20.FACES)
            for worked, count in ((True, good), (False, d20.SIDES - good)):
                outcome = self._outcome(face, bonus, worked)
                cases[outcome.hit, outcome.later, worked] += count
        return cases

    @property
    def chances(self) -> tuple[float, ...]:
        """Each attack's chance to hit."""
        return _odds(self).chances

    @property
    def hit_chance(self) -> float:
        """The chance that the attack you react to hits."""
        return self.chances[self.react_to - 1]

    @property
    def chance(self) -> float:
        """The chance that the reaction is taken and its roll succeeds."""
        return _odds(self).worked

    @property
    def hits(self) -> Distribution:
        """How many attacks of the enemy's turn hit."""
        return _odds(self).hits

    def play(self, dice: Dice) -> DefenseResult:
        exchanges, later = [], None
        for nth in range(1, self.attacks + 1):
            name, terms = f"the enemy's {d20.ordinal(nth)} attack", self.enemy_terms(nth)
            face, bonus = dice.throw(d20.SIDES, name), total(terms)
            reaction, ac = None, self.unopposed_ac + (later or 0)
            hit = d20.hits(face, bonus, ac)
            if later is None and self._reacts(nth, face, bonus):
                reaction = self.throw(dice, face + bonus)
                hit, ac, _, later = self._outcome(face, bonus, reaction.success)
            attack = d20.D20.of(name, face, terms, ac)
            exchanges.append(
                Exchange(
                    attack=attack, reaction=reaction, ac_change=ac - self.unopposed_ac, hit=hit
                )
            )
        return DefenseResult(exchanges=tuple(exchanges))

    def describe(self) -> str:
        own = f"{ACTIONS[self.noun].label} at {signed(total(self.terms))}"
        return f"{own}: enemy at {self._described()}"

    def figures(self) -> dict[str, float]:
        return {
            "hit_chance": self.hit_chance,
            "success_chance": self.chance,
            "mean_hits": self.hits.mean,
            "mean_hits_without": self.unopposed_hits.mean,
        }


@lru_cache(maxsize=256)
def _odds(defense: Defense) -> Odds:
    """Compute the odds of the whole turn.

    Counting in integers keeps them exact, so that 0 and 1 mean never and always.
    """
    states: dict[tuple[int | None, int, bool], int] = {(None, 0, False): 1}
    chances, combinations = [], 1
    for nth in range(1, defense.attacks + 1):
        cases = {later: defense._cases(nth, later) for later in {state[0] for state in states}}
        following: dict[tuple[int | None, int, bool], int] = defaultdict(int)
        landed, combinations = 0, combinations * d20.SIDES**2
        for (later, hits, worked), weight in states.items():
            for (hit, then, works), count in cases[later].items():
                following[then, hits + hit, worked or works] += weight * count
                landed += weight * count * hit
        chances.append(landed / combinations)
        states = following
    hits_odds = Distribution.tally(
        [s[1] for s in states], [w / combinations for w in states.values()]
    )
    return Odds(tuple(chances), hits_odds, sum(w for s, w in states.items() if s[2]) / combinations)
