"""Sources of die faces: a seeded generator, or the faces of real dice that a user types in."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from random import Random
from typing import Any, Generic, TypeVar

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.core.fields import MINUS_SIGNS, Whole
from novus_widgets.core.question import Question
from novus_widgets.core.wording import counted

MOST_TYPED = 1000
SEED = Whole(-(2**64), 2**64)

FATE = 0  # given in place of a number of sides, it asks for a Fate die
FATE_FACES = range(-1, 2)
_FATE_SIGNS = {"+": 1, "-": -1, "0": 0, "+1": 1, "1": 1, "-1": -1}

Result = TypeVar("Result")


def faces_of(sides: int) -> range:
    return FATE_FACES if sides == FATE else range(1, sides + 1)


def face_text(sides: int, face: int) -> str:
    """Return a face as its die shows it."""
    return "−0+"[FATE_FACES.index(face)] if sides == FATE else str(face)


class NeedsDie(InputError):
    """Raised when the typed dice run out. `prompt` says which die to throw next."""

    def __init__(self, sides: int, why: str, given: int) -> None:
        self.sides = sides
        self.prompt = f"Throw a {'Fate die' if sides == FATE else f'd{sides}'} for {why}."
        super().__init__(f"too few dice ({given} given). {self.prompt}", field="dice")


class Dice:
    """A source of faces. Rules take their dice from one, so rolled and typed dice share a path."""

    def throw(self, sides: int, why: str) -> int:
        """Return one face. `why` completes "Throw a d10 for …", such as "the second die"."""
        raise NotImplementedError


class RandomDice(Dice):
    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed if seed is None else SEED.check(seed, "seed"))

    def throw(self, sides: int, why: str) -> int:
        # random() is the one method whose sequence Python keeps across versions.
        faces = faces_of(sides)
        return faces[int(self._random.random() * len(faces))]


class Prompted(Dice):
    """Wraps a source of dice so that each prompt names the part of a larger roll that it is for."""

    def __init__(self, dice: Dice, why: str) -> None:
        self._dice, self._why = dice, why

    def throw(self, sides: int, why: str) -> int:
        return self._dice.throw(sides, f"{self._why} ({why})")


class TypedDice(Dice):
    """Faces in the order that the rules ask for them, as a list or as text such as "8 10 5".

    On a d10, 0 stands for 10. A Fate die shows +, − or 0, or else 1, −1 or 0. Text is read as the
    dice are asked for, since a + is a Fate die's face but only stands between other dice.
    """

    def __init__(self, faces: Iterable[int] | str) -> None:
        self._is_text = isinstance(faces, str)
        given: Any = _words(faces) if isinstance(faces, str) else faces
        if not isinstance(given, Iterable) or isinstance(given, Mapping | Set | bytes):
            raise InputError(f"must be a list of faces, not {quoted(faces)}.", field="dice")
        self._left: deque[Any] = deque(islice(given, MOST_TYPED + 1))
        if len(self._left) > MOST_TYPED:
            raise InputError(f"at most {MOST_TYPED:,} dice can be typed in.", field="dice")
        self.used = 0
        self._last_was_fate = False

    def throw(self, sides: int, why: str) -> int:
        self._last_was_fate = sides == FATE
        if not self._has_more():
            raise NeedsDie(sides, why, self.used)
        face = self._take()
        self.used += 1
        try:
            if sides == FATE:
                return Whole(FATE_FACES[0], FATE_FACES[-1]).check(face)
            return Whole(0 if sides == 10 else 1, sides).check(face) or 10
        except InputError:
            shows = f"a d{sides} shows 1 to {sides}" + (" (0 also means 10)" if sides == 10 else "")
            shows = "a Fate die shows +, − or 0 (or 1, −1 or 0)" if sides == FATE else shows
            raise InputError(
                f"{shows}, but face number {self.used} is {quoted(face)}.", field="dice"
            ) from None

    def _has_more(self) -> bool:
        while self._is_text and not self._last_was_fate and self._left:
            if self._left[0].strip("+"):
                break
            self._left.popleft()
        return bool(self._left)

    def _take(self) -> Any:
        """Remove the next face and return it. One word of text may hold several."""
        word = self._left.popleft()
        if not self._is_text:
            is_sign = self._last_was_fate and isinstance(word, str)
            return _FATE_SIGNS.get(word.translate(MINUS_SIGNS), word) if is_sign else word
        sign = self._last_was_fate and re.match(r"[+-]?1|[-+0]", word)
        found = sign or re.match(r"\+*(-?\d{1,9})(?![-\d])", word)
        if not found:
            raise _not_a_face(word)
        if rest := word[found.end() :]:
            self._left.appendleft(rest)
        return _FATE_SIGNS[found[0]] if sign else int(found[1])

    def finish(self) -> None:
        """Refuse faces that the roll had no use for."""
        extra: list[Any] = []
        while self._has_more() and len(extra) < MOST_TYPED:
            extra.append(self._take())
        if extra:
            raise InputError(
                f"too many dice. This roll takes {counted(self.used, 'die', 'dice')}, "
                f"not {self.used + len(extra)}: leave out {quoted(extra)}.",
                field="dice",
            )


def _words(text: str) -> list[str]:
    words = re.findall(r"[^\s,;]+", text.translate(MINUS_SIGNS))
    for word in words:
        if not re.fullmatch(r"[-+\d]+", word):
            raise _not_a_face(word)
    return words


def _not_a_face(word: str) -> InputError:
    how = "Type whole numbers with spaces between them, such as 8 10 5."
    return InputError(f"{quoted(word)} is not a face. {how}", field="dice")


class Playable(Question, Generic[Result]):
    """A question that can also be rolled, with random dice or with typed ones."""

    def play(self, dice: Dice) -> Result:
        """Make the roll with faces from `dice`, and return its result."""
        raise NotImplementedError

    @public
    def roll(self, seed: int | None = None) -> Result:
        """Play it with random dice. The same seed gives the same roll."""
        return self.play(RandomDice(seed))

    @public
    def resolve(self, dice: Iterable[int] | str) -> Result:
        """Play it with faces read off real dice."""
        typed = TypedDice(dice)
        result = self.play(typed)
        typed.finish()
        return result
