"""Whom a fighter attacks when nobody chooses. Forecasts and plain turns share this setting."""

from typing import Literal

Targets = Literal["random", "in-order"]
DEFAULT_TARGETS: Targets = "random"  # links and saved fights leave it out, so it never changes
TARGETS: dict[Targets, str] = {
    "random": "Everyone picks a foe at random",
    "in-order": "Each side attacks one foe at a time, in list order",
}
