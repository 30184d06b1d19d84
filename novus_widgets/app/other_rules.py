"""Adapts a chapter, which teaches the standard rules, to mark what other rules change."""

import nbformat
from markupsafe import Markup
from nbformat import NotebookNode

from novus_widgets.app.chapter_kernel import FIGURE_WITH_CODE
from novus_widgets.novus.cards import card, cards
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.reference.chapters import NORD_CHAPTERS, Chapter
from novus_widgets.views.blocks import RuleCard
from novus_widgets.views.page import TEMPLATES, Page

KERNEL_SIDE = "from novus_widgets.app import chapter_kernel as _chapter"


def adapted(cell: NotebookNode) -> NotebookNode:
    """Return a cell for other rules.

    Prose that quotes figures becomes code that recomputes them, and a code cell is allowed to fail.
    """
    if cell.cell_type == "markdown" and FIGURE_WITH_CODE.search(cell.source):
        code = f"_chapter.rechecked({cell.source!r}, globals())"
        cell = nbformat.v4.new_code_cell(code, metadata=cell.metadata)
    elif cell.cell_type == "code":
        cell.metadata.tags = [*cell.metadata.get("tags", ()), "raises-exception"]
    return cell


def banner(chapter: Chapter, rules: Rules) -> Markup:
    if rules == "standard" or chapter in NORD_CHAPTERS:
        return Markup()
    changed = [RuleCard(each) for each in cards(rules) if each != card(each.id, "standard")]
    template = TEMPLATES.get_template("app/campaign/templates/other_rules.html")
    return Markup(template.render(title=rulebook(rules).title, changed=Page().render(changed)))
