"""Reads the play page's character from a link, or from what an earlier release stored."""

from contextlib import suppress

from novus_widgets.core.errors import InputError
from novus_widgets.novus.player.saved import (
    IDENTITY_KEY,
    PLAY_KEY,
    WOUNDS_KEY,
    SavedCharacter,
    read_query,
    with_v1_play,
)
from novus_widgets.page_context import PageContext
from novus_widgets.storage.document import Document
from novus_widgets.storage.history import History, HistoryStep
from novus_widgets.storage.link_payload import unpack
from novus_widgets.storage.linked import Linked
from novus_widgets.widgets.both_games.play_settings import Settings


def linked_character(
    context: PageContext, document: Document[SavedCharacter]
) -> tuple[Linked[SavedCharacter] | None, str]:
    """Return the character in the page's link, if any, and a sentence about any unreadable part."""
    setting, campaign = context.host.setting, context.campaign
    linked, error = read_query(setting)
    if linked is None:
        return None, error
    identity = setting(IDENTITY_KEY)
    # The GM's link for a player says nothing of wounds, so it must not heal them.
    has_wounds = not error and any(map(setting, (IDENTITY_KEY, WOUNDS_KEY, PLAY_KEY)))
    has_all_of_play = bool(setting(PLAY_KEY) and identity)

    def merge_into(stored: SavedCharacter) -> SavedCharacter:
        sheet = linked.sheet.replace(rules=stored.sheet.rules) if campaign else linked.sheet
        if has_wounds and (has_all_of_play or linked.wounds != stored.wounds):
            return linked.replace(sheet=sheet)
        return stored.replace(sheet=sheet)

    value = linked.replace(sheet__rules=campaign.rules) if campaign else linked
    link = Linked(value, merge_into=merge_into)
    with suppress(InputError):  # without its id, a link can still be compared by its content
        link = link.identified(unpack(identity or ""), document)
    return link, error


def with_wounds_from(
    settings: Document[Settings], history: History[SavedCharacter]
) -> History[SavedCharacter]:
    """Give a character from an earlier release the wounds that it kept in the settings."""
    for id in settings.store.recent():
        if (stored := settings.peek(id)) and "character" in stored.value.parts:
            found = stored.history
            steps = (HistoryStep(s.value.parts.get("character"), b"") for s in found.steps)
            return with_v1_play(history, History(tuple(steps), found.undone))
    return history
