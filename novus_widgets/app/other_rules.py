"""Adapts a chapter's text to rules other than the standard ones.

A chapter's examples name the standard rules in their code, so their lessons hold at any table. Its
text has three kinds of comment, which show nothing under the standard rules:

- `10<!-- rule: rolls.boon_step -->` is a number of the rules, with its house-rules key.
- `<!-- card: dice -->` follows a rule that is more than a number, and names that rule's card.
- `<!-- standard rules -->` stands before examples, where a note then says which rules they use.
"""

import re
from functools import partial

from markupsafe import Markup, escape
from nbformat import NotebookNode

from novus_widgets.core.wording import plain, signed
from novus_widgets.novus.cards import card, cards
from novus_widgets.novus.house_rules.settings import settings
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.reference.chapters import NORD_CHAPTERS, Chapter
from novus_widgets.views.blocks import RuleCard
from novus_widgets.views.page import TEMPLATES, Page

STANDARD_EXAMPLES = "The examples and advice in this section use the standard rules."

# Each pattern also takes in what was filled in before, since JupyterLab saves the text that it got.
_NUMBER = re.compile(
    r"(?:<mark>[^ <]+ \(standard: )?(?P<standard>[+−]?\d+(?P<percent>%?))(?:\)</mark>)?"
    r"(?P<comment><!-- rule: (?P<key>[\w.-]+) -->)"
)
_CARD = re.compile(r"(?: <mark>[^<]*</mark>)?(?P<comment><!-- card: (?P<id>[\w-]+) -->)")
_EXAMPLES = re.compile(r"(?:<em>[^<]*</em>)?(?P<comment><!-- standard rules -->)")


def filled_in(prose: str, rules: Rules) -> str:
    """Return a chapter's Markdown as it reads under `rules`, whichever rules it was last under."""
    prose = _NUMBER.sub(partial(_number, rules), prose)
    prose = _CARD.sub(partial(_card_text, rules), prose)
    note = "" if rules == "standard" else f"<em>{STANDARD_EXAMPLES}</em>"
    return _EXAMPLES.sub(rf"{note}\g<comment>", prose)


def _number(rules: Rules, found: re.Match[str]) -> str:
    text = found["standard"]
    number = settings(rulebook(rules)).get(found["key"])
    if isinstance(number, int):
        yours = (signed if text[0] in "+−" else plain)(number) + found["percent"]
        if yours != text:
            text = f"<mark>{yours} (standard: {text})</mark>"
    return text + found["comment"]


def _card_text(rules: Rules, found: re.Match[str]) -> str:
    yours, standard = card(found["id"], rules), card(found["id"], "standard")
    if not yours or not standard or yours.text == standard.text:
        return found["comment"]
    rule = escape(yours.text.partition("\n")[0])
    return f" <mark>At your table, this rule differs: {rule}</mark>{found['comment']}"


def adapt(notebook: NotebookNode, rules: Rules) -> None:
    """Fill in a chapter's text. Under house rules, which can break a widget, let a cell fail."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = filled_in(cell.source, rules)
        elif cell.cell_type == "code" and rules != "standard":
            cell.metadata.tags = [*cell.metadata.get("tags", ()), "raises-exception"]


def banner(chapter: Chapter, rules: Rules) -> Markup:
    """Return the notice for the top of a chapter, with the cards that differ from the standard."""
    if rules == "standard" or chapter in NORD_CHAPTERS:
        return Markup()
    changed = [RuleCard(each) for each in cards(rules) if each != card(each.id, "standard")]
    template = TEMPLATES.get_template("app/campaign/templates/other_rules.html")
    return Markup(template.render(title=rulebook(rules).title, changed=Page().render(changed)))
