"""The Roll button, and the place to type or tap in real dice."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice, NeedsDie, RandomDice, TypedDice, read_faces
from novus_widgets.views.blocks import Fold, Group, Note, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button, Entry, LiveOnly
from novus_widgets.widgets.panel import Panel

MOST_KEYS = 20


class DiceTray(Panel):
    """Feeds rolled or typed dice to `play`, and hands its result to `on`.

    `play` must change nothing: it is run again from the first die whenever one is typed.
    """

    def __init__(
        self, play: Callable[[Dice], Any], on: Callable[[Any], object], label: str = "Roll"
    ) -> None:
        super().__init__()
        self.play, self.on, self.label = play, on, label
        self.clear()

    def clear(self) -> None:
        self._typed = ""
        self._pending: list[int] = []

    def roll(self) -> None:
        self.clear()
        self.on(self.play(RandomDice()))

    def _type(self, text: str) -> None:
        self._typed = text  # kept even if it is refused, so that it can be corrected
        self._pending = []
        faces = read_faces(text)
        typed = TypedDice(faces)
        try:
            result = self.play(typed)
        except NeedsDie:
            self._pending = faces
            return
        typed.finish()
        if faces:
            self.on(result)

    def _tap(self, face: int) -> None:
        self._type(" ".join(map(str, [*self._pending, face])))

    def _next_die(self) -> NeedsDie | None:
        try:
            self.play(TypedDice(self._pending))
        except InputError as error:
            return error if isinstance(error, NeedsDie) else None
        return None

    def compose(self) -> Blocks:
        yield Row(Button(self.label, self.roll, primary=True, key="Roll"))
        if needed := self._next_die():
            faces = range(1, needed.sides + 1) if needed.sides <= MOST_KEYS else ()
            keys = [Button(str(face), partial(self._tap, face)) for face in faces]
            prompt = (
                needed.prompt if self._pending or not self._typed else f"Next roll: {needed.prompt}"
            )
            entry = Entry("Dice", self._typed, self._type, "Such as 8 10 5")
            real = [LiveOnly(Note(prompt)), Group("", Row(keys), key="Faces"), Row(entry)]
            yield Fold("Use real dice", real)
