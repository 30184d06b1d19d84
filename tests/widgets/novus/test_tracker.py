import gc
import weakref

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.encounter.commands import Hurt
from novus_widgets.novus.encounter.fight import Fight
from tests.driver import Driver
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS


def opened(storage=None):
    return Driver(nw.EncounterTracker(FIGHTERS), storage)


def begun():
    return opened().set("Initiative/Use real dice/Dice", "9 9 6 6 3 3")


def hurt(page, who, hits):
    page.set("Tracker", "Fighters").set("Fighter", who).set("Hits", hits)
    return page.press("Hurt")


def test_showing_it_writes_nothing_and_its_fallback_ignores_saved_fights(saves):
    first = nw.EncounterTracker()._repr_mimebundle_()[0]["text/html"]
    assert not saves.exists()
    begun()
    assert nw.EncounterTracker()._repr_mimebundle_()[0]["text/html"] == first


def test_it_follows_the_roster_until_the_fight_begins():
    roster = nw.Roster()
    page = Driver(nw.EncounterTracker(roster))
    roster.value = FIGHTERS
    page.press("Initiative/Roll")
    roster.value = FIGHTERS[:1]
    assert [each.name for each in page.widget.value.fighters] == ["Ash", "Bo", "Cur"]
    roster.value = [FIGHTERS[0].replace(name="Ivy")]
    page.set("Tracker", "Files").press("Start a new fight")
    assert [each.name for each in page.widget.value.fighters] == ["Ivy"]


def test_a_round_with_typed_dice_and_a_bought_boon():
    page = begun()
    assert "Ash is up at initiative 18" in page.text
    assert "Declare in this order: Cur, Bo, Ash." in page.text
    page.set("Play/Use real dice/Dice", "5 5")
    assert page.widget.value[CUR].hits == 100
    page.set(next(key for key in page.controls if "leeder" in key), True).press("Deal the damage")
    assert "bleeding 1" in page.text
    assert "takes 4 AP, and Ash has 1 left" in page.text
    page.press("End").press("End").press("End")
    assert (page.widget.value.round, page.widget.value[CUR].hits) == (2, 88)
    assert page.press("Undo").widget.value[CUR].hits == 89
    assert page.press("Redo").widget.value[CUR].hits == 88
    assert "Cur bleeds for 1 hit: 88 left." in page.set("Tracker", "Log").text


def test_surprise_dodge_hold_and_multiple_attacks():
    page = (
        opened().set("Party in ambush", True).set("Is anyone surprised?/Use real dice/Dice", "2 2")
    )
    assert "loses the round" in page.set("Initiative/Use real dice/Dice", "9 9 6 6 3 3").text
    page.set("Acting", BO).set("Action", "Defend").set("Dodge/Use real dice/Dice", "5 6")
    assert page.widget.value[BO].dodge == 7
    page.set("Shares of AB", "12 4").press("Declare them")
    assert "Share of the pool +12, Surprised foe +4" in page.text
    page.set("GM allows it, for no AP", True).set("Action", "Other")
    scene = page.set("Hold until initiative", 3).press("Hold").widget.value
    assert (scene[ASH].hold_until, scene[BO].turn) == (3, "done")  # the Dodge was Bo's round


def test_overrule_add_and_remove():
    page = begun().set("Tracker", "Overrule").set("Fighter", CUR).set("Initiative count", 30)
    page.set("Defense (DEF)", 9).set("Head/Total damage", 4).press("Apply")
    scene = page.widget.value
    assert (scene.up, scene[CUR].sheet.defense, scene[CUR].wound("head").damage) == (CUR, 9, 4)
    page.set("Tracker", "Fighters").set("How many", 2).press("Add").press("Remove")
    assert [each.name for each in page.widget.value.fighters] == ["Ash", "Bo", "Cur 2", "Cur 3"]


def test_the_round_can_be_renumbered_and_that_undone():
    page = begun().set("Tracker", "Overrule").set("Round", 4).press("Renumber")
    assert page.widget.value.round == 4
    assert page.press("Undo").control("Round").value == 1


def test_numbers_too_large_for_an_attack_leave_the_tracker_usable():
    page = begun().set("Tracker", "Overrule").press("Add a boost")
    page.set("Amount", 10_000).press("Apply").set("Tracker", "Turn")
    assert "cannot be set up" in page.set("Foe blocks", True).text
    assert "to hit DEF 20" in page.press("Undo").text


def test_lightning_attack_on_another_foe_is_one_step():
    page = Driver(nw.EncounterTracker([FIGHTERS[0], FIGHTERS[2], FIGHTERS[2]]))
    page.set("Initiative/Use real dice/Dice", "9 9 6 6 3 3").set("Dice", "10 9 1")
    page.set(next(key for key in page.controls if "ightning" in key), True).press("Deal the damage")
    page.set("Target", "Cur 2").set("Dice", "4 4")
    assert [each.hits for each in page.widget.value.fighters] == [100, 79, 95]
    assert [each.hits for each in page.press("Undo").widget.value.fighters] == [100] * 3


def test_the_fight_comes_back_with_its_undo(saves):
    before = hurt(begun(), ASH, 7).widget.value
    page = opened()
    assert "Your fight is back as you left it" in page.text
    assert page.widget.value == before
    assert page.press("Undo").widget.value[ASH].hits == 100
    assert len(list(saves.glob("*.json"))) == 1


def test_a_new_fight_keeps_the_wounds_and_the_last_fight(saves):
    page = hurt(hurt(begun(), ASH, 7), CUR, 9)
    (path,) = saves.glob("*.json")
    before = path.read_bytes()
    page.set("Tracker", "Files").press("Start a new fight")
    assert [each.hits for each in page.widget.value.fighters] == [93, 100, 100]
    assert (path.read_bytes(), len(list(saves.glob("*.json")))) == (before, 2)
    assert (
        page.set("Tracker", "Files").set("Earlier fights", path.name).widget.value[CUR].hits == 91
    )


def test_a_tracker_of_other_fighters_is_offered_the_last_fight():
    before = hurt(begun(), ASH, 7).widget.value
    page = Driver(nw.EncounterTracker())
    assert "Your last fight: Fight with Cur" in page.text
    assert page.press("Resume it").widget.value == before


def test_steps_that_code_makes_in_two_places_are_both_kept(saves):
    first, second = begun(), opened()
    hurt(first, ASH, 1)
    second.widget.do(Hurt(who=ASH, hits=2))
    assert "The fight in this tab differs" in second.text
    hurt(first, ASH, 10)
    saved = [Fight.read(Fight.kind, each.read_bytes()) for each in saves.glob("*.json")]
    assert {fight.scene[ASH].hits for fight in saved} == {89, 98}


def test_an_attack_that_waits_for_its_boons_outlasts_other_steps_and_a_restart():
    page = begun().set("Play/Use real dice/Dice", "5 5").set("Bleeder", True)
    hurt(page, BO, 7)
    page = opened()
    assert page.control("Bleeder").value and "End Ash's turn" not in page.text
    scene = page.press("Deal the damage").widget.value
    assert (scene[BO].hits, scene[CUR].hits, scene[CUR].bleeding) == (93, 89, 1)
    assert page.press("Undo").control("Bleeder").value


def test_a_waiting_attack_is_worked_out_for_the_fight_as_it_stands():
    page = begun().set("Play/Use real dice/Dice", "5 5")
    page.set("Tracker", "Overrule").set("Fighter", CUR).set("Defense (DEF)", 28).press("Apply")
    assert page.set("Tracker", "Turn").press("Finish the attack").widget.value[CUR].hits == 97


def test_a_waiting_attack_can_be_taken_back_and_ends_with_its_target():
    page = begun().set("Play/Use real dice/Dice", "5 5").press("Take this attack back")
    assert "Ash's attack is taken back" in page.text and page.widget.fight.scene.attack is None
    assert "Spend the Boon Points" in page.press("Undo").text
    page.set("Tracker", "Fighters").set("Fighter", CUR).press("Remove")
    assert page.widget.fight.scene.attack is None


def test_an_observer_that_raises_does_not_take_a_step_back():
    page = begun()
    page.widget.observe(lambda _: 1 / 0, "value")
    with pytest.raises(ZeroDivisionError):
        hurt(page, ASH, 7)
    assert "The change was made" in page.text and "Nothing changed" not in page.text
    assert page.widget.value[ASH].hits == opened().widget.value[ASH].hits == 93


@pytest.mark.parametrize(
    "make", [nw.EncounterTracker, lambda roster: nw.explore(novus.Attack(), roster=roster)]
)
def test_a_roster_does_not_keep_closed_widgets_alive(make):
    roster = nw.Roster()
    widgets = [weakref.ref(Driver(make(roster)).widget) for _ in range(3)]
    for each in widgets:
        each().close()
    gc.collect()
    assert [each() for each in widgets] == [None] * 3


def test_play_goes_on_when_nothing_can_be_written(saves):
    saves.write_text("a file, where the folder should be")
    page = hurt(begun(), ASH, 7)
    assert "Not saved" in page.text
    page.set("Tracker", "Files").press("Start a new fight").set("Tracker", "Files")
    saves.unlink()
    page.set("Earlier fights", "Fight with Cur (not saved)")
    assert hurt(page, ASH, 1).widget.value[ASH].hits == 92
    assert "Not saved" not in page.text
    assert opened().widget.value == page.widget.value


@pytest.mark.parametrize(
    ("old", "new", "cause"), [(b'"version":3', b'"version":4', "newer"), (b"]}\n", b"", "damaged")]
)
def test_a_bad_file_is_refused_and_left_alone(saves, old, new, cause):
    begun()
    (path,) = saves.glob("*.json")
    path.write_bytes(bad := path.read_bytes().replace(old, new))
    page = opened()
    assert cause in page.text and cause in page.press("Resume it").error
    hurt(page, ASH, 1)
    assert path.read_bytes() == bad


def test_download_and_upload():
    page = hurt(begun(), ASH, 7).set("Tracker", "Files").press("Download the fight")
    other = Driver(nw.EncounterTracker()).set("Tracker", "Files")
    assert other.upload("Upload a fight", *page.downloaded).widget.value == page.widget.value


def test_on_binder_the_fight_outlasts_the_server(monkeypatch, tmp_path):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://mybinder.org/")
    monkeypatch.setenv("BINDER_PERSISTENT_REQUEST", "v2/gh/owner/name/abc")
    page = hurt(begun(), ASH, 7)
    assert "Binder keeps nothing" in page.set("Tracker", "Files").text
    assert opened().widget.value[ASH].hits == 93  # in another browser
    monkeypatch.setenv("NOVUS_SAVE_DIR", str(tmp_path / "another server"))
    assert opened(page.storage).widget.value[ASH].hits == 93


def test_names_stay_text():
    page = Driver(nw.EncounterTracker([each.replace(name="<i>x") for each in FIGHTERS]))
    page.press("Initiative/Roll")
    for tab in page.control("Tracker").options:
        assert "<i>x" not in page.set("Tracker", tab).html
        assert "\\u003ci" not in page.html  # nor in a chart's data


def test_a_visitors_fight_lives_in_the_browser_alone(saves, monkeypatch):
    begun()
    monkeypatch.setenv("NOVUS_VISITORS", "1")
    assert "last fight" not in opened().text
    first = hurt(begun(), ASH, 7)
    assert str(saves) not in first.set("Tracker", "Files").html
    assert len(list(saves.glob("*.json"))) == 1

    assert opened(first.storage).widget.value == first.widget.value
    first.storage.is_full = True
    assert "storage is full" in hurt(first, ASH, 1).text
    first.storage.is_full = False
    assert "storage is full" not in hurt(first, ASH, 1).text
    assert opened(first.storage).widget.value[ASH].hits == 91
