"""How a notebook or a script gets its campaign, and follows the GM's edits to it."""

import os
import sys
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from novus_widgets.campaign.errors import CampaignError
from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.hosts.host import host_from_environment, running_shell
from novus_widgets.novus.ruleset.rules import use_rules
from novus_widgets.page_context import current_context

if TYPE_CHECKING:
    from novus_widgets.campaign.contents import Campaign

NONE_IN_FORCE = (
    'No campaign is in force. Name its folder, as in nw.read_campaign("my game"), or start with: '
    "novus-workbook --campaign DIR"
)
UNTIL_THEN = "Until you fix it, widgets will not open, and odds will follow the standard rules."


@public
def read_campaign(path: "str | os.PathLike[str] | None" = None) -> "Campaign":
    """Return a campaign, which has `party`, `foes`, `rules` and `encounters`.

    `encounters["At the bridge"]` is a Battle. It warns of whatever it assumed about a file.

    Args:
        path: The campaign's folder. Left out, it is the campaign in force, which has its foes only
            on the GM's own pages.
    """
    campaign = _in_force() if path is None else _in_folder(path)
    for assumption in campaign.assumed:
        warnings.warn(assumption, stacklevel=3)
    return campaign


def _in_force() -> "Campaign":
    context = current_context()
    if (folder := context.campaign_folder) is None:
        raise InputError(NONE_IN_FORCE)
    context.refresh_campaign()
    if folder.problem:
        raise CampaignError(folder.problem)
    return folder.campaign


def _in_folder(path: object) -> "Campaign":
    from novus_widgets.campaign import manifest, reading  # most pages have no campaign

    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise InputError(f"must be a campaign's folder, not {quoted(path)}.", field="path")
    folder = Path(os.path.expanduser(path))  # noqa: PTH111, as Path's raises for an unknown user
    folder = folder.parent if folder.name == manifest.MANIFEST else folder
    with suppress(CampaignError, OSError, ValueError):  # it is another campaign, or none
        if (own := current_context().host.campaign) and own.samefile(folder):
            return _in_force()
    return reading.read_campaign(folder, with_foes=True)


def follow_campaign() -> None:
    """Make the campaign's rules this process's default, now and before each cell that is run.

    A mistake in its files is printed, since an import that fails cannot safely be tried again.
    """
    _take_in_edits()
    if (shell := running_shell()) and host_from_environment().is_private:
        shell.events.register("pre_run_cell", lambda _: _take_in_edits())


def _take_in_edits() -> None:
    try:
        context = current_context()
    except (CampaignError, OSError) as error:
        print(f"The campaign cannot be read. {UNTIL_THEN}\n{error}", file=sys.stderr)
        return
    context.refresh_campaign()
    use_rules(context.rules)
    if context.campaign_folder and context.campaign_folder.error:
        print(context.campaign_folder.error, file=sys.stderr)
