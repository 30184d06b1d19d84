"""Undoes what copying from a web page or a PDF does to a stat block's text."""

import html
import re
import unicodedata

from novus_widgets.core.fields import MINUS_SIGNS
from novus_widgets.nord.attack_line import masked

# Footnote marks, Markdown's emphasis and characters that take no room.
_MARKS = re.compile(r"[*†‡_`¹²³\u1d2c-\u1d61\u2070-\u207f\u200b-\u200f\u2060\ufeff]")
_CONTROLS = re.compile(r"[^\S\n]|[\x00-\x09\x0b-\x1f\x7f|\ud800-\udfff\ufffe\uffff]")


def cleaned(text: str) -> str:
    """Return the text with plain letters, hyphens and spaces, and with broken words joined."""
    text = html.unescape(re.sub("(?i)&[mn]dash;?", "-", "\n".join(text.splitlines())))
    text = re.sub(r"\[([^\[\]\n]{1,80})\]\((?:https?:|/)[^()\s]*\)", r"\1", text)
    text = re.sub(r"\[\[(?:[^\[\]|\n]{1,120}\|)?([^\[\]|\n]{1,80})\]\]", r"\1", text)  # wiki links
    text = re.sub(r"(?<=/)\*(?=\d)", "×", text)
    text = re.sub("\xad\n?", "", _MARKS.sub("", text))
    text = unicodedata.normalize("NFKC", text).translate(MINUS_SIGNS)
    text = text.replace("⁄", "/").replace("’", "'").replace("―", "-")
    text = re.sub(" +", " ", _CONTROLS.sub(" ", text))
    lines = (line.lstrip("#>•· ").rstrip() for line in text.split("\n"))
    text = "\n".join(line for line in lines if line.strip("-=~ "))
    text = re.sub(r"(?<=[^\W\d]{2})-\n(?=[a-zà-ÿ])", "", text)
    # Some PDF readers put a space after a ligature.
    return re.sub(r"(?<=f[il]) (?=at\b|atf|re\b|y\b|ail|urry|aming|exes|st\b)", "", text)


def folded(text: str) -> str:
    """Return the text in lower case and without accents, letter for letter."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", letter)[0].lower()[0] for letter in text)


def one_line(text: str) -> str:
    return " ".join(text.split())


def items(text: str, separators: str = ",;") -> list[str]:
    """Split a list at the separators that are outside brackets."""
    spans = re.finditer(f"[^{separators}]+", masked(text))
    return [item for each in spans if (item := text[each.start() : each.end()].strip(" ."))]
