"""How the GM runs Nord's fights. It is saved apart from them, since it outlasts each."""

from typing import Any, Literal

from novus_widgets.core.value import Value
from novus_widgets.storage.kinds import Kind, fields_in

Asked = Literal["nobody", "party", "anyone"]


class Settings(Value):
    """`asked` is whose dodge or parry an attack stops for. It is None until the GM chooses."""

    asked: Asked | None = None


class SettingsKind(Kind[Settings]):
    name = format = "nord-gm-settings"
    noun = "choice of who is asked to react"
    most_steps = 2
    if_unsaved = ""

    def title(self, value: Settings) -> str:
        return "Dodges and parries"

    def from_data(self, data: Any) -> Settings:
        return Settings(**fields_in(data))


SETTINGS = SettingsKind()
