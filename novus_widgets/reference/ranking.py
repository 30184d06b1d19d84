"""Scoring cards against the words of a query, in one language.

A word scores higher when few cards have it, and when it is in a card's title and not just its
text. A card gets a further score if one of its names or phrases is close to the whole query.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import log, pow
from typing import Any, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from novus_widgets.reference.languages import Language, words_in

# The weight of a word, by where on the card it appears.
TITLE, ALIAS, PHRASE, TEXT, READING = 1.0, 0.9, 0.8, 0.3, 0.15
EACH_REPEAT = 0.08  # added for each further name or phrase with the word, up to three
POPULARITY = 0.12  # favors cards with many phrases, which are the ones asked for most often
GUESS = 0.7  # the weight of a match with a word that is half typed or mistyped


class Document(NamedTuple):
    """The searchable text of one card."""

    titles: Sequence[str] = ()
    aliases: Sequence[str] = ()
    phrases: Sequence[str] = ()
    text: str = ""
    reading: str = ""


class Index:
    """A search index over cards in one language. A card is known by its position."""

    def __init__(self, language: Language, documents: Sequence[Document]) -> None:
        self._language, self._size = language, len(documents)
        self._stems = {word: language.stem(word) for word in language.synonyms}
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)  # by stem, then by card
        self._phrases: list[list[tuple[frozenset[str], float]]] = []
        self._titles: dict[str, set[int]] = defaultdict(set)
        for number, document in enumerate(documents):
            self._add(number, document)
        self._rarity = {
            stem: log(1 + self._size / sum(weights.values()))
            for stem, weights in self._weights.items()
        }

    def _stemmed(self, text: str) -> frozenset[str]:
        words = self._language.without_fillers(words_in(text))
        self._stems.update((word, self._language.stem(word)) for word in words)
        return frozenset(self._stems[word] for word in words)

    def _add(self, number: int, document: Document) -> None:
        kinds = (document.phrases, PHRASE), (document.aliases, ALIAS), (document.titles, TITLE)
        phrases = {self._stemmed(text): weight for texts, weight in kinds for text in texts}
        repeats = Counter(stem for stems in phrases for stem in stems)
        parts = [(self._stemmed(document.reading), READING), (self._stemmed(document.text), TEXT)]
        for stems, weight in sorted([*parts, *phrases.items()], key=lambda part: part[1]):
            for stem in stems:
                self._weights[stem][number] = weight + EACH_REPEAT * min(
                    max(repeats[stem] - 1, 0), 3
                )
        self._phrases.append([each for each in phrases.items() if each[0]])
        for title in filter(None, document.titles):
            self._titles[" ".join(words_in(title))].add(number)

    def knows(self, word: str) -> bool:
        return word in self._language.fillers or self._language.stem(word) in self._weights

    def named(self, words: Sequence[str]) -> Collection[int]:
        """Return the cards whose title is exactly these words."""
        whole, keywords = " ".join(words), " ".join(self._language.without_fillers(words))
        return self._titles.get(whole) or self._titles.get(keywords, ())

    def _guesses(self, word: str, is_last: bool) -> set[str]:
        """Return the stems that a mistyped word, or an unfinished last word, may stand for."""
        max_typos = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
        near = process.extract(word, list(self._stems), scorer=OSA.distance, score_cutoff=max_typos)
        # The first letter must match. It is rarely mistyped, and many unrelated words are only one
        # letter away from a word on a card.
        found = [known for known, _, _ in near if known[0] == word[0]]
        found += [known for known in self._stems if is_last and known.startswith(word)]
        return {self._stems[known] for known in found} & self._weights.keys()

    def scores(self, words: Sequence[str], known: Collection[str]) -> list[float]:
        """Return a score for each card.

        A word that matches or resembles no card's word is ignored. Words in `known` are spelled
        correctly, so they are not treated as typos.
        """
        asked: list[dict[str, float]] = []  # for each word, its possible stems and their weights
        for word in dict.fromkeys(self._language.without_fillers(words)):
            if (stem := self._language.stem(word)) in self._weights:
                is_cut_short = len(word) == 3 and word == words[-1] and len(words) > 1
                begun = self._guesses(word, True) if is_cut_short else set()
                asked.append(dict.fromkeys(begun, GUESS) | {stem: 1.0})
            elif word not in known and (stems := self._guesses(word, word == words[-1])):
                asked.append(dict.fromkeys(stems, GUESS))
        cards = {n for stems in asked for stem in stems for n in self._weights[stem]}
        return [self._score(n, asked) if n in cards else 0.0 for n in range(self._size)]

    def _score(self, number: int, asked: Sequence[dict[str, float]]) -> float:
        rarity, weights = self._rarity, self._weights
        by_word = sum(
            max(
                certainty * rarity[stem] * weights[stem].get(number, 0)
                for stem, certainty in stems.items()
            )
            for stems in asked
        )
        by_phrase = 0.0
        for phrase, weight in self._phrases[number]:
            shared = sum(
                max(
                    (
                        certainty * rarity[stem]
                        for stem, certainty in stems.items()
                        if stem in phrase
                    ),
                    default=0,
                )
                for stems in asked
            )
            covered = min(shared / sum(rarity[stem] for stem in phrase), 1)
            by_phrase = max(by_phrase, weight * shared * covered)
        return (by_word + by_phrase) * pow(len(self._phrases[number]), POPULARITY)

    def as_data(self) -> dict[str, Any]:
        """Return the index as JSON data, with each word's stem so that a page needs no stemmer."""
        return {
            "fillers": sorted(self._language.fillers),
            "stems": dict(sorted(self._stems.items())),
            "rarity": {stem: round(rarity, 2) for stem, rarity in sorted(self._rarity.items())},
            "weights": {
                stem: {n: round(weight, 2) for n, weight in weights.items()}
                for stem, weights in sorted(self._weights.items())
            },
            "phrases": [[(sorted(stems), x) for stems, x in each] for each in self._phrases],
            "popularity": POPULARITY,
            "titles": {title: sorted(cards) for title, cards in self._titles.items()},
        }
