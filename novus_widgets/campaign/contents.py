"""What a campaign of either game holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from novus_widgets.campaign.encounters import Encounters
from novus_widgets.campaign.files import Handout
from novus_widgets.campaign.manifest import MANIFEST, Manifest
from novus_widgets.core.by_name import ByName
from novus_widgets.core.errors import InputError
from novus_widgets.fight.targets import Targets
from novus_widgets.nord.fields import Options
from novus_widgets.novus.ruleset.rules import Rules


@dataclass(frozen=True)
class Campaign:
    """Everything that was read from a campaign's folder.

    `party` and `foes` hold Fighters in Novus, and Characters in Nord. `rules` is Novus's ruleset.
    """

    name: str
    rules: Rules = "standard"
    party: ByName[Any, Any] = field(default_factory=ByName)
    pages: tuple[Handout, ...] = ()
    foes: ByName[Any, Any] = field(default_factory=ByName)
    assumed: tuple[str, ...] = ()  # notes on what had to be guessed in reading its files
    manifest: Manifest = field(default_factory=Manifest, compare=False, repr=False)

    def __repr__(self) -> str:
        party = [each.name for each in self.party]
        met = {name: [each.name for each in foes] for name, foes in self.foes_by_encounter.items()}
        return f"Campaign({self.name!r}, party={party}, encounters={met})"

    @property
    def id(self) -> str:
        """The id under which its fights and characters are saved, or "" if the file has none."""
        return self.manifest.id

    @property
    def game(self) -> str:
        return self.manifest.game

    @property
    def options(self) -> Options | None:
        """How a Nord campaign's table reads the rules. It is None for Novus."""
        return self.manifest.options if self.game == "nord" else None

    @property
    def targets(self) -> Targets:
        """Whom fighters attack in its forecasts, and in the plain turns of its new fights."""
        return self.manifest.gm.targets

    @property
    def foes_by_encounter(self) -> dict[str, tuple[Any, ...]]:
        """The foes of each encounter, in the order of the GM's files."""
        raise NotImplementedError

    @property
    def encounters(self) -> Mapping[str, Any]:
        """Each encounter as a `Battle` of the party against its foes, under these rules."""
        return Encounters(self.foes_by_encounter, self._battle_with)

    def _battle_with(self, met: tuple[Any, ...]) -> Any:
        if not self.party:
            raise InputError(f"The campaign has no party. List it in {MANIFEST}.")
        return self._battle(met)

    def _battle(self, met: tuple[Any, ...]) -> Any:
        raise NotImplementedError
