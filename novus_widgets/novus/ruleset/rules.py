"""Rulesets: a built-in name or house rules, and the one in force."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, PlainValidator, StrictBool, StrictInt, model_validator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Name, Words
from novus_widgets.core.loading import read_data
from novus_widgets.core.question import Question
from novus_widgets.core.rules_inside import is_rules_path
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.value import OwnPaths, Value
from novus_widgets.core.wording import listed
from novus_widgets.novus.ruleset.house_rows import MOST_PROSE
from novus_widgets.novus.ruleset.rulebook import GAME, Rulebook, assembled

BUILT_IN: dict[str, dict[str, Any]] = read_data(GAME, "rulesets.toml")

Setting = StrictBool | StrictInt | Annotated[str, Words(MOST_PROSE)] | tuple[Name, ...]
Settings = Annotated[tuple[tuple[Annotated[str, Words(120)], Setting], ...], Field(max_length=500)]
LONGEST_TITLE = 80


def _built_in(name: object) -> str:
    name = match_known_name(name, BUILT_IN)
    if isinstance(name, str) and name in BUILT_IN:
        return name
    known = listed([repr(each) for each in BUILT_IN], "or")
    raise InputError(f"{quoted(name)} is not a ruleset. Use {known}, or one from load_rules().")


class HouseRules(Value):
    """A built-in ruleset with changes such as ("rolls.base_tn", 16): small enough for a link.

    `what_if` has the keys that were set by path, on top of `changes`. They are kept apart so that
    the title can name them, and so that setting one back gives the rules as they were.
    """

    _stored_if_set: ClassVar[tuple[str, ...]] = ("what_if",)

    name: Name = "House rules"
    extends: Annotated[str, PlainValidator(_built_in)] = "standard"
    changes: Settings = ()
    what_if: Settings = ()

    @model_validator(mode="after")
    def _make_a_rulebook(self) -> Self:
        rulebook(self)
        return self

    @property
    def all_changes(self) -> dict[str, Any]:
        return dict(self.changes + self.what_if)

    @property
    def what_if_text(self) -> str:
        """The keys that were set by path, as a file would have them: "rolls.boon_step = 5"."""
        return _cut(", ".join(f"{key} = {as_written(setting)}" for key, setting in self.what_if))

    @property
    def title(self) -> str:
        """The name, and then any keys that were set by path."""
        name = self.name or "House rules"
        return _cut(f"{name}, with {self.what_if_text}") if self.what_if else name


def as_written(setting: object) -> str:
    """Format a setting on one line, as it can be written in a house-rules file."""
    return json.dumps(setting, ensure_ascii=False)


def _cut(text: str) -> str:
    return text if len(text) <= LONGEST_TITLE else f"{text[: LONGEST_TITLE - 1]}…"


def check_rules(rules: object) -> "str | HouseRules":
    """The `rules` argument of anything, validated."""
    if isinstance(rules, HouseRules):
        return rules
    return HouseRules(**rules) if isinstance(rules, Mapping) else _built_in(rules)


Rules = Annotated[
    str | HouseRules, PlainValidator(check_rules), OwnPaths("novus_widgets.novus.house_rules.paths")
]


def rulebook(rules: Rules) -> Rulebook:
    """The numbers that a ruleset stands for."""
    if isinstance(rules, HouseRules):
        return _house_rulebook(rules)
    try:
        return _built_in_rulebook(_built_in(rules))
    except InputError as error:
        raise InputError(error.problems[0].text, field=error.problems[0].field or "rules") from None


@cache
def _built_in_rulebook(name: str) -> Rulebook:
    return assembled(dict(flattened(BUILT_IN[name])))


@lru_cache(maxsize=32)
def _house_rulebook(rules: HouseRules) -> Rulebook:
    base = dict(flattened(BUILT_IN[rules.extends]))
    changes = base | rules.all_changes | {"title": rules.title}
    return assembled(changes, _built_in_rulebook(rules.extends))


def flattened(tables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested tables as (dotted path, setting) pairs."""
    for key, setting in tables.items():
        if isinstance(setting, Mapping):
            yield from flattened(setting, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", setting


_default: list[Rules] = ["standard"]  # the process's
_page_default: ContextVar[Rules | None] = ContextVar("default_rules", default=None)


def default_rules() -> Rules:
    """Return the rules of the page that is being served, or else those of the process."""
    return _page_default.get() or _default[0]


@contextmanager
def defaulting_to(rules: Rules | None) -> Iterator[None]:
    """Make `rules` the default inside a block, for this thread or task alone."""
    token = _page_default.set(rules)
    try:
        yield
    finally:
        _page_default.reset(token)


def rules_or_default(rules: object) -> Rules:
    """An optional `rules` argument, validated."""
    return default_rules() if rules is None else check_rules(rules)


def use_rules(rules: Rules) -> None:
    """Change what `rules` defaults to in this process, for a campaign or an export."""
    _default[0] = check_rules(rules)


class Ruled(Question):
    """A Novus question that is asked under a ruleset.

    Args:
        rules: "standard" (the default), "first-edition-dice", or what `load_rules` gives.
            Each key of a house-rules file is a path inside it: `rules__rolls__boon_step`.
    """

    rules: Rules = Field(default_factory=default_rules, title="Rules")
    # Whether, as a field of another question, it is always under that question's rules.
    follows_its_question: ClassVar[bool] = False

    def _fill(self, fields: dict[str, Any], context: Any = None) -> None:
        """A question that is given no rules takes those that its fighters were built under."""
        if "rules" not in fields:
            own = {each.rules for each in _followers(fields.values())} - {default_rules()}
            if len(own) > 1:
                text = "the fighters were built under different rules. Say which the question uses."
                raise InputError(text, field="rules")
            fields = fields | {"rules": own.pop()} if own else fields
        super()._fill(fields, context)

    def _routed(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        if not any(map(is_rules_path, changes)):
            for path in changes:
                owner, found, _ = path.partition(".rules")
                if found and any(_followers([self.at(owner)])):
                    text = "a FromStats follows its question's rules. Change `rules` itself."
                    raise InputError(text, field=path)
        return super()._routed(changes)

    @property
    def book(self) -> Rulebook:
        return rulebook(self.rules)


def _followers(parts: Iterable[object]) -> Iterator[Ruled]:
    for part in parts:
        for each in part if isinstance(part, list | tuple) else (part,):
            if isinstance(each, Ruled) and each.follows_its_question:
                yield each
