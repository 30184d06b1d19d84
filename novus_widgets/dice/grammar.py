"""The grammar of dice notation, and the parser that turns a formula into a tree."""

import re
from functools import cache
from string import ascii_lowercase, ascii_uppercase
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS
from novus_widgets.dice.syntax_errors import NotationError, unsupported_feature_at

if TYPE_CHECKING:
    from lark import Lark

MOST_CHARACTERS = 500
MOST_BRACKETS = 20

COMPARISON = r"(?:[<>]=?|[=≤≥])"
LABEL = r"\[[^\[\]]*\]"
DROP_SUFFIX = r"-\s*[lh](?![a-wyz])[0-9]*"  # as in 4d6-L
_FACES = rf"\s*{COMPARISON}?\s*[0-9]+"
# What may follow a die's sides. Each is one token, with the faces that it names.
MODIFIERS = {
    "REROLL": rf"r[or]?(?:{_FACES})?",
    # Before a number, a bracket or more dice, x multiplies.
    "EXPLOSION": rf"!!|!|‼|x{COMPARISON}\s*[0-9]+|x(?!\s*(?:[0-9(]|d[0-9%f]|max\(|min\())",
    # After a space, a bare d is more likely a die whose plus sign was forgotten.
    "PICK": rf"(?:[kd][hl]|k|(?<!\s)d(?![a-z%]))(?:\s*[0-9]+)?|{DROP_SUFFIX}",
    "COUNT": rf"cs{_FACES}",
}

GRAMMAR = r"""
    sum: product (SIGN product)*
    product: signed ((TIMES | DIVIDED) signed)*
    signed: [SIGN] (NUMBER _LABEL? | pool | extreme _LABEL? | "(" sum ")" _LABEL?)
    extreme: EXTREME "(" sum ("," sum)* ")"
    pool: [NUMBER] D (NUMBER | PERCENT | FATE) (REROLL | EXPLOSION | PICK | COUNT | LABEL)*

    SIGN: "+" | "-"
    TIMES: "*" | "x"
    DIVIDED: "/" | "÷"
    D: "d"
    FATE: "f"
    PERCENT: "%"
    EXTREME: "max" | "min"
    NUMBER: /[0-9]+/
    %ignore /\s+/
""" + "".join(
    f"{name}.2: /{pattern}/\n"
    for name, pattern in (MODIFIERS | {"LABEL": LABEL, "_LABEL": LABEL}).items()
)

# Each character maps to exactly one, so positions in the normalized and the typed text agree.
_FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
_REPLACEMENTS = (
    MINUS_SIGNS
    | str.maketrans(f"{ascii_uppercase}➕➖", f"{ascii_lowercase}+-")
    | str.maketrans(dict.fromkeys("×✕✖⨯∗·⋅", "*"))
    | str.maketrans("⁄∕➗", "//÷")
    | str.maketrans(dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0f\ufeff", " "))
)
_WORD = re.compile(r"(?<![0-9a-z])(?!max|min)[a-z]{3,}")
_COMMAND = re.compile(r"^\s*/r(?:oll)?(?![a-ce-z])", re.IGNORECASE)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def normalized(text: str) -> str:
    """Normalize a formula: lower case, ordinary signs for those that phones insert, and no /roll.

    Every character keeps its position.
    """
    return _COMMAND.sub(_blank, text.translate(_FULL_WIDTH).translate(_REPLACEMENTS))


def without_command(text: str) -> str:
    """Return the text without a leading /r or /roll."""
    return _COMMAND.sub("", text).strip()


def unlabeled(text: str) -> str:
    """Return the normalized text with its labels, such as [fire], replaced by spaces."""
    return re.sub(LABEL, _blank, normalized(text))


def without_face_comparisons(text: str) -> str:
    """Return `unlabeled(text)` with the comparisons inside modifiers, as in 4d6cs>=4, blanked.

    The comparisons that remain are those that apply to a total.
    """
    return re.sub("|".join(MODIFIERS.values()), _without_signs, unlabeled(text))


def _without_signs(modifier: re.Match[str]) -> str:
    return re.sub(COMPARISON, _blank, modifier[0])


def check_size(text: object) -> str:
    """Refuse what is not text, or is too long or too deeply nested to be worth reading."""
    if not isinstance(text, str):
        raise InputError(f"Dice are written as text, such as '2d6 + 3', not {quoted(text)}.")
    depth = 0
    for at, character in enumerate(unlabeled(text[:MOST_CHARACTERS])):
        depth += (character == "(") - (character == ")")
        if depth > MOST_BRACKETS:
            raise NotationError(text, at, at + 1, f"brackets can be at most {MOST_BRACKETS} deep")
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"A formula can be at most {MOST_CHARACTERS} characters long, not {len(text):,}."
        )
    return text


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(GRAMMAR, start="sum", parser="lalr", lexer="contextual")


def parse_tree(text: str, start: int, end: int) -> Any:
    """Parse `text[start:end]`. The positions of the tree's tokens refer to the whole text."""
    from lark import UnexpectedCharacters, UnexpectedToken

    source = normalized(text)
    try:
        return _parser().parse(" " * start + source[start:end])
    except UnexpectedCharacters as error:
        at, size = error.pos_in_stream or 0, 1
        what = f"{quoted(text[at])} is not part of dice notation"
    except UnexpectedToken as error:
        ended = error.token.type == "$END"
        at, size = (end, 0) if ended else (error.token.start_pos or 0, len(error.token))
        what = _expected(error.accepts or error.expected, source[at : at + size])
    if size and (feature := unsupported_feature_at(source, at)):
        raise NotationError(text, *feature)
    if size and any(at in range(*word.span()) for word in _WORD.finditer(source)):
        what = "words are not part of dice notation, except as a label, as in 1d8[fire]"
    raise NotationError(text, at, at + size, what)


def _expected(allowed: set[str], found: str) -> str:
    """Return the message for an unexpected token, given the token types that were allowed."""
    if "PERCENT" in allowed:
        return "a d needs its number of sides, as in d20, d% or dF"
    if allowed == {"LPAR"}:
        return "max and min take their rolls in brackets, as in max(d6, d8)"
    if "LPAR" in allowed:
        return "a number, dice or an opening bracket must come here"
    if not found:
        return "a closing bracket is missing"
    if found == ")":
        return "this closing bracket has no opening one"
    if found.startswith(("k", "dh", "dl", "r")):
        return "keeping, dropping and rerolling go straight after the dice, as in 4d6kh3"
    return "a +, −, × or / must come first"
