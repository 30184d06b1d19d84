"""The Roll button, and the controls for entering the faces of real dice."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.dice.replay import ReplayedDice, ThrownDie, play_again
from novus_widgets.dice.sources import (
    FATE,
    Dice,
    NeedsDie,
    RandomDice,
    TypedDice,
    face_text,
    faces_of,
)
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, LiveOnly, TextBox
from novus_widgets.widgets.panel import Panel

MOST_KEYS = 20


class DiceTray(Panel):
    """Calls `play` with random or typed dice, and passes its result to `on`.

    `play` must have no side effects, since it runs again from the first die whenever one is typed.
    `off` is called when a new roll is started but not finished, so that the owner can hide the
    previous result.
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
        self.is_primary = True  # false if another button makes the first roll
        self.is_for_real_dice = False  # true if the user has already asked for real dice
        self.clear()

    def clear(self) -> None:
        self.dice: list[ThrownDie] = []
        self.is_unfinished = False  # some dice are thrown, and the roll needs more
        self._typed = ""
        self._awaits_roll = False  # dice were typed, so the Roll button keeps them

    def roll(self) -> None:
        """Make a whole roll with random dice."""
        self.clear()
        self._throw((), RandomDice())

    def play_again(self) -> bool:
        """Recalculate the result with the current dice. Return whether they were enough."""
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
        """Start an unfinished roll with dice thrown earlier, unless it can use none of them."""
        self.clear()
        if not dice:
            return
        # Fill gaps with random dice, since a die may be needed only after one that is missing.
        trial = ReplayedDice(dice, RandomDice(0))
        try:
            self.play(trial)
        except InputError:
            return
        if len(trial.spare) < len(dice):
            self.dice, self.is_unfinished = list(dice), True
            self._typed = _written(self._played_so_far(ReplayedDice(dice)).used)

    def _played_so_far(self, replayed: ReplayedDice) -> ReplayedDice:
        """Play until the dice run out. Return their source, which records those used."""
        with suppress(InputError):
            self.play(replayed)
        return replayed

    def _throw(self, pending: Sequence[ThrownDie], more: Dice) -> None:
        """Play with the `pending` dice and then with `more`, and report a complete result."""
        replayed = ReplayedDice(pending, more)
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
        """Replace the dice that the text box showed, keeping any that a later roll will use."""
        later = self._played_so_far(ReplayedDice(self._pending)).spare
        self.clear()
        self._typed = text  # kept even if it is refused, so that it can be corrected
        self._awaits_roll = bool(text.strip())
        self.dice, self.is_unfinished = later, bool(later)
        try:
            if text.strip():
                typed = self._played_so_far(ReplayedDice(more=TypedDice(text))).used
                taken = {(die.sides, die.why) for die in typed}
                unused = [die for die in later if (die.sides, die.why) not in taken]
                self._throw(unused, TypedDice(text))
        except InputError:
            self.dice = later
            self.off()
            raise
        if later and not self.is_unfinished:
            self._typed = _written(self.dice) or text

    def _tap(self, face: str) -> None:
        """Add one die, whose face the user tapped."""
        pending = self._pending
        self._typed = f"{self._typed} {face}".strip() if pending else face
        self._awaits_roll = False
        self._throw(pending, TypedDice(face))

    def _press(self) -> None:
        """Handle the Roll button, which keeps any dice that the user has just entered."""
        if self.is_unfinished:
            self._typed, self._awaits_roll = "", False
            self._throw(self.dice, RandomDice())
        elif not self._awaits_roll:
            self.roll()
        elif self.dice:  # their result is already shown
            self._typed, self._awaits_roll = "", False
        else:
            self._type(self._typed)  # to show its error again

    @property
    def _pending(self) -> list[ThrownDie]:
        """The dice of an unfinished roll, or none if the last roll is complete."""
        return self.dice if self.is_unfinished else []

    def _next_die(self) -> NeedsDie | None:
        """Return the request for the next die, or None if the roll needs none or is invalid."""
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
            sides = needed.sides
            faces = [face_text(sides, face) for face in faces_of(sides) if sides <= MOST_KEYS]
            keys = [Button(face, partial(self._tap, face), repeats=True) for face in faces]
            is_next = self._typed and not self.is_unfinished
            prompt = f"Next roll: {needed.prompt}" if is_next else needed.prompt
            entry = TextBox("Dice", self._typed, self._type, "Such as 8 10 5", pad="list")
            if FATE in (sides, *(die.sides for die in self.dice)):
                entry = replace(entry, placeholder="Such as + − 0 +", pad="signs")
            real = [LiveOnly(Note(prompt)), Section("", Row(keys), key="Faces"), Row(entry)]
        # After a tap that keeps the player's dice, a second one would throw them away.
        repeats = self.repeats and not (self.is_unfinished or self._awaits_roll)
        button = roll(repeats=repeats, reveals=True, hint=hint)
        yield (
            [real, Row(button)]
            if self.is_for_real_dice
            else Chips([button, Fold("Use real dice", real)])
        )


def _written(dice: Sequence[ThrownDie]) -> str:
    return " ".join(face_text(die.sides, die.face) for die in dice)
