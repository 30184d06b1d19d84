"""A campaign's folder, which is read again when the GM edits a file in it."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import find_file
from novus_widgets.reference.chapters import COPY_FOLDER

if TYPE_CHECKING:
    from novus_widgets.campaign.contents import Campaign

GAME_CHANGED = (
    "The campaign's game has changed. To play the new one, stop novus-workbook play and start it "
    "again."
)


class CampaignFolder:
    """Holds the campaign as it was last read without errors. Only the GM's has the foes.

    With `is_at_a_table`, a change of game counts as an error, since the table cannot follow it.
    """

    def __init__(self, path: Path, with_foes: bool, is_at_a_table: bool = False) -> None:
        self.path, self._with_foes, self._is_at_a_table = path, with_foes, is_at_a_table
        self.problem = ""  # why the latest edit could not be read
        self._foes: list[Path] = []
        self.campaign = self._read()

    @property
    def error(self) -> str:
        """What to tell the GM if the latest edit could not be read, which is empty otherwise."""
        return (
            self.problem
            and "Your last edit to the campaign cannot be used, so the version before it is still "
            f"in use:\n{self.problem}"
        )

    @property
    def home(self) -> Path:
        """The campaign's own folder, even if it is read from the players' copy in there."""
        return self.path.parent if self.path.name == COPY_FOLDER else self.path

    def refresh(self) -> bool:
        """Read the campaign again if a file has changed, and return whether one has."""
        try:
            if self._stamps() == self._seen:
                return False
            campaign = self._read()
            if self._is_at_a_table and campaign.game != self.campaign.game:
                raise InputError(GAME_CHANGED)
            self.campaign, self.problem = campaign, ""
        except (InputError, OSError) as error:
            self.problem = str(error)
        return True

    def _stamps(self) -> dict[Path, tuple[int, int]]:
        paths = (*self.path.glob("*"), *self._foes)
        files = {path: path.stat() for path in paths if path.is_file()}
        return {path: (stat.st_mtime_ns, stat.st_size) for path, stat in files.items()}

    def _read(self) -> "Campaign":
        # Most pages have no campaign.
        from novus_widgets.campaign.manifest import read_manifest
        from novus_widgets.campaign.reading import read_campaign

        with suppress(InputError):  # the foes' files may be in other folders
            listed = read_manifest(self.path, with_foes=False)[0].gm.foes if self._with_foes else ()
            self._foes = [find_file(self.path, name) for name in listed]
        self._seen = self._stamps()
        return read_campaign(self.path, self._with_foes)
