"""One attack action from its first roll to its last, with all the blows that it leads to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat import play
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.combat.setup import ABOUT_THE_FOE, AttackSetup

ExchangeStep = Literal["roll", "boons", "snags", "second-foe", "second-attack", "astray", "done"]


class Blow(NamedTuple):
    """One rolled attack, with the index of its foe in `Exchange.foes`."""

    foe: int
    result: AttackResult


@dataclass(frozen=True)
class Exchange:
    """An attack action that is being played a step at a time.

    `foes` has an attack on each foe in reach, which holds that foe's state at the start. `step`
    says what comes next. Each method returns a new exchange.
    """

    foes: tuple[Attack, ...]
    planned: tuple[tuple[int, Attack], ...]  # the attacks still to make, each with its foe
    allies: frozenset[int] = frozenset()  # those of `foes` whom only a stray attack can reach
    blows: tuple[Blow, ...] = ()
    # The steps that come before the next planned attack, each with the index of its blow.
    owed: tuple[tuple[ExchangeStep, int], ...] = ()

    @property
    def step(self) -> ExchangeStep:
        if self.owed:
            return self.owed[0][0]
        return "roll" if self.planned else "done"

    @property
    def results(self) -> tuple[AttackResult, ...]:
        return tuple(blow.result for blow in self.blows)

    @property
    def cause(self) -> Blow:
        """The blow that the next step belongs to."""
        return self.blows[self.owed[0][1]]

    @property
    def next_attack(self) -> Attack:
        return self._aimed(*self.planned[0])

    def roll(self, dice: Dice, called: int | None = None) -> "Exchange":
        """Roll the next planned attack. `called` is its total, if a player rolled it elsewhere."""
        result = play.start(self.next_attack, dice, called)
        return replace(self, planned=self.planned[1:])._add(Blow(self.planned[0][0], result))

    def roll_by_policy(self, dice: Dice) -> "Exchange":
        """Roll the next planned attack, and spend its Boon Points as its `boons` says."""
        blow = self._following(Blow(self.planned[0][0], self.next_attack.play(dice)))
        return replace(self, planned=self.planned[1:], blows=(*self.blows, blow))

    def spend(self, bought: Sequence[str], dice: Dice) -> "Exchange":
        """Buy the boons of the last blow, or take its snags."""
        foe, result = self.cause
        before = replace(self.skip(), blows=self.blows[:-1])
        if self.step == "boons":
            return before._add(Blow(foe, play.buy(result, bought, dice)))
        result = play.take_snags(result, bought, dice)
        if any(each.kind.needs_weapon and each.happens for each in result.effects):
            before = replace(before, planned=(), owed=())  # they rested on the lost weapon
        astray: tuple[tuple[ExchangeStep, int], ...] = (
            (("astray", len(before.blows)),) if self.allies and result.amounts("astray") else ()
        )
        return replace(
            before, blows=(*before.blows, Blow(foe, result)), owed=(*astray, *before.owed)
        )

    def strike(self, foe: int, dice: Dice, called: int | None = None) -> "Exchange":
        """Use a Dual Strike, a Lightning Attack or a stray attack on this foe."""
        result = self.cause.result
        aimed = self._aimed(foe, result.attack)
        if self.step == "second-foe":
            return self.skip()._add(Blow(foe, play.dual_strike(result, aimed, dice)))
        if self.step == "astray":
            return self.skip()._add(Blow(foe, play.stray_attack(result, aimed, dice)))
        return self.skip()._add(Blow(foe, play.start(self.second_attack(foe), dice, called)))

    def second_attack(self, foe: int) -> AttackSetup:
        """Return the Lightning Attack that is due, aimed at this foe."""
        result = self.cause.result
        return play.lightning_attack(result, self._aimed(foe, result.attack))

    def skip(self) -> "Exchange":
        """Pass up the step that is due."""
        return replace(self, owed=self.owed[1:])

    @property
    def targets(self) -> list[int]:
        """The foes that `strike` may pick, without the dead and with the helpless last."""
        health = {foe: each.foe.conditions.health for foe, each in enumerate(self.foes)}
        health |= {blow.foe: blow.result.health for blow in self.blows}
        barred = self.cause.foe if self.step == "second-foe" else None
        side = [foe for foe in health if (foe in self.allies) == (self.step == "astray")]
        living = [foe for foe in side if foe != barred and health[foe] != "dead"]
        return sorted(living, key=lambda foe: health[foe] != "fighting")

    def _aimed(self, foe: int, attack: play.AnySetup) -> play.AnySetup:
        """Return an attack aimed at this foe, with both fighters as earlier blows left them."""
        known = {name: getattr(self.foes[foe], name) for name in ("defender", *ABOUT_THE_FOE)}
        attack = attack.replace(**known)
        for blow in self.blows:
            if blow.foe == foe:
                attack = play.same_foe_after(blow.result, attack)
        conditions = self.foes[0].conditions
        for effect in (each for result in self.results for each in result.effects):
            if effect.kind.on == "self" and not effect.kind.needs_weapon:
                conditions = effect.applied(conditions)
        return attack.replace(conditions=conditions)

    def _following(self, blow: Blow) -> Blow:
        """Return the blow with a note of how far below 1 hit its foe already was."""
        earlier = [each.result for each in self.blows if each.foe == blow.foe]
        if not earlier:
            return blow
        owed, is_dead = max(1 - earlier[-1].hits_left, 0), earlier[-1].health == "dead"
        return Blow(blow.foe, blow.result.replace(hits_owed=owed, already_dead=is_dead))

    def _add(self, blow: Blow) -> "Exchange":
        blow = self._following(blow)
        result = blow.result
        due: dict[ExchangeStep, object] = {
            "boons": result.stage != "done",
            "snags": result.snag_points,
            "second-foe": result.amounts("second-foe"),
            "second-attack": result.amounts("second-attack"),
        }
        owed = tuple((step, len(self.blows)) for step, is_due in due.items() if is_due)
        return replace(self, blows=(*self.blows, blow), owed=owed + self.owed)
