"""A campaign's live site, on a static host under a sub-path, used from a phone."""

import json
import re
import subprocess
import zipfile
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import novus_widgets as nw
from novus_widgets.app.cli import main
from novus_widgets.app.export import site as export
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.reference.chapters import CHAPTERS, CONTENTS
from novus_widgets.whatif.links import question_query
from tests.browser import stopping
from tests.browser.jupyter import PATIENCE_MS, PHONE, new_page, settle
from tests.browser.phone import phone_errors
from tests.browser.test_at_the_table import expect_it_back, upload_and_fight_a_round
from tests.browser.test_binder import CLIMB, headline, tap, type_in
from tests.campaigns import SECRET, code, edit, edited_campaign, write_notebook
from tests.live.hosting import hosted
from tests.serving import COMMAND

pytestmark = pytest.mark.live

LINK = f"play.html?{urlencode(question_query(CLIMB))}"


@pytest.fixture(scope="module")
def exported(browser, tmp_path_factory):
    """The site's folder, and what the export printed."""
    root = tmp_path_factory.mktemp("live")
    folder = edited_campaign(root / "campaign", id="salt")
    edit(
        folder / "campaign.toml", '"Our map.ipynb"', '"Our map.ipynb", "sums.ipynb", "fight.ipynb"'
    )
    start = code(f"import novus_widgets as nw  # {SECRET}")
    write_notebook(
        folder / "sums.ipynb",
        start,
        code("import pandas as pd\nnw.WhatIf(f'+{pd.Series([3, 4]).sum()} vs 18')"),
        code("nw.WhatIf('+1 vs 12')"),
        code(f"{SECRET!r}", metadata={"tags": ["lab-only"]}),
    )
    cells = code("(roster := nw.Roster())"), code("nw.EncounterTracker(roster)")
    write_notebook(folder / "fight.ipynb", start, *cells)
    command = [*COMMAND, "export", root / "site", "--live", "--campaign", folder]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return root / "site", done.stdout


@pytest.fixture
def host(exported, phone):
    # A service worker's requests pass by the page's own check for outside hosts.
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    with hosted(exported[0]) as running:
        yield running
    assert [url for url in asked if not url.startswith((running.url, "blob:", "data:"))] == []
    assert running.missing == []


def awake(page):
    expect(page.locator("#waking")).to_be_hidden(timeout=PATIENCE_MS)
    settle(page)


def visit(page, address):
    page.goto(address)
    awake(page)


def wait_until_kept(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready", timeout=PATIENCE_MS)


def be_ysolde_and_get_hurt(page):
    tap(page, "Me")
    page.get_by_label("Who are you?").select_option(label="Ysolde")
    tap(page, "Hurt")
    expect_ysolde_hurt(page)


def expect_ysolde_hurt(page):
    expect(page.get_by_role("group", name="Me", exact=True)).to_contain_text("39 / 44 hits")


def test_a_link_leads_to_a_roll_and_a_boon_and_all_of_it_works_offline(host, phone):
    visit(phone, host.url + LINK)
    expect(phone.get_by_text("Climbing: +5 against TN 18")).to_be_visible()
    expect(headline(phone)).to_have_text("40%")
    tap(phone, "Roll")
    expect(phone.get_by_role("group", name="Result")).to_contain_text("against TN 18")
    phone.get_by_text("Use real dice").tap()
    type_in(phone, "Dice", "8 10 5")
    phone.get_by_role("checkbox", name="Quiet Work").tap()
    expect(phone.get_by_role("checkbox", name="Head Start")).to_be_disabled()

    tap(phone, "Share")
    shared = phone.get_by_role("textbox", name="Link").input_value()
    assert shared == host.url + LINK and nw.from_link(shared) == CLIMB
    be_ysolde_and_get_hurt(phone)
    tap(phone, "Personal link")
    personal = phone.get_by_role("textbox", name="Link").input_value()
    assert personal.startswith(f"{host.url}play.html?me=")
    wait_until_kept(phone)
    assert phone_errors(phone) + phone.errors == []
    names = [name for name, _ in host.sent if "python-" in name or "plotly" in name]
    assert len(names) == len(set(names)), "a large file was fetched twice"

    host.is_up = False
    phone.reload()
    awake(phone)
    tap(phone, "Me")
    expect_ysolde_hurt(phone)
    tap(phone, "Climbing +5 · 40%")
    expect(phone.get_by_role("group", name="Result")).to_contain_text("against TN 18")

    phone.get_by_role("link", name="Search", exact=True).tap()  # a page that was never opened
    expect(phone).to_have_title(re.compile("index"))
    awake(phone)
    phone.get_by_label("Find a rule").fill("cocked")
    expect(phone.locator(".nw-panel").get_by_text("A die that leans").first).to_be_visible()

    phone.evaluate("localStorage.clear()")
    visit(phone, personal)
    expect_ysolde_hurt(phone)
    tap(phone, "What helps me most?")
    expect(phone.get_by_text("the chance to win rises from 50.0%")).to_be_visible()


def test_every_chapter_wakes_whole_with_nothing_more_from_the_host(host, phone):
    visit(phone, f"{host.url}play.html")
    wait_until_kept(phone)
    host.sent.clear()
    for chapter in CHAPTERS:
        visit(phone, host.url + export.FILE_NAMES[chapter.stem])
        widgets = json.loads(phone.locator("#cells").text_content())["widgets"]
        asleep = len(widgets) - phone.locator(".awake").count()
        assert asleep == (chapter.stem == "08-at-the-table"), chapter.stem  # its DataFrame
        assert phone_errors(phone) + phone.errors == [], chapter.stem
    assert {name for name, _ in host.sent} <= {"service-worker.js"}


def test_a_page_can_be_read_before_it_wakes_and_says_so_if_it_cannot(host, phone):
    phone.add_init_script("window.Worker = class { postMessage() {} terminate() {} }")
    phone.goto(f"{host.url}01-the-roll.html")
    expect(phone.get_by_role("status").first).to_contain_text("Getting the dice ready")
    expect(headline(phone)).to_have_text("Success")
    phone.add_init_script(
        "Worker.prototype.postMessage = function () { setTimeout(() => this.onerror({})) }"
    )
    phone.reload()
    expect(phone.get_by_role("button", name="Try again")).to_be_visible()
    expect(headline(phone)).to_have_text("Success")


def test_a_damaged_or_deeply_nested_link_gives_the_notice_over_a_working_page(host, phone):
    nested = urlsafe_b64encode(zlib.compress(b"[" * 40_000 + b"]" * 40_000)).decode().rstrip("=")
    for link in (LINK[:-9], f"play.html?q=1.{nested}z"):
        visit(phone, host.url + link)
        expect(phone.get_by_text("This link was cut short or altered")).to_be_visible()
        tap(phone, "Roll")
        expect(phone.get_by_role("group", name="Result")).to_be_visible()


def test_a_worker_that_dies_is_started_again_with_nothing_lost(host, phone):
    visit(phone, host.url + LINK)
    be_ysolde_and_get_hurt(phone)
    tap(phone, "More")
    type_in(phone, "Bonus", "7")
    phone.get_by_text("Use real dice").tap()
    type_in(phone, "Dice", "8 10 5")
    result = phone.get_by_role("group", name="Result").inner_text()

    phone.workers[-1].evaluate("setTimeout(() => close())")
    expect(phone.get_by_text("The dice are back")).to_be_visible(timeout=PATIENCE_MS)
    settle(phone)
    expect(phone.get_by_text("Climbing: +9 against TN 18")).to_be_visible()
    assert phone.get_by_role("group", name="Result").inner_text() == result
    tap(phone, "Me")
    expect_ysolde_hurt(phone)


def test_the_browser_keeps_a_roster_and_a_fight(host, phone):
    visit(phone, f"{host.url}handout-fight.html")
    upload_and_fight_a_round(phone)
    phone.reload()
    awake(phone)
    expect_it_back(phone)


def test_a_handouts_roll_takes_the_readers_bonus(host, phone):
    visit(phone, f"{host.url}play.html")
    phone.get_by_label("Who are you?").select_option(label="Brannoc")
    expect(phone.get_by_role("button", name="Climbing +2")).to_be_visible()
    visit(phone, f"{host.url}handout-handout.html")
    expect(phone.get_by_text("This is Brannoc's own bonus in Climbing, +2.")).to_be_visible()
    expect(phone.get_by_text("Climbing: +2 against TN 18")).to_be_visible()


def test_a_cell_that_needs_pandas_keeps_its_output_and_the_export_says_so(exported, host, phone):
    [said] = [line for line in exported[1].splitlines() if "sums.ipynb" in line]
    assert "Cell 2 cannot run in the browser" in said and "pandas" in said
    visit(phone, f"{host.url}handout-sums.html")
    expect(phone.locator(".output:not(.awake)")).to_contain_text("+7 against TN 18")
    expect(phone.locator(".awake")).to_contain_text("+1 against TN 12")


def test_no_secret_is_in_any_file_and_the_licenses_are(exported):
    files = {path: path.read_bytes() for path in exported[0].rglob("*.*") if path.is_file()}
    with zipfile.ZipFile(exported[0] / "assets/campaign.zip") as archive:
        files |= {name: archive.read(name) for name in archive.namelist()}
    assert b"Ysolde" in files["campaign/party.csv"]
    assert [name for name, data in files.items() if SECRET.encode() in data] == []
    licenses = (exported[0] / "licenses.txt").read_text("utf-8")
    for words in ("Mozilla Public License", "NumPy Developers", "pydantic", "plotly.js"):
        assert words in licenses


def test_wrong_types_and_line_ends_from_the_host_change_nothing(host, phone):
    host.types[".wasm"] = "text/plain"
    host.alter = lambda name, data: data if b"\0" in data else data.replace(b"\n", b"\r\n")
    visit(phone, host.url + LINK)
    wait_until_kept(phone)
    host.is_up = False
    visit(phone, host.url + LINK)
    tap(phone, "Roll")
    expect(phone.get_by_role("group", name="Result")).to_contain_text("against TN 18")


def test_an_iphone_with_no_service_worker_gets_the_javascript_calls(host, browser):
    host.types[".wasm"] = "text/plain"
    iphone, said = new_page(browser, **PHONE, user_agent="Mozilla/5.0 (iPhone)"), []
    iphone.add_init_script("delete Navigator.prototype.serviceWorker")
    iphone.on("console", lambda message: said.append(message.text))
    visit(iphone, host.url + LINK)
    tap(iphone, "Roll")
    expect(iphone.get_by_role("group", name="Result")).to_contain_text("against TN 18")
    assert "Python calls C through JavaScript here." in said
    iphone.context.close()


@pytest.mark.parametrize(
    ("damaged", "told"),
    [
        (".wasm", "The dice could not start.*CompileError"),
        ("icon.png", "cannot update or work offline, since its file assets/icon.png"),
    ],
)
def test_a_damaged_file_is_reported(host, phone, damaged, told):
    host.alter = lambda name, data: b"Not found" if name.endswith(damaged) else data
    phone.goto(f"{host.url}play.html")
    expect(phone.locator("#waking")).to_contain_text(re.compile(told), timeout=PATIENCE_MS)


def test_a_script_that_the_browser_refuses_is_reported(host, phone):
    host.types[".js"] = "text/plain"
    phone.goto(f"{host.url}play.html")
    expect(phone.locator("#waking")).to_contain_text("does not send it as JavaScript")


def test_it_can_be_put_on_the_home_screen(host, phone):
    visit(phone, f"{host.url}play.html?{urlencode(personal_query(Character(name='Ash', hits=30)))}")
    tap(phone, "Hurt")  # which changes the address
    told = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert told["errors"] == [] and told["manifest"]["startUrl"] == phone.url
    assert phone.url.startswith(f"{host.url}play.html?me=")
    assert told["manifest"]["name"] == "Salt & <i>Iron</i>"
    assert phone.request.get(told["manifest"]["icons"][0]["url"]).body().startswith(b"\x89PNG")


def test_a_new_export_takes_the_old_ones_place_and_the_character_stays(
    host, phone, tmp_path, monkeypatch
):
    visit(phone, f"{host.url}play.html")
    be_ysolde_and_get_hurt(phone)
    wait_until_kept(phone)

    folder = edited_campaign(tmp_path / "campaign", id="salt")
    edit(folder / "house-rules.toml", "base_tn = 18", "base_tn = 15")
    monkeypatch.setattr(export, "CHAPTERS", [CONTENTS])
    assert main(["export", str(tmp_path / "site"), "--live", "--campaign", str(folder)]) == 0
    host.folder = tmp_path / "site"
    host.sent.clear()
    phone.reload()
    phone.get_by_role("button", name="Load the new one").tap()
    expect(phone.get_by_role("button", name="Climbing +5 · 64%")).to_be_visible(timeout=PATIENCE_MS)
    expect_ysolde_hurt(phone)
    assert [name for name, _ in host.sent if name.startswith("python-")] == []
    document = phone.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map((x) => x.url)"
    )
    assert document and [url for url in document if "handout-sums" in url] == []


def test_long_work_stops(host, phone):
    visit(phone, f"{host.url}play.html?{stopping.QUERY}")
    stopping.stop_and_go_on(phone)
