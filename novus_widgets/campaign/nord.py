"""A Nord campaign: its characters, and its files of pasted stat blocks."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from novus_widgets.campaign.contents import Campaign
from novus_widgets.campaign.files import FileReader
from novus_widgets.campaign.manifest import Manifest
from novus_widgets.campaign.nord_foes import read_foes
from novus_widgets.core.by_name import ByName
from novus_widgets.fight.names import numbered
from novus_widgets.nord import character_file
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import Options

if TYPE_CHECKING:
    from novus_widgets.nord.forecast.battle import Battle


class Characters(ByName[Character, Character]):
    """Characters in order. `party["Iria"]` gives one by name."""

    __slots__ = ()

    def _named(self) -> dict[str, Character]:
        return {each.name: each for each in self}


@dataclass(frozen=True, repr=False)
class NordCampaign(Campaign):
    """A campaign whose `foes` are those of all its encounters."""

    prepared: tuple[tuple[str, tuple[Character, ...]], ...] = ()  # each encounter's name and foes

    @property
    def foes_by_encounter(self) -> dict[str, tuple[Character, ...]]:
        return dict(self.prepared)

    def _battle(self, met: tuple[Character, ...]) -> "Battle":
        from novus_widgets.nord.forecast.battle import Battle  # players' pages never need it

        return Battle(party=tuple(self.party), foes=met, targets=self.targets)


def read_nord(files: FileReader, manifest: Manifest, with_foes: bool) -> NordCampaign:
    party = [_character(files, name, manifest.options) for name in manifest.players.characters]
    taken = [each.name for each in party]
    met = read_foes(files, manifest.gm.foes) if with_foes else {}
    prepared = {name: _numbered(foes, taken, manifest.options) for name, foes in met.items()}
    everyone = _numbered([each for foes in met.values() for each in foes], taken, manifest.options)
    return NordCampaign(
        manifest.name,
        party=Characters(party),
        foes=Characters(everyone),
        prepared=tuple(prepared.items()),
    )


def _character(files: FileReader, name: str, options: Options) -> Character:
    with files.reading(name):
        read = character_file.read_character(files.text(name, character_file.MOST_BYTES))
        return read.replace(name=read.name or name.partition(".")[0][:80], options=options)
    return Character()


def _numbered(foes: list[Character], taken: list[str], options: Options) -> tuple[Character, ...]:
    names = numbered((each.name for each in foes), taken)
    return tuple(
        each.replace(name=name, options=options) for each, name in zip(foes, names, strict=True)
    )
