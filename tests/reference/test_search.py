import json
import shutil
import subprocess
from importlib import resources

import pytest

import novus_widgets as nw
from novus_widgets.core.errors import InputError
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.reference.cards import all_cards
from novus_widgets.reference.glossary import glossary
from novus_widgets.reference.languages import language, words_in
from novus_widgets.reference.search import GAMES, game_of, prebuilt_index
from tests.reference.search_rates import SETS, is_right, questions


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
        ("can I help my quokka", "Novus", "bonus-roll"),
        ("can I help a friend", "Nord", "nord.aid"),
        ("how do I parry?", "Novus", "block"),
        ("dodge", "Novus", "dodge"),
        ("dodge", "Nord", "nord.dodge"),
        ("novus dodge", "Nord", "dodge"),
        ("¿cuántas acciones tengo?", "Nord", "nord.turn"),
        ("how long is a round", "Novus", "round-length"),
        ("cuánto dura un asalto", "Nord", "pf1.round-length"),
        ("rest", "Novus", "rest"),
        ("rest", "Nord", "pf1.rest"),
        ("cal", "Novus", "called-shot"),
        ("hechizo", "Nord", "nord.cast-standard"),
        ("velocidad", "Nord", "nord.walk"),
        ("dotes", "Nord", "nord.feats"),
        ("magia", "Nord", "nord.magic-attack"),
        ("daño", "Nord", "pf1.str-damage"),
        ("qué es el bull rush", "Nord", "nord.bull-rush"),
        ("severe", "Novus", "severe-blow"),
        ("coup de", "Nord", "nord.coup-de-grace"),
        ("nonleth", "Nord", "pf1.nonlethal"),
        ("im at -3 hp", "Nord", "pf1.dying"),
        ("does getting up provoke", "Nord", "nord.stand-up"),
    ],
)
def test_a_question_finds_its_card_in_the_pages_own_game(query, game, first):
    assert found(query, game=game)[0] == first


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("has_answer", "least"), [(True, 0.9), (False, 0.8)])
def test_most_questions_find_their_card_or_are_told_that_there_is_none(has_answer, least, game):
    labelled = [each for name in SETS for each in questions(name, game).items()]
    asked = [(query, ids) for query, ids in labelled if bool(ids) == has_answer]
    missed = [query for query, ids in asked if not is_right(query, ids, game)]
    assert 1 - len(missed) / len(asked) >= least, missed


@pytest.mark.parametrize("game", GAMES)
def test_no_held_out_question_was_tuned_on(game):
    tuned_on, held_out = ({tuple(words_in(x)) for x in questions(name, game)} for name in SETS)
    assert held_out and not held_out & tuned_on


@pytest.mark.parametrize("game", [None, *GAMES])
@pytest.mark.parametrize("query", ["how much can I carry", "fall off a cliff", "zzzzqqq"])
def test_a_shared_word_does_not_make_a_card_the_answer(query, game):
    assert found(query, game=game) == ["not-covered"]


@pytest.mark.parametrize(
    ("query", "game"),
    [
        ("how many spell points to cast a spell in a fight", "Novus"),
        ("roll to hit an invisible enemy", "Novus"),
        ("armor class bonus for cover", "Nord"),
        ("do we get hero points", "Nord"),
    ],
)
def test_other_matching_words_do_not_make_up_for_a_subject_that_the_card_lacks(query, game):
    assert found(query, game=game)[0] == "not-covered"


@pytest.mark.parametrize("name", ["english", "spanish"])
def test_a_subject_is_one_word_or_two_since_a_longer_one_would_never_match(name):
    assert [words for words in language(name).subjects if len(words) not in (1, 2)] == []


def test_not_covered_names_the_rulebook_of_the_pages_game():
    novus, nord = (nw.search("encumbrance", game=game)[0] for game in GAMES)
    assert "Novus rulebook" in novus.text and "Pathfinder" not in novus.text
    assert "Pathfinder" in nord.text and "Pathfinder" in nord.texto and "Novus" not in nord.text
    assert nw.search("encumbrance") == [nw.rule("not-covered")]


@pytest.mark.parametrize(("game", "other"), [GAMES, GAMES[::-1]])
def test_the_other_games_card_is_never_first(game, other):
    for card in all_cards():
        if game_of(card) == other and game.lower() not in (title := card.title.lower()):
            first = nw.search(title.replace(other.lower(), ""), game=game)[0]
            assert game_of(first) != other, title


def test_a_rule_that_only_the_other_game_has_comes_after_not_covered():
    assert found("parada", game="Novus")[:2] == ["not-covered", "nord.parry"]
    assert found("snag points", game="Nord")[:2] == ["not-covered", "snag-points"]


def test_a_house_rule_answers_what_the_standard_rules_do_not():
    changes = [
        ("cards.load.title", "Heavy packs"),
        ("cards.load.text", "You can carry as many stones as your Strength."),
    ]
    assert found("how much can I carry", rules=HouseRules(changes=changes))[0] == "house.load"


def test_a_house_rule_written_in_spanish_answers_a_question_in_spanish():
    changes = [("cards.luck.title", "Golpe de suerte"), ("cards.luck.text", "Repite una tirada.")]
    assert "house.luck" in found("qué es un golpe de suerte", rules=HouseRules(changes=changes))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
@pytest.mark.parametrize("game", [None, *GAMES])
def test_an_exported_page_finds_the_same_cards(game):
    asked = [query for each in GAMES for query in questions("development", each)]
    queries = asked[[None, *GAMES].index(game) :: 12]
    queries += [query[: len(query) * 2 // 3] for query in queries[::3]]  # as if half typed
    queries += ["", "how do I", "nord", "nord dodge", "novus dodge", "constructor", "AP", "cal"]
    queries += [
        "at -3 hp",
        "two-3",
        "nonleth",
        "hero points",
        "estoy a -4 pg",
        "mana to cast a spell",
    ]
    script = resources.files("novus_widgets.app.export").joinpath("ranking.js").read_text("utf-8")
    script += f"""
        const index = {json.dumps(prebuilt_index("standard", game))};
        const ids = (cards) => cards.map(([id]) => id);
        console.log(JSON.stringify({json.dumps(queries)}.map((query) => {{
          const {{ isUnanswered, found, nearMisses }} = findCards(query, index);
          return [[...(isUnanswered ? ["not-covered"] : []), ...ids(found)], ids(nearMisses)];
        }})));"""
    ran = subprocess.run(["node"], input=script, capture_output=True, encoding="utf-8", check=True)
    for query, in_browser in zip(queries, json.loads(ran.stdout), strict=True):
        hits = nw.search(query, limit=1000, game=game)
        assert in_browser == [[x.id for x in cards] for cards in (hits, hits.near_misses)], query


def test_no_cards_first_phrase_is_told_that_no_card_answers_it():
    cards = {card.id: card for card in all_cards()}
    refused = [
        phrase
        for name in ("english", "spanish")
        for card_id, phrases in language(name).phrases.items()
        for phrase in phrases[:1]
        if found(phrase, game=game_of(cards[card_id]))[:1] == ["not-covered"]
    ]
    assert refused == []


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


@pytest.mark.parametrize("query", ["", "  ", "?!", "how do I"])
def test_a_query_with_no_subject_finds_nothing(query):
    assert found(query) == []


@pytest.mark.parametrize(("query", "limit"), [(None, 1), ("x" * 201, 1), ("parry", 0)])
def test_bad_arguments_are_refused(query, limit):
    with pytest.raises(InputError, match=r"query|limit"):
        nw.search(query, limit=limit)


def test_an_added_boon_is_found_under_its_rules():
    rules = HouseRules(changes=[("boons.haymaker.cost", 1), ("boons.haymaker.effect", "add")])
    assert found("haymaker", rules=rules)[0] == "haymaker"
    assert found("haymaker") == ["not-covered"]


def test_every_term_of_the_glossary_has_a_card_that_its_short_form_finds():
    for term in glossary():
        assert nw.rule(term.card).id == term.card
        assert term.card in found(term.short or term.name, limit=3), term
