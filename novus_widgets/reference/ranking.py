"""Matching cards against the words of a query, in one language.

A card's score puts it in order. A word scores higher when few cards have it, and when it is in the
card's title and not just its text. A name or phrase that is close to the whole query adds more.

A card's fit tells whether it answers the query. Each word that the card explains adds to the fit,
and each that it does not explain takes from it. A word is fully explained only if the query has the
whole of a phrase with that word, so "carry on into another" does little to explain "carry". A card
that never mentions a subject of the query, such as "spell points", almost never fits.

`app/export/ranking.js` does the same for pages without Python. A test checks that the two agree.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, pairwise
from math import inf, log, pow
from operator import mul
from string import digits
from typing import Any, NamedTuple

from rapidfuzz.distance import OSA, Prefix

from novus_widgets.reference.languages import Language, words_in

# The weight of a word, by where on the card it appears.
TITLE, ALIAS, PHRASE, TEXT, READING = 1.0, 0.9, 0.8, 0.3, 0.15
EACH_REPEAT = 0.08  # added for each further name or phrase with the word, up to three
# The share of a word that a card explains just by having it. A card from a table's house rules has
# no everyday phrases, so its text must count for more.
MENTION, MENTION_WITHOUT_PHRASES = 0.4, 0.8


class Tuning(NamedTuple):
    """The numbers that answering a query takes. An exported page gets them with its index."""

    popularity: float = 0.06  # favors cards with many phrases, which are asked for most often
    by_phrase: float = 1.5  # the weight of a card's closest phrase, beside its single words
    guess: float = 0.85  # the certainty of a match with a word that is half typed or mistyped
    # The rest say how much an unexplained word takes from the fit.
    by_rarity: float = 1.5  # for a word that some card has, as a multiple of its rarity
    ordinary: float = 4.5  # the most for such a word
    unknown: float = 5.0  # for a word that no card has
    subject: float = 8.0  # for a word that names a subject of rules, such as "travel"
    silence: float = 8.0  # taken besides, for each such subject that the card never mentions
    incidental: float = 0.15  # the share that is left for a word that only sets the scene
    each_further: float = 0.3  # a long question has many spare words, so each next takes less


TUNING = Tuning()


class Document(NamedTuple):
    """The searchable text of one card."""

    titles: Sequence[str] = ()
    aliases: Sequence[str] = ()
    phrases: Sequence[str] = ()
    text: str = ""
    reading: str = ""


class Match(NamedTuple):
    """How well one card matches a query."""

    score: float
    fits: bool
    is_exact: bool = False  # the query is one of the card's titles


class Term(NamedTuple):
    """One word of a query."""

    stems: dict[str, float]  # the cards' stems that it may stand for, each with its certainty
    importance: float  # what a card loses if it does not explain the word


class Index:
    """A search index over cards in one language. A card is known by its position."""

    def __init__(self, language: Language, documents: Sequence[Document]) -> None:
        self._language = language
        self._stems = {word: language.stem(word) for word in language.vocabulary}
        self._incidental = {self._stems[word] for word in language.incidental}
        self._subjects = {" ".join(map(language.stem, words)) for words in language.subjects}
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)  # by stem, then by card
        self._phrases: list[list[tuple[frozenset[str], float]]] = []
        self._mentions = [MENTION if x.phrases else MENTION_WITHOUT_PHRASES for x in documents]
        self._names: list[frozenset[str]] = []  # by card, the stems of its titles and aliases
        self._subjects_by_card: list[set[str]] = []
        self._titles: dict[str, set[int]] = defaultdict(set)
        for number, document in enumerate(documents):
            self._add(number, document)
        self._rarity = {
            stem: round(log(1 + len(documents) / sum(weights.values())), 2)
            for stem, weights in self._weights.items()
        }
        self._roots, self._endings = self._roots_and_endings()

    def _stemmed(self, text: str) -> frozenset[str]:
        words = self._language.without_fillers(words_in(text))
        self._stems.update((word, self._language.stem(word)) for word in words)
        return frozenset(self._stems[word] for word in words)

    def _add(self, number: int, document: Document) -> None:
        kinds = (document.phrases, PHRASE), (document.aliases, ALIAS), (document.titles, TITLE)
        phrases = {self._stemmed(text): weight for texts, weight in kinds for text in texts}
        repeats = Counter(stem for stems in phrases for stem in stems)
        text = self._stemmed(document.text), TEXT if document.phrases else PHRASE
        parts = [(self._stemmed(document.reading), READING), text]
        for stems, weight in sorted([*parts, *phrases.items()], key=lambda part: part[1]):
            for stem in sorted(stems):
                more = EACH_REPEAT * min(max(repeats[stem] - 1, 0), 3)
                self._weights[stem][number] = round(weight + more, 2)
        self._phrases.append([each for each in phrases.items() if each[0]])
        texts = chain(*(texts for texts, _ in kinds), (document.text, document.reading))
        self._subjects_by_card.append({x for y in texts for x in self._subjects_in(words_in(y))})
        self._names.append(self._stemmed(" ".join((*document.titles, *document.aliases))))
        for title in filter(None, document.titles):
            self._titles[" ".join(words_in(title))].add(number)

    def _roots_and_endings(self) -> tuple[dict[str, str], set[str]]:
        """Split the known words as the stemmer does. Return each root's stem, and the endings.

        A query is read with these and not with the stemmer, which an exported page does not have.
        """
        roots, endings = {}, Counter[str]()
        for word, stem in sorted(self._stems.items()):
            root = word[: Prefix.similarity(word, self._language.root(word))]
            endings[word.removeprefix(root)] += 1
            if len(root) >= 3:
                roots[root] = stem
        return roots, {ending for ending, count in endings.items() if count >= 3}

    def stem(self, word: str) -> str | None:
        """Return the stem of a known word, or of a known root with a usual ending."""
        if word in self._stems:
            return self._stems[word]
        for end in range(len(word), 0, -1):
            if word[:end] in self._roots and word[end:] in self._endings:
                return self._roots[word[:end]]
        return None

    def knows(self, word: str) -> bool:
        return word in self._language.fillers or self.stem(word) is not None

    def jargon_of(self, cards: Collection[int]) -> frozenset[str]:
        """Return the stems that these cards' names have, and no other card's names or phrases."""
        others = (n for n in range(len(self._names)) if n not in cards)
        common = {stem for n in others for stems, _ in self._phrases[n] for stem in stems}
        return frozenset(stem for n in cards for stem in self._names[n]) - common

    def _named(self, words: Sequence[str]) -> Collection[int]:
        """Return the cards whose title is exactly these words."""
        whole, keywords = " ".join(words), " ".join(self._language.without_fillers(words))
        return self._titles.get(whole) or self._titles.get(keywords, ())

    def _guesses(self, word: str, is_last: bool) -> dict[str, float]:
        """Return the stems that a mistyped word, or an unfinished last word, may stand for."""
        # The first letter must match. It is rarely mistyped, and many unrelated words are only one
        # letter away from a word on a card.
        return {
            stem: TUNING.guess
            for known, stem in self._stems.items()
            if known[0] == word[0] and stem in self._weights
            if (is_last and known.startswith(word)) or _is_typo(word, known)
        }

    def _subjects_in(self, words: Sequence[str]) -> set[str]:
        """Return the subjects of rules that the words name, each alone or with its neighbor."""
        stems = [self.stem(word) or "" for word in self._language.without_fillers(words)]
        return self._subjects.intersection([*stems, *map(" ".join, pairwise(stems))])

    def _term(self, word: str, words: Sequence[str], known: Collection[str]) -> Term:
        stem, is_last = self.stem(word) or "", word == words[-1]
        if stem in self._weights:
            is_cut_short = len(word) == 3 and is_last and len(words) > 1
            stems = (self._guesses(word, True) if is_cut_short else {}) | {stem: 1.0}
        else:
            is_whole = word in known and not (is_last and len(word) <= 3)
            stems = {} if is_whole else self._guesses(word, is_last)
        if any(stem in subject.split() for subject in self._subjects_in(words)):
            return Term(stems, TUNING.subject)
        is_definite = any(a in self._language.definite and b == word for a, b in pairwise(words))
        is_incidental = is_definite or stem in self._incidental or word[0] in digits
        # A reader who types one word, or the start of one, wants to see the cards that have it.
        is_browsing = len(words) == 1 and (stem in self._weights or len(word) <= 4)
        rarity = self._rarity.get(stem, inf)
        importance = min(rarity * TUNING.by_rarity, TUNING.ordinary) if stems else TUNING.unknown
        return Term(stems, importance * (TUNING.incidental if is_incidental or is_browsing else 1))

    def matches(
        self, words: Sequence[str], known: Collection[str], fillers: Collection[str]
    ) -> dict[int, Match]:
        """Return the match of each card that has one of the words.

        Words in `known` are spelled correctly, so they are not treated as typos. Those in
        `fillers` say nothing in some language, so they count only if a card has them in this one.
        """
        terms = [
            self._term(word, words, known)
            for word in dict.fromkeys(self._language.without_fillers(words))
            if word not in fillers or self._stems.get(word) in self._weights
        ]
        cards = {n for term in terms for stem in term.stems for n in self._weights[stem]}
        subjects = self._subjects_in(words)
        found = {n: self._match(n, terms, subjects) for n in cards}
        typed = " ".join(words)
        begun = (numbers for title, numbers in self._titles.items() if title.startswith(typed))
        for n in cards.intersection(chain(*begun)):  # the reader is still typing the card's title
            found[n] = found[n]._replace(fits=True)
        for n in self._named(words):
            found[n] = Match(found[n].score if n in found else 0, fits=True, is_exact=True)
        return found

    def _values(self, terms: Sequence[Term], weights: Mapping[str, float]) -> list[float]:
        """Return what each term is worth as a match with the best of these weighted stems."""
        return [
            max(
                (x * self._rarity[stem] * weights.get(stem, 0) for stem, x in term.stems.items()),
                default=0,
            )
            for term in terms
        ]

    def _match(self, number: int, terms: Sequence[Term], subjects: set[str]) -> Match:
        asked = {stem: self._weights[stem].get(number) for term in terms for stem in term.stems}
        own = {stem: weight for stem, weight in asked.items() if weight}
        values = self._values(terms, dict.fromkeys(own, 1))
        explained = [self._mentions[number] if value else 0 for value in values]
        by_phrase = 0.0
        for phrase, weight in self._phrases[number]:
            if not phrase.isdisjoint(own):
                shared = self._values(terms, dict.fromkeys(phrase, 1))
                covered = min(sum(shared) / sum(self._rarity[stem] for stem in phrase), 1) ** 2
                by_phrase = max(by_phrase, weight * sum(shared) * covered)
                explained = [
                    max(share, covered) if value else share
                    for share, value in zip(explained, shared, strict=True)
                ]
        gaps = [(1 - share) * x.importance for share, x in zip(explained, terms, strict=True)]
        lost = sum(gap * TUNING.each_further**n for n, gap in enumerate(sorted(gaps, reverse=True)))
        lost += len(subjects - self._subjects_by_card[number]) * TUNING.silence
        fit = sum(map(mul, explained, values)) - lost
        popularity = pow(len(self._phrases[number]), TUNING.popularity)
        score = (sum(self._values(terms, own)) + by_phrase * TUNING.by_phrase) * popularity
        # Rounding keeps a tie a tie, in whatever order the sums were added.
        return Match(round(score, 6), round(fit, 6) >= 0)

    def as_data(self) -> dict[str, Any]:
        """Return the index as JSON data."""
        return {
            "tuning": TUNING._asdict(),
            "fillers": sorted(self._language.fillers),
            "definite": sorted(self._language.definite),
            "incidental": sorted(self._incidental),
            "subjects": sorted(self._subjects),
            "subjectsByCard": [sorted(subjects) for subjects in self._subjects_by_card],
            "stems": self._stems,
            "roots": self._roots,
            "endings": sorted(self._endings),
            "rarity": self._rarity,
            "weights": self._weights,
            "mentions": self._mentions,
            "phrases": [[(sorted(stems), x) for stems, x in each] for each in self._phrases],
            "titles": {title: sorted(cards) for title, cards in self._titles.items()},
        }


def _is_typo(word: str, known: str) -> bool:
    # A short word with one letter changed is usually another word, as "tall" is beside "tail".
    if len(word) == len(known) < 6 and sorted(word) != sorted(known):
        return False
    typos = 0 if len(word) < 4 else 1 if len(word) < 8 else 2
    return abs(len(known) - len(word)) <= typos and OSA.distance(word, known) <= typos
