"""Questions whose answer is a table of options, and the DataFrames that stand for them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question, to_data

if TYPE_CHECKING:
    import pandas as pd

QUESTION = "question"  # the key, in a frame's `attrs`, of the question that it answers


class Ranking(Question):
    """A question that weighs options, each with an id. Its field `shown` has those to report."""

    index_name: ClassVar[str]

    def frame_of(
        self, rows: Mapping[Any, object], columns: Sequence[str], **attrs: Any
    ) -> "pd.DataFrame":
        """Return some attributes of each row as a DataFrame, which keeps this question."""
        import pandas as pd

        cells = [[getattr(row, name) for name in columns] for row in rows.values()]
        index = pd.Index(list(rows), name=self.index_name)
        frame = pd.DataFrame(cells, index, list(columns))
        frame.attrs |= {**attrs, QUESTION: to_data(self)}
        return frame

    def for_rows_of(self, frame: "pd.DataFrame") -> Self:
        """Return the question for the rows that its frame still has, after any filtering."""
        ids = frame[self.index_name] if self.index_name in frame.columns else frame.index
        try:
            return self.replace(shown=tuple(dict.fromkeys(map(str, ids))))
        except InputError:
            text = (
                "to be drawn, this table needs at least one row, and each row needs its "
                f"{self.index_name} id."
            )
            raise InputError(text, field="value") from None
