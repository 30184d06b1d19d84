"""A rulebook as flat settings under the keys of a house-rules file, and changes to them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.value import Value
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import HouseRules, Rules, flattened, rulebook
from novus_widgets.storage.kinds import Kind, fields_in


def is_setting(path: str) -> bool:
    """The ruleset's title comes from `name`, and a row's id from the name of its table."""
    return path != "title" and not path.endswith(".id")


class Change(NamedTuple):
    """A setting by its key in the file. `was` is None in a row that the house rules add."""

    key: str
    was: Any
    now: Any


@lru_cache(maxsize=32)
def settings(book: Rulebook) -> dict[str, Any]:
    """Everything that a file can set, by its dotted key, with what it is in this rulebook."""
    return _settings_in(dict(book))


def _settings_in(tables: dict[str, Any]) -> dict[str, Any]:
    found = flattened(_as_tables(tables))
    return {path: each for path, each in found if is_setting(path)}


def _as_tables(value: Any) -> Any:
    if isinstance(value, Value | dict):
        return {key: _as_tables(part) for key, part in dict(value).items()}
    return value


@lru_cache(maxsize=32)
def changes(rules: HouseRules) -> tuple[Change, ...]:
    """The settings that really differ from those of the rules extended."""
    touched = {key.partition(".")[0] for key in rules.all_changes}
    was = settings(rulebook(rules.extends))
    now = _settings_in({name: table for name, table in rulebook(rules) if name in touched})
    every = (Change(key, was.get(key), now[key]) for key in rules.all_changes if key in now)
    return tuple(change for change in every if change.was != change.now)


def as_house_rules(rules: Rules) -> HouseRules:
    """Return the rules as a file would hold them, with any what-if among their own changes."""
    if isinstance(rules, str):
        return HouseRules(extends=rules)
    if not rules.what_if:
        return rules
    # Under a name of their own, since they are no longer the rules that had the name.
    name = "House rules" if is_built_in(rules) else f"{rules.name[:70]}, changed"
    return rules.replace(name=name, changes=sorted(rules.all_changes.items()), what_if=())


def is_built_in(rules: HouseRules) -> bool:
    """Return whether the rules are a built-in ruleset, but for any keys that were set by path."""
    return not rules.changes and rules.name == rulebook(rules.extends).title


def changed(rules: HouseRules, more: Mapping[str, Any]) -> HouseRules:
    """The rules with more changes. Setting one back to what it was takes the change out."""
    if not (isinstance(more, Mapping) and all(isinstance(key, str) for key in more)):
        raise InputError(f"must be settings by their keys, not {quoted(more)}.", field="changes")
    was = settings(rulebook(rules.extends))
    rules = as_house_rules(rules)
    kept = {key: each for key, each in rules.changes if key not in more}
    kept |= {key: each for key, each in more.items() if key not in was or was[key] != each}
    return rules.replace(changes=sorted(kept.items()))


class HouseRulesKind(Kind[HouseRules]):
    name = "house-rules"
    noun = "ruleset"
    format = "novus-house-rules-history"

    def title(self, value: HouseRules) -> str:
        return value.name

    def from_data(self, data: Any) -> HouseRules:
        return HouseRules(**fields_in(data))


HOUSE_RULES = HouseRulesKind()
