"""The terms and short forms of both games. Their numbers are on the cards that they point to."""

from functools import cache

from novus_widgets.core.display import Shown
from novus_widgets.core.errors import public
from novus_widgets.core.loading import read_data
from novus_widgets.core.value import Value


class GlossaryTerm(Value):
    name: str
    game: str
    meaning: str
    card: str
    short: str = ""
    spanish: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.short, *self.spanish)))


class Glossary(tuple[GlossaryTerm, ...], Shown):
    """Terms in alphabetical order."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Glossary({len(self)} terms)"


@public
@cache
def glossary() -> Glossary:
    """Return the terms of both games, each with its meaning and the id of its rule card."""
    games = read_data("novus_widgets.reference", "glossary.toml")
    terms = [
        GlossaryTerm(name=name, game=game, **fields)
        for game, written in games.items()
        for name, fields in written.items()
    ]
    return Glossary(sorted(terms, key=lambda term: term.name.casefold()))
