"""Links that carry a question."""

from importlib import import_module
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qs

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.core.loading import import_all
from novus_widgets.core.question import KINDS, Question, from_data, to_data
from novus_widgets.core.ranking import QUESTION, Ranking
from novus_widgets.hosts.binder import page_link
from novus_widgets.reference.chapters import PLAY
from novus_widgets.storage.link_payload import DAMAGED, MOST_CHARACTERS, TOO_LONG, pack, unpack

if TYPE_CHECKING:
    import pandas as pd

    from novus_widgets.whatif.compare import Comparison

QUESTION_KEY = "q"


def question_query(question: Question) -> dict[str, str]:
    """Return the query parameters that carry a question in a link."""
    if not isinstance(question, Question):
        raise InputError(f"must be a question, not {quoted(question)}.", field="question")
    return {QUESTION_KEY: pack(to_data(question))}


@public
def to_link(question: "Question | Comparison | pd.DataFrame | str", repo: str | None = None) -> str:
    """Return a Binder link to the players' view of a question, one-line what-if or comparison.

    `repo` is the OWNER/NAME of the workbook on GitHub. Left out, it comes from Binder's own
    settings or from the git remote.
    """
    from novus_widgets.whatif.compare import Comparison, as_question
    from novus_widgets.whatif.side_by_side import SideBySide

    given = SideBySide.of(question) if isinstance(question, Comparison) else question
    given = ranking_in(given) or given
    return page_link(PLAY.stem, question_query(as_question(given, "question")), repo)


@public
def from_link(link: str) -> Any:
    """Return the question or comparison in a Binder link, or in the address that it opens."""
    from novus_widgets.whatif.side_by_side import SideBySide

    if not isinstance(link, str):
        raise InputError(f"must be text, not {quoted(link)}.", field="link")
    if len(link) > 3 * MOST_CHARACTERS:
        raise InputError(TOO_LONG)
    query = link.strip().partition("#")[0].partition("?")[2]
    query = (_parameter(query, "urlpath") or "").partition("?")[2] or query
    if not (payload := _parameter(query, QUESTION_KEY)):
        raise InputError("This link carries no question. It may have been cut short.")
    found = read_question(payload)
    return found.comparison if isinstance(found, SideBySide) else found


def read_question(payload: str) -> Question:
    """Return the question that a link's `q` parameter holds."""
    return question_in(unpack(payload))


def question_in(data: Any) -> Question:
    """Rebuild a question from the output of `to_data`, importing its module if necessary."""
    if not isinstance(data, dict) or "kind" not in data:
        raise InputError(DAMAGED)
    import_module("novus_widgets.novus.check")
    if not _all_known(data):
        for package in ("dice", "novus", "nord", "whatif"):
            import_all(f"novus_widgets.{package}")
    try:
        question: Question = from_data(data)
    except InputError as error:
        raise InputError(
            f"This link holds a question that cannot be opened; it may have been altered, or come "
            f"from a newer release. {str(error)[:400]}"
        ) from None
    return question


def ranking_in(value: Any) -> Ranking | None:
    """Return the question that a DataFrame from `boon_worth` or `upgrades` answers, or None."""
    if hasattr(value, "columns") and QUESTION in getattr(value, "attrs", {}):
        asked = question_in(value.attrs[QUESTION])
        return asked.for_rows_of(value) if isinstance(asked, Ranking) else None
    return None


def _parameter(query: str, key: str) -> str | None:
    return next(iter(parse_qs(query, keep_blank_values=True).get(key, [])), None)


def _all_known(data: Any) -> bool:
    """Return whether every kind of question in the data is already registered."""
    pending = [data]
    while pending:
        part = pending.pop()
        if isinstance(part, dict):
            if "kind" in part and str(part["kind"]) not in KINDS:
                return False
            pending += part.values()
        elif isinstance(part, list):
            pending += part
    return True
