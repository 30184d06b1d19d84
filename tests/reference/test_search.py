import tomllib
from pathlib import Path

import pytest

import novus_widgets as nw
from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.reference.cards import all_cards
from novus_widgets.reference.glossary import glossary
from novus_widgets.reference.languages import language


def found(query, **options):
    return [card.id for card in nw.search(query, **options)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("parada", "nord.parry"),
        ("PARRY", "nord.parry"),
        ("nord pary", "nord.parry"),
        ("how do I parry?", "nord.parry"),
        ("parada mejorada", "nord.improved-parry"),
        ("ataque magico", "nord.magic-attack"),
        ("ATAQUE MÁGICO", "nord.magic-attack"),
        ("contraconjurar", "nord.counterspell"),
        ("nord countrespell", "nord.counterspell"),
        ("caled shto", "called-shot"),
        ("called shots", "called-shot"),
        ("initative", "initiative"),
        ("sever blow", "severe-blow"),
        ("death str", "death-strike"),
        ("nord dodge", "nord.dodge"),
        ("novus dodge", "dodge"),
        ("nord drink potion", "nord.drink-potion"),
        ("TN", "target-number"),
        ("AB", "attack"),
        ("def", "attack"),
        ("AR", "damage"),
        ("AP", "action-points"),
        ("BP", "boon-points"),
        ("CMB", "nord.cmb"),
        ("BMC", "nord.cmb"),
        ("AoO", "pf1.aoo"),
    ],
)
def test_the_best_hit(query, first):
    assert found(query)[0] == first


@pytest.mark.parametrize(
    ("query", "game", "first"),
    [
        ("can I help a friend", "Novus", "bonus-roll"),
        ("when do I die", "Novus", "hits"),
        ("delay my turn", "Novus", "hold-action"),
        ("what if I roll a 10", "Novus", "dice"),
        ("can I help my xylophone quokka", "Novus", "bonus-roll"),
        ("can I help a friend", "Nord", "nord.aid"),
        ("how do I parry?", "Novus", "block"),
        ("parada", "Novus", "nord.parry"),
        ("dodge", "Novus", "dodge"),
        ("dodge", "Nord", "nord.dodge"),
        ("novus dodge", "Nord", "dodge"),
        ("¿cuántas acciones tengo?", "Nord", "nord.turn"),
        ("cuantas acciones tengo", "Novus", "nord.turn"),
        ("hechizo", "Nord", "nord.cast-standard"),
        ("velocidad", "Nord", "nord.walk"),
        ("dotes", "Nord", "nord.feats"),
        ("magia", "Nord", "nord.magic-attack"),
        ("daño", "Nord", "pf1.str-damage"),
    ],
)
def test_a_question_finds_its_card_in_the_pages_own_game(query, game, first):
    assert found(query, game=game)[0] == first


def test_nine_in_ten_fresh_questions_find_their_card_among_the_first_three():
    asked = tomllib.loads(Path(__file__).with_name("questions.toml").read_text("utf-8"))
    for game, questions in asked.items():
        missed = [
            question
            for question, ids in questions.items()
            if set(ids.split()).isdisjoint(found(question, limit=3, game=game))
        ]
        assert len(missed) <= len(questions) / 10, missed


def test_every_card_has_everyday_phrases():
    ids = {card.id for card in all_cards()}
    assert set(language("english").phrases) == ids
    assert set(language("spanish").phrases) == {id for id in ids if "." in id}


def test_a_name_that_both_games_use_finds_both():
    assert set(found("dodge")[:2]) == {"dodge", "nord.dodge"}


def test_every_card_is_found_by_its_names():
    missed = [
        (card.id, name)
        for card in all_cards()
        for name in (card.id, card.title, card.spanish)
        if name and card.id not in found(name, limit=3)
    ]
    assert missed == []


@pytest.mark.parametrize("query", ["", "  ", "?!", "zzzzqqq", "xylophone quokka zebra", "how do I"])
def test_nonsense_finds_nothing(query):
    assert found(query) == []


@pytest.mark.parametrize(("query", "limit"), [(None, 1), ("x" * 201, 1), ("parry", 0)])
def test_bad_arguments_are_refused(query, limit):
    with pytest.raises(InputError, match=r"query|limit"):
        nw.search(query, limit=limit)


def test_an_added_boon_is_found_under_its_rules():
    rules = HouseRules(changes=[("boons.haymaker.cost", 1), ("boons.haymaker.effect", "add")])
    assert found("haymaker", rules=rules)[0] == "haymaker"
    assert found("haymaker") == []


def test_every_term_of_the_glossary_has_a_card_that_its_short_form_finds():
    for term in glossary():
        assert nw.rule(term.card).id == term.card
        assert term.card in found(term.short or term.name, limit=3), term
