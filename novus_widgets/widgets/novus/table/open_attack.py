"""A seated player's attack after its first roll: its boons or snags, and any further blow."""

from functools import partial

from novus_widgets.core.wording import counted
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.novus.encounter.attack_progress import AttackProgress
from novus_widgets.novus.encounter.commands import ContinueAttack, TakeBackAttack
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.boon_choice import BoonChoice
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.novus.table import blow_answer
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, setter
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fight.form import Form, names_of
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.attack_play import STEPS
from novus_widgets.widgets.novus.calculators.boon_picker import BoonPicker
from novus_widgets.widgets.novus.table.seat import NovusSeat
from novus_widgets.widgets.panel import Embed


class OpenAttackForm(Form[Scene]):
    """Holds what is ticked for the next move, for as long as the attack waits for that move."""

    def __init__(self, seat: NovusSeat) -> None:
        super().__init__(seat)
        self._seat = seat
        self._tray = DiceTray(self._throw, lambda _: self._send(self._foe))
        self._shown: AttackProgress | None = None
        self._picker: BoonPicker | None = None
        self._foe: int | None = None

    def _follow(self, progress: AttackProgress) -> None:
        shown, self._shown = self._shown, progress
        is_same_move = shown is not None and _move_of(shown) == _move_of(progress)
        if not is_same_move:
            self._tray.clear()
        if not (shown and is_same_move and shown.choice == progress.choice):
            bought = self._bought if is_same_move else ()
            choice = progress.choice
            self._picker = BoonPicker.after_a_roll(choice, bought) if choice else None
        if not is_same_move or self._foe not in progress.targets:
            self._foe = next(iter(progress.targets), None)

    @property
    def _bought(self) -> tuple[str, ...]:
        return tuple(self._picker.value.bought) if self._picker else ()

    def _throw(self, dice: Dice) -> None:
        assert self._shown
        self._shown.throw_own_dice(self._bought, dice)

    def _send(self, foe: int | None) -> None:
        assert self._shown
        who, after = self._seat.me.id, self._shown.moves
        move = ContinueAttack(who=who, after=after, bought=self._bought, foe=foe)
        self._seat.do(move, ReplayedDice(self._tray.dice, RandomDice()))
        self._shown = None

    def compose(self) -> Blocks:
        if (progress := self._seat.view.attack) is None:
            yield Note("The GM's ruling has stopped this attack. Take it back.", "warn")
        else:
            self._follow(progress)
            yield [blow_answer(blow) for blow in progress.blows]
            yield About((self.scene.round, _move_of(progress)), self._next_move(progress))
        yield Row(self.button("Take this attack back", TakeBackAttack(who=self._seat.me.id)))

    def _next_move(self, progress: AttackProgress) -> Blocks:
        choice = progress.choice
        step = "head" if choice and choice.dealt is not None else progress.step
        title, self._tray.label = STEPS.get(step, ("", "Finish the attack"))
        tray, self._tray.is_primary = Embed(self._tray, "Next"), True
        if self._picker and choice:
            self._picker.is_brief, self._picker.has_odds = True, choice.margin is not None
            yield Section(title, self._spending(self._picker, tray), key="Spend")
        elif step in ("roll", "done"):
            yield tray
        else:
            names = names_of(self.scene[who] for who in progress.targets)
            target = Row(Choice("Target", names, self._foe, setter(self, "_foe"), by_label=True))
            blow = [target, About(self._foe, tray)] if names else Text("Nobody else is in reach.")
            skip = Row(Button("Skip it", partial(self._send, None)))
            yield Section(title, [blow, skip], key="Further blow")

    def _spending(self, picker: BoonPicker, tray: Content) -> Blocks:
        """Yield the list, and then the button, which says if points would go to waste."""
        choice: BoonChoice = picker.value
        can_buy_more = any(not option.refusal for option in choice.options)
        self._tray.is_primary = not can_buy_more
        if can_buy_more:
            self._tray.label += f" ({counted(choice.points_left, 'point')} unspent)"
        yield Embed(picker)
        yield [Text(f"{each.name}: {each.text}") for each in choice.options if each.times]
        yield tray


def _move_of(progress: AttackProgress) -> object:
    """Return a key that identifies the move that an attack is waiting for."""
    return progress.step, progress.moves, tuple(blow.roll for blow in progress.blows)
