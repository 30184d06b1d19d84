"""From `new` to a roll on a phone: at the GM's table, and in the GM's own JupyterLab.

tests/browser/test_binder.py takes the same steps on Binder.
"""

import re
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.browser.jupyter import PATIENCE_MS, settle
from tests.browser.phone import phone_errors
from tests.campaigns import SECRET, edit, edited_campaign
from tests.serving import running

NAME = "Salt & <i>Iron</i>"
UNLISTED = ("campaign/plot.ipynb", "workbooks/gm.ipynb", "campaign/foes.csv")


def follow(phone, link, title):
    phone.get_by_role("link", name=link, exact=True).first.tap()
    expect(phone).to_have_title(f"{title} · Novus workbook")
    phone.wait_for_load_state()
    assert SECRET not in phone.content()


def open_own_sheet(phone):
    """At a table Me is the seat, and the character that the browser keeps is under More."""
    for tab in ("More", "Own sheet"):
        phone.get_by_role("button", name=tab, exact=True).tap()


def play_the_campaign(phone, open_character=lambda phone: None):
    """A player who has landed picks a character, rolls, and reads each kind of page."""
    expect(phone.get_by_role("heading", name=NAME)).to_be_visible()
    expect(phone.get_by_text("The party: Ysolde, Brannoc")).to_be_visible()
    open_character(phone)
    phone.get_by_label("Who are you?").select_option(label="Ysolde")
    # By the book, +5 makes the usual TN of 15 in 64% of rolls. The campaign's is 18.
    phone.get_by_role("button", name="Climbing +5 · 40%").tap()
    expect(phone.get_by_role("group", name="Result")).to_contain_text("against TN 18")
    phone.get_by_role("checkbox", name="Flanking +2").tap()
    expect(phone.get_by_role("group", name="Attacks")).to_contain_text("+11")
    phone.get_by_role("button", name="Rules", exact=True).tap()
    phone.get_by_label("Find a rule").fill("cocked")
    expect(phone.get_by_text("A die that leans")).to_be_visible()
    assert phone_errors(phone) + phone.errors == []

    follow(phone, "Our map", "Our map")
    expect(phone.get_by_text("Foes: () Notes: [(), ()]")).to_be_visible()
    expect(phone.locator(".starting")).to_be_hidden()
    follow(phone, "how to roll", "The roll")
    settle(phone)
    expect(phone.get_by_text("Rules in use: Toll Bridge rules.")).to_be_visible()
    follow(phone, "Target numbers, skills and Saves →", "Target numbers, skills and Saves")
    settle(phone)
    expect(phone.locator("mark", has_text="18 (standard: 15)")).to_be_visible()
    expect(phone.get_by_text("in this section use the standard rules").first).to_be_visible()
    assert phone_errors(phone) == []
    follow(phone, "The way to the bridge", "The way to the bridge")
    settle(phone)
    expect(phone.get_by_text("This is Ysolde's own bonus in Climbing, +5.")).to_be_visible()
    expect(phone.get_by_label("Rules", exact=True).locator(":checked")).to_have_text(
        "Toll Bridge rules"
    )
    assert "lab-only" not in phone.content() and phone_errors(phone) == []
    follow(phone, NAME, NAME)
    settle(phone)
    open_character(phone)
    expect(phone.get_by_role("button", name="Climbing +5 · 40%")).to_be_visible()

    pages = phone.url.partition("workbooks/")[0]
    for path in UNLISTED:
        assert phone.request.get(pages + path).status in (403, 404), path


def test_a_campaign_goes_from_new_to_a_roll_at_the_table(phone, tmp_path):
    folder = edited_campaign(tmp_path / "my game")
    with running(tmp_path, "play", "--campaign", folder, "--repo", "a/b") as table:
        phone.goto(table.address)
        settle(phone)
        play_the_campaign(phone, open_own_sheet)

        follow(phone, "Our map", "Our map")
        kernel = max(table.process.children(), key=psutil.Process.create_time)
        assert str(folder) not in repr(kernel.environ())
        served = [path for path in Path(kernel.cwd()).parent.rglob("*") if path.is_file()]
        assert served and [x for x in served if SECRET.encode() in x.read_bytes()] == []

        follow(phone, NAME, NAME)
        open_own_sheet(phone)
        phone.get_by_role("button", name="Personal link").tap()
        expect(phone.get_by_role("img", name="as a QR code")).to_have_count(2)
        link = phone.get_by_role("textbox", name="Table link").input_value()
        assert "token" not in link and phone_errors(phone) == []
        phone.evaluate("localStorage.clear()")
        phone.goto(link)
        expect(phone.get_by_role("button", name="Climbing +5 · 40%")).to_be_visible()


def test_jupyterlab_opens_on_the_campaign_with_its_rules_in_force(page, tmp_path):
    folder = edited_campaign(tmp_path / "my game")
    with running(tmp_path, "--campaign", folder) as lab:
        page.goto(lab.address)
        expect(page).to_have_title(re.compile("^campaign.t"), timeout=PATIENCE_MS)
        page.get_by_text("Our map.ipynb", exact=True).dblclick()
        expect(page.get_by_text("Python 3 (ipykernel) | Idle")).to_be_visible(timeout=PATIENCE_MS)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        expect(page.locator(".jp-OutputArea")).to_contain_text(f"{SECRET} the Lich")

        edit(folder / "foes.csv", "the Lich", "the Wight")
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        expect(page.locator(".jp-OutputArea")).to_contain_text(f"{SECRET} the Wight")
        page.get_by_text("party.csv", exact=True).dblclick()
        expect(page.locator(".jp-FileEditor", has_text="Ysolde")).to_be_visible()
    assert (folder / "workbooks" / "gm.ipynb").is_file()
