from playwright.sync_api import expect

from tests.browser.jupyter import settle


def test_typed_dice_lead_to_a_boon_and_its_damage(server, page):
    cells = (
        "import novus_widgets as nw\nfrom novus_widgets import novus",
        "builder = nw.explore(novus.Attack())\nbuilder",
    )
    server.open_lab(page, server.notebook("attack", *cells))
    panel = page.locator(".nw-panel")
    expect(panel).to_contain_text("79% to hit")
    chart = panel.locator(".nw-chart")
    before = chart.get_attribute("data-figure")

    panel.get_by_role("spinbutton", name="Attack Bonus (AB)").first.fill("12")
    expect(panel).to_contain_text("90% to hit")
    expect(chart).not_to_have_attribute("data-figure", before)

    panel.get_by_text("Use real dice").click()
    dice = panel.get_by_role("textbox", name="Dice")
    dice.fill("10 9 9")
    dice.press("Enter")
    expect(panel).to_contain_text("40 against DEF 18, margin +22, 2 Boon Points")

    panel.get_by_text("More damage").click()
    panel.get_by_role("checkbox", name="Severe Blow").check()
    expect(panel).to_contain_text("56 damage")
    expect(panel.get_by_role("checkbox", name="Strong Attack")).to_be_disabled()
    panel.get_by_role("button", name="Deal the damage", exact=True).click()
    expect(panel).to_contain_text("Hit for 56")
    expect(panel).to_contain_text("Raider is dead")
    settle(page)


def test_typed_dice_outlast_a_double_click_and_a_dodge(server, page):
    server.open_lab(
        page, server.notebook("kept", "import novus_widgets as nw\nnw.explore(nw.novus.Attack())")
    )
    panel = page.locator(".nw-panel")
    panel.get_by_text("Use real dice").click()
    panel.get_by_role("textbox", name="Dice").fill("8 7")
    roll = panel.get_by_role("button", name="Roll", exact=True)
    roll.hover()
    for count in (1, 2):  # slowly, so that the page has answered in between
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        settle(page)
    blow = panel.get_by_role("group", name="Attack on Raider")
    expect(blow).to_contain_text("25 against DEF 18")

    panel.locator("summary", has_text="The foe").first.click()
    panel.get_by_role("checkbox", name="Foe dodges").check()
    settle(page)
    roll.dblclick()
    settle(page)
    expect(blow).to_contain_text("25 against DEF")
