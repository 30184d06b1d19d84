import pytest

import novus_widgets as nw
from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.reference.cards import all_cards
from tests.driver import Driver


def test_a_hit_shows_its_card_related_rules_and_chapter():
    page = Driver(nw.RuleSearch()).set("Find a rule", "parada")
    assert 'data-card="nord.parry"' in page.html
    assert 'href="12-nord-reactions.ipynb"' in page.html
    assert "Parry · Parada Nord" in page.text
    related = "nord.dodge"
    assert f'data-card="{related}"' in page.press(related).html
    assert 'data-card="target-number"' in page.set("Find a rule", "TN").html


def test_no_hit_and_too_much_text():
    page = Driver(nw.RuleSearch("zzzzqq"))
    assert "No card answers this" in page.text
    assert "200" in page.set("Find a rule", "x" * 201).error
    assert page.widget.value == "zzzzqq"


def test_an_unanswered_question_offers_the_other_game_and_the_near_misses():
    page = Driver(nw.RuleSearch("parada", game="Novus"))
    assert "No Novus card answers this" in page.text
    assert 'data-card="nord.parry"' not in page.html
    assert 'data-card="nord.parry"' in page.press("nord.parry").html
    assert 'data-card="not-covered"' in page.set("Find a rule", "lava damage").html
    assert 'data-card="damage"' in page.press("damage").html


def test_house_rules_are_marked_and_their_boons_go_with_them():
    changes = [("boons.haymaker.cost", 1), ("boons.haymaker.effect", "add")]
    page = Driver(nw.RuleSearch("haymaker", HouseRules(name="Ours", changes=changes)))
    assert "House rule: Ours" in page.text
    assert "No card answers this" in page.set("Rules", "standard").text


def test_the_index_has_every_card_and_the_glossary_its_short_forms():
    page = Driver(nw.RuleSearch(view="index"))
    assert [card.id for card in all_cards() if f'data-card="{card.id}"' not in page.html] == []
    assert "Combat Maneuver Bonus (CMB)" in page.set("Look up", "glossary").text


def test_hits_show_as_cards():
    assert 'data-card="nord.parry"' in nw.search("parry")._repr_html_()


def test_an_unknown_view_is_refused():
    with pytest.raises(InputError, match="view"):
        nw.RuleSearch(view="all")
