"""Word splitting and stemming for the rule search, in English and Spanish."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import chain
from typing import Any

import snowballstemmer

from novus_widgets.core.loading import read_data


def words_in(text: str) -> list[str]:
    """Split text into words without case or accents, which people often leave out."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def words_asked(query: str) -> list[str]:
    """Split a query into words. -3 is "minus 3", and +20, the asker's own bonus, is dropped."""
    return words_in(re.sub(r"(?<!\S)-(?=[0-9])", "minus ", re.sub(r"\+[0-9]+\b", " ", query)))


def _data(name: str) -> dict[str, Any]:
    return read_data("novus_widgets.reference", f"everyday/{name}.toml")


class Language:
    """One language's stemmer, word lists and everyday phrases for each card."""

    def __init__(self, name: str) -> None:
        settings = _data("languages")[name]
        self.name = name
        self.fillers = frozenset(settings["fillers"].split())
        self.phrases = {
            card: text.split(";")
            for file in settings["phrases"]
            for card, text in _data(file).items()
        }
        # A stemmer keeps the word that it is working on, so threads cannot share one.
        self.root = lru_cache(20_000)(lambda word: snowballstemmer.stemmer(name).stemWord(word))
        groups = [group.split() for group in settings["same"]]
        self._same = {self.root(word): self.root(group[0]) for group in groups for word in group}
        self.definite = frozenset(settings["definite"].split())
        self.incidental = words_in(settings["incidental"])
        self.subjects = [self.without_fillers(words_in(x)) for x in settings["subjects"].split(",")]
        self.vocabulary = [*chain(*groups, *self.subjects), *self.incidental]

    def stem(self, word: str) -> str:
        """Return a word's stem. Synonyms share one stem."""
        root = self.root(word)
        return str(self._same.get(root, root))

    def without_fillers(self, words: Iterable[str]) -> list[str]:
        return [word for word in words if word not in self.fillers]


@cache
def language(name: str) -> Language:
    return Language(name)
