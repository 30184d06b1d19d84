"""Applies a function of one case to arrays of cases, computing each distinct case once."""

from collections.abc import Callable, Generator, Hashable, Sequence
from typing import Generic, TypeVar

import numpy as np

from novus_widgets.dice.distribution import Ints

Thing = TypeVar("Thing", bound=Hashable)
Result = TypeVar("Result")
Steps = Generator[None, None, Result]  # work that pauses, and does not know how far it is
# A case's key is a hash of its arguments. This large odd factor keeps small numbers from colliding.
SCATTER = np.array(0x2545F4914F6CDD1D, dtype=np.int64)


class Numbering(Generic[Thing]):
    """Gives each new value the next number, so that an array can refer to it."""

    def __init__(self, *first: Thing) -> None:
        self._things = list(first)
        self._numbers = {thing: number for number, thing in enumerate(first)}

    def number(self, thing: Thing) -> int:
        number = self._numbers.setdefault(thing, len(self._things))
        if number == len(self._things):
            self._things.append(thing)
        return number

    def __getitem__(self, number: int) -> Thing:
        return self._things[number]


class Lookup:
    """A cached, vectorized `rule`, which takes whole numbers and returns `width` of them."""

    def __init__(self, rule: Callable[..., Sequence[int]], width: int) -> None:
        self._rule = rule
        # In order of key. The last is no case, and keeps a search from running off the end.
        self._keys = np.array([np.iinfo(np.int64).max])
        self._answers = np.zeros((width, 1), dtype=np.int64)

    def __call__(self, *arguments: Ints) -> Steps[Ints]:
        """Take an array for each argument of the rule, and return an array for each result.

        Each new case is a step, since thousands of them can take seconds.
        """
        keys = arguments[0].astype(np.int64)
        for each in arguments[1:]:
            keys *= SCATTER
            keys += each
        places = self._keys.searchsorted(keys)
        (unknown,) = (self._keys[places] != keys).nonzero()
        if len(unknown):
            new, first = np.unique(keys[unknown], return_index=True)
            cases = zip(*(each[unknown[first]].tolist() for each in arguments), strict=True)
            found = []
            for case in cases:
                found.append(self._rule(*case))
                yield
            answers = np.array(found, dtype=np.int64).T
            known = np.concatenate([self._keys, new])
            order = known.argsort(kind="stable")  # which merges sorted runs in linear time
            self._keys = known[order]
            self._answers = np.concatenate([self._answers, answers], axis=1).take(order, axis=1)
            places = self._keys.searchsorted(keys)
        return self._answers.take(places, axis=1)
