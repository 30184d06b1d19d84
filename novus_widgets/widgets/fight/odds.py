"""Shows a tracker's odds only when the GM asks for them."""

from collections.abc import Callable

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question
from novus_widgets.fight.targets import TARGETS, Targets
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Content
from novus_widgets.views.registry import report
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.costly import CostlyWork


def report_on_request(work: CostlyWork, ask: Callable[[], Question]) -> Content:
    """Return the button that works a question out, its report, or why it cannot be asked."""
    try:
        question = ask()
    except InputError as error:
        return Note(str(error))
    if waiting := work.on_request(question):
        return waiting
    told = report(question)
    return [told.answer, told.working]


def who_wins(chance: Content, targets: Targets, aim: Callable[[Targets], None]) -> Section:
    """Return the party's chance from here, with the menu of how fighters pick their targets."""
    menu = Choice("Targets, here and in plain turns", TARGETS, targets, aim)
    return Section("Who wins from here?", [chance, Row(menu)], boxed=True, key="Chance")
