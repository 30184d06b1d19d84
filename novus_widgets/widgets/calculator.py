"""A calculator is a form for one question, around that question's report."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, overload

import traitlets

from novus_widgets.core.errors import InputError, quoted, without_types
from novus_widgets.core.loading import Registry
from novus_widgets.core.question import Question, check_type, to_data
from novus_widgets.core.rules_inside import ruled_part, rules_of, with_rules
from novus_widgets.dice.replay import ThrownDie
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, report, rule_cards, shown
from novus_widgets.whatif.links import question_in, question_query
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.field_traits import add_field_traits, announce_fields
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.panel import Embed, Panel
from novus_widgets.widgets.share import Share
from novus_widgets.widgets.work_backward import WorkBackward

if TYPE_CHECKING:
    import pandas as pd

    from novus_widgets.whatif.compare import Comparison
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
    """The menu in which a game offers its rulesets."""

    def controls(self, now: Any, on: Callable[[Any], object]) -> Content: ...


# By the type of question that holds a ruleset. A menu is made from the panel that shows it.
RULES_MENUS: Registry[Callable[[Panel], RulesMenu]] = Registry(
    "novus_widgets.widgets", elsewhere={"novus.rules": "novus.rules_choice"}
)


class Calculator(Panel, Generic[Asked]):
    """Subclasses name the types that they edit in `asks`, and write `form`.

    `value` is the question, both ways. `result` is its last roll. A change in the form works
    that out again with the same dice, and a new `value` drops it. Each of the question's own
    fields is a trait too, and setting one is a change in the form: `builder.tn = 25`.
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
        self.has_footer = True  # off for one that is a step inside another calculator
        self.is_in_play = False  # on the play page, where the dice come before the chart
        self.tray = DiceTray(self._play_with, self.rolled, off=self.clear_result, repeats=True)
        self.is_correcting = False  # whether the change under way comes from the form
        self._rules_menu: RulesMenu | None = None
        self._share = Share()
        self.work = CostlyWork(self, *self.work_labels)
        self._backward = WorkBackward(self)
        self.value = self.example() if value is None else value
        add_field_traits(self)
        self.observe(self._on_new_value, "value")

    def _on_new_value(self, change: Any) -> None:
        add_field_traits(self)
        self.changed()
        announce_fields(self, change["old"], change["new"])

    def example(self) -> Asked:
        """The question that it opens on when it is given none."""
        return self.asks[0]()  # type: ignore[return-value]

    @traitlets.validate("value")
    def _is_ours(self, proposal: Any) -> Any:
        return check_type(proposal["value"], self.asks, "value")

    def changed(self) -> None:
        """Drop what belonged to the question as it was."""
        if not self.is_correcting:
            self.tray.clear()
        if not self.tray.play_again():
            self.clear_result()

    def _play_with(self, dice: Dice) -> Any:
        return self.value.play(dice)  # type: ignore[attr-defined]

    def rolled(self, result: Any) -> None:
        self.result = result

    def clear_result(self) -> None:
        self.result = None

    @property
    def fields(self) -> Fields[Asked]:
        return Fields(self.value, self.ask)

    def ask(self, question: Asked) -> None:
        """Correct the question. The dice stay on the table."""
        was, self.is_correcting = self.is_correcting, True
        try:
            self.value = question
        finally:
            self.is_correcting = was

    def ask_anew(self, question: Asked) -> None:
        self.value = question

    def form(self) -> Content:
        """The controls. The ruleset and the Share button are added for every calculator."""
        return None

    def levers(self) -> Mapping[str, str]:
        """The paths, with labels, that "Work backward" may change to get a wanted chance."""
        return {}

    def report(self) -> Report:
        return report(self.value)

    def rolling(self) -> Content:
        """The dice and their result, for a question that can be rolled."""
        result = self.result is not None and Section(
            "", shown(self.result), boxed=True, key="Result"
        )
        return isinstance(self.value, Playable) and [Embed(self.tray), result]

    def compose(self) -> Content:
        waiting = self.work.waiting(self.value)
        shown_report = Report(waiting) if waiting else self.report()
        return [
            Text(self.value.describe(), quiet=True),
            Section("", shown_report.answer),
            self.form(),
            self.rolling(),
            self.details(shown_report),
            self.has_footer and self.footer(),
        ]

    def details(self, shown_report: Report) -> Content:
        """The one place for the chart, its figures, the working and the rules."""
        return Chips(
            [
                Fold("Chart", shown_report.chart) if self.is_in_play else shown_report.chart,
                shown_report.working,
                self.has_footer and self._backward.fold(self.levers()),
                rule_cards(shown_report.rules, self.value),
            ]
        )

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
        try:
            query = question_query(self.value)
        except InputError as error:
            return Note(str(error), "warn")
        return self._share.box(query, "This link opens this very question, with no code in sight.")

    def resume_query(self) -> dict[str, str]:
        return question_query(self.value)

    def _keepsake(self) -> Any:
        return to_data(self.value), self.tray.dice

    def _restore(self, keepsake: Any) -> None:
        question, dice = keepsake
        self.set_trait("value", question_in(question))
        self.tray.dice = [ThrownDie(*each) for each in dice]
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
    """The widget for any question, one-line what-if such as "+5 vs 18", comparison or sweep.

    Options such as `roster=` go on to it.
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
