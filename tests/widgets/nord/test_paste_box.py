"""Pasting a stat block on the sheet."""

import novus_widgets as nw
from novus_widgets import nord
from tests.driver import Driver
from tests.nord.stat_blocks import CAPTAIN, WISP


def test_a_pasted_creature_is_shown_first_and_can_be_undone():
    sheet = nw.NordSheet()
    before, page = sheet.value, Driver(sheet)
    page.set("Stat block", WISP[: WISP.index("Base Atk")])
    assert "no line for Base Atk" in page.text
    page.set("Stat block", WISP)
    assert "It already uses Dex (no Str score)" in page.text
    assert sheet.value == before
    page.press("Put it on the sheet")
    assert (sheet.value, page.control("Stat block").value) == (nord.read_stat_block(WISP), "")
    page.press("Undo")
    assert sheet.value == before


def test_editing_a_pasted_creature_changes_only_what_was_edited():
    captain = nord.read_stat_block(CAPTAIN)
    page = Driver(sheet := nw.NordSheet(captain))
    page.set("constitution", "")
    page.set("Part of the sheet", "Defense").set("protection.dr", "5/silver")
    page.set("Part of the sheet", "Weapon").set("weapon.bonus", 2)
    assert sheet.value == captain.replace(
        constitution=None, protection__dr="5/silver", weapon__bonus=2
    )
