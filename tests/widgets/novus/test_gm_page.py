"""The GM's shortcuts: the box in each row, plain turns, and totals that players call out."""

import pytest

import novus_widgets as nw
from novus_widgets.app.files import chapter_files
from novus_widgets.dice.sources import TypedDice
from novus_widgets.novus.encounter.plain_turns import play_turn
from novus_widgets.views.novus.fight import fight_log
from tests.driver import Driver
from tests.novus.encounter.table import ASH, BO, CUR, FIGHTERS, SHEET, Table


def begun():
    return Driver(nw.GMPage(FIGHTERS)).set("Initiative/Use real dice/Dice", "9 9 6 6 3 3")


def type_in(page, who, text):
    return page.set(f"Hurt {who}", text)


def hits(page):
    return [each.hits for each in page.widget.value.fighters]


def test_damage_and_healing_in_the_row_for_one_or_several():
    page = type_in(type_in(begun(), CUR, "30"), CUR, "−5")
    assert hits(type_in(page.set("Tick 1", True).set("Tick 2", True), BO, "8")) == [
        92,
        92,
        65,
    ]
    assert hits(type_in(page, BO, "+ 20")) == [92, 100, 65]  # the ticks served once
    assert hits(type_in(page.set("Tick 2", True).set("Tick 3", True), BO, "+5")) == [
        92,
        100,
        70,
    ]
    assert hits(page.press("Undo")) == [92, 100, 65]


@pytest.mark.parametrize("text", ["2d6", "1.5", "7 fire", "fire -7", "0", "prone 2", "x" * 99])
def test_what_is_unclear_changes_nothing(text):
    page = begun()
    before = page.widget.value
    assert type_in(page, CUR, text).error and page.widget.value == before


def test_the_gms_own_condition_lasts_its_rounds():
    page = type_in(type_in(begun(), CUR, "webbed, 2 rounds"), CUR, "cursed")
    assert "webbed for 2 turns, cursed" in page.text
    for _ in range(3):
        page.press("End")
    page.set("Initiative/Use real dice/Dice", "3 3 6 6 9 9")
    assert "webbed for 1 turn, cursed" in page.text
    assert "Cur is no longer webbed." in page.press("End").text
    assert type_in(page, CUR, "Cursed 0").widget.value[CUR].marks == ()


def test_a_condition_of_the_rules_takes_effect():
    page = type_in(type_in(begun(), CUR, "Prone"), ASH, "dazed 1")
    assert "Attack Bonus +20, Dazed −4, Prone foe +2" in page.text


def test_a_short_form_takes_effect_and_a_slip_is_pointed_out():
    page = type_in(type_in(begun(), CUR, "Stun 1"), CUR, "bleed 2")
    cur = page.widget.value[CUR]
    assert (cur.stunned, cur.bleeding, cur.marks) == (1, 2, ())
    assert "Did you mean stunned?" in type_in(page, CUR, "stuned 1").error
    assert "Cur is stuck for 1 round." in type_in(page, CUR, "stuck 1").text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("heal +5", 75),
        ("dmg -7", 63),
        ("took 7", 63),
        ("heal 5", 75),
        ("Heals: 5", 75),
        ("5 healing", 75),
        ("dmg 7", 63),
        ("7 damage", 63),
    ],
)
def test_words_for_damage_and_healing_take_effect(text, left):
    cur = type_in(type_in(begun(), CUR, "30"), CUR, text).widget.value[CUR]
    assert (cur.hits, cur.marks) == (left, ())


@pytest.mark.parametrize(
    "text",
    [
        *("temp 5", "temp hp 5", "hp 7", "d6", "D 20", "heal d8", "heal", "heal 0", "h 5"),
        *("heal 2 rounds", "fire damage 7", "bleeding 2 rounds", "dead 2", "stable"),
        *(
            "heal -5",
            "fire 7",
            "unconcious",
            "unconscious",
            "knocked out",
            "knocked prone",
            "not dazed",
            "dodging",
            "holding",
            "sword sheathed",
            "useless arm",
        ),
    ],
)
def test_what_sounds_like_a_command_is_never_kept_as_a_condition(text):
    page = type_in(begun(), CUR, "30")
    before = page.widget.value
    assert type_in(page, CUR, text).error and page.widget.value == before


@pytest.mark.parametrize(
    "name",
    [
        "mage armor",
        "dazzled",
        "death ward",
        "take cover",
        "phased",
        "dread",
        "cursed",
        "tied up",
        "on fire",
        "blessed",
        "deaf",
    ],
)
def test_other_words_stay_the_gms_own(name):
    assert [each.name for each in type_in(begun(), CUR, name).widget.value[CUR].marks] == [name]


@pytest.mark.parametrize("state", ["dead", "helpless"])
def test_the_dead_and_the_helpless_are_out_until_the_gm_ends_it(state):
    page = type_in(type_in(begun(), ASH, state), ASH, "1")
    assert (page.widget.value[ASH].health, page.widget.value.up) == (state, BO)
    assert type_in(page, ASH, f"{state} 0").widget.value[ASH].health == "fighting"


def test_helpless_by_hits_is_stabilized_and_not_ended_by_a_word():
    page = type_in(type_in(begun(), CUR, "103"), CUR, "stabilized")
    assert (
        page.widget.value[CUR].stable and "stays helpless" in type_in(page, CUR, "helpless 0").error
    )


@pytest.mark.parametrize("has_attacked", [False, True])
def test_a_stun_costs_one_whole_turn(has_attacked):
    page = begun().set("Called-out total", "21") if has_attacked else begun()
    type_in(page, ASH, "stunned 1").press("End").press("End")
    page.set("Initiative/Use real dice/Dice", "9 9 6 6 3 3")
    assert page.widget.value.up == (BO if has_attacked else ASH)


def test_called_out_totals():
    page = Driver(nw.GMPage(FIGHTERS)).set("Count 2", 31)
    page.set("Initiative/Use real dice/Dice", "9 9 3 3")
    assert [each.count for each in page.widget.value.fighters] == [18, 31, 6]
    type_in(page, CUR, "prone").set("Called-out total", "25")
    assert hits(page)[2] == 100 - (5 + 25 + 2 - 20 - 4)
    page.set("Acting", ASH).set("Action", "Defend").set("Called-out total", "21")
    assert page.widget.value[ASH].dodge == 5 + 6 // 3


def test_a_called_out_total_waits_for_its_boons_across_a_restart():
    begun().set("Called-out total", "41")
    page = Driver(nw.GMPage(FIGHTERS)).set("severe-blow", True).press("Next/Roll")
    assert hits(page)[2] == 100 - ((5 + 21) * 2 - 4)


def test_a_plain_turn_gets_ready_attacks_and_ends():
    table = Table().initiative().turn_of(CUR).overrule(CUR, prone=True)
    table.do(play_turn, BO, TypedDice("4 4"))  # standing leaves 3 AP, so it is a Fast Attack
    assert (table[BO].hits, table[CUR].prone, table.fight.scene.round) == (100 - 5, False, 2)
    archer = Table(weapon_kind="bow").initiative().overrule(ASH, unloaded=True)
    assert archer.do(play_turn, None, TypedDice("4 4"))[CUR].hits == 100 - 9
    heavy = Table(weapon_kind="crossbow", listed_weapon="Heavy crossbow").initiative()
    heavy.overrule(ASH, unloaded=True).do(play_turn, None, TypedDice(""))
    assert (heavy[ASH].owed, heavy[CUR].hits) == (5, 100)


def test_a_round_of_four_against_six_takes_ten_clicks():
    """Nobody can earn a point or fall, since that is the dice's doing."""
    rules = (
        nw.novus.Check()
        .replace(rules={"changes": [("dice.explode", False), ("rolls.boon_step", 99)]})
        .rules
    )
    party = [SHEET.replace(name=name, side="party", hits=999) for name in "ABCD"]
    page = Driver(nw.GMPage([*party, *[SHEET.replace(name="Orc", side="foes")] * 6], rules))
    clicks = ["Initiative/Roll"]
    page.press(clicks[0])
    while (scene := page.widget.value).round == 1:
        turn = ["Play/Roll", "End"] if scene[scene.up] in scene.party else ["Whole group"]
        for click in turn:
            page.press(click)
        clicks += turn
    assert len(clicks) == 10 and fight_log(page.widget.fight).text().count(" attacks ") == 10
    assert "By the GM's ruling" in fight_log(page.widget.fight).text()


def test_it_says_when_the_fight_no_longer_follows_the_roster():
    roster = nw.Roster(FIGHTERS)
    page = Driver(nw.GMPage(roster)).press("Initiative/Roll")
    assert "This fight has already begun" not in page.text
    roster.value = [*FIGHTERS, SHEET.replace(name="Dog", side="foes")]
    assert "This fight has already begun" in page.text
    page.press("Set up a new fight").press("Start a new fight")
    assert len(page.widget.value.fighters) == 4 and "This fight has already begun" not in page.text


def test_an_unapplied_overrule_outlasts_other_steps():
    page = begun().set("Tracker", "Overrule").set("AP left", 1).set("Tracker", "Turn")
    assert "changes to Ash under Overrule are not applied" in type_in(page, ASH, "10").text
    ash = page.press("Apply them").widget.value[ASH]
    assert (ash.ap, ash.hits, "not applied" in page.text) == (1, 90, False)


def test_players_are_not_given_the_page():
    assert {each.stem for each in chapter_files(for_gm=True)} - {
        each.stem for each in chapter_files()
    } == {"gm"}


@pytest.mark.parametrize(
    ("entries", "state"),
    [
        (["hide"], "hidden"),
        (["Reveal"], "revealed"),
        (["hidden", "hidden 0"], "seen"),
        (["hidden", "show"], "seen"),
        (["hidden", "revealed 0"], "hidden"),
        (["revealed", "revealed 0"], "seen"),
        (["revealed", "hidden 0"], "revealed"),
    ],
)
def test_the_hurt_box_hides_and_reveals(entries, state):
    page = begun()
    for text in entries:
        type_in(page, CUR, text)
    assert (page.control(f"Visibility {CUR}").value, page.widget.value[CUR].marks) == (state, ())


@pytest.mark.parametrize(
    ("who", "text"),
    [(ASH, "hidden"), *((CUR, t) for t in ("invisible", "hiden", "hidden 2", "well hidden"))],
)
def test_what_would_only_seem_to_hide_a_fighter_is_refused(who, text):
    page = begun()
    before = page.widget.value
    assert type_in(page, who, text).error and page.widget.value == before


def test_a_called_out_total_says_what_it_includes():
    page = type_in(type_in(begun(), CUR, "prone"), ASH, "dazed 1")
    assert "the dice plus Attack Bonus +20, Dazed −4. The page then adds Prone foe +2." in page.text
    page.set("Called-out total", "39").set("Lightning Attack", True).press("Next/Roll")
    assert "Attack Bonus +20, Second attack" in page.control("Next/Called-out total").hint


def test_a_trap_hurts_those_who_failed_and_undo_takes_that_back():
    page = begun().set("Tracker", "Rolls").press("The party").set("Dice", "2 2 9 9")
    assert hits(page.set("For those who failed", "7")) == [93, 100, 100]
    assert hits(page.press("Undo").set("For those who failed", "7")) == [93, 100, 100]


def test_a_step_in_another_tab_leaves_the_aim_and_the_ticks():
    first, second = begun().set("Called Shot", "head"), Driver(nw.GMPage(FIGHTERS))
    first.set("Tick 2", True)
    type_in(second, CUR, "7")
    assert hits(first.return_to_it())[2] == 93
    assert (first.control("Called Shot").value, first.control("Tick 2").value) == ("head", True)


def test_recent_events_are_beside_the_order_with_the_latest_first():
    page = type_in(type_in(begun(), CUR, "7"), BO, "3")
    assert "Bo takes 3 damage: 97 left. Cur takes 7 damage: 93 left." in page.text
