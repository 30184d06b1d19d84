"""The campaign in force."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from novus_widgets.core.errors import InputError
from novus_widgets.hosts.host import current_host, running_shell
from novus_widgets.novus.ruleset.rules import use_rules

if TYPE_CHECKING:
    from novus_widgets.campaign.reading import Campaign

_READ: dict[tuple[Path, bool], "Campaign"] = {}


def current_campaign() -> "Campaign | None":
    """It has its foes only in the GM's own JupyterLab."""
    host = current_host()
    if host.campaign is None:
        return None
    return _READ.get((host.campaign, host.is_private)) or _read(host.campaign, host.is_private)


def put_in_force() -> None:
    """Make the campaign's rules the default of every question and card in this process."""
    if campaign := current_campaign():
        use_rules(campaign.rules)


def follow_edits() -> None:
    """The GM edits the campaign beside a running kernel, so each cell gets it as last saved."""
    host, shell = current_host(), running_shell()
    if not (shell and host.is_private and (folder := host.campaign)):
        return
    seen = _saved_at(folder)

    def before_a_cell(_: object) -> None:
        nonlocal seen
        try:
            if (now := _saved_at(folder)) != seen:
                use_rules(_read(folder, with_foes=True).rules)
                seen = now
        except (InputError, OSError) as error:
            print(f"The campaign is as it was before your last edit:\n{error}", file=sys.stderr)

    shell.events.register("pre_run_cell", before_a_cell)


def _saved_at(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.iterdir() if path.is_file()}


def _read(folder: Path, with_foes: bool) -> "Campaign":
    from novus_widgets.campaign.reading import read_campaign  # most pages have none

    _READ[folder, with_foes] = read_campaign(folder, with_foes)
    return _READ[folder, with_foes]
