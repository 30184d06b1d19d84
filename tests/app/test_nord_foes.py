"""A Nord campaign's foes, which are files of pasted stat blocks."""

import re

import pytest

import novus_widgets as nw
from novus_widgets.app.campaign.players_copy import _write
from novus_widgets.app.cli import main
from novus_widgets.campaign.errors import CampaignError
from novus_widgets.campaign.folder import CampaignFolder
from tests.campaigns import edit
from tests.nord.stat_blocks import BRUTE, CAPTAIN, WISP


@pytest.fixture
def folder(tmp_path):
    assert main(["new", str(tmp_path / "game"), "--game", "nord"]) == 0
    return tmp_path / "game"


def met(campaign):
    return {name: [x.name for x in foes] for name, foes in campaign.foes_by_encounter.items()}


def with_foes(folder, text):
    (folder / "foes.txt").write_text(text, "utf-8")
    return nw.read_campaign(folder)


def test_the_starter_has_encounters_that_can_be_forecast(folder):
    edit(folder / "campaign.toml", "dexterity_attacks = true", "dexterity_attacks = false")
    game = nw.read_campaign(folder)
    assert met(game) == {
        "At the bridge": ["Toll Ruffian", "Toll Ruffian 2"],
        "Under the arches": ["Weir Lurker", "Toll Ruffian"],
    }
    assert (game.assumed, game.foes["Weir Lurker"].figures()["attack"]) == ((), 7)
    battle = game.encounters["at the bridge"]
    assert (battle.party, len(battle.foes)) == ((game.party["Iria"],), 2)


@pytest.mark.parametrize(
    "text",
    [
        f"2 x Fen Brute\n{BRUTE}{WISP}",
        f"{BRUTE}\n{WISP}\nfen brute ×2",
        f"They wait in the reeds.\n- 2 Fen Brutes\n{BRUTE}{WISP}",
        BRUTE.replace("FEN BRUTE ", "FEN BRUTE (2)") + WISP,
        f"2 x {BRUTE}{WISP}",
        BRUTE + BRUTE + WISP,
    ],
    ids=range(6),
)
def test_a_file_with_no_encounter_line_is_one_encounter(folder, text):
    assert met(with_foes(folder, text)) == {"Foes": ["Fen Brute", "Fen Brute 2", "Lamp Shade"]}


def test_a_block_serves_every_encounter_of_every_file(folder):
    (folder / "ferry.txt").write_text("# Encuentro: El vado\nFen Brute\n2 x Lamp Shade", "cp1252")
    edit(folder / "campaign.toml", '["foes.txt"]', '["ferry.txt", "foes.txt"]')
    game = with_foes(folder, f"{BRUTE}{CAPTAIN}Encounter: Reeds\n{WISP}")
    assert met(game) == {
        "El vado": ["Fen Brute", "Lamp Shade", "Lamp Shade 2"],
        "Reeds": ["Lamp Shade"],
    }
    assert game.assumed == ("foes.txt: Ferry Captain is in no encounter.",)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"{BRUTE}3 x Fen Brut", "Did you mean 'Fen Brute'?"),
        (f"{BRUTE}500 x Fen Brute", "from 0 to 100"),
        (WISP + BRUTE[: BRUTE.index("Base")], "foes.txt, 'Fen Brute': The stat block has no line"),
        (f"{WISP}Bog Imp\nSmall fiend\nArmor Class 13\nHit Points 9", "5th edition"),
        (f"Encounter: A\n{WISP}Encounter: B\nNothing yet.", "'B' has no foes"),
        (f"{BRUTE}{BRUTE.replace('hp 42', 'hp 50')}Encounter: B\n2 x Fen Brute", "Rename one"),
    ],
    ids=range(6),
)
def test_a_mistake_names_its_file_and_creature(folder, text, said):
    with pytest.raises(CampaignError, match=re.escape(said)) as raised:
        with_foes(folder, text)
    assert "foes.txt" in str(raised.value)


def test_players_get_nothing_of_the_foes(folder, tmp_path):
    _write(folder, copy := tmp_path / "copy")
    assert not any(re.search("Ruffian|foes", each.read_text("utf-8")) for each in copy.iterdir())
    assert CampaignFolder(folder, with_foes=False).campaign.foes == ()
    edit(folder / "campaign.toml", '"Iria.nord.json"', '"foes.txt"')
    with pytest.raises(CampaignError, match="holds the foes"):
        nw.read_campaign(folder)


def test_an_edit_is_noticed_in_a_file_of_another_folder(folder):
    watched = CampaignFolder(folder, with_foes=True)
    edit(folder / "campaign.toml", '["foes.txt"]', '"../the-fen.txt"')
    assert watched.refresh()
    assert "no file" in watched.problem
    (folder.parent / "the-fen.txt").write_text(BRUTE, "utf-8")
    assert watched.refresh()
    assert (met(watched.campaign), watched.refresh()) == ({"The fen": ["Fen Brute"]}, False)
