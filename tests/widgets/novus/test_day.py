"""The form for a day of battles."""

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.hosts.host import Host
from novus_widgets.page_context import PageContext
from tests.driver import Driver

DAY = novus.Day().replace(fights=200)
ASH = novus.Fighter(name="Ash", side="party", attack_bonus=12, base_damage=8)
RAT = novus.Fighter(name="Rat", side="foes", hits=5, encounter="Cellar")


def counts(page):
    return [len(each.foes) for each in page.widget.value.battles]


def test_battles_are_added_changed_moved_and_removed():
    page = Driver(nw.explore(DAY)).set("Another battle", "Battle 1 again").press("Add")
    assert counts(page) == [1, 2, 2, 1]
    assert counts(page.set("Battle 2/Raider ×", 3)) == [1, 3, 2, 1]
    assert counts(page.press("Fight battle 2 earlier")) == [3, 1, 2, 1]
    assert counts(page.press("Fight battle 3 later")) == [3, 1, 1, 2]
    tap = page.aim("Remove battle 2")
    assert counts(page.post(tap, tap)) == [3, 1, 2]


def test_the_party_stays_when_another_battle_comes_first():
    day = novus.Day(battles=[DAY.battles[0].replace(party=[ASH]), DAY.battles[1]])
    page = Driver(nw.explore(day))
    assert "leaves out Bryn" in page.text
    assert page.press("Remove battle 1").widget.value.party == (ASH,)


def test_the_separate_chances_stand_beside_the_answer():
    killer = novus.Fighter(hits=1, attack_bonus=50, base_damage=100)
    toss = novus.Battle(party=[killer], foes=[killer], fights=1000)
    text = Driver(nw.explore(novus.Day(battles=[toss, toss]))).text
    assert f"{toss.chance**2:.1%}" in text.partition("separate chances")[0]
    assert "most often lost at battle 1" in text


def test_a_roster_gives_its_encounters():
    guide = ASH.replace(name="Guide", encounter="Cellar")
    roster = [ASH, RAT, guide, RAT.replace(name="Troll", encounter="Bridge")]
    page = Driver(nw.explore(DAY, roster=roster)).press("Take the roster's day")
    day = page.widget.value
    assert (day.party, day.names) == ((ASH,), ["Cellar", "Bridge"])
    assert "are added without Guide" in page.text
    assert page.set("Another battle", "Bridge").press("Add").widget.value.names[2] == "Bridge"


def test_a_campaign_gives_its_encounters_and_its_targets(tmp_path):
    (tmp_path / "campaign.toml").write_text(
        '[players]\nparty = "party.csv"\n[gm]\nfoes = "foes.csv"\ntargets = "In order"\n'
    )
    head = "Name,Hits,AB,DEF,Base Damage,AR"
    (tmp_path / "party.csv").write_text(f"{head}\nAsh,40,12,18,8,6\n")
    (tmp_path / "foes.csv").write_text(f"{head},Encounter\nRat,5,2,12,1,0,Cellar\n")
    with PageContext(Host(tmp_path / "saves", campaign=tmp_path)).active():
        page, gm = Driver(nw.explore(DAY)), nw.GMPage()
    day = page.press("Take the campaign's day").widget.value
    assert (day.names, day.at("targets")) == (["Cellar"], "in-order")
    assert gm.fight.scene.targets == "in-order"
    assert gm.context.campaign.encounters["Cellar"].targets == "in-order"


def test_targets_that_differ_can_be_made_alike():
    page = Driver(nw.explore(DAY.replace(battles__1__targets="in-order")))
    assert "Each battle has its own" in page.text
    assert page.set("Targets", "in-order").widget.value.at("targets") == "in-order"


def test_working_backward_finds_a_count():
    page = Driver(nw.explore(DAY)).set("By changing", "Battle 3: number of Raider")
    assert counts(page.set("Wanted chance, %", "88").press("Find it")) == [1, 2, 1]
