"""Reads a campaign: a folder whose campaign.toml lists the players' files and the GM's."""

from dataclasses import replace
from pathlib import Path

from novus_widgets.campaign.contents import Campaign
from novus_widgets.campaign.errors import CampaignError
from novus_widgets.campaign.files import FileReader
from novus_widgets.campaign.manifest import MANIFEST, read_manifest
from novus_widgets.campaign.nord import read_nord
from novus_widgets.campaign.novus import read_novus
from novus_widgets.core.errors import InputError


def read_campaign(folder: Path, with_foes: bool = False) -> Campaign:
    """Read a campaign's folder, or raise one CampaignError with the errors of all its files.

    Without `with_foes`, the GM's files are never opened and need not exist.
    """
    try:
        return _read_campaign(folder, with_foes)
    except InputError as error:
        raise CampaignError(*error.problems) from None


def _read_campaign(folder: Path, with_foes: bool) -> Campaign:
    manifest, guessed = read_manifest(folder, with_foes)
    files = FileReader(folder, manifest.encoding or None)
    files.note(MANIFEST, guessed)
    campaign = (read_nord if manifest.game == "nord" else read_novus)(files, manifest, with_foes)
    pages = tuple(files.page(name) for name in manifest.players.pages)
    if files.errors:
        raise InputError(*files.errors)
    name = manifest.name or folder.resolve().name[:80]
    return replace(
        campaign, name=name, pages=pages, assumed=tuple(files.assumed), manifest=manifest
    )
