"""House-rules files: short TOML that changes a built-in ruleset."""

import os
import re
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

import tomli_w

from novus_widgets.core.errors import InputError, Problem, did_you_mean, public, quoted
from novus_widgets.core.fields import Words
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.text_files import (
    Encoding,
    check_size,
    decode,
    guessed_encoding_note,
    noting_guessed_encoding,
    read_bytes,
)
from novus_widgets.core.toml_text import check_format, errors_located, parse_toml
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed
from novus_widgets.novus.cards import card
from novus_widgets.novus.house_rules.settings import is_setting, settings
from novus_widgets.novus.house_rules.spelling import needed_keys, renamed, respelled
from novus_widgets.novus.ruleset.house_rows import MOST_PROSE
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import BUILT_IN, HouseRules, flattened, rulebook

FORMAT = 1
MOST_BYTES = 100_000
MOST_CHANGES = 500

_HEADER = ("format", "name", "extends")
# Matches a Markdown code fence, which rules copied from a chat or from our own pages may have.
_FENCED = re.compile(r"(\s*```\w* *\n)(.*\n)```\s*", re.DOTALL)


@public
def load_rules(path: str | os.PathLike[str], encoding: str | None = None) -> HouseRules:
    """Read a house-rules file. Give the result as `rules=` to any Novus question."""
    rules, guessed = parse_rules(read_bytes(path, MOST_BYTES), Path(path).name, encoding)
    if guessed:
        warnings.warn(guessed_encoding_note(guessed), stacklevel=3)
    return rules


def parse_rules(data: bytes, name: str, encoding: Encoding = None) -> tuple[HouseRules, str | None]:
    """Parse the content of a file called `name`. Return the rules and any guessed encoding."""
    check_size(len(data), MOST_BYTES, quoted(name, 200))
    text, guessed = decode(data, encoding)
    with noting_guessed_encoding(guessed):
        return _rules_in(text, name), guessed


def _rules_in(text: str, name: str) -> HouseRules:
    text = text.replace("\xa0", " ")  # what text copied from a web page has for spaces
    if fenced := _FENCED.fullmatch(text):
        text = "\n" * fenced[1].count("\n") + fenced[2]  # so that lines keep their numbers
    if not (tables := parse_toml(text, name)):
        raise InputError(f"holds no rules. Start it with: format = {FORMAT}", field=name)
    with errors_located(text, name):
        return _house_rules(tables, name.partition(".")[0][:80] or "House rules")


def write_rules(rules: HouseRules) -> str:
    """Return the text of a file that `load_rules` reads back as these rules."""
    tables: dict[str, Any] = {"format": FORMAT, "name": rules.title, "extends": rules.extends}
    for path, setting in rules.all_changes.items():
        *sections, key = path.split(".")
        table = tables
        for section in sections:
            table = table.setdefault(section, {})
        table[key] = setting
    return tomli_w.dumps(tables)


def _house_rules(tables: dict[str, Any], default_name: str) -> HouseRules:
    tables = renamed(tables, lambda key: match_known_name(key, _HEADER))
    check_format(tables.pop("format", FORMAT), FORMAT)
    extends = match_known_name(tables.pop("extends", "standard"), BUILT_IN)
    if not isinstance(extends, str) or extends not in BUILT_IN:
        hint = did_you_mean(extends, BUILT_IN)
        raise InputError(f"{quoted(extends)} is not a built-in ruleset. {hint}", field="extends")
    name = Words(80).check(_on_one_line(tables.pop("name", "")), "name") or default_name
    changes = settings_in(tables, rulebook(extends))
    if len(changes) > MOST_CHANGES:
        raise InputError(f"a file can hold at most {MOST_CHANGES} settings, not {len(changes):,}.")
    # Sorted, so that two files with the same settings give equal rules.
    return HouseRules(name=name, extends=extends, changes=tuple(sorted(changes.items())))


def settings_in(tables: dict[str, Any], book: Rulebook) -> dict[str, Any]:
    """Return what some tables of a file would change in a rulebook, by dotted key.

    This refuses unknown keys and settings of the wrong shape. `HouseRules` checks the limits.
    """
    tables = respelled(tables, book)
    if problems := list(_table_errors(Rulebook, book, tables, "")):
        raise InputError(*problems)
    return {path: _as_stored(path, setting) for path, setting in flattened(tables)}


def _as_stored(path: str, setting: Any) -> Any:
    """Return a setting on one line. Blank lines in a card's text become ¶, to keep paragraphs."""
    if path.startswith("cards.") and path.endswith(".text") and isinstance(setting, str):
        setting = re.sub(r"\n\s*\n", " ¶ ", setting.strip())
    return tuple(setting) if isinstance(setting, list) else _on_one_line(setting)


def _on_one_line(setting: Any) -> Any:
    return " ".join(setting.split()) if isinstance(setting, str) else setting


def _table_errors(model: Any, base: Any, table: Any, path: str) -> Iterator[Problem]:
    """Yield a problem for each key that `model` lacks, and each setting of the wrong shape.

    The model checks the limits itself.
    """
    if not isinstance(table, Mapping):
        yield Problem(path[:-1], f"is a table: put its settings under a line [{path[:-1]}].")
        return
    fields = {key: field for key, field in model.model_fields.items() if is_setting(path + key)}
    for key, setting in table.items():
        part = getattr(base, key, None) if key in fields else None
        if key not in fields:
            yield Problem(path + key[:60], f"there is no such key. {_key_hint(key, path, fields)}")
        elif isinstance(part, Value):
            yield from _table_errors(type(part), part, setting, f"{path}{key}.")
        elif isinstance(part, dict):
            row_model = get_args(fields[key].annotation)[1]
            yield from _row_errors(row_model, part, setting, f"{path}{key}.")
        elif key == "rule" and setting and not card(str(setting), "standard"):
            yield Problem(path + key, f"there is no rule card {quoted(setting)}. Leave it out.")
        else:
            yield from _setting_errors(_on_one_line(setting), path + key)


def _row_errors(model: Any, rows: dict[str, Any], table: Any, path: str) -> Iterator[Problem]:
    """Yield the same problems for a table that a file can add rows to, such as the boons."""
    if not isinstance(table, Mapping):
        yield Problem(
            path[:-1], f"is a list of tables, such as [{path}{next(iter(rows), 'my-rule')}]."
        )
        return
    needed = needed_keys(model)
    for key, row in table.items():
        where = path + key[:60]
        if key in rows:
            yield from _table_errors(model, rows[key], row, f"{where}.")
        elif not rows and not isinstance(row, Mapping):
            yield Problem(where, f"needs a table of its own, [{where}], with {listed(needed)}.")
        elif rows and not (isinstance(row, Mapping) and set(needed) <= set(row)):
            hint = f"{did_you_mean(key, rows, 5)} A new one needs {listed(needed)}."
            yield Problem(where, f"there is no {quoted(key)} to change. {hint}")
        elif not re.fullmatch(r"[\w-]{1,60}", key) or (path == "boons." and card(key, "standard")):
            yield Problem(
                where,
                "needs another id. Use up to 60 letters and hyphens, and no id that a rule already "
                "has.",
            )
        else:
            yield from _table_errors(model, None, row, f"{where}.")


def _setting_errors(setting: Any, path: str) -> Iterator[Problem]:
    items = setting if isinstance(setting, list) else [setting]
    try:
        if isinstance(setting, Mapping):
            raise InputError("is a single setting, not a table.")
        if isinstance(setting, float):
            raise InputError(f"takes no decimal point, but is {quoted(setting)}.")
        for item in items if not isinstance(setting, int) else ():
            Words(MOST_PROSE if item is setting else 80).check(item)
    except InputError as error:
        yield Problem(path, error.problems[0].text)


def _key_hint(key: str, path: str, fields: Mapping[str, Any]) -> str:
    """Return a hint for an unknown key: the table that it belongs in, or the nearest key."""
    if key.lower() in _HEADER and path:
        return f"Put {key} at the top of the file, before any table."
    paths = [known for known in settings(rulebook("standard")) if known.endswith(f".{key.lower()}")]
    if paths and key.lower() not in fields:
        return f"Did you mean to put it under [{paths[0].rpartition('.')[0]}]?"
    return did_you_mean(key, fields if path else [*_HEADER, *fields], most_listed=50)
