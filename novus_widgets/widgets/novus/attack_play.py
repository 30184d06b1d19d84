"""Playing an attack: the roll, its boons and Saves, and any second attack or second foe."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from novus_widgets.core.wording import percent
from novus_widgets.dice.sources import Dice, NeedsDie, TypedDice
from novus_widgets.novus.boon_choice import BoonChoice
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.multiple import MultipleAttacks
from novus_widgets.novus.combat.play import AttackResult
from novus_widgets.views.blocks import Group, Row, Text
from novus_widgets.views.novus.play import blow_title
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.boon_picker import BoonPicker
from novus_widgets.widgets.novus.fighter_form import DEFENDER
from novus_widgets.widgets.panel import Embed, Panel

Listener = Callable[[tuple[AttackResult, ...]], object]

# For each step after the first roll: its title and its button.
STEPS = {
    "roll": ("The next attack", "Roll the next attack"),
    "boons": ("Spend the Boon Points", "Strike"),
    "head": ("Spend the head shot's points", "Finish the blow"),
    "snags": ("Spend the Snag Points", "Take the snags"),
    "second-foe": ("Dual Strike", "Strike the second foe"),
    "second-attack": ("Lightning Attack", "Roll the second attack"),
}


class AttackPlay(Panel):
    """Plays an attack, or multiple attacks, to the end. `on_done` gets a result for each blow.

    `others` are the same attacker's attacks on the other foes in reach. A `practice` attack can be
    rolled anew at any time, and can also strike a second foe whose numbers are typed in.
    """

    def __init__(
        self,
        attack: Attack | MultipleAttacks,
        others: Sequence[Attack] = (),
        on_done: Listener | None = None,
        practice: bool = False,
        on_step: Listener | None = None,
    ) -> None:
        super().__init__()
        self.on_done, self.on_step, self.practice = on_done, on_step, practice
        self._opening = DiceTray(lambda dice: self._plan.roll(dice), self._advance)
        self._tray = DiceTray(self._next_step, self._advance)
        self.restart(attack, others)

    def restart(self, attack: Attack | MultipleAttacks, others: Sequence[Attack] = ()) -> None:
        """Forget what was played, and wait for the first roll of this attack."""
        plan = (
            Exchange((attack,), ((0, attack),)) if isinstance(attack, Attack) else attack.exchange
        )
        first = plan.foes[0]
        typed = [first.against(first.defender.replace(name="Another foe"))] * self.practice
        self._plan: Exchange = replace(plan, foes=(*plan.foes, *others, *typed))
        self.exchange = self._plan
        self._picker: BoonPicker | None = None
        self._target = 0
        self._opening.clear()

    def correct(self, attack: Attack | MultipleAttacks, others: Sequence[Attack] = ()) -> None:
        """Restart, but if only the foe's DEF or AR is new, with the dice already on the table.

        Players often learn those two only after they have rolled.
        """
        before, results = self._plan.planned, self.exchange.results
        self.restart(attack, others)
        if len(results) != 1 or results[0].bought or results[0].dodge or results[0].block:
            return
        foe = self._plan.foes[0].defender
        told = {"defender.defense": foe.defense, "defender.armor": foe.armor}
        if self._plan.planned == tuple((n, each.replace(**told)) for n, each in before):
            with suppress(NeedsDie):  # it now hits, and the foe has yet to Block
                self._advance(self._plan.roll(TypedDice(results[0].roll.dice.faces)))

    def roll(self) -> None:
        """Make the first roll with random dice, as the Roll button does."""
        self._opening.roll()

    def _next_step(self, dice: Dice) -> Exchange:
        if self._picker is not None:
            return self.exchange.spend(self._picker.value.bought, dice)
        if self.exchange.step == "roll":
            return self.exchange.roll(dice)
        return self.exchange.strike(self._target, dice)

    def _advance(self, exchange: Exchange) -> None:
        picker = None
        if exchange.step in ("boons", "snags"):
            picker = BoonPicker(BoonChoice.after(exchange.cause.result))
            picker.has_footer = False
            picker.observe(lambda _: self._tray.clear(), "value")
        for listener in (self.on_step, exchange.step == "done" and self.on_done):
            if listener:
                listener(exchange.results)
        self.exchange, self._picker = exchange, picker
        if exchange.step in ("second-foe", "second-attack"):
            self._aim(next(iter(exchange.targets), 0))
        self._tray.clear()

    def _aim(self, foe: int) -> None:
        self._target = foe
        self._tray.clear()

    def _retype(self, typed: Attack) -> None:
        self.exchange = replace(self.exchange, foes=(*self.exchange.foes[:-1], typed))
        self._tray.clear()

    def _targeting(self) -> Blocks:
        exchange = self.exchange
        names = {foe: exchange.foes[foe].defender.name for foe in exchange.targets}
        if names:
            yield Row(Choice("Target", names, self._target, self._aim))
            if self.practice and self._target == len(exchange.foes) - 1:
                yield Fields(exchange.foes[-1], self._retype).inside("defender").row(*DEFENDER)
            yield Embed(self._tray)
        else:
            yield Text("No other foe is in reach.")
        yield Row(Button("Skip it", partial(self._advance, exchange.skip())))

    def _step(self) -> Blocks:
        exchange = self.exchange
        if exchange.step == "roll":
            attack = exchange.next_attack
            yield Text(f"{attack.describe()}. It has {percent(attack.chance)} to hit.")
            yield Embed(self._tray)
        elif self._picker is not None:
            yield Embed(self._picker)
            yield Embed(self._tray)
        else:
            yield self._targeting()

    def compose(self) -> Blocks:
        exchange = self.exchange
        yield (self.practice or not exchange.blows) and Embed(self._opening)
        for number, result in enumerate(exchange.results, 1):
            yield Group(blow_title(result), shown(result), boxed=True, key=f"Blow {number}")
        if exchange.blows and exchange.step != "done":
            at_head = exchange.results[-1].stage == "head"
            title, self._tray.label = STEPS["head" if at_head else exchange.step]
            yield Group(title, self._step(), boxed=True, key="Next")
