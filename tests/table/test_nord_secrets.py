"""Two Nord fights that differ only in secrets send the same bytes to a phone and to the TV."""

from random import Random

import pytest

from novus_widgets import nord
from novus_widgets.nord.encounter import commands as c
from novus_widgets.nord.encounter.ledger import ledgers_of
from tests.length import repeats
from tests.released.frozen import assert_shows
from tests.table.nord_room import BO, BRUTE, IRIA, NordRoom, block, take_a_step
from tests.table.room import everything_sent, seeded_dice

BRUTE_BLOCK = block("Brute", hp=60, more="Special Attacks a poisoned ring")
OTHER_BRUTE = block("Brute", ac=16, hp=63, will=1, more="Special Attacks a prince's curse")
OUTCOMES = ("hit", "critical", "success", "feet", "is_up")


def two_rooms(folder, foes=(BRUTE_BLOCK,), other=(OTHER_BRUTE,)):
    return NordRoom(folder / "one", foes=foes), NordRoom(folder / "other", foes=other)


def how_the_rolls_came_out(room):
    """What players learn from the dice, read from the GM's own fight."""
    events = [event for step in room.gm.widget.fight.steps for event in step.events]
    told = [(type(e), *(getattr(e, name, None) for name in OUTCOMES)) for e in events]
    brute = room.scene[BRUTE]
    return told, 2 * brute.hits > brute.sheet.hit_points


@pytest.mark.parametrize("seed", range(repeats(2, 6)))
def test_a_foes_numbers_change_no_byte_until_a_roll_comes_out_differently(tmp_path, seed):
    rooms = two_rooms(tmp_path)
    phones = [[room.seated("Iria"), room.seated("Bo")] for room in rooms]
    for room in rooms:
        room.tv()
        room.start()
    compared = 0
    for step in range(50):
        for room, its_phones in zip(rooms, phones, strict=True):
            with seeded_dice(seed * 1000 + step):
                take_a_step(room, its_phones, Random(seed * 1000 + step))
        if how_the_rolls_came_out(rooms[0]) != how_the_rolls_came_out(rooms[1]):
            break
        assert everything_sent(rooms[0]) == everything_sent(rooms[1])
        compared += 1
        if rooms[0].scene.last_side:
            break
    assert compared >= 3


def test_a_foes_attack_bonus_and_protection_change_no_byte(tmp_path):
    tough = block("Brute", attack=9).replace("OFFENSE", "DR 2/magic\nOFFENSE")
    tough = tough.replace("club", "+4 vorpal club")
    rooms = two_rooms(tmp_path, [block("Brute")], [tough])
    for room, face in zip(rooms, (14, 10), strict=True):  # both total 19
        iria = room.seated("Iria")
        room.tv()
        room.start().rule(c.Attack(who=IRIA, foe=BRUTE), [12, 4])
        room.rule(c.EndTurn(who=IRIA)).rule(c.EndTurn(who=BO)).rule(c.Attack(who=BRUTE, foe=IRIA))
        assert_shows(iria, "Dodge: roll at +10")
        room.rule(c.GoOn(), [face, 3])
    assert [room.scene[BRUTE].hits for room in rooms] == [23, 25]
    assert everything_sent(rooms[0]) == everything_sent(rooms[1])


def test_how_a_foe_is_down_changes_no_byte(tmp_path):
    rooms = two_rooms(
        tmp_path, [block("Brute", hp=30), block("Imp")], [block("Brute", hp=20), block("Imp")]
    )
    for room in rooms:
        room.seated("Iria"), room.tv()
        room.start().rule(c.Hurt(who=BRUTE, hits=32)).rule(c.EndTurn(who=IRIA))
        with seeded_dice(1):
            room.rule(c.EndTurn(who=BO))
    assert [room.scene[BRUTE].health == "dead" for room in rooms] == [False, True]
    assert everything_sent(rooms[0]) == everything_sent(rooms[1])


def test_a_revealed_foe_shows_its_numbers_and_not_its_special_attacks(tmp_path):
    room = NordRoom(tmp_path, foes=[OTHER_BRUTE])
    iria = room.start().seated("Iria")
    room.rule(c.SetVisibility(fighters=[BRUTE], visibility="revealed"))
    assert_shows(iria, "AC 16, CMD 15", "Will 11")
    assert "prince" in repr(room.scene) and "prince" not in repr(room.table.view)


def test_a_hidden_foe_and_the_gms_secret_steps_change_no_byte(tmp_path):
    one, other = two_rooms(tmp_path, other=[block("Shade"), OTHER_BRUTE])
    shade, brute = BRUTE, BRUTE + 1  # so the Brute's id differs too
    for room in (one, other):
        room.seated("Iria"), room.tv()
    other.rule(c.SetVisibility(fighters=[shade], visibility="hidden"))
    for room in (one, other):
        room.start(Brute=5, Shade=1)
    other.rule(c.Hurt(who=shade, hits=3)).rule(c.HurtBoxEntry(fighters=[brute], text="temp 5"))
    other.rule(c.Overrule(who=brute, changes={"sheet.fortitude": 9}))
    for room in (one, other):
        with seeded_dice(3):
            room.screens[1].open_tab("Turn").press("Walk").press("End my turn")
    assert everything_sent(one) == everything_sent(other)
    assert len(everything_sent(one)[0]) > 3


@pytest.mark.parametrize("waits", [None, True])
def test_a_hidden_foes_attack_shows_only_its_damage(tmp_path, waits):
    room = NordRoom(tmp_path, foes=[block("Shade"), block("Imp")])
    iria, tv = room.seated("Iria"), room.tv()
    room.rule(c.SetVisibility(fighters=[BRUTE], visibility="hidden")).start()
    room.rule(c.EndTurn(who=IRIA)).rule(c.EndTurn(who=BO))
    assert_shows(tv, "It is the GM's turn")
    if waits:
        room.rule(c.Attack(who=BRUTE, foe=IRIA, waits=True))
        assert_shows(iria, "Someone is attacking Iria", "Dodge: roll at +10")
        room.rule(c.GoOn(), [15, 6])
    else:
        room.rule(c.Attack(who=BRUTE, foe=IRIA), [15, 6])
    assert_shows(iria, "takes 6 damage", "39 / 45")
    assert not any(word in b"".join(iria.sent + tv.sent) for word in (b"Shade", b"club"))


def test_wounds_outlast_a_restart(tmp_path):
    room = NordRoom(tmp_path)
    room.seated("Iria")
    room.start().rule(c.Hurt(who=IRIA, hits=7)).restart()
    assert_shows(room.phone("Iria's phone"), "38 / 45", "Your turn")


def test_the_players_recap_has_no_number_of_an_ally_whom_the_gm_plays(tmp_path):
    room = NordRoom(tmp_path, foes=[block("Brute")])
    spy = nord.read_stat_block(block("Spy").replace("OFFENSE", "Resist fire 5\nOFFENSE"))
    room.rule(c.Join(fighters=[spy], side="party")).start(Spy=40)
    room.rule(c.Attack(who=BRUTE + 1, foe=BRUTE), [14, 3])
    room.rule(c.HurtBoxEntry(fighters=[BRUTE + 1], text="12 fire"))
    for_gm, for_players = ledgers_of(room.gm.widget.fight.steps)
    assert [b.damage for b in for_gm.blows] == [3, 7]
    assert not any(blow.damage for blow in for_players.blows)


def test_a_critical_on_a_hidden_target_does_not_show(tmp_path):
    room = NordRoom(tmp_path)
    room.rule(c.SetVisibility(fighters=[BRUTE + 1], visibility="hidden")).start()
    spell, tv = {"damage_dice": "1d6"}, room.tv()
    room.rule(c.Cast(who=IRIA, foes=[BRUTE, BRUTE + 1], spell=spell), [15, 20, 15, 3, 4])
    assert room.scene[BRUTE + 1].hits == 23
    assert "Magic attack on Brute" in tv.text and "critical" not in tv.text
