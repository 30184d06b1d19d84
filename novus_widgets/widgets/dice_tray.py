"""The Roll button, and the place to type or tap in real dice."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice, NeedsDie, RandomDice, TypedDice, read_faces
from novus_widgets.dice.table import LyingDice, ThrownDie, play_again
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, LiveOnly, TextBox
from novus_widgets.widgets.panel import Panel

MOST_KEYS = 20


class DiceTray(Panel):
    """Feeds rolled or typed dice to `play`, and hands its result to `on`.

    `play` must change nothing: it is run again from the first die whenever one is typed.
    `off` is called when new dice are begun, so that no old result stays on show under them.
    """

    def __init__(
        self,
        play: Callable[[Dice], Any],
        on: Callable[[Any], object],
        label: str = "Roll",
        off: Callable[[], object] = lambda: None,
        repeats: bool = False,
    ) -> None:
        super().__init__()
        self.play, self.on, self.off = play, on, off
        self.label, self.repeats = label, repeats
        self.is_primary = True  # off under the button that makes the first roll
        self.clear()

    def clear(self) -> None:
        self.dice: list[ThrownDie] = []
        self.is_unfinished = False  # some dice are on the table, and more are needed
        self.is_own = False  # the player threw the last of them
        self._typed = ""
        self._awaits_roll = False  # text was typed, so Roll means "with these"

    def roll(self) -> None:
        """Make a whole roll with random dice."""
        self.clear()
        self._throw((), RandomDice())

    def play_again(self) -> bool:
        """Work the result out anew from the dice on the table. Says whether they were enough."""
        if not self.dice:
            return False
        try:
            result, self.dice = play_again(self.play, self.dice)
        except InputError:
            self.lay(self.dice)
            return False
        self.is_unfinished = False
        self.on(result)
        return True

    def lay(self, dice: Sequence[ThrownDie]) -> None:
        """Put down dice that were thrown earlier, if the roll has a use for some of them."""
        self.clear()
        table = LyingDice(dice)
        try:
            self.play(table)
        except NeedsDie:
            pass
        except InputError:
            return
        if table.used:
            self.dice, self.is_unfinished = list(dice), True
            self._typed = _written(table.used)

    def _throw(self, lying: Sequence[ThrownDie], more: Dice) -> None:
        table = LyingDice(lying, more)
        self.is_own = isinstance(more, TypedDice)
        try:
            result = self.play(table)
        except NeedsDie:
            self.dice, self.is_unfinished = [*table.used, *table.spare], bool(table.used)
            if table.used:
                self.off()
            return
        if isinstance(more, TypedDice):
            more.finish()
        self.dice, self.is_unfinished = table.used, False
        self.on(result)

    def _type(self, text: str) -> None:
        self.clear()
        self._typed = text  # kept even if it is refused, so that it can be corrected
        self._awaits_roll = bool(text.strip())
        try:
            if faces := read_faces(text):
                self._throw((), TypedDice(faces))
        except InputError:
            self.dice = []
            self.off()
            raise

    def _tap(self, face: int) -> None:
        lying = self._lying
        self._typed = f"{self._typed} {face}".strip() if lying else str(face)
        self._awaits_roll = False
        self._throw(lying, TypedDice([face]))

    def _press(self) -> None:
        if self.is_unfinished:
            self._typed, self._awaits_roll = "", False
            self._throw(self.dice, RandomDice())
        elif not self._awaits_roll:
            self.roll()
        elif self.dice:  # their result is on show already
            self._typed, self._awaits_roll = "", False
        else:
            self._type(self._typed)  # to say again what is wrong with it

    @property
    def _lying(self) -> list[ThrownDie]:
        return self.dice if self.is_unfinished else []

    def _next_die(self) -> NeedsDie | None:
        try:
            self.play(LyingDice(self._lying))
        except InputError as error:
            return error if isinstance(error, NeedsDie) else None
        return None

    def compose(self) -> Blocks:
        needed, hint = self._next_die(), ""
        if self.is_unfinished:
            hint = f"Keeps {self._typed or 'the dice so far'}, and rolls the rest."
        elif self._awaits_roll:
            hint = "Keeps the dice that you typed."
        roll = partial(Button, self.label, self._press, self.is_primary, key="Roll")
        real: Content = None
        if needed:
            faces = range(1, needed.sides + 1) if needed.sides <= MOST_KEYS else ()
            keys = [Button(str(face), partial(self._tap, face), repeats=True) for face in faces]
            is_next = self._typed and not self.is_unfinished
            prompt = f"Next roll: {needed.prompt}" if is_next else needed.prompt
            entry = TextBox("Dice", self._typed, self._type, "Such as 8 10 5")
            real = [LiveOnly(Note(prompt)), Section("", Row(keys), key="Faces"), Row(entry)]
        yield Chips(
            [roll(repeats=self.repeats, reveals=True, hint=hint), Fold("Use real dice", real)]
        )


def _written(dice: Sequence[ThrownDie]) -> str:
    return " ".join(str(die.face) for die in dice)
