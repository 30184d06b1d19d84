"""A Nord fight at a real server, up to a dodge on a phone that shows something else."""

from playwright.sync_api import expect

from novus_widgets.app.cli import main
from tests.browser.jupyter import new_page, settle
from tests.browser.phone import phone_errors
from tests.browser.test_whole_fight import SMALL_PHONE, tap
from tests.serving import playing


def test_the_offer_to_dodge_reaches_a_player_who_is_reading_the_rules(browser, tmp_path):
    main(["new", str(campaign := tmp_path / "game"), "--game", "nord"])
    with playing(tmp_path, "--campaign", campaign) as table:
        gm, phone = new_page(browser), new_page(browser, **SMALL_PHONE)
        gm.goto(table.gm_address)
        phone.goto(table.address)
        tap(phone, "Iria")
        gm.get_by_label("Ambush").select_option(label="By the party: the foes are surprised")
        settle(gm)
        tap(gm, "Start")
        tap(gm, "Ask for initiative")
        tap(phone, "Roll initiative")
        tap(gm, "Roll the rest and start")
        tap(phone, "End my turn")  # of the surprise round, so that she is no longer flat-footed
        if phone.get_by_text("Your turn", exact=True).count():  # she has won the initiative
            tap(phone, "End my turn")

        tap(phone, "Rules")
        phone.get_by_label("Find a rule").fill("dodge")
        expect(phone.get_by_text("roll Acrobatics").first).to_be_visible()
        phone.evaluate("scrollTo(0, 900)")
        dodge = phone.get_by_role("button", name="Dodge: roll at +10")
        assert phone.evaluate("scrollY") > 500
        tap(gm, "The same for Toll Ruffian")
        expect(dodge).to_be_in_viewport(ratio=1)
        assert phone_errors(phone) == []

        tap(phone, "Dodge: roll at +10")
        expect(gm.get_by_role("button", name="Undo Iria's reaction")).to_be_visible()
        expect(dodge).to_have_count(0)
        assert phone.errors + gm.errors == []
        for page in (gm, phone):
            page.context.close()
