"""A Novus campaign: its house rules, and its two rosters."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from novus_widgets.campaign.contents import Campaign
from novus_widgets.campaign.files import FileReader
from novus_widgets.campaign.manifest import Manifest
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.text_files import (
    Encoding,
)
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.house_rules import reading as house_rules
from novus_widgets.novus.roster import reading
from novus_widgets.novus.roster.campaign_rosters import parse_foes, parse_party
from novus_widgets.novus.roster.fighter_list import FighterList
from novus_widgets.novus.roster.fighters import FOES, PARTY, Fighters, as_roster, by_encounter
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules

if TYPE_CHECKING:
    from novus_widgets.novus.forecast.battle import Battle


class NovusCampaign(Campaign):
    """A campaign whose `party` and `foes` are rosters as their files have them."""

    @property
    def foes_by_encounter(self) -> dict[str, Fighters]:
        """The fighters of each encounter, in the file's order. An ally's side is "party"."""
        return by_encounter(each for each in self.foes if not _is_companion(each))

    def _battle(self, met: Fighters) -> "Battle":
        from novus_widgets.novus.forecast.battle import Battle  # players' pages never need it

        allies = [*filter(_is_companion, self.foes), *(each for each in met if each.side == PARTY)]
        foes = [each for each in met if each.side != PARTY]
        battle = Battle(rules=self.rules, targets=self.targets)
        return battle.with_sides([*self.party, *allies], foes)


def _is_companion(each: Fighter) -> bool:
    """Return whether a row of the foes' file is an ally who joins the party in every encounter."""
    return each.side == PARTY and not each.encounter


def read_novus(files: FileReader, manifest: Manifest, with_foes: bool) -> NovusCampaign:
    rules, party = _rules(files, manifest.players.rules), _party(files, manifest.players.party)
    foes = _foes(files, manifest.gm.foes[0], party) if with_foes and manifest.gm.foes else ()
    if not with_foes:  # a spreadsheet's extra columns are where a GM keeps notes
        party = tuple(each.replace(notes=()) for each in party)
    return NovusCampaign(manifest.name, rules, FighterList(party), foes=FighterList(foes))


def _rules(files: FileReader, name: str) -> Rules:
    if (built_in := match_known_name(name or "standard", BUILT_IN)) in BUILT_IN:
        return str(built_in)
    with files.reading(name):
        data, encoding = files.load(name, house_rules.MOST_BYTES)
        rules, guessed = house_rules.parse_rules(data, name, encoding)
        files.note(name, guessed)
        return rules
    return "standard"


def _roster(
    files: FileReader, name: str, parse: Callable[[bytes, Encoding], reading.ParsedRoster]
) -> Fighters:
    if not name:
        return ()
    found = parse(*files.load(name, reading.MOST_BYTES))
    files.note(name, found.guessed, *found.assumed)
    return found.fighters


def _party(files: FileReader, name: str) -> Fighters:
    with files.reading(name):
        party = _roster(files, name, parse_party)
        return tuple(each.replace(side=PARTY, encounter="") for each in party)
    return ()


def _foes(files: FileReader, name: str, party: Fighters) -> Fighters:
    with files.reading(name):
        foes = (each.replace(side=each.side or FOES) for each in _roster(files, name, parse_foes))
        return as_roster(foes, (each.name for each in party))
    return ()
