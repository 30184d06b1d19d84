"""Converts a house-rules file's keys, ids and named values to the rulebook's spelling."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args, get_origin

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.value import Value
from novus_widgets.novus.cards import cards
from novus_widgets.novus.ruleset.rulebook import Rulebook


def renamed(
    table: dict[str, Any], spelling: Callable[[str], str], path: str = ""
) -> dict[str, Any]:
    """Return the table with each key in its known spelling.

    Two spellings of one key are refused.
    """
    typed: dict[str, str] = {}
    for key in table:
        if (first := typed.setdefault(known := spelling(key), key)) != key:
            twice = f"is given twice, as {quoted(first)} and as {quoted(key)}. Keep one."
            raise InputError(twice, field=path + known)
    return {known: table[key] for known, key in typed.items()}


def needed_keys(model: Any) -> list[str]:
    """Return the keys that a new row must have."""
    return [key for key, field in model.model_fields.items() if field.is_required() and key != "id"]


def respelled(tables: dict[str, Any], book: Rulebook) -> dict[str, Any]:
    """Return a file's tables in the rulebook's spelling.

    Unknown names and settings of the wrong shape are left for later checks to report.
    """
    spelled: dict[str, Any] = _table(Rulebook, book, tables, "")
    if isinstance(boons := spelled.get("boons"), dict):
        _respell_exclusions(boons, book)
    return spelled


def _table(model: Any, base: Any, table: Any, path: str) -> Any:
    if not isinstance(table, dict):
        return table
    fields = model.model_fields
    table = renamed(table, lambda key: match_known_name(key, fields), path)
    for key in [key for key in table if key in fields]:
        part, annotation = getattr(base, key, None), fields[key].annotation
        if isinstance(part, Value):
            table[key] = _table(type(part), part, table[key], f"{path}{key}.")
        elif isinstance(part, dict):
            table[key] = _rows(get_args(annotation)[1], part, table[key], f"{path}{key}.")
        elif key == "rule":
            table[key] = match_known_name(table[key], (card.id for card in cards("standard")))
        else:
            table[key] = match_known_name(table[key], _choices(annotation))
    return table


def _rows(model: Any, rows: dict[str, Any], table: Any, path: str) -> Any:
    if not isinstance(table, dict):
        return table
    needed = set(needed_keys(model))

    def row_id(key: str) -> Any:
        # A row with all the needed keys is a new row, whatever its id resembles. Existing files
        # rely on that.
        is_whole = isinstance(table[key], dict) and needed <= set(table[key])
        return key if is_whole else match_known_name(key, rows)

    table = {key: _table(model, None, row, f"{path}{key[:60]}.") for key, row in table.items()}
    return renamed(table, row_id, path)


def _choices(annotation: Any) -> Iterator[str]:
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for inner in get_args(annotation):
            yield from _choices(inner)


def _respell_exclusions(boons: dict[str, Any], book: Rulebook) -> None:
    """Respell each boon's `excludes` and `group`, which may name what the file itself adds."""
    ids = [*book.boons, *boons]
    groups = dict.fromkeys(boon.group for boon in book.boons.values())
    for boon in (each for each in boons.values() if isinstance(each, dict)):
        if isinstance(boon.get("excludes"), list):
            boon["excludes"] = [match_known_name(other, ids) for other in boon["excludes"]]
        if isinstance(boon.get("group"), str):
            boon["group"] = match_known_name(boon["group"], groups)
            groups[boon["group"]] = None
