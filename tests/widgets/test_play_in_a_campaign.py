"""The campaign's rules of today are in force, whatever a phone kept from last week."""

import pytest

from novus_widgets import novus
from novus_widgets.campaign_in_force import follow_campaign
from novus_widgets.novus.player.saved import personal_query
from novus_widgets.novus.ruleset import rules
from novus_widgets.whatif.links import question_query
from tests.campaigns import edit, edited_campaign
from tests.driver import Storage


@pytest.fixture
def week(tmp_path, monkeypatch):
    """Serves the campaign anew, with this base TN."""
    monkeypatch.setattr(rules, "_default", ["standard"])

    def served(tn):
        folder = edited_campaign(tmp_path / str(tn), id="salt")
        edit(folder / "house-rules.toml", "base_tn = 18", f"base_tn = {tn}")
        monkeypatch.setenv("NOVUS_CAMPAIGN", str(folder))
        follow_campaign()
        return rules.default_rules()

    return served


# Against TN 15 and TN 18, +5 has the chances 64% and 40% that the chapters work out.
def test_a_kept_character_and_a_personal_link_follow_changed_rules(week, visit):
    week(15)
    page = visit().set("Who are you?", "Ysolde")
    assert "Climbing +5 · 64%" in page.text
    link = personal_query(page.widget._tabs.character.document.record)
    week(18)
    for page in (visit(), visit(**link), visit(Storage(), **link)):
        assert "Climbing +5 · 40%" in page.text
        assert "not under" not in page.text and "differ" not in page.text
        assert "+5 against TN 18" in page.open_tab("Dice").text


def test_other_rules_are_flagged_and_last_for_one_visit(week, visit):
    today = week(18)
    page = visit().open_tab("Dice").set("Rules", "Standard")
    assert "not under the present rules of Salt" in page.text
    assert visit().open_tab("Dice").widget.question.rules == today


def test_a_question_shared_last_week_keeps_its_rules_and_says_so(week, visit):
    shared = novus.Check(rules=week(15))
    today = week(18)
    page = visit(**question_query(shared))
    assert page.widget.question == shared
    menu = page.control("Rules")
    assert menu.options[menu.value] == "Toll Bridge rules (earlier version)"
    assert page.press("Use the campaign's rules").widget.question.rules == today
    assert "not under" not in page.text
