"""The glossary, as a table for each game."""

from novus_widgets.reference.cards import rule
from novus_widgets.reference.glossary import Glossary, GlossaryTerm
from novus_widgets.views.blocks import Section, Table, chapter_link
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view


def _row(term: GlossaryTerm) -> list[Content]:
    card = rule(term.card)
    name = f"{term.name} ({term.short})" if term.short else term.name
    return [" · ".join([name, *term.spanish]), term.meaning, chapter_link(card.title, card.chapter)]


@view(Glossary)
def _glossary(terms: Glossary) -> Report:
    def table(game: str) -> Table:
        rows = [_row(term) for term in terms if term.game == game]
        return Table(["", "Meaning", "Rule"], rows, stacks=True)

    return Report([Section(game, table(game)) for game in ("Novus", "Nord")])
