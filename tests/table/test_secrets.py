"""Two fights that differ only in secrets send the same bytes to a phone and to the TV."""

import json
import math
from random import Random

import pytest

from novus_widgets.novus.encounter import commands as c
from novus_widgets.novus.encounter.remote_attacks import played_so_far
from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.widgets import jobs
from tests.length import repeats
from tests.table.room import FOE, OGRE, PARTY, Room, everything_sent, seeded_dice, take_a_step

# A point more DEF and a point less AR leave most hits and most damage as they were.
OTHER_OGRE = "Ogre,104,20,21,5,3,11,1,bashing,a prince"
OUTCOMES = ("success", "damage", "boon_points", "snag_points", "result", "health", "is_useless")


@pytest.fixture(autouse=True)
def no_progress_bars(monkeypatch):
    """How many of their screens are sent depends on the clock."""
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", math.inf)
    monkeypatch.setattr(jobs, "FIRST_SECONDS", math.inf)


def two_rooms(folder):
    other_party = [row.replace("the heir", "a thief") for row in PARTY]
    one = Room(folder / "one", foes=[OGRE])
    return one, Room(folder / "other", party=other_party, foes=[OTHER_OGRE])


def how_the_rolls_came_out(room):
    """What players learn from the dice, read from the GM's own fight."""
    events = [event for step in room.gm.widget.fight.steps for event in step.events]
    told = [(type(e), *(getattr(e, name, None) for name in OUTCOMES)) for e in events]
    scene, ogre = room.scene, room.scene[FOE]
    blows = played_so_far(scene, scene.attack)[0].results if scene.attack else ()
    open_attack = [(b.success, b.earned, b.snag_points, b.damage) for b in blows]
    return told, open_attack, 2 * ogre.hits > ogre.sheet.hits


@pytest.mark.parametrize("seed", range(repeats(2, 8)))
def test_a_foes_numbers_change_no_byte_until_a_roll_comes_out_differently(tmp_path, seed):
    rooms = two_rooms(tmp_path)
    phones = [[room.seated("Ash"), room.seated("Bo")] for room in rooms]
    for room in rooms:
        room.tv()
        room.rule(c.CallForInitiative())
    compared = 0
    for step in range(60):
        for room, its_phones in zip(rooms, phones, strict=True):
            with seeded_dice(seed * 1000 + step):
                take_a_step(room, its_phones, Random(seed * 1000 + step))
        if how_the_rolls_came_out(rooms[0]) != how_the_rolls_came_out(rooms[1]):
            break
        assert everything_sent(rooms[0]) == everything_sent(rooms[1])
        compared += 1
        if not all(each.fighting for each in rooms[0].scene.fighters):
            break
    assert compared >= 3


def test_boons_and_advice_are_the_same_until_the_foe_is_revealed(tmp_path):
    rooms = two_rooms(tmp_path)
    for room in rooms:
        ash = room.seated("Ash")
        room.start()
        ash.open_tab("Turn").press("Advise me")
        assert "Best: " in ash.text
        ash.open_tab("Me").throw("Attack", "10 9 4").set("stunning-blow", True)
    assert everything_sent(rooms[0]) == everything_sent(rooms[1])
    for room, numbers in zip(rooms, ["DEF 20, AR 4", "DEF 21, AR 3"], strict=True):
        room.rule(c.SetVisibility(fighters=[FOE], visibility="revealed"))
        assert numbers in room.screens[1].text and "Best buys" in room.screens[1].text
        assert not any(word in b"".join(room.screens[1].sent) for word in (b"spy", b"prince"))


def test_a_hidden_foe_and_the_gms_secret_steps_change_no_byte(tmp_path):
    one = Room(tmp_path / "one")
    other = Room(tmp_path / "other", foes=["Shade,9,1,1,1,1,1,1,bashing,", OTHER_OGRE])
    shade, ogre = FOE, FOE + 1  # so the Ogre's id differs too
    for room in (one, other):
        room.seated("Ash"), room.tv()
    other.rule(c.SetVisibility(fighters=[shade], visibility="hidden"))
    for room in (one, other):
        room.start(Ogre=5, Shade=1)
    other.rule(c.Hurt(who=shade, hits=3)).rule(c.RollChecks(fighters=[shade], skill="Stealth"))
    other.rule(c.Overrule(who=ogre, changes={"sheet.constitution_save": 9}))
    for room in (one, other):
        room.rule(c.RollChecks(fighters=[1], asked=[1], skill="Perception"))
        ash = room.screens[1].open_tab("Turn").set("Add an action", "melee-attack")
        ash.open_tab("Me").throw("Attack", "2 2").press("End my turn")
    assert everything_sent(one) == everything_sent(other)
    assert len(everything_sent(one)[0]) > 4


def test_what_helps_most_rests_on_guesses_until_the_foe_is_revealed(tmp_path):
    rooms = [Room(tmp_path / "one")]
    rooms.append(Room(tmp_path / "other", foes=[OTHER_OGRE, "Shade,9,1,1,1,1,1,1,bashing,"]))
    rooms[1].rule(c.SetVisibility(fighters=[FOE + 1], visibility="hidden"))
    for room in rooms:
        ash = room.seated("Ash").press("What helps me most?")
        assert "Ogre (in this fight)" not in ash.text  # the fight has not begun
        room.start(Shade=1)
        ash.set("Against", "Ogre (in this fight)").set("Foe's Hits", 80)
        guesses = "Hits 80, AB 20, Damage 5, DEF 20, AR 4 and Initiative 0"
        assert f"This rests on guesses about Ogre: {guesses}." in ash.text
    # The guesses are stored in the browser under a random id, so only the pages are compared.
    pages = [[json.loads(each)["screen"]["html"] for each in r.screens[1].sent] for r in rooms]
    assert pages[0] == pages[1]
    for room in rooms:
        room.rule(c.SetVisibility(fighters=[FOE], visibility="revealed"))
        duel = Duel(first=room.scene[1].sheet, second=room.scene[FOE].sheet)
        text = room.screens[1].return_to_it().text  # as its browser asks for the work
        assert f"rises from {duel.chance:.1%}" in text and "guesses" not in text
