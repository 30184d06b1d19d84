"""Tells which game a page that serves both is for."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from novus_widgets.page_context import current_context

HEADER_BYTES = 200


def game_for(roster: Any, game: object) -> str:
    """Return "novus" or "nord": the game that is named, or the roster's, or the campaign's."""
    if game is not None:
        from novus_widgets.reference.search import check_game

        return str(check_game(game)).lower()
    if roster is None:
        campaign = current_context().campaign
        return campaign.game if campaign else "novus"
    first = roster
    while isinstance(first, list | tuple | Mapping) and first:
        first = next(iter(first.values() if isinstance(first, Mapping) else first))
    return "nord" if getattr(type(first), "kind", "") == "nord.character" else "novus"


def game_of_fights(fights: Any, game: object) -> str:
    """Return the game that is named, or that of the first tracker or file, or the campaign's."""
    first = fights[0] if isinstance(fights, list | tuple) and fights else fights
    if game is None:
        if document := getattr(getattr(first, "fight", first), "document", None):
            return str(document.kind.format).partition("-")[0]
        if isinstance(first, str | os.PathLike):
            with suppress(OSError, ValueError, RuntimeError):  # the recap says what is wrong
                if (path := Path(first).expanduser()).is_file():
                    with path.open("rb") as file:
                        return "nord" if b'"nord-fight"' in file.read(HEADER_BYTES) else "novus"
    return game_for(None, game)
