"""A GM's page and three phones play a fight to its end, and nobody types anything."""

from base64 import b64encode

from playwright.sync_api import expect

from novus_widgets.app.cli import main
from novus_widgets.novus.encounter.fight import Fight
from tests.browser.jupyter import PHONE, new_page, settle
from tests.browser.phone import phone_errors
from tests.serving import playing

SMALL_PHONE = PHONE | {"viewport": {"width": 390, "height": 700}}
PLAYERS = {"Maren": "light", "Tobiah": "dark", "Quill": "light"}
MOST_STEPS = 400


def tap(page, name):
    # From the keyboard, since quick taps in one place would count as a double tap.
    page.get_by_role("button", name=name).first.press("Enter")
    settle(page)


def saved_scene(table):
    [path] = table.saves.glob("fight-*")
    return Fight.read(Fight.kind, path.read_bytes()).scene


def check_the_first_screen(phone):
    phone.evaluate("scrollTo(0, 0)")
    for part in ("Your turn", "Own status", "Aim"):
        expect(phone.locator(f'[data-key="group:{part}"]')).to_be_in_viewport(ratio=1)


def check_all_agree(scene, gm, phones):
    for name, phone in phones.items():
        for each in scene.party:
            row = phone.locator('[data-key="group:Order"] tr', has_text=each.name)
            expect(row).to_contain_text(f"{each.hits} / {each.sheet.hits}".replace("-", "−"))
        is_up = scene.up is not None and scene[scene.up].name == name
        expect(phone.get_by_text("Your turn", exact=True)).to_have_count(int(is_up))
    expect(gm.locator('[data-key="group:Round"]')).to_contain_text(f"Round {scene.round}")


def play_on(phone, scene):
    """Make the next tap of a player who is up: attack, buy a boon, or end the turn."""
    if scene.attack:
        box = phone.locator('[data-key="group:Open attack"]')
        if (boon := box.get_by_label("Strong Attack")).count() and boon.is_enabled():
            boon.check()
            settle(phone)
        box.locator('[data-control*="Next/Roll"]').press("Enter")
        settle(phone)
    elif phone.locator('[data-key="group:Aim"] button.nw-primary').is_enabled():
        tap(phone, "Attack")
    else:
        tap(phone, "End my turn")


def photograph(browser, gm, phones, path):
    """Save all the screens as one picture. The README's was made here."""

    def image(page, **clip):
        page.evaluate("scrollTo(0, 0)")
        return f'<img src="data:image/png;base64,{b64encode(page.screenshot(**clip)).decode()}">'

    top = image(gm, clip={"x": 0, "y": 0, "width": 1366, "height": 520})
    sheet = new_page(browser, viewport={"width": 1398, "height": 1270})
    sheet.set_content(
        "<style>body { margin: 16px; background: #667; display: flex; flex-wrap: wrap; gap: 16px;"
        "justify-content: space-around } img { border-radius: 10px }</style>"
        + "".join([top, *map(image, phones.values())])
    )
    sheet.screenshot(path=path)
    sheet.context.close()


def test_a_whole_fight_with_no_number_typed(browser, tmp_path):
    main(["new", str(campaign := tmp_path / "game")])
    party = campaign / "party.csv"
    rows = party.read_text("utf-8").splitlines()
    party.write_text("\n".join(row for row in rows if "Odile" not in row), "utf-8")
    with playing(tmp_path, "--campaign", campaign) as table:
        gm = new_page(browser, viewport={"width": 1366, "height": 768})
        gm.goto(table.gm_address)
        phones = {n: new_page(browser, color_scheme=s, **SMALL_PHONE) for n, s in PLAYERS.items()}
        for name, phone in phones.items():
            phone.goto(table.address)
            tap(phone, name)
        expect(gm.locator("tr", has_text="connected")).to_have_count(3)
        tap(gm, "Start")  # the first encounter under Prepare
        tap(gm, "Ask for initiative")

        is_checked = False
        for _ in range(MOST_STEPS):
            scene = saved_scene(table)
            check_all_agree(scene, gm, phones)
            if scene.last_side is not None and not scene.attack:
                break
            if scene.up is None:
                for each in scene.party:
                    if each.fighting:
                        tap(phones[each.name], "Roll initiative")
                expect(gm.get_by_text("Still to roll on their phones")).to_have_count(0)
                gm.locator('[data-key="group:Initiative"] button.nw-primary').press("Enter")
                settle(gm)
            elif phone := phones.get(scene[scene.up].name):
                is_hurt = any(each.hits < each.sheet.hits for each in scene.fighters)
                if is_hurt and not (is_checked or scene.attack):
                    check_the_first_screen(phone)
                    assert phone_errors(phone) == [] and phone.title().startswith("Your turn")
                    photograph(browser, gm, phones, tmp_path / "table.png")
                    is_checked = True
                play_on(phone, scene)
            else:
                expect(gm.locator('[data-key="group:Round"]')).to_contain_text(scene[scene.up].name)
                tap(gm, "Plain turn")
        assert scene.last_side is not None and is_checked
        for page in (gm, *phones.values()):
            page.context.close()
