"""What is set on the play page, as it is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from novus_widgets.core.fields import Words
from novus_widgets.core.value import spelled_out
from novus_widgets.novus.ruleset.rules import Rules, check_rules
from novus_widgets.storage.kinds import Kind, fields_in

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
        """Return these settings, completed with what only the earlier ones have."""
        parts = {**earlier.parts, **self.parts}
        return self._replace(parts=parts, rules=self.rules or earlier.rules)


class SettingsKind(Kind[Settings]):
    name = "play-page"
    noun = "play page"
    format = "novus-play-page-history"
    if_unsaved = ""
    most_in_a_browser = 20  # a shared question that is changed gets settings of its own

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


class NordSettingsKind(SettingsKind):
    name = "nord-play-page"
    format = "nord-play-page-history"
    is_personal = True


SETTINGS, NORD_SETTINGS = SettingsKind(), NordSettingsKind()


def on_another_tab(open_tab: str, names: Mapping[str, str], step: Settings) -> str:
    """Return the words that an Undo button needs if its step was made on another tab."""
    return f"on {names[step.tab]}" if step.tab != open_tab and step.tab in names else ""
