"""Every key of a house-rules file is a path inside a question."""

import pickle
from contextlib import suppress
from typing import Literal, get_args, get_origin

import numpy as np
import pytest
import tomli_w

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.core.fields import type_parts
from novus_widgets.core.loading import import_all
from novus_widgets.core.question import KINDS
from novus_widgets.core.rules_inside import rules_inside
from novus_widgets.core.value import spelled_out
from novus_widgets.nord.fields import OPTIONAL_RULES
from novus_widgets.novus.house_rules.reading import parse_rules, write_rules
from novus_widgets.novus.house_rules.settings import settings
from novus_widgets.novus.ruleset.rules import HouseRules, defaulting_to, rulebook
from novus_widgets.views.registry import static_html
from tests.driver import Driver, text_of

CHECK = novus.Check(bonus=5, tn=18)
STANDARD = settings(rulebook("standard"))


def read(text):
    return parse_rules(text.encode(), "house.toml")[0]


FRIDAY = read("""
name = "Friday"
rolls = { boon_step = 7, snag_step = 10 }
boons.Shield_Bash = { cost = 2, effect = "daze" }
""")


def file_with(key, setting):
    for step in reversed(key.split(".")):
        setting = {step: setting}
    return read(tomli_w.dumps(setting))


def other_values(key):
    """Settings near the standard one, of which the file allows some and refuses others."""
    now, (table, _, name) = STANDARD[key], key.rpartition(".")
    parts = type_parts(type(CHECK.at(f"rules.{table}")).model_fields[name])
    choices = [each for part in parts if get_origin(part) is Literal for each in get_args(part)]
    if isinstance(now, bool):
        return [not now]
    if isinstance(now, int):
        return [now + 1, now - 1]
    if isinstance(now, tuple):
        return [["bleeder"]]
    return [each for each in choices if each != now][:2] or ["haste"]


@pytest.mark.parametrize("table", sorted({key.partition(".")[0] for key in STANDARD}))
def test_every_key_does_what_it_does_in_a_file(table):
    for key in (key for key in STANDARD if key.startswith(f"{table}.")):
        path = f"rules.{key}".replace(".", "__").replace("-", "_")
        assert CHECK.at(path) == CHECK.at(f"rules.{key}") == STANDARD[key]
        for new in other_values(key):
            try:
                expected = rulebook(file_with(key, new))
            except nw.InputError as error:
                with pytest.raises(nw.InputError) as refused:
                    CHECK.replace(**{path: new})
                assert [p.text for p in refused.value.problems] == [p.text for p in error.problems]
                continue
            changed = CHECK.replace(**{path: new})
            assert getattr(changed.book, table) == getattr(expected, table), key
            assert changed.replace(**{path: STANDARD[key]}) == CHECK, key
            break


def with_rules():
    import_all("novus_widgets.novus")
    yield novus.Opposed(first=CHECK, second=CHECK)
    yield novus.Aided(task=CHECK, helpers=[CHECK])
    yield novus.Challenge(rolls=[CHECK, novus.Aided(task=CHECK, helpers=[CHECK])])
    yield novus.PercentageTotal(check=CHECK)
    yield novus.BoonChoice(attack=novus.Attack(), margin=20)
    for kind in [each for name, each in KINDS.items() if name.startswith("novus.")]:
        with suppress(nw.InputError):
            yield kind()


@pytest.mark.parametrize("question", list(with_rules()), ids=lambda each: each.kind)
def test_a_plain_path_changes_all_the_rules_inside_a_question(question):
    changed = question.replace(rules__rolls__snag_step=5)
    places = [path for path, _ in rules_inside(changed)]
    assert {changed.at(f"{place}.rolls.snag_step") for place in (*places, "rules")} == {5}
    assert nw.from_link(nw.to_link(changed, repo="a/b")) == changed
    assert pickle.loads(pickle.dumps(changed)) == changed
    assert changed.replace(**{"rules.rolls.snag_step": 10}) == question


def test_a_nested_path_changes_one_part():
    contest = novus.Opposed(first=CHECK, second=CHECK)
    uneven = contest.replace(rules__dice__sides=8, first__rules__dice__sides=12)
    assert (uneven.first.book.dice.sides, uneven.second.book.dice.sides) == (12, 8)
    day = novus.Day().replace(battles__1__rules__rolls__boon_step=5)
    assert day.at("rules__rolls__boon_step") == (10, 5, 10)
    aided = novus.Aided(task=CHECK, helpers=[CHECK])
    more = aided.replace(helpers=[CHECK] * 3, rules__help__success=-4)
    assert [each.book.help.success for each in more.helpers] == [-4] * 3


@pytest.mark.parametrize("rules", ["first-edition-dice", FRIDAY, HouseRules()])
def test_keys_stack_on_the_rules_that_are_there(rules):
    with defaulting_to(rules):
        start = novus.Check()
    both = start.replace(rules__rolls__boon_step=10, rules__rolls__snag_step=4)
    assert both == start.replace(rules__rolls__snag_step=4).replace(rules__rolls__boon_step=10)
    assert settings(both.book) == settings(start.book) | {
        "rolls.boon_step": 10,
        "rolls.snag_step": 4,
    }
    back = {"rules.rolls.boon_step": start.book.rolls.boon_step, "rules.rolls.snag_step": 10}
    assert both.replace(**back) == start
    assert settings(rulebook(read(write_rules(both.rules)))) == settings(both.book)
    assert eval(repr(both), {"Check": novus.Check, "HouseRules": HouseRules}) == both


def test_the_keys_of_one_call_are_checked_together():
    first_edition = CHECK.replace(rules__extends="First edition dice")
    assert first_edition.rules == "first-edition-dice"
    with pytest.raises(nw.InputError, match=r"rules.dice.nova: a Nova Roll needs two dice"):
        first_edition.replace(rules__dice__count=3)
    assert first_edition.replace(rules__dice__count=3, rules__dice__nova=False).book.dice.count == 3


def test_rows_are_added_and_changed():
    added = CHECK.replace(rules__boons__low_blow={"cost": 1, "effect": "Daze"})
    assert added.book.boons["low-blow"].effect == "daze"
    longer = added.replace(rules__boons__low_blow__amount=3)
    assert longer.replace(rules__boons__low_blow__amount=1) == added
    assert (
        CHECK.replace(rules=FRIDAY, rules__boons__shield_bash__cost=3)
        .book.boons["Shield_Bash"]
        .cost
        == 3
    )
    whole = CHECK.replace(rules__boons__dire_blow={"cost": 1, "effect": "add"})
    assert list(whole.book.boons) == list(CHECK.book.boons)
    own = CHECK.replace(
        rules__modifiers__flanking={"name": "Flanking", "value": 2},
        rules__cards__cocked={"title": "Cocked", "text": "Roll again."},
    )
    assert own.at("rules.modifiers.flanking.value") == 2
    assert nw.rule("house.cocked", own.rules).text == "Roll again."


def test_a_reworded_snag_keeps_its_effect_only_if_told_to():
    id, snag = next((id, each) for id, each in CHECK.book.snags.items() if each.effect == "drop")
    reworded = CHECK.replace(**{f"rules.snags.{id}.text": "Oops."})
    assert reworded.book.snags[id].effect == "note"
    assert reworded.replace(**{f"rules.snags.{id}.effect": "drop"}).book.snags[id].effect == "drop"
    assert CHECK.replace(**{f"rules.snags.{id}.effect": snag.effect}) == CHECK


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rules__rolls__boon_stpe": 5}, "rules.rolls.boon_stpe: .* Did you mean 'boon_step'"),
        ({"rules__boon_step": 5}, r"under \[rolls\]"),
        ({"rules__boons__dire_blw__cost": 5}, "Did you mean 'dire-blow'"),
        ({"rules__boons__dire_blow__id": "x"}, "no such key"),
        ({"rules__rolls__boon_step": 0}, "from 1 to 100, not 0"),
        ({"rules__rolls__boon_step": True}, "from 1 to 100, not True"),
        ({"rules__rolls__boon_step": 2.5}, "no decimal point"),
        ({"rules__rolls__boon_step": None}, "not None"),
        ({"rules__dice__explode": 1}, "True or False"),
        ({"rules__dice__sides": 6, "rules__Dice__sides": 8}, "given twice"),
        ({"rules__format": 9}, "format"),
    ],
)
def test_what_a_file_could_not_say_is_refused(changes, message):
    CHECK.replace(rules__rolls__boon_step=1)
    with pytest.raises(nw.InputError, match=message):
        CHECK.replace(**changes)


def test_reading_a_wrong_key_is_refused():
    with pytest.raises(nw.InputError, match=r"rules.rolls.boon_stpe: .* Did you mean 'boon_step'"):
        nw.solve(CHECK, "rules__rolls__boon_stpe", chance=0.5)


def test_a_sweep_gives_what_the_files_give():
    frame = nw.sweep(CHECK, rules__rolls__boon_step=np.array([5, 8, 10]))
    files = [CHECK.replace(rules=file_with("rolls.boon_step", step)) for step in (5, 8, 10)]
    assert list(frame.boon_chance) == [each.figures()["boon_chance"] for each in files]


@pytest.mark.parametrize(
    ("question", "key", "figure", "values"),
    [
        (CHECK, "rolls.boon_step", "boon_chance", range(1, 101)),
        (CHECK, "dice.sides", "chance", range(4, 21)),
        (
            novus.Attack(defender=novus.Fighter(armor=20)),
            "combat.least_damage",
            "mean_damage",
            range(101),
        ),
        (novus.MultipleAttacks(), "combat.extra_attack", "mean_damage", range(-8, 1)),
    ],
)
def test_solve_finds_the_value_and_the_limits(question, key, figure, values):
    def figure_at(value):
        return question.replace(**{f"rules.{key}": value}).figures()[figure]

    for value in (values[0], values[3], values[-1]):
        solved = nw.solve(question, f"rules.{key}", **{figure: figure_at(value)})
        assert solved.figures()[figure] == pytest.approx(figure_at(value), abs=1e-10)


def test_titles_cards_and_the_menu_name_the_keys():
    quick = CHECK.replace(rules=FRIDAY, rules__rolls__boon_step=5)
    title = "Friday, with rolls.boon_step = 5"
    assert [each.name for each in nw.compare(CHECK, quick).entries] == [
        "+5 against TN 18",
        "+5 against TN 18 (rolls.boon_step = 5)",
    ]
    assert "TN 18 (rolls.boon_step = 5)" in text_of(static_html(quick))
    assert nw.rule("boon-points", quick.rules).house == title
    assert list(nw.sweep(CHECK, rules=[FRIDAY, quick.rules]).rules) == ["Friday", title]
    page = Driver(builder := nw.explore(quick))
    assert page.set("Rules", "Standard").set("Rules", title) and builder.value == quick


def test_the_editor_takes_them_over_under_another_name():
    editor = nw.HouseRulesEditor(CHECK.replace(rules=FRIDAY, rules__dice__sides=8).rules)
    assert editor.value.name == "Friday, changed"
    assert dict(editor.value.changes) == dict(FRIDAY.changes) | {"dice.sides": 8}


def test_rules_from_a_file_are_stored_as_they_were():
    assert list(spelled_out(FRIDAY)) == ["name", "extends", "changes"]


@pytest.mark.parametrize("rule", OPTIONAL_RULES)
def test_nords_optional_rules_are_paths(rule):
    assert nord.Battle().replace(**{rule: False}).optional_rules[rule] is False
    assert nord.Day().replace(**{rule: False}).battles[-1].optional_rules[rule] is False
    assert nord.Character().replace(**{f"options__{rule}": False}).at(f"options.{rule}") is False


def test_a_comparison_leads_with_a_figure_that_the_rules_move():
    cheap = novus.Attack().replace(rules__rolls__boon_step=5)
    shown = text_of(static_html(nw.compare(Book=novus.Attack(), Cheap=cheap)))
    assert f"{cheap.mean_damage:.2f} is the highest mean damage: Cheap" in shown


def test_a_sweep_of_the_base_tn_says_that_a_roll_keeps_its_own():
    with pytest.warns(UserWarning, match=r"keeps the TN that it was made with.* Change tn"):
        nw.sweep(novus.Check(), rules__rolls__base_tn=[14, 16])


def test_a_weapons_rating_reaches_a_fighter_that_is_built_from_stats():
    duel = novus.Duel(first=novus.FromStats(weapon="dagger"))
    rating = duel.at("rules.weapons.dagger.rating")
    sharper = duel.replace(rules__weapons__dagger__rating=rating + 3)
    assert sharper.attacks[0].base_damage == duel.attacks[0].base_damage + 3
    assert sharper.replace(rules__weapons__dagger__rating=rating) == duel


def test_a_path_in_a_constructor_points_to_replace():
    with pytest.raises(nw.InputError, match="only in `replace`"):
        novus.Check(rules__rolls__boon_step=5)
