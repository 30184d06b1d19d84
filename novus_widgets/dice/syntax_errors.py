"""Error messages for notation that cannot be read, such as features of other dice rollers."""

import re
from collections.abc import Sequence
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import capital

# Each pattern over the normalized text has the message to show when parsing stops inside a match.
# The first pattern that matches wins.
_NOT_SUPPORTED = {
    r"\[\[|\]\]": "inline rolls are not supported: leave out the double square brackets",
    r"[@?%&]\{|[@$]|#(?=[a-z])": "attributes, queries and macros are not supported: type numbers",
    r"#": "comments are not supported: put the words in square brackets, as in 1d8[fire]",
    r"^\s*[/!]\s*[a-z]+": "chat commands are not supported, except /r and /roll",
    r"(?<=df)\.\d": "the only Fate die is dF, whose faces are −1, 0 and +1",
    r"(?<![a-z])[lh](?![a-z])": "−L and −H go straight after the dice, as in 4d6-L + 2",
    r"(?<![a-z])dc\b": "coins are not supported: d2 − 1 has the same odds as a coin",
    r"(?<=d)[\[{]": "dice with custom faces are not supported",
    r"d\s*\(|\)d": "a computed number of dice or sides is not supported",
    r"[{}]": "grouped rolls are not supported: for the higher of two, write max(d6, d8)",
    r"!p": "penetrating dice are not supported",
    r"[x!]o": "exploding only once is not supported",
    r"(?:![<>=≤≥]*|(?<=\d)e|x)\d+[kdrc]?": (
        "exploding on chosen faces is written with x and a sign, as in 3d6x=5 or 3d6x>=5"
    ),
    r"(?<![a-z])(?:[cds]?f)[<>=≤≥\d]|cf\b": "counting or subtracting failures is not supported",
    r"(?<![a-z])cs": "counting successes needs the faces that count, as in 4d6cs>=4",
    r"(?<![a-z])(?:even|odd)\b": "counting even or odd dice is not supported",
    r"(?<![a-z])ms[<>=\d]": "a margin of success is not supported: subtract the target",
    r"(?<=[\d%])(?:min?|max?)\d+": (
        "a minimum or maximum for each die is not supported: for one die, write max(d20, 10)"
    ),
    r"(?<=[\d%!])mt?(?![a-z])": "matching dice is not supported",
    r"(?<=[\d%!])s[ad]?(?![a-z])": "sorting dice is not supported: leave it out, for the same odds",
    r"(?<=\d)ra\d": "rerolling and adding is not supported",
    r"k[hl]?[<>=]": "keeping dice by their faces is not supported",
    r"\b(?:dis)?adv(?:antage)?\b|\bdis\b": "advantage is written 2d20kh, and disadvantage 2d20kl",
    r"floor|ceil|round|abs": "rounding and functions other than max and min are not supported",
    r"\*\*|\^": "powers are not supported",
    r"(?<=[\d)])\s*%": "remainders are not supported",
    r"\.|(?<=\d),(?=\d)": "only whole numbers can be used",
    r"[<>=≤≥]": (
        "a total cannot be compared here; give the dice alone. To count successes, write 4d6cs>=4"
    ),
    r"[\[\]]": "square brackets hold a label, after dice or a number, as in 1d8[fire]",
    r"[!‼]": "only dice can explode: put ! straight after their sides, as in 2d10! + 5",
}


def unsupported_feature_at(source: str, at: int) -> tuple[int, int, str] | None:
    """Return the start, end and message of an unsupported feature at this position, or None."""
    for pattern, words in _NOT_SUPPORTED.items():
        for found in re.finditer(pattern, source):
            if found.start() <= at < found.end():
                return found.start(), found.end(), words
    return None


class NotationError(InputError):
    """An error that says `what` is wrong and points at `text[start:end]`.

    `offers` are texts that would be accepted, and that say what seems to be meant.
    """

    def __init__(
        self, text: str, start: int, end: int, what: str, offers: Sequence[str] = ()
    ) -> None:
        self.text, self.span, self.what, self.offers = text, (start, end), what, tuple(offers)
        before, spot, after = text[:start], text[start:end], text[end:]
        before = f"…{before[-30:]}" if len(before) > 30 else before
        spot, after = (f"{part[:20]}…" if len(part) > 20 else part for part in (spot, after))
        shown = "".join(c if c.isprintable() else " " for c in f"{before}▸{spot or ' '}◂{after}")
        where = f"character {start + 1}" if start < len(text) else "the end"
        stop = "" if what.endswith("?") else "."
        super().__init__(f"{capital(what)}{stop} See {where}: {shown}")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, *self.span, self.what, self.offers)
