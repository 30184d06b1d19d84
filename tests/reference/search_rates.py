"""Measures the search on the labelled questions: `python -m tests.reference.search_rates`."""

import tomllib
from pathlib import Path

import novus_widgets as nw

SETS = ("development", "held-out")


def questions(name, game):
    """Return each question of a set with the ids of the cards that answer it."""
    path = Path(__file__).with_name("questions") / f"{name}.toml"
    asked = tomllib.loads(path.read_text("utf-8"))[game.lower()]
    return {query: ids.split() for query, ids in asked.items()}


def is_right(query, ids, game):
    """Tell whether an answer is among the first three cards, or the search admits to none."""
    hits = [card.id for card in nw.search(query, limit=3, game=game)]
    is_refused = hits[0] == "not-covered"
    return not is_refused and not set(ids).isdisjoint(hits) if ids else is_refused


if __name__ == "__main__":
    for name in SETS:
        for game in ("Novus", "Nord"):
            for kind, has_answer in (("answerable", True), ("unanswerable", False)):
                asked = [x for x in questions(name, game).items() if bool(x[1]) == has_answer]
                right = sum(is_right(query, ids, game) for query, ids in asked)
                print(f"{name}, {game}, {kind}: {right} of {len(asked)}")
