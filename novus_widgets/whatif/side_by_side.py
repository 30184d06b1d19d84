"""The form of a comparison that a link carries: the questions, without their figures."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Words
from novus_widgets.core.question import Question, one_of
from novus_widgets.core.wording import counted
from novus_widgets.core.work import CachedWork, Work, in_turn
from novus_widgets.whatif.compare import MOST_COMPARED, Comparison, Entry, compare

MOST_SLOW_AT_ONCE = 2  # of the questions that can take up to a second each


class SideBySide(Question):
    """Several named questions wrapped as one, so that a comparison can be linked to and shown."""

    kind: ClassVar[str] = "reference.side-by-side"

    names: tuple[Annotated[str, Words(1000)], ...]
    questions: tuple[Annotated[Question, one_of(Question)], ...] = Field(
        min_length=1, max_length=MOST_COMPARED
    )

    @model_validator(mode="after")
    def _check_names_and_questions(self) -> Self:
        if not len(set(self.names)) == len(self.names) == len(self.questions):
            raise InputError("each question needs a name of its own.", field="names")
        if any(isinstance(each, SideBySide) for each in self.questions):
            raise InputError("a comparison cannot hold another.", field="questions")
        return self

    @classmethod
    def of(cls, comparison: Comparison) -> Self:
        names = tuple(entry.name for entry in comparison.entries)
        return cls(names=names, questions=comparison.questions)

    @property
    def comparison(self) -> Comparison:
        return _compared(self)

    @property
    def is_costly(self) -> bool:
        slow = [each for each in self.questions if each.can_be_slow]
        return len(slow) > MOST_SLOW_AT_ONCE or any(each.is_costly for each in slow)

    def describe_work(self) -> str:
        return f"{counted(len(self.questions), 'question')} to work out"

    def figures_work(self) -> Work[object]:
        return _compared.work(self)

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.comparison.warnings

    def describe(self) -> str:
        return f"{counted(len(self.questions), 'question')} side by side"

    def figures(self) -> dict[str, float]:
        """Return the main figure of each question."""
        mains = (
            (entry.name, *next(iter(entry.figures.items()))) for entry in self.comparison.entries
        )
        return {f"{name}: {figure}": number for name, figure, number in mains}

    def _compare(self) -> Work[Comparison]:
        def entry(name: str, question: Question) -> Work[Entry]:
            yield from question.figures_work()
            return compare({name: question}).entries[0]

        entries = yield from in_turn(list(map(entry, self.names, self.questions)))
        return Comparison(entries=tuple(entries), questions=self.questions)


_compared = CachedWork(SideBySide._compare, 4)
