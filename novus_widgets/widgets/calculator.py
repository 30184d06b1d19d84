"""The base class of calculators. A calculator shows a form for a question, and its report."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, overload

import traitlets
from markupsafe import Markup

from novus_widgets.core.errors import InputError, quoted, without_types
from novus_widgets.core.loading import Registry
from novus_widgets.core.question import Question, check_type, to_data
from novus_widgets.core.rules_inside import ruled_part, rules_of, with_rules
from novus_widgets.dice.replay import ThrownDie
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.reference.chapters import PLAY
from novus_widgets.views.blocks import Chips, Fold, Row, Section, Text
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, report, rule_cards, shown
from novus_widgets.whatif.links import QUESTION_KEY, question_in, question_query
from novus_widgets.whatif.short_names import question_title
from novus_widgets.widgets.controls import setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.field_traits import add_field_traits, announce_fields
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import Recorded
from novus_widgets.widgets.panel import Embed, Panel
from novus_widgets.widgets.share import Share
from novus_widgets.widgets.view_state import ViewState
from novus_widgets.widgets.work_backward import WorkBackward

if TYPE_CHECKING:
    import pandas as pd

    from novus_widgets.whatif.compare import Comparison
    from novus_widgets.whatif.solve import Solution
    from novus_widgets.widgets.viewer import Viewer

Asked = TypeVar("Asked", bound=Question)
_CALCULATORS: "Registry[type[Calculator[Any]]]" = Registry(
    "novus_widgets.widgets",
    elsewhere={
        "nord.attack_advice": "nord.calculators.attack",
        "nord.character": "nord.player.sheet",
        "nord.counterspell": "nord.calculators.magic",
        "nord.mishap": "nord.calculators.magic",
        "nord.reaction_advice": "nord.calculators.defenses",
        "novus.aided": "novus.calculators.contests",
        "novus.boon_choice": "novus.calculators.boon_picker",
        "novus.check": "novus.calculators.roll_builder",
        "novus.multiple": "novus.calculators.attack",
        "novus.opposed": "novus.calculators.contests",
        "novus.percentage": "novus.calculators.contests",
        "novus.surprise": "novus.calculators.initiative",
        "novus.target": "novus.calculators.tn_calculator",
    },
    subfolder="calculators",
)


class RulesMenu(Protocol):
    """The menu from which the user picks one of a game's rulesets."""

    def controls(self, now: Any, on: Callable[[Any], object]) -> Content: ...


# For each type of question that has a ruleset, a function that makes a panel's Rules menu.
RULES_MENUS: Registry[Callable[[Panel], RulesMenu]] = Registry(
    "novus_widgets.widgets", elsewhere={"novus.rules": "novus.rules_choice"}
)


class Calculator(Panel, Generic[Asked]):
    """A form for a question, with its report. Subclasses set `asks` and implement `form`.

    `asks` lists the types of question that it edits. `value` is the question, and can be read and
    set. `result` is the last roll. A change in the form recalculates the result with the same dice,
    while setting `value` discards it. Each field of the question is a trait too, and setting one,
    as in `builder.tn = 25`, counts as a change in the form.
    """

    asks: ClassVar[tuple[type[Question], ...]] = (Question,)
    explored: ClassVar[bool] = True  # whether `explore` picks it for the types in `asks`
    work_labels: ClassVar[tuple[str, str]] = ("Work it out", "Working it out")

    if TYPE_CHECKING:
        value: Asked
    else:
        value = traitlets.Any()
    result = traitlets.Any(None, allow_none=True)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "asks" in vars(cls) and cls.explored:
            _CALCULATORS.add(cls.asks, cls)

    def __init__(self, value: Asked | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.has_footer = True  # false when it is embedded in another calculator
        self.is_in_play = False  # true on the play page, where the chart is folded away
        self.tray = DiceTray(self._play_with, self.rolled, off=self.clear_result, repeats=True)
        self.is_correcting = False  # whether the current change comes from the form
        self._rules_menu: RulesMenu | None = None
        self._share = Share()
        self.work = CostlyWork(*self.work_labels)
        self._last_details = Markup()  # the chart and the working, as they were last drawn
        self._last_rules: Sequence[str] = ()
        self._backward = WorkBackward()
        self.value = self.example() if value is None else value
        add_field_traits(self)
        self.observe(self._on_new_value, "value")

    def _on_new_value(self, change: Any) -> None:
        add_field_traits(self)
        self.changed()
        announce_fields(self, change["old"], change["new"])

    def example(self) -> Asked:
        """Return the question to open on when none is given."""
        return self.asks[0]()  # type: ignore[return-value]

    @traitlets.validate("value")
    def _is_ours(self, proposal: Any) -> Any:
        return check_type(proposal["value"], self.asks, "value")

    def changed(self) -> None:
        """React to a new `value`: replay the dice after a correction, or else discard them."""
        if not self.is_correcting:
            self.tray.clear()
        if not self.tray.play_again():
            self.clear_result()

    def _play_with(self, dice: Dice) -> Any:
        return self.value.play(dice)  # type: ignore[attr-defined]

    def rolled(self, result: Any) -> None:
        """Store the result of a roll. The dice tray calls this."""
        self.result = result

    def clear_result(self) -> None:
        self.result = None

    @property
    def fields(self) -> Fields[Asked]:
        return Fields(self.value, self.ask)

    def ask(self, question: Asked) -> None:
        """Replace the question as a correction, which keeps the dice that were rolled."""
        was, self.is_correcting = self.is_correcting, True
        try:
            self.value = question
        finally:
            self.is_correcting = was

    def ask_anew(self, question: Asked) -> None:
        """Replace the question, and discard the dice that were rolled."""
        self.value = question

    def form(self) -> Content:
        """Return the form's controls. The Rules menu and the Share button are added to them."""
        return None

    def levers(self) -> Mapping[str, str]:
        """Return the label of each field that "Work backward" may change, by its path."""
        return {}

    def report(self) -> Report:
        return report(self.value)

    def rolling(self) -> Content:
        """Return the dice tray and the last result, if the question can be rolled."""
        result = self.result is not None and Section(
            "", shown(self.result), boxed=True, key="Result"
        )
        return isinstance(self.value, Playable) and [Embed(self.tray), result]

    def compose(self) -> Content:
        waiting = self.work.waiting(self.value)
        is_outdated = bool(waiting and self.work.is_running and self._last_details)
        if is_outdated:
            # The last chart and folds keep their places, faded, until the new ones are ready.
            shown_report = Report(waiting, None, self._last_details, self._last_rules)
        else:
            shown_report = Report(waiting) if waiting else self.report()
        return [
            Text(question_title(self.value), quiet=True),
            Section("", shown_report.answer),
            self.form(),
            self.rolling(),
            self.details(shown_report, is_outdated),
            self.has_footer and self.footer(),
        ]

    def details(self, shown_report: Report, is_outdated: bool = False) -> Content:
        """Return the row of folds with the chart, the working and the rule cards."""
        chart = Fold("Chart", shown_report.chart) if self.is_in_play else shown_report.chart
        self._last_rules = shown_report.rules
        return Chips(
            [
                Recorded([chart, shown_report.working], setter(self, "_last_details")),
                self.has_footer
                and self._backward.fold(self.value, self.levers(), self._take_solution),
                rule_cards(shown_report.rules, self.value),
            ],
            faded=is_outdated,
        )

    def _take_solution(self, found: "Solution") -> Question:
        self.ask(found.question)  # type: ignore[arg-type]
        if self.value.is_costly:
            self.work.do(self.value)
        return self.value

    def footer(self) -> Content:
        buttons = Row([self._rules_controls(), self._share.button()])
        return [buttons, self._share.is_open and self._link()]

    def _rules_controls(self) -> Content:
        ruled = ruled_part(self.value)
        if ruled is None or (make_menu := RULES_MENUS.find(type(ruled))) is None:
            return None
        self._rules_menu = self._rules_menu or make_menu(self)
        return self._rules_menu.controls(
            rules_of(ruled), lambda new: self.ask(with_rules(self.value, new))
        )

    def _link(self) -> Content:
        about = "This link opens the same question, on a page that shows no code."
        return self._share.box_or_refusal(lambda: question_query(self.value), about)

    def view_state(self) -> ViewState:
        parts = {QUESTION_KEY: to_data(self.value), "dice": self.tray.dice}
        return ViewState(parts, PLAY.stem, in_link=[QUESTION_KEY])

    def restore(self, parts: Mapping[str, Any]) -> None:
        self.set_trait("value", question_in(parts[QUESTION_KEY]))
        self.tray.dice = [ThrownDie(*each) for each in parts["dice"]]
        self.tray.play_again()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value.describe()!r})"


@overload
def explore(question: Asked, **options: Any) -> Calculator[Asked]: ...
@overload
def explore(question: str, **options: Any) -> Calculator[Any]: ...
@overload
def explore(question: "Comparison | pd.DataFrame", **options: Any) -> "Viewer": ...
@without_types
def explore(question: Any, **options: Any) -> Any:
    """Return the widget for a question, a comparison, a sweep or a line such as "+5 vs 18".

    Options such as `roster=` are passed on to the widget.
    """
    if isinstance(question, str):
        from novus_widgets.whatif.one_line import read_line

        question = read_line(question)
    if not isinstance(question, Question):
        from novus_widgets.widgets.viewer import Viewer, can_be_viewed

        if can_be_viewed(question):
            return Viewer(question, **options)
        raise InputError(
            f"must be a question, such as novus.Check(bonus=5), not {quoted(question)}.",
            field="question",
        )
    return (_CALCULATORS.find(type(question)) or Calculator)(question, **options)
