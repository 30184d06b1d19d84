"""Copies only what a campaign lists for players. Their kernels never get the original."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import nbformat
import tomli_w

from novus_widgets.app.campaign.handouts import handout_errors, read_handout
from novus_widgets.campaign.manifest import FORMAT, MANIFEST
from novus_widgets.campaign.reading import read_campaign
from novus_widgets.core.errors import InputError
from novus_widgets.nord.character_file import write_character
from novus_widgets.novus.house_rules.reading import write_rules
from novus_widgets.novus.roster.writing import FORMATS, roster_bytes
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.reference.chapters import CAMPAIGN_FOLDER


@contextmanager
def players_copy(folder: Path) -> Iterator[Path]:
    """Yield the copy, alone in a temporary folder, once its handouts have run without error."""
    with tempfile.TemporaryDirectory(prefix="novus-campaign-") as root:
        _write(folder, copy := Path(root, CAMPAIGN_FOLDER))
        pages = read_campaign(copy).pages
        if errors := [error for page in pages for error in handout_errors(page.path)]:
            raise InputError(*errors)
        yield copy


def _write(folder: Path, copy: Path) -> None:
    """Write the copy from parsed values, so that no comment, other sheet or old output is in it.

    The same campaign always gives the same bytes.
    """
    campaign = read_campaign(folder)
    manifest, listed = campaign.manifest, campaign.manifest.players
    copy.mkdir()
    tables = {"format": FORMAT, "id": campaign.id, "name": campaign.name, "game": manifest.game}
    for_players = {"players": dict(listed), "options": dict(manifest.options)}
    texts = {MANIFEST: tomli_w.dumps(tables | for_players)}
    for name, character in zip(listed.characters, campaign.party, strict=False):
        texts[name] = write_character(character)
    if isinstance(campaign.rules, HouseRules):
        texts[listed.rules] = write_rules(campaign.rules)
    for page in campaign.pages:  # under its name on the disk, which is the one that links use
        texts[page.path.name] = nbformat.writes(read_handout(page.path)) + "\n"
    for name, text in texts.items():
        (copy / name).write_text(text, "utf-8", newline="\n")
    if listed.party:
        suffix = Path(listed.party).suffix[1:].lower()
        data = roster_bytes(campaign.party, suffix if suffix in FORMATS else "csv")
        (copy / listed.party).write_bytes(data)
