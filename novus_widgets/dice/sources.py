"""Sources of die faces: a seeded generator, or the faces of real dice that a user types in."""

import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from random import Random
from typing import Generic, TypeVar

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.core.fields import MINUS_SIGNS, Whole
from novus_widgets.core.question import Question
from novus_widgets.core.wording import counted

MOST_TYPED = 1000
SEED = Whole(-(2**64), 2**64)

Result = TypeVar("Result")


class NeedsDie(InputError):
    """Raised when the typed dice run out. `prompt` says which die to throw next."""

    def __init__(self, sides: int, why: str, given: int) -> None:
        self.sides = sides
        self.prompt = f"Throw a d{sides} for {why}."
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
        return int(self._random.random() * sides) + 1


class Prompted(Dice):
    """Wraps a source of dice so that each prompt names the part of a larger roll that it is for."""

    def __init__(self, dice: Dice, why: str) -> None:
        self._dice, self._why = dice, why

    def throw(self, sides: int, why: str) -> int:
        return self._dice.throw(sides, f"{self._why} ({why})")


class TypedDice(Dice):
    """Faces in the order that the rules ask for them. On a d10, 0 stands for 10."""

    def __init__(self, faces: Iterable[int] | str) -> None:
        if isinstance(faces, str):
            faces = read_faces(faces)
        if not isinstance(faces, Iterable) or isinstance(faces, Mapping | Set | bytes):
            raise InputError(f"must be a list of faces, not {quoted(faces)}.", field="dice")
        self.faces = list(islice(faces, MOST_TYPED + 1))
        if len(self.faces) > MOST_TYPED:
            raise InputError(f"at most {MOST_TYPED:,} dice can be typed in.", field="dice")
        self.used = 0

    def throw(self, sides: int, why: str) -> int:
        if self.used == len(self.faces):
            raise NeedsDie(sides, why, self.used)
        face = self.faces[self.used]
        self.used += 1
        try:
            return Whole(0 if sides == 10 else 1, sides).check(face) or 10
        except InputError:
            faces = f"1 to {sides}" + (" (0 also means 10)" if sides == 10 else "")
            raise InputError(
                f"a d{sides} shows {faces}, but face number {self.used} is {quoted(face)}.",
                field="dice",
            ) from None

    def finish(self) -> None:
        """Refuse faces that the roll had no use for."""
        if extra := self.faces[self.used :]:
            raise InputError(
                f"too many dice. This roll takes {counted(self.used, 'die', 'dice')}, "
                f"not {len(self.faces)}: leave out {quoted(extra)}.",
                field="dice",
            )


def read_faces(text: str) -> list[int]:
    """Return the faces in text such as "8 10 5" or "8, 10, 5"."""
    words = re.findall(r"[^\s,;+]+", text.translate(MINUS_SIGNS))
    for word in words:
        if not re.fullmatch(r"-?\d{1,9}", word):
            raise InputError(
                f"{quoted(word)} is not a face. Type whole numbers with spaces between: 8 10 5.",
                field="dice",
            )
    return [int(word) for word in words]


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
