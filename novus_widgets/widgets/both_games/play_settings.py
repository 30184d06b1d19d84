"""What is set on the play page, as it is kept and as an address carries it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple, Self

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Words
from novus_widgets.core.value import spelled_out
from novus_widgets.novus.ruleset.rules import Rules, check_rules
from novus_widgets.storage.kinds import Kind, fields_in
from novus_widgets.storage.link_payload import MOST_CHARACTERS, pack
from novus_widgets.whatif.links import QUESTION_KEY

GAME_KEY = "game"
TAB_KEY = "tab"


class Settings(NamedTuple):
    """`parts` has each tab's question as JSON data.

    A part is read when its tab is opened, since that loads the tab's code. The second release
    also kept everyone's wounds here, under "character". That part is now only read, to migrate.
    """

    tab: str  # where the last change was made
    parts: Mapping[str, Any]
    rules: Rules | None = None  # until they are chosen, the campaign's or the character's count

    def over(self, earlier: Self) -> Self:
        parts = {**earlier.parts, **self.parts}
        return self._replace(parts=parts, rules=self.rules or earlier.rules)


class SettingsKind(Kind[Settings]):
    name = "play-page"
    noun = "play page"
    format = "novus-play-page-history"
    if_unsaved = ""

    def title(self, value: Settings) -> str:
        return "The play page"

    def step_data(self, before: Settings | None, after: Settings) -> dict[str, Any]:
        return {"value": after._asdict() | {"rules": spelled_out(after.rules)}}

    def from_data(self, data: Any) -> Settings:
        fields = fields_in(data)
        rules = fields.get("rules")
        return Settings(
            Words(20).check(fields.get("tab"), "tab"),
            fields_in(fields.get("parts")),
            None if rules is None else check_rules(rules),
        )


SETTINGS = SettingsKind()


def on_another_tab(open_tab: str, names: Mapping[str, str], step: Settings) -> str:
    """All tabs share one Undo, so it says when it would reach out of sight."""
    return f"on {names[step.tab]}" if step.tab != open_tab and step.tab in names else ""


def as_query(tab: str, parts: Mapping[str, Any], first: Mapping[str, str]) -> dict[str, str]:
    """The open tab, the words in `first` and the other tabs, as far as an address has room."""
    has_question = tab in parts and tab != "character"
    query = {} if has_question else {TAB_KEY: tab}
    words = {QUESTION_KEY: "", **first}
    for name in sorted(parts.keys() - {"character"}):
        key = QUESTION_KEY if name == tab else name
        with suppress(InputError):  # too much for a link
            words[key] = pack(parts[name])
    for key, word in words.items():
        if word and len(word) + sum(map(len, query.values())) <= MOST_CHARACTERS:
            query[key] = word
    return query
