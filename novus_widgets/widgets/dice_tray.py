"""The Roll button, and the place to type or tap in real dice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.dice.replay import ReplayedDice, ThrownDie, play_again
from novus_widgets.dice.sources import Dice, NeedsDie, RandomDice, TypedDice, read_faces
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
            self.load(self.dice)
            return False
        self.is_unfinished = False
        self.on(result)
        return True

    def load(self, dice: Sequence[ThrownDie]) -> None:
        """Put down dice that were thrown earlier, if the roll has a use for some of them."""
        self.clear()
        if not dice:
            return
        # A use may come only after dice that are not yet thrown, as an attack's does after a Dodge.
        trial = ReplayedDice(dice, RandomDice(0))
        try:
            self.play(trial)
        except InputError:
            return
        if len(trial.spare) < len(dice):
            self.dice, self.is_unfinished = list(dice), True
            self._typed = _written(self._played_so_far(ReplayedDice(dice)).used)

    def _played_so_far(self, replayed: ReplayedDice) -> ReplayedDice:
        """Play until the dice run out, and return the table with those that were used."""
        with suppress(InputError):
            self.play(replayed)
        return replayed

    def _throw(self, pending: Sequence[ThrownDie], more: Dice) -> None:
        replayed = ReplayedDice(pending, more)
        self.is_own = isinstance(more, TypedDice)
        try:
            result = self.play(replayed)
        except NeedsDie:
            self.dice, self.is_unfinished = (
                [*replayed.used, *replayed.spare],
                bool(pending or replayed.used),
            )
            if self.is_unfinished:
                self.off()
            return
        if isinstance(more, TypedDice):
            more.finish()
        self.dice, self.is_unfinished = replayed.used, False
        self.on(result)

    def _type(self, text: str) -> None:
        """Take the text in place of the dice that the box showed. Those for later rolls stay."""
        later = self._played_so_far(ReplayedDice(self._pending)).spare
        self.clear()
        self._typed = text  # kept even if it is refused, so that it can be corrected
        self._awaits_roll = bool(text.strip())
        self.dice, self.is_unfinished = later, bool(later)
        try:
            if faces := read_faces(text):
                typed = self._played_so_far(ReplayedDice(more=TypedDice(faces))).used
                taken = {(die.sides, die.why) for die in typed}
                unused = [die for die in later if (die.sides, die.why) not in taken]
                self._throw(unused, TypedDice(faces))
        except InputError:
            self.dice = later
            self.off()
            raise
        if later and not self.is_unfinished:
            self._typed = _written(self.dice) or text

    def _tap(self, face: int) -> None:
        pending = self._pending
        self._typed = f"{self._typed} {face}".strip() if pending else str(face)
        self._awaits_roll = False
        self._throw(pending, TypedDice([face]))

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
    def _pending(self) -> list[ThrownDie]:
        return self.dice if self.is_unfinished else []

    def _next_die(self) -> NeedsDie | None:
        try:
            self.play(ReplayedDice(self._pending))
        except InputError as error:
            return error if isinstance(error, NeedsDie) else None
        return None

    def compose(self) -> Blocks:
        needed, hint = self._next_die(), ""
        if self.is_unfinished:
            hint = f"Keeps {_written(self.dice)}, and rolls the rest."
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
        # After a tap that keeps the player's dice, a second one would throw them away.
        repeats = self.repeats and not (self.is_unfinished or self._awaits_roll)
        yield Chips([roll(repeats=repeats, reveals=True, hint=hint), Fold("Use real dice", real)])


def _written(dice: Sequence[ThrownDie]) -> str:
    return " ".join(str(die.face) for die in dice)
