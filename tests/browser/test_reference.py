from playwright.sync_api import expect

from tests.browser.jupyter import settle


def test_asking_searching_practicing_and_house_rules(server, page):
    widgets = ("WhatIf()", "RuleSearch()", "Drill('target-numbers')", "HouseRulesEditor()")
    cells = ["import novus_widgets as nw", *(f"nw.{widget}" for widget in widgets)]
    server.open_lab(page, server.notebook("reference", *cells))
    what_if, search, drill, editor = (page.locator(".nw-panel").nth(n) for n in range(4))

    line = what_if.get_by_role("textbox", name="What if")
    line.fill("d20 + oops")
    what_if.get_by_role("button", name="Show the odds").click()
    expect(what_if).to_contain_text("d20 + ▸o◂ops")
    expect(line).to_have_value("d20 + oops")
    line.fill("d20 ≥ 16")
    line.press("Enter")
    expect(what_if).to_contain_text("25% to succeed")

    box = search.get_by_role("textbox", name="Find a rule")
    box.press_sequentially("ataque magico", delay=40)
    expect(search.locator("[data-card='nord.magic-attack']")).to_be_visible()
    expect(box).to_have_value("ataque magico")
    expect(box).to_be_focused()

    # Leaving the box and pressing the button both report the answer, and it must count once.
    answer = drill.get_by_role("textbox", name="Your answer")
    answer.fill("99")
    drill.get_by_role("button", name="Check").click()
    expect(drill).to_contain_text("Not quite")
    drill.get_by_role("button", name="Next question").click()
    expect(answer).to_have_value("")
    expect(drill).to_contain_text("0 of 1 right")
    answer.fill("99")
    answer.press("Enter")
    expect(drill).to_contain_text("0 of 2 right")

    notepad = "name = 'Peña'\r\n[rolls]\r\nbase_tn = 20\r\n".encode("utf-16")
    file = {"name": "rules.toml", "mimeType": "text/plain", "buffer": notepad}
    editor.locator("input[type=file]").set_input_files(file)
    expect(editor).to_contain_text("64.0% → 27.8%")
    with page.expect_download() as download:
        editor.get_by_role("button", name="Download").click()
    assert 'name = "Peña"' in download.value.path().read_text("utf-8")
    settle(page)
