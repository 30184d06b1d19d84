"""Playing an attack: the roll, its boons and Saves, and any second attack or second foe."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from novus_widgets.core.fields import BONUS
from novus_widgets.core.modifiers import Term, terms_text
from novus_widgets.core.value import spelled_out
from novus_widgets.core.wording import percent
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.novus.combat.any_fighter import as_fighter
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.condition_terms import TARGET_CONDITIONS
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.moves import (
    Played,
    PlayedMove,
    make,
    points_to_spend,
    replay,
    targets,
)
from novus_widgets.novus.combat.multiple import MultipleAttacks
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.rolls.boon_choice import BoonChoice
from novus_widgets.storage.kinds import fields_in
from novus_widgets.views.blocks import Row, Section, Text
from novus_widgets.views.novus.play import blow_title, brief
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import shown
from novus_widgets.widgets.controls import Button, Choice, Command
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.boon_picker import BoonPicker
from novus_widgets.widgets.novus.condition_controls import condition_controls
from novus_widgets.widgets.novus.fighter_form import DEFENDER
from novus_widgets.widgets.panel import Embed, Panel
from novus_widgets.widgets.view_state import ViewState

Listener = Callable[[tuple[AttackResult, ...]], object]

# For each step after the first roll: its title and its button.
STEPS = {
    "roll": ("The next attack", "Roll the next attack"),
    "boons": ("Spend the Boon Points", "Deal the damage"),
    "head": ("Spend the head shot's points", "Finish the blow"),
    "snags": ("Spend the Snag Points", "Take the snags"),
    "second-foe": ("Dual Strike", "Strike the second foe"),
    "second-attack": ("Lightning Attack", "Roll the second attack"),
    "astray": ("The attack goes astray", "Roll against the nearest ally"),
}


def total_hint(included: Sequence[Term], added: Sequence[Term] = ()) -> str:
    """Return the words that say what a called-out total includes, and what the page adds to it."""
    typed = f"the dice plus {terms_text(included)}" if included else "the dice alone"
    if added:
        return f"Type the total of {typed}. The page then adds {terms_text(added)}."
    return f"Type the roll's whole total: {typed}."


def total_box(
    on: Callable[[int], object], included: Sequence[Term], added: Sequence[Term] = ()
) -> Command:
    """Return a box for the total of a roll that a player has made, which says what it includes."""
    label = "Called-out total"
    hint = total_hint(included, added)
    return Command(
        label, lambda text: on(BONUS.parse(text, label)), "Then Enter", is_number=True, hint=hint
    )


class AttackPlay(Panel):
    """Plays an attack, or multiple attacks, to the end. `on_done` gets a result for each blow.

    `played` is all that was rolled and chosen, and `on_change` is called when the user adds to it.
    `others` are the same attacker's attacks on the other foes in reach. A `practice` attack can be
    rolled anew at any time, and can also strike a second foe whose numbers are typed in. With
    `in_tracker`, the layout is compact and a player's total can stand in for the dice.
    """

    def __init__(
        self,
        attack: Attack | MultipleAttacks,
        others: Sequence[Attack] = (),
        on_done: Listener | None = None,
        practice: bool = False,
        on_change: Callable[[], object] = lambda: None,
        in_tracker: bool = False,
    ) -> None:
        super().__init__()
        self.on_done, self.on_change, self.practice = on_done, on_change, practice
        self.rolls_anew, self.in_tracker = practice, in_tracker
        self._opening = DiceTray(self._first_roll, self._opened, off=self._begin, repeats=practice)
        self._tray = DiceTray(self._next_step, lambda _: self._add(self._move, self._tray.dice))
        self._target = ""
        self.weapon = ""  # named in each blow's title
        self.played = Played()
        self.correct(attack, others)

    def correct(
        self,
        attack: Attack | MultipleAttacks,
        others: Sequence[Attack] = (),
        played: Played | None = None,
        allies: Sequence[Attack] = (),
    ) -> None:
        """Replay what was played for this attack, as far as it still fits."""
        plan = (
            Exchange((attack,), ((0, attack),)) if isinstance(attack, Attack) else attack.exchange
        )
        everyone = (*plan.foes, *others, *allies)
        friendly = frozenset(range(len(everyone) - len(allies), len(everyone)))
        self._own: Exchange = replace(plan, foes=everyone, allies=friendly)
        half_typed = self._tray.dice if self._tray.is_unfinished else []
        if played is not None and played != self.played:
            self._opening.clear()
            half_typed = []
        self._show(self.played if played is None else played)
        if half_typed:
            self._tray.load(half_typed)
        if self._opening.is_unfinished:
            self._opening.load(self._opening.dice)

    def restart(self, attack: Attack | MultipleAttacks, others: Sequence[Attack] = ()) -> None:
        """Forget what was played, and wait for the first roll of this attack."""
        self._opening.clear()
        self.correct(attack, others, Played())

    def roll(self) -> None:
        """Make the first roll with random dice, as the Roll button does."""
        self._opening.roll()

    def _show(self, played: Played) -> None:
        first = self._own.foes[0]
        another = played.another or as_fighter(first.defender).replace(name="Another foe")
        typed = [first.against(another, played.another_conditions)] if self.practice else []
        self._plan = replace(self._own, foes=(*self._own.foes, *typed))
        self.played = played
        self.exchange, self._made = replay(self._plan, played.moves)
        # Moves that no longer fit are kept for now, since the next edit may make them fit again.
        unfit = next(iter(played.moves[self._made :]), None)
        self._picker = None
        if self.exchange.step in ("boons", "snags"):
            choice = BoonChoice.after(self.exchange.cause.result)
            self._picker = BoonPicker.after_a_roll(choice, unfit.bought if unfit else played.ticked)
            self._picker.observe(lambda change: self._tick(change["new"].bought), "value")
        self._tray.clear()
        if self._made and self._opening.is_unfinished:
            self._opening.clear()
        if unfit and unfit.step == self.exchange.step:
            (self._tray if self._made else self._opening).load(unfit.dice)

    def _commit(self, played: Played) -> None:
        before = self.played
        self._show(played)
        try:
            if self.on_done and self.exchange.step == "done":
                self.on_done(self.exchange.results)
            else:
                self.on_change()
        except Exception:
            self._show(before)
            raise

    def _first_roll(self, dice: Dice) -> Exchange:
        return self._plan.roll(dice)

    def _begin(self) -> None:
        if self.played.moves:
            self._commit(self.played.replace(moves=(), ticked=()))

    def _opened(self, _: Exchange) -> None:
        move = PlayedMove(step="roll", dice=tuple(self._opening.dice))
        self._commit(self.played.replace(moves=(move,), ticked=()))

    @property
    def _move(self) -> PlayedMove:
        """The next move as it is chosen so far, without its dice."""
        exchange = self.exchange
        move = PlayedMove(step=exchange.step, points=points_to_spend(exchange))
        if self._picker is not None:
            return move.replace(bought=self._picker.value.bought)
        if exchange.step in ("roll", "done"):
            return move
        known = list(targets(exchange))
        return move.replace(foe=self._target if self._target in known else next(iter(known), None))

    def _next_step(self, dice: Dice) -> Exchange:
        return make(self.exchange, self._move, dice)

    def _add(self, move: PlayedMove, dice: Sequence[object] = ()) -> None:
        moves = (*self.played.moves[: self._made], move.replace(dice=dice))
        self._target = ""
        self._commit(self.played.replace(moves=moves, ticked=()))

    def _call_out(self, total: int) -> None:
        """Make the next move with a player's total. Other dice, such as a Block's, are random."""
        move, table = self._move.replace(called=total), ReplayedDice((), RandomDice())
        make(self.exchange, move, table)
        self._add(move, table.used)

    def _roller(self, tray: DiceTray) -> Content:
        exchange = self.exchange
        if not self.in_tracker or exchange.step not in ("roll", "second-attack"):
            return Embed(tray)
        foe = self._move.foe
        attack = exchange.second_attack(targets(exchange)[foe]) if foe else exchange.next_attack
        called = total_box(self._call_out, attack.own_terms, attack.gms_terms)
        return Row([Section("", Embed(tray)), called])

    def _tick(self, bought: Sequence[str]) -> None:
        self.played = self.played.replace(moves=self.played.moves[: self._made], ticked=bought)
        self._tray.load(self._tray.dice)
        self.on_change()

    def _aim(self, foe: str) -> None:
        self._target = foe
        self._tray.load(self._tray.dice)

    def _retype(self, field: str, new: object) -> None:
        dice = self._tray.dice
        self._commit(self.played.replace(**{field: new}))
        self._tray.load(dice)

    def _targeting(self) -> Blocks:
        exchange, move = self.exchange, self._move
        if move.foe is not None:
            known = targets(exchange)
            yield Row(Choice("Target", {name: name for name in known}, move.foe, self._aim))
            if self.practice and known[move.foe] == len(exchange.foes) - 1:
                foe, conditions = exchange.foes[-1].defender, self.played.another_conditions
                yield Fields(foe, partial(self._retype, "another")).row(*DEFENDER)
                if exchange.step == "second-attack":
                    fields = Fields(conditions, partial(self._retype, "another_conditions"))
                    yield condition_controls(fields, TARGET_CONDITIONS, count_turns=False)
            yield self._roller(self._tray)
        else:
            yield Text("Nobody else is in reach.")
        yield Row(Button("Skip it", partial(self._add, move.replace(foe=None))))

    def _step(self) -> Blocks:
        exchange = self.exchange
        if exchange.step == "roll":
            attack = exchange.next_attack
            yield Text(f"{attack.describe()}. The chance to hit is {percent(attack.chance)}.")
            yield self._roller(self._tray)
        elif self._picker is not None:
            self._picker.is_brief = self.in_tracker
            parts = [Embed(self._picker), Embed(self._tray)]
            yield reversed(parts) if self.in_tracker else parts
        else:
            yield self._targeting()

    def view_state(self) -> ViewState:
        is_own = self.practice and not self.on_done
        return ViewState({"played": spelled_out(self.played)} if is_own else {})

    def restore(self, parts: Mapping[str, Any]) -> None:
        if (played := Played(**fields_in(parts["played"]))) != self.played:
            self._commit(played)

    def compose(self) -> Blocks:
        exchange = self.exchange
        yield (self.rolls_anew or not exchange.blows) and self._roller(self._opening)
        for number, result in enumerate(exchange.results, 1):
            told = brief(result) if self.in_tracker else shown(result)
            title = ": ".join(filter(None, (self.weapon, blow_title(result))))
            yield Section(title, told, boxed=not self.in_tracker, key=f"Blow {number}")
        if exchange.blows and exchange.step != "done":
            at_head = exchange.results[-1].stage == "head"
            title, self._tray.label = STEPS["head" if at_head else exchange.step]
            so_far = self.played.moves[: self._made]
            yield Section(title, About(so_far, self._step()), boxed=True, key="Next")
