"""`novus-workbook`, run as a user runs it."""

import re
import subprocess
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from novus_widgets.app.export.printable import gm_screen_page
from novus_widgets.app.export.site import FILE_NAMES
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.reference.chapters import CHAPTERS
from tests.browser.jupyter import PATIENCE_MS, PHONE, new_page, settle
from tests.browser.phone import phone_errors
from tests.serving import COMMAND, running

# Sends the request that a notebook's Run button sends, then one that a widget page may send.
RUN_CODE = """async (code) => {
  const { kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const socket = new WebSocket(`ws://${location.host}/api/kernels/${kernelId}/channels`);
  await new Promise((opened) => (socket.onopen = opened));
  for (const [msg_type, content] of [["execute_request", { code }], ["comm_info_request", {}]]) {
    const header = { msg_id: msg_type, msg_type, session: "t", username: "", version: "5.3" };
    const message = { channel: "shell", header, parent_header: {}, metadata: {}, content };
    socket.send(JSON.stringify(message));
  }
  await new Promise((done) => {
    socket.onmessage = ({ data }) => /comm_info_reply/.test(data) && done();
  });
}"""


def listens_on(process):
    return {each.laddr.ip for each in process.net_connections() if each.status == "LISTEN"}


def test_the_launcher_opens_the_first_chapter_in_the_users_folder(page, tmp_path):
    (mine := tmp_path / "my workbook").mkdir()
    (mine / "01-the-roll.ipynb").write_text("my notes")
    with running(tmp_path, "--dir", mine) as lab:
        page.goto(lab.address)
        expect(page.locator(".jp-Notebook h1")).to_be_visible(timeout=PATIENCE_MS)
        expect(page).to_have_title(re.compile("^00-start-her"))
        assert listens_on(lab.process) == {"127.0.0.1"}
        page.locator(".jp-Notebook").get_by_role("link", name="Contests and help").first.click()
        expect(page).to_have_title(re.compile("^03-contests"))
    assert (mine / "01-the-roll.ipynb").read_text() == "my notes"


def test_play_gives_each_visitor_a_page_of_their_own_and_nothing_else(browser, phone, tmp_path):
    (tmp_path / "map.png").write_text("the GM's map")
    with running(tmp_path, "play") as table:
        process, address = table.process, table.address
        assert listens_on(process) == {"127.0.0.1"}
        base = address.partition("?")[0]
        assert phone.goto(base).status == 403
        expect(phone.get_by_text("Scan the GM's QR code")).to_be_visible()

        other = new_page(browser, **PHONE)
        for visitor in (phone, other):
            visitor.goto(address)
            settle(visitor)
        phone.get_by_role("button", name="Raise Bonus").tap()
        expect(phone.get_by_text("+6 against TN 15")).to_be_visible()
        other.get_by_role("button", name="Roll", exact=True).tap()
        expect(other.get_by_role("group", name="Result")).to_be_visible()
        expect(other.get_by_text("+5 against TN 15")).to_be_visible()
        other.context.close()

        for path in ("voila/files/map.png", "voila/tree", "voila/api/contents", "api/contents"):
            assert phone.request.get(base + path).status == 404, path
        assert process.children() == []

        phone.get_by_role("link", name="Contents").tap()
        expect(phone).to_have_title("Start here · Novus workbook")
        phone.goto(phone.url.replace("00-start-here", "01-the-roll"))
        settle(phone)
        phone.evaluate(RUN_CODE, f"open({str(tmp_path / 'ran')!r}, 'w')")
        assert not (tmp_path / "ran").exists()
        kernel = max(process.children(), key=psutil.Process.create_time)
        assert kernel.environ()["NOVUS_VISITORS"] == "1"
        assert {path.suffix for path in Path(kernel.cwd()).iterdir()} == {".ipynb"}

        kernel.kill()
        phone.get_by_role("link", name="Wake it up, with your settings").first.tap()
        expect(phone).to_have_title("The play page · Novus workbook")
        settle(phone)
        assert "Run All Cells" not in phone.inner_text("body")
        assert phone.outside == []


def test_play_opens_to_the_network_only_when_told_and_keeps_its_token(phone, tmp_path):
    with running(tmp_path, "play", "--network") as table:
        assert listens_on(table.process) == {"0.0.0.0"}
        assert phone.goto(table.address.partition("?")[0]).status == 403


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([*COMMAND, "export", folder, "--repo", "owner/name"], check=True)
    return folder


def test_the_export_reads_from_files_on_a_phone(site, phone):
    for chapter in CHAPTERS:
        phone.goto((site / FILE_NAMES[chapter.stem]).as_uri())
        expect(phone.locator(".nw-chart:empty:visible")).to_have_count(0)
        assert phone_errors(phone) + phone.errors == [], chapter.stem
        links = set(phone.eval_on_selector_all("a", "all => all.map(a => a.getAttribute('href'))"))
        files = {link.partition("#")[0] for link in links if "://" not in link}
        assert [name for name in files if not (site / name).exists()] == []
        live = phone.get_by_role("link", name="Open the live chapter").get_attribute("href")
        assert "/gh/owner/name/" in live and live.endswith(f"{chapter.stem}.ipynb")


def test_an_exported_chart_answers_to_hover(site, page):
    page.goto((site / "01-the-roll.html").as_uri())
    page.locator(".nw-chart .point").nth(8).hover(force=True)
    expect(page.locator(".hovertext").first).to_contain_text("%")


def test_the_export_finds_cards_and_speaks_of_no_control(site, phone):
    phone.goto((site / "14-rules-index.html").as_uri())
    first = phone.locator("#hits summary").first
    for query, title in {"called shot": "Called Shot", "when do I die": "Hits"}.items():
        phone.get_by_label("Find a rule").fill(query)
        expect(first).to_contain_text(title)
    phone.get_by_label("Find a rule").fill("qqqq")
    expect(phone.get_by_text("No card answers this")).to_be_visible()
    for chapter in CHAPTERS:
        phone.goto((site / FILE_NAMES[chapter.stem]).as_uri())
        prose = " ".join(phone.locator(".prose").all_inner_texts())
        assert re.findall(r"\b(?:[Pp]ress|[Tt]ap|[Tt]ick|slider|button)\b.{0,40}", prose) == []


def test_the_look_up_gives_the_odds(site, phone):
    phone.goto((site / "odds.html").as_uri())
    phone.get_by_label("Target Number").select_option("18")
    expect(phone.get_by_role("status")).to_contain_text("40% to succeed")
    phone.get_by_label("Bonus").select_option("+7")
    expect(phone.get_by_role("status")).to_contain_text("55% to succeed")
    assert phone_errors(phone) == []


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("name", "pages"), [("players-aid", 1), ("nord-aid", 2)])
def test_each_aid_prints_on_one_page(site, phone, paper, name, pages):
    phone.goto((site / f"{name}.html").as_uri())
    assert phone_errors(phone) == []
    assert len(re.findall(rb"/Type /Page\b", phone.pdf(format=paper))) == pages


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("more_boons", [0, 12])
def test_the_gm_screen_prints_on_two_pages(site, phone, paper, more_boons):
    boon = {"cost": 1, "effect": "bleed"}.items()
    changes = [(f"boons.cut-{n}.{key}", x) for n in range(more_boons) for key, x in boon]
    screen = gm_screen_page(HouseRules(extends="first-edition-dice", changes=changes))
    (site / "screen.html").write_text(screen, "utf-8")
    phone.goto((site / "screen.html").as_uri())
    assert phone_errors(phone) == []
    assert len(re.findall(rb"/Type /Page\b", phone.pdf(format=paper))) == 2
