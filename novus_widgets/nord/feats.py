"""What a feat requires of a character."""

from typing import Protocol

from novus_widgets.core.wording import listed
from novus_widgets.nord.tables import (
    FEATS,
    Feat,
    phrase,
)


class HasFeats(Protocol):
    """A character, with a `strength`, a `dexterity` and a `bab`."""

    def has(self, feat: str) -> bool: ...


def prerequisites(
    feat: Feat, lacking_in: HasFeats | None = None, is_spanish: bool = False
) -> list[str]:
    """Return a feat's prerequisites in words: all of them, or those that a character lacks."""
    needs = [
        phrase(name, is_spanish, least=getattr(feat, name))
        for name in ("strength", "dexterity", "bab")
        if getattr(feat, name) > ((getattr(lacking_in, name) or 0) if lacking_in else 0)
    ]
    for any_of in feat.needs:
        if not (lacking_in and any(map(lacking_in.has, any_of))):
            names = listed([FEATS[x].named(is_spanish) for x in any_of], phrase("or", is_spanish))
            needs.append(phrase("either", is_spanish, feats=names) if len(any_of) > 1 else names)
    return needs
