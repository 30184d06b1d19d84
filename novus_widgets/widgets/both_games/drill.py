"""The practice widget, which asks questions with random numbers and marks the answers."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import traitlets

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import decimal
from novus_widgets.novus.ruleset.rules import Rules, rules_or_default
from novus_widgets.reference.cards import rule
from novus_widgets.reference.drills.exercise import DrillRandom
from novus_widgets.reference.drills.topics import TOPICS, check_topic, exercise_factories
from novus_widgets.views.blocks import Answer, Fold, Row, RuleCard, Section, Sum, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, StaticOnly, TextBox
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.rules_choice import RulesChoice
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.view_state import ViewState

ANSWER = Whole(-9999, 9999)
FIRST_SEED = 1


class Drill(Panel):
    """Asks practice questions on one topic, such as "the-roll", or offers a menu of all topics.

    `value` is the score, as a pair of right answers and all answers. The first question is always
    the same. With a `seed`, the later ones are repeatable too.
    """

    value = traitlets.Tuple(traitlets.Int(), traitlets.Int(), default_value=(0, 0))

    def __init__(
        self,
        topic: str | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        **options: Any,
    ) -> None:
        self._has_menu = topic is None
        self._topic = next(iter(TOPICS)) if topic is None else check_topic(topic)
        self._rules = rules_or_default(rules)
        self._rules_choice = RulesChoice(self)
        self._random = DrillRandom(seed)
        self._asked = 0
        self._ask(DrillRandom(FIRST_SEED) if seed is None else self._random)
        super().__init__(**options)

    def _ask(self, random: DrillRandom) -> None:
        kinds = exercise_factories(self._topic)
        self.exercise = kinds[self._asked % len(kinds)](random, self._rules)
        self._asked += 1
        self._typed = ""
        self._given: int | str | None = None

    def _next(self) -> None:
        self._ask(self._random)

    def _switch(self, name: str, setting: object) -> None:
        """Set the attribute that holds the topic or the rules, and ask a new question."""
        setattr(self, name, setting)
        self._ask(self._random)

    def _answer(self, given: int | str) -> None:
        if self._given is None:  # once the working is shown, a second try scores nothing
            right, answered = self.value
            self.value = (right + (given == self.exercise.answer), answered + 1)
        self._given = given

    def _type(self, text: str) -> None:
        self._typed = text
        if text.strip():
            self._answer(ANSWER.parse(text.strip().removesuffix("%"), "Your answer"))

    def _check(self) -> None:
        if not self._typed.strip():
            raise InputError("Type a number first.")
        self._type(self._typed)

    def _working(self) -> Blocks:
        exercise = self.exercise
        yield Text(exercise.why)
        yield bool(exercise.terms) and Sum(exercise.terms, "Answer", int(exercise.answer))

    def _feedback(self) -> Blocks:
        answer = self.exercise.answer
        cards = [rule(each, self._rules) for each in dict.fromkeys(self.exercise.rules)]
        right = self._given == answer
        said = f"The answer: {_written(answer)}"
        verdict = Answer("Right", said, "good") if right else Answer("Not quite", said, "bad")
        yield Section("", verdict)
        yield self._working()
        yield [RuleCard(card, folded=right or at > 0) for at, card in enumerate(cards)]

    def compose(self) -> Blocks:
        exercise, (right, answered) = self.exercise, self.value
        if self._has_menu:
            yield Row(Choice("Topic", TOPICS, self._topic, partial(self._switch, "_topic")))
        score = f"{right} of {answered} right so far" if answered else TOPICS[self._topic]
        yield Text(f"Practice · {score}", quiet=True)
        yield Text(exercise.scene)
        answers: list[Content]
        if exercise.options:
            answers = [Button(each, partial(self._answer, each)) for each in exercise.options]
        else:
            answers = [
                TextBox("Your answer", self._typed, self._type, pad="whole"),
                Button("Check", self._check),
            ]
        yield Section(
            exercise.ask, [About(self._asked, Row(answers)), self._static_answer()], key="Question"
        )
        yield self._given is not None and Section("", self._feedback(), boxed=True, key="Marking")
        done = self._given is not None
        # Tapping Skip also submits a typed answer. That changes this button's id, so the tap
        # cannot skip the feedback.
        onward = Button("Next question" if done else "Skip", self._next, done, key="Next question")
        yield About((self._asked, done), Row(onward))
        if not self._topic.startswith("nord"):
            yield Row(self._rules_choice.controls(self._rules, partial(self._switch, "_rules")))

    def _static_answer(self) -> Content:
        """Return what a static page shows: the options as text, and the answer in a fold."""
        options, answer = self.exercise.options, self.exercise.answer
        return StaticOnly(
            [
                bool(options) and Text(" · ".join(options)),
                Fold("Show the answer", [Text(f"{_written(answer)}."), self._working()]),
            ]
        )

    def view_state(self) -> ViewState:
        return ViewState({"drill": (self._topic, self.value)} if any(self.value) else {})

    def restore(self, parts: Mapping[str, Any]) -> None:
        topic, self.value = parts["drill"]
        self._switch("_topic", topic)

    def __repr__(self) -> str:
        return f"Drill({self._topic!r})"


def _written(answer: int | str) -> str:
    return answer if isinstance(answer, str) else decimal(answer, 0)
