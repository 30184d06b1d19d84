"""A house-rules file's keys, ids and named values, spelled as the rulebook spells them."""

from collections.abc import Callable, Iterator
from typing import Any, Literal, get_args, get_origin

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.spelling import as_known
from novus_widgets.core.value import Value
from novus_widgets.novus.cards import cards
from novus_widgets.novus.ruleset.rulebook import Rulebook


def renamed(
    table: dict[str, Any], spelling: Callable[[str], str], path: str = ""
) -> dict[str, Any]:
    """The table with each key in its known spelling. Two spellings of one key are refused."""
    typed: dict[str, str] = {}
    for key in table:
        if (first := typed.setdefault(known := spelling(key), key)) != key:
            twice = f"is given twice, as {quoted(first)} and as {quoted(key)}. Keep one."
            raise InputError(twice, field=path + known)
    return {known: table[key] for known, key in typed.items()}


def needed_keys(model: Any) -> list[str]:
    """What a new row must give."""
    return [key for key, field in model.model_fields.items() if field.is_required() and key != "id"]


def respelled(tables: dict[str, Any], book: Rulebook) -> dict[str, Any]:
    """What has no known spelling, or has the wrong shape, is left for the checks to report."""
    spelled: dict[str, Any] = _table(Rulebook, book, tables, "")
    if isinstance(boons := spelled.get("boons"), dict):
        _match_rivals(boons, book)
    return spelled


def _table(model: Any, base: Any, table: Any, path: str) -> Any:
    if not isinstance(table, dict):
        return table
    fields = model.model_fields
    table = renamed(table, lambda key: as_known(key, fields), path)
    for key in [key for key in table if key in fields]:
        part, annotation = getattr(base, key, None), fields[key].annotation
        if isinstance(part, Value):
            table[key] = _table(type(part), part, table[key], f"{path}{key}.")
        elif isinstance(part, dict):
            table[key] = _rows(get_args(annotation)[1], part, table[key], f"{path}{key}.")
        elif key == "rule":
            table[key] = as_known(table[key], (card.id for card in cards("standard")))
        else:
            table[key] = as_known(table[key], _choices(annotation))
    return table


def _rows(model: Any, rows: dict[str, Any], table: Any, path: str) -> Any:
    if not isinstance(table, dict):
        return table
    needed = set(needed_keys(model))

    def row_id(key: str) -> Any:
        # A whole row is a new one whatever its id resembles, and files in use rely on that.
        is_whole = isinstance(table[key], dict) and needed <= set(table[key])
        return key if is_whole else as_known(key, rows)

    table = {key: _table(model, None, row, f"{path}{key[:60]}.") for key, row in table.items()}
    return renamed(table, row_id, path)


def _choices(annotation: Any) -> Iterator[str]:
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for inner in get_args(annotation):
            yield from _choices(inner)


def _match_rivals(boons: dict[str, Any], book: Rulebook) -> None:
    """`excludes` and `group` may name what the file itself adds."""
    ids = [*book.boons, *boons]
    groups = dict.fromkeys(boon.group for boon in book.boons.values())
    for boon in (each for each in boons.values() if isinstance(each, dict)):
        if isinstance(boon.get("excludes"), list):
            boon["excludes"] = [as_known(other, ids) for other in boon["excludes"]]
        if isinstance(boon.get("group"), str):
            boon["group"] = as_known(boon["group"], groups)
            groups[boon["group"]] = None
