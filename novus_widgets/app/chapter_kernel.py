"""What runs inside a chapter's kernel in an export, or under a campaign's rules."""

import re
from typing import Any

from IPython.display import Markdown

import novus_widgets as nw
from novus_widgets.core.wording import decimal, percent
from novus_widgets.novus.ruleset.rules import Rules, use_rules
from novus_widgets.views.page import Page

# A figure in prose with the Python that gives it, as in `40%<!-- = climb.chance -->`.
FIGURE_WITH_CODE = re.compile(
    r"(?<![\w.])(?P<number>[−-]?\d[\d,]*(?:\.(?P<digits>\d+))?)(?P<percent>%?)\**"
    r"<!--\s*=(?P<python>.*?)-->",
    re.DOTALL,
)


def prepare(rules: Rules) -> None:
    Page.draws_charts = True
    use_rules(rules)


def rechecked(prose: str, names: dict[str, Any]) -> Markdown:
    """Return a chapter's prose, with the new value beside each figure that the rules change."""
    names = {"nw": nw, "novus": nw.novus, "nord": nw.nord, "dice": nw.dice} | names

    def marked(found: re.Match[str]) -> str:
        digits = len(found["digits"] or "")
        try:
            actual = float(eval(found["python"].strip(), names))  # the chapter's own code
        except Exception:  # the example that it came from does not work under these rules
            return f"{found[0]} <mark>(standard rules only)</mark>"
        written = float(found["number"].replace("−", "-").replace(",", ""))
        if abs(actual * (100 if found["percent"] else 1) - written) <= 0.5 * 10**-digits + 1e-9:
            return found[0]
        now = percent(actual, digits) if found["percent"] else decimal(actual, digits)
        return f"{found[0]} <mark>(your rules: {now.replace('<', '&lt;')})</mark>"

    return Markdown(FIGURE_WITH_CODE.sub(marked, prose))
