"""Dice notation, read by a grammar into pools of dice and a number."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS
from novus_widgets.core.wording import capital
from novus_widgets.dice.pools import Pool

if TYPE_CHECKING:
    from lark import Lark, Token

MOST_CHARACTERS = 500
MOST_BRACKETS = 20
MOST_DICE = 500
MOST_PICKED_FROM = 100
MOST_SIDES = 1000
MOST_NUMBER = 1_000_000
MOST_TOTALS = 100_000
MOST_EFFORT = 4_000_000_000

GRAMMAR = r"""
    sum: product (SIGN product)*
    product: signed (TIMES signed)*
    signed: [SIGN] (NUMBER | pool | "(" sum ")")
    pool: [NUMBER] D (NUMBER | PERCENT) [EXPLOSION] [PICK [NUMBER]]

    SIGN: "+" | "-"
    TIMES: "*"
    D: "d"
    PERCENT: "%"
    EXPLOSION: "!!" | "!" | "‼"
    PICK.2: "kh" | "kl" | "dh" | "dl" | "k"
    NUMBER: /[0-9]+/
    %ignore /\s+/
"""

# One character for one, so that a position in the plain text is a position in the typed one.
_WIDE = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
_PLAIN = (
    MINUS_SIGNS
    | str.maketrans("DKHL➕➖", "dkhl+-")
    | str.maketrans(dict.fromkeys("xX×✕✖⨯∗·⋅", "*"))
    | str.maketrans(dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0f\ufeff", " "))
)

_HINTS = {
    "!": "put ! or !! straight after the sides, as in 4d6!kh3",
    "/÷": "dice can be added, subtracted and multiplied, but not divided",
    ".,": "only whole numbers can be used",
    "<>=≤≥": "a total cannot be compared here; give the dice alone",
    "[]{}": "only round brackets can be used",
}


class Sum(NamedTuple):
    """What any formula comes down to: pools, each with its factor, and a number."""

    pools: tuple[tuple[int, Pool], ...] = ()
    number: int = 0

    def times(self, factor: int) -> "Sum":
        return Sum(tuple((each * factor, pool) for each, pool in self.pools), self.number * factor)


def plain(text: str) -> str:
    """The text with the signs that phones and word processors insert made ordinary."""
    return text.translate(_WIDE).translate(_PLAIN)


def mistake(text: str, start: int, end: int, what: str) -> InputError:
    """An error that points at `text[start:end]`."""
    before, spot, after = text[:start], text[start:end], text[end:]
    before = f"…{before[-30:]}" if len(before) > 30 else before
    spot, after = (f"{part[:20]}…" if len(part) > 20 else part for part in (spot, after))
    shown = "".join(c if c.isprintable() else " " for c in f"{before}▸{spot or ' '}◂{after}")
    where = f"character {start + 1}" if start < len(text) else "the end"
    stop = "" if what.endswith("?") else "."
    return InputError(f"{capital(what)}{stop} See {where}: {shown}")


def check_size(text: object) -> str:
    """Refuse what is not text, or is too long or too deeply nested to be worth reading."""
    if not isinstance(text, str):
        raise InputError(f"Dice are written as text, such as '2d6 + 3', not {quoted(text)}.")
    depth = 0
    for at, character in enumerate(plain(text[:MOST_CHARACTERS])):
        depth += (character == "(") - (character == ")")
        if depth > MOST_BRACKETS:
            raise mistake(text, at, at + 1, f"brackets can be at most {MOST_BRACKETS} deep")
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"A formula can be at most {MOST_CHARACTERS} characters long, not {len(text):,}."
        )
    return text


def parse(text: object, start: int = 0, end: int | None = None) -> Sum:
    """Read a formula, or the part of a longer line that holds one."""
    checked = check_size(text)
    return _parsed(checked, start, len(checked) if end is None else end)


@lru_cache(maxsize=256)
def _parsed(text: str, start: int, end: int) -> Sum:
    if not text.strip():
        raise InputError("There is nothing to roll. Type dice such as 2d6 + 3.")
    found = _Reader(text).read(_tree(text, start, end))
    totals = 1 + sum(abs(factor) * pool.width for factor, pool in found.pools)
    if totals > MOST_TOTALS:
        what = f"the totals can spread over at most {MOST_TOTALS:,} numbers, not {totals:,}"
        raise mistake(text, start, end, what)
    return found


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, start="sum", parser="lalr", lexer="basic")


def _tree(text: str, start: int, end: int) -> Any:
    from lark import UnexpectedCharacters, UnexpectedToken

    source = " " * start + plain(text[start:end])
    try:
        return _parser().parse(source)
    except UnexpectedCharacters as error:
        at, size = error.pos_in_stream or 0, 1
        what = f"{quoted(text[at])} is not part of dice notation"
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        at, size = (end, 0) if ended else (error.token.start_pos or 0, len(error.token))
        what = _expected(error.accepts or error.expected, source[at : at + size])
    what = next((hint for signs, hint in _HINTS.items() if size and source[at] in signs), what)
    raise mistake(text, at, at + size, what)


def _expected(allowed: set[str], found: str) -> str:
    if "PERCENT" in allowed:
        return "a d needs its number of sides, as in d20 or d%"
    if "LPAR" in allowed:
        return "a number, dice or an opening bracket must come here"
    if not found:
        return "a closing bracket is missing"
    if found == ")":
        return "this bracket closes nothing"
    if found in ("kh", "kl", "dh", "dl", "k"):
        return "keep or drop once, straight after the dice, as in 4d6kh3"
    return "a +, − or × must come first"


class _Reader:
    """Turns the parse tree into a Sum, and holds each part to its limit."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.dice = 0
        self.effort = 0

    def read(self, node: Any) -> Sum:
        if isinstance(node, str):
            return Sum(number=self.whole(node, 0, MOST_NUMBER, "a number"))
        found: Sum = getattr(self, node.data)(*node.children)
        return found

    def sum(self, first: Any, *rest: Any) -> Sum:
        found = self.read(first)
        for sign, node in zip(rest[::2], rest[1::2], strict=True):
            term = self.signed(sign, node)
            found = Sum(found.pools + term.pools, found.number + term.number)
        return found

    def product(self, first: Any, *rest: Any) -> Sum:
        found = self.read(first)
        for sign, node in zip(rest[::2], rest[1::2], strict=True):
            other = self.read(node)
            if found.pools and other.pools:
                self.refuse("dice can be multiplied by a number, but not by other dice", sign)
            found = other.times(found.number) if other.pools else found.times(other.number)
            if max(map(abs, [found.number, *(each for each, _ in found.pools)])) > MOST_NUMBER:
                self.refuse(f"a product can be at most {MOST_NUMBER:,}", sign)
        return found

    def signed(self, sign: "Token | None", node: Any) -> Sum:
        return self.read(node).times(-1 if sign == "-" else 1)

    def pool(self, *tokens: Any) -> Sum:
        number, _, sides, explosion, pick, picked = tokens
        pool = Pool(
            self.whole(number, 1, MOST_DICE, "the number of dice") if number else 1,
            100 if sides == "%" else self.whole(sides, 1, MOST_SIDES, "a die's number of sides"),
            "" if not explosion else "!" if explosion == "!" else "!!",
        )
        if explosion and pool.sides == 1:
            self.refuse("a d1 would explode for ever: that needs at least 2 sides", *tokens)
        if pick:
            pool = self.picking(pool, pick, picked)
        self.dice += pool.number
        self.effort += pool.effort
        if self.dice > MOST_DICE:
            self.refuse(f"a formula can hold at most {MOST_DICE} dice", *tokens)
        if self.effort > MOST_EFFORT:
            self.refuse(
                "keeping so many dice with so many faces is over the limit, which is about "
                "100d100kh99 or 20d10!!kh19",
                *tokens,
            )
        return Sum(((1, pool),))

    def picking(self, pool: Pool, pick: Any, picked: Any) -> Pool:
        if pool.number > MOST_PICKED_FROM:
            self.refuse(f"keeping and dropping work on at most {MOST_PICKED_FROM} dice", pick)
        keeps = pick.startswith("k")
        if pool.number == 1 and not keeps:
            self.refuse("dropping the only die would leave none", pick, picked)
        what, most = ("kept", pool.number) if keeps else ("dropped", pool.number - 1)
        number = self.whole(picked, 1, most, f"the number of dice {what}") if picked else 1
        how: Any = "kh" if pick == "k" else str(pick)
        return pool._replace(pick=how, picked=number)

    def whole(self, token: Any, low: int, high: int, what: str) -> int:
        if not low <= int(token) <= high:
            self.refuse(f"{what} must be from {low} to {high:,}", token)
        return int(token)

    def refuse(self, what: str, *tokens: Any) -> NoReturn:
        given = [token for token in tokens if token]
        raise mistake(self.text, given[0].start_pos, given[-1].end_pos, what)
