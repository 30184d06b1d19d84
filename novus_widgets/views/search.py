"""The report on the results of a rule search."""

from novus_widgets.core.card import Card
from novus_widgets.reference.chapters import CHAPTERS
from novus_widgets.reference.search import Matches, game_of
from novus_widgets.views.blocks import RuleCard, Text, chapter_link
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view

NOTHING = "Add a word that names what you want to know about, such as dodge."
NEAR_MISSES = "Cards that share a word with your question"


def where_to_try(card: Card) -> Content:
    """Return a sentence that links to the chapter of a card, if the card has one."""
    titles = [chapter.title for chapter in CHAPTERS if chapter.stem == card.chapter]
    said = "Try it in the chapter "
    return [Text([said, chapter_link(title, card.chapter), "."]) for title in titles]


@view(Matches)
def _hits(hits: Matches) -> Report:
    if not hits:
        return Report(Text(NOTHING))
    best, *others = hits
    more = [RuleCard(card, folded=True, game=game_of(card)) for card in others]
    return Report([RuleCard(best, game=game_of(best)), where_to_try(best), more])
