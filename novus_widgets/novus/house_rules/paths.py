"""The keys of a house-rules file as paths inside a question's `rules`, for `at` and `replace`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.toml_text import check_format
from novus_widgets.core.value import Value
from novus_widgets.novus.house_rules.reading import FORMAT, settings_in
from novus_widgets.novus.house_rules.settings import is_built_in, is_setting, settings
from novus_widgets.novus.ruleset.rulebook import Rulebook, assembled
from novus_widgets.novus.ruleset.rules import (
    BUILT_IN,
    HouseRules,
    Rules,
    check_rules,
    flattened,
    rulebook,
)

_HEADER = ("format", "name", "extends", "changes")


def at(rules: Rules, path: str) -> Any:
    """Return the setting or the table at a dotted path."""
    head, _, rest = path.partition(".")
    if (name := match_known_name(head, _HEADER)) in _HEADER:
        return FORMAT if path == "format" else _named(rules).at(f"{name}.{rest}".rstrip("."))
    book = rulebook(rules)
    key, found = _look_up(book, path)
    if found is None or not is_setting(key):
        settings_in(_as_tables({key: 0}), book)  # which says what a file would be told
        raise InputError("there is no such key.", field=key)
    return dict(found) if isinstance(found, dict) else found


def replaced(rules: object, changes: Mapping[str, Any]) -> Rules:
    """Return the rules with these settings on top, checked together as those of a file are."""
    start = _named(check_rules(rules))
    given = {match_known_name(path, _HEADER): new for path, new in changes.items()}
    header = {name: given.pop(name) for name in _HEADER if name in given}
    check_format(header.pop("format", FORMAT), FORMAT)
    if "extends" in header and is_built_in(start):
        header.setdefault("name", _named(start.replace(extends=header["extends"]).extends).name)
    base = start.replace(**{"what_if": ()} | header)
    book = rulebook(start)
    new = settings_in(_as_tables(dict(_by_key(book, given))), book)
    every = dict(start.what_if) | new
    was = settings(book)
    if any(type(setting) is not type(was.get(key)) for key, setting in new.items()):
        # The rulebook has the message for each key. A cached one would take True for 1.
        built_in = dict(flattened(BUILT_IN[base.extends]))
        assembled(built_in | base.all_changes | every, rulebook(base.extends))
    found = _with_fewest(base, every)
    return found.extends if is_built_in(found) and not found.what_if else found


def _named(rules: Rules) -> HouseRules:
    if isinstance(rules, HouseRules):
        return rules
    return HouseRules(name=rulebook(rules).title, extends=rules)


def _look_up(book: Rulebook, path: str) -> tuple[str, Any]:
    """Return a path in the rulebook's spelling, and what is there or else None."""
    found: Any = book
    steps = []
    for step in path.split("."):
        parts = dict(found) if isinstance(found, Value | dict) else {}
        known = match_known_name(step, parts)
        # A keyword cannot hold a hyphen, so a new row's id is given with underscores too.
        is_new_row = isinstance(found, dict) and known not in parts
        steps.append(step.replace("_", "-") if is_new_row else known)
        found = parts.get(known)
    return ".".join(steps), found


def _by_key(book: Rulebook, given: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each setting under its key, as TOML would have read it. A dict sets a whole table."""
    typed: dict[str, str] = {}
    for path, setting in flattened(given):
        key, _ = _look_up(book, path)
        if (first := typed.setdefault(key, path)) != path:
            twice = f"is given twice, as {quoted(first)} and as {quoted(path)}. Keep one."
            raise InputError(twice, field=key)
        yield key, _as_read(setting, key)


def _as_read(setting: Any, key: str) -> Any:
    """Convert a setting to TOML's types. As in any field, numpy's numbers and 5.0 are whole."""
    if isinstance(setting, np.generic):
        setting = setting.item()
    if isinstance(setting, float) and setting.is_integer():
        return int(setting)
    if isinstance(setting, tuple | list):
        return list(setting)
    if isinstance(setting, str | Real):
        return setting
    wanted = "a number, True or False, text or a list"
    raise InputError(f"must be {wanted}, not {quoted(setting)}.", field=key)


def _as_tables(by_key: Mapping[str, Any]) -> dict[str, Any]:
    tables: dict[str, Any] = {}
    for path, setting in sorted(by_key.items()):
        *sections, key = path.split(".")
        table = tables
        for section in sections:
            table = table.setdefault(section, {})
            if not isinstance(table, dict):
                raise InputError(f"{section} is given a single setting too.", field=path)
        table[key] = setting
    return tables


def _with_fewest(base: HouseRules, every: Mapping[str, Any]) -> HouseRules:
    """Return `base` with those of the settings that change it, so that like rules are equal."""
    was = settings(rulebook(base))
    # What these are when left out depends on the rest of their row, so it is found by trial.
    unsure = [
        key
        for key in every
        if key not in was or (key.startswith("snags.") and key.endswith(".effect"))
    ]
    kept = {key: setting for key, setting in every.items() if key in unsure or setting != was[key]}
    found = base.replace(what_if=sorted(kept.items()))
    for key in unsure:
        with suppress(InputError):
            fewer = found.replace(what_if=[each for each in found.what_if if each[0] != key])
            if settings(rulebook(fewer)) == settings(rulebook(found)):
                found = fewer
    return found
