import re
import warnings

import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.core.documented import all_fields
from novus_widgets.core.loading import import_all
from novus_widgets.core.question import class_name
from novus_widgets.core.value import Value
from novus_widgets.whatif.unmoved import FROM_STATS, reasons
from tests.driver import text_of

DUEL, ATTACK = novus.Duel(), novus.Attack()
BUILT = novus.Duel(first=novus.FromStats(ranks=10))
TACTICS = novus.Tactics(defender=novus.FromStats())


def notes(ask, *question, **fields):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        ask(*question, **fields)
    return [str(each.message) for each in caught]


def test_the_reason_is_in_the_warning_the_table_and_the_charts():
    with pytest.warns(UserWarning, match="changes no figure") as caught:
        frame = nw.sweep(ATTACK, attacker__listed_weapon=["dagger", "greatsword"])
    assert [each.filename for each in caught] == [__file__]
    places = (
        str(caught[0].message),
        str(frame),
        frame._repr_html_(),
        nw.plot(frame.head(2)).layout.title.text,
        nw.explore(frame)._repr_mimebundle_()[0]["text/html"],
    )
    for text in map(text_of, places):
        assert "leaves Base Damage as it is" in text
        assert "novus.FromStats, and vary attacker__weapon" in text


@pytest.mark.parametrize(
    ("question", "fields", "expected"),
    [
        # Skilled Attack moves the figures a little, which is no less misleading.
        (DUEL, {"first__ranks": [0, 20]}, "first__ranks leaves a Fighter's AB and DEF"),
        (DUEL, {"first__hits": [20, 40], "first__head_armor": [0, 5]}, "only against a Called"),
        (DUEL, {"first__ambidextrous": [False, True]}, "changes no figure. The question does not"),
        (ATTACK, {"attacker__armor": [0, 9]}, "does not strike back"),
        (novus.Battle(fights=100), {"party__ranks": [0, 1]}, "vary party__attack_bonus"),
        (BUILT.replace(first__base_damage=9), {"first__weapon": ["dagger", "mace"]}, "=None"),
        (lambda n: DUEL.replace(second__ranks=n), {"n": [0, 1]}, "second__ranks leaves"),
        (lambda n: DUEL, {"n": [0, 1]}, "exactly the same question"),
        (ATTACK, {"defender__listed_weapon": ["dagger", "mace"]}, "does not strike back"),
        (ATTACK.replace(called_shot="head"), {"defender__armor": [0, 8]}, "defender__head_armor"),
        (DUEL.replace(first__hits_left=9), {"first__hits": [20, 40]}, "from first__hits_left"),
        (BUILT.replace(first__hits_left=9), {"first__constitution": [9, 16]}, "first__hits_left"),
        (DUEL, {"rules__weapons__dagger__rating": [4, 8]}, "only when a novus.FromStats"),
        (novus.PartyRoll(), {"rules__rolls__base_tn": [10, 15]}, "Change tn"),
        # In Tactics the foe does strike back, but these weapons have one rating.
        (TACTICS, {"defender__weapon": ["mace", "broadsword"]}, "the same hits, AB"),
        (
            BUILT.replace(first__weapon_stat="dexterity"),
            {"first__dexterity": [10, 12]},
            "same hits",
        ),
        (nord.Battle(fights=100), {"party__constitution": [10, 18]}, "leaves hit points"),
        (nord.Battle(fights=100), {"stances": [True, False]}, "takes the balanced stance"),
        (nord.Attack(), {"dr": [0, 5]}, "Give damage_dice too"),
        (nord.Attack(damage_dice="d6[fire]"), {"dr": [0, 5]}, "does not use it"),
        (lambda text: text, {"text": ["d20", "3d6"]}, "may still differ in spread"),
        (nord.Attack(), {"bab": [1, 12]}, "Vary bonus"),
        (nord.Character(), {"hit_dice": [1, 9]}, "leaves BAB, hit points and saves"),
        (nord.Character(), {"weapon__name": ["Dagger", "Pike"]}, "Vary weapon__dice"),
    ],
)
def test_a_sweep_says_why(question, fields, expected):
    [note] = notes(nw.sweep, question, **fields)
    assert expected in note


def test_each_of_two_fields_gets_its_note():
    found = notes(nw.sweep, ATTACK, attacker__hits=[1, 2], defender__initiative=[0, 1])
    assert [note.split()[0] for note in found] == ["attacker__hits", "defender__initiative"]


@pytest.mark.parametrize(
    ("question", "fields"),
    [
        (ATTACK, {"defender__armor": [0, 4]}),
        (DUEL, {"first__ranks": [3]}),
        (ATTACK.replace(style="brawling"), {"attacker__strength_bonus": [1, 5]}),
        (DUEL, {"first__ranks": [0, 20], "first__attack_bonus": [5, 20]}),
        (BUILT, {"first__ranks": [0, 1], "first__weapon": ["dagger", "mace"]}),
        (lambda n: DUEL.replace(first__ranks=n, first__attack_bonus=n), {"n": [0, 1]}),
        (ATTACK, {"defender__head_armor": [0, 4], "called_shot": [None, "head"]}),
    ],
)
def test_a_sound_sweep_has_no_note(question, fields):
    assert notes(nw.sweep, question, **fields) == []


def test_solve_says_why():
    assert "leaves a Fighter's AB" in notes(nw.solve, DUEL, "first.ranks", chance=0.7)[-1]
    assert notes(nw.solve, ATTACK, "defender.armor", chance=0.1)[-1] == (
        "defender.armor does not change chance. It changes only mean_damage and drop_chance."
    )
    assert notes(nw.solve, ATTACK, "defender.defense", chance=0.5) == []


def test_compare_says_why():
    armed = [ATTACK.replace(attacker__listed_weapon=each) for each in ("dagger", "greatsword")]
    compared = nw.compare(armed)
    linked = nw.from_link(nw.to_link(compared, repo="a/b"))
    for text in (repr(compared), linked._repr_html_(), repr(compared.to_frame())):
        assert "vary attacker__weapon" in text
    assert nw.compare("+5 vs 18", "+6 vs 19").notes == nw.compare(DUEL, "d6").notes == ()
    assert nw.compare("d20", "3d6").notes == nw.compare("d20 >= 11", "3d6 >= 11").notes == ()


def test_every_reason_is_about_real_fields():
    import_all("novus_widgets.nord")
    classes = [Value]
    for each in classes:
        classes += each.__subclasses__()
    fields = {f"{class_name(each)}.{name}" for each in classes for name in all_fields(each)}
    for reason in reasons():
        own = {f"{reason.of}.{name}" for name in (*reason.fields, *reason.leaves)}
        conditions = {*reason.needs, *reason.when, *reason.unless}
        assert {*own, *reason.inside} <= fields
        assert conditions <= {each.rpartition(".")[2] for each in fields}
        for key in reason.keys:
            novus.Check().at(f"rules.{key}")  # it raises if the rules have no such key
        for game, name in re.findall(r"\b(novus|nord)\.([A-Z]\w+)", reason.text):
            assert hasattr(getattr(nw, game), name)
    assert class_name(novus.FromStats) == FROM_STATS
