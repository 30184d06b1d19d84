"""Nord's battle and day: small cases against their exact odds, and what the reports say."""

import re

import pytest

import novus_widgets as nw
from novus_widgets import nord
from novus_widgets.app.cli import main
from novus_widgets.hosts.host import Host
from novus_widgets.nord.forecast.sides import points_left
from novus_widgets.nord.hit_points import Health, Wounds
from novus_widgets.page_context import PageContext
from novus_widgets.views.registry import static_html
from tests.driver import Driver, text_of
from tests.nord.forecast.exact import Simple, exact
from tests.nord.stat_blocks import BRUTE

HERO, THUG = Simple(7, 6, 4, 1, 4), Simple(3, 3, 1, 2, 3)
QUICK = nord.Battle(fights=1000)


def said(question):
    return text_of(static_html(question))


def agrees(battle, won, lost):
    found = battle.replace(fights=40_000).run()
    assert 0.1 < won < 0.95
    assert found.chance == pytest.approx(won, abs=2 * found.error_margin)
    assert found.hits_lost.value == pytest.approx(lost, abs=2 * found.hits_lost.error_margin)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"surprised": "party"},
        {"surprised": "foes"},
        {"targets": "in-order"},
        {"standard": True},
        {"standard": True, "surprised": "party"},
    ],
    ids=str,
)
def test_one_against_two_has_its_exact_odds(settings):
    foes = [THUG._replace(die=6, bab=5), THUG._replace(hit_points=5, armor=0)]
    battle = nord.Battle(party=[HERO.sheet()], foes=[each.sheet() for each in foes], **settings)
    agrees(battle, *exact([HERO], foes, **settings))


def test_fast_healing_and_a_stance_have_their_exact_odds():
    hero, foe = HERO._replace(healing=1), Simple(8, 7, 4, 0, 4, healing=2)
    battle = nord.Battle(party=[hero.sheet()], foes=[foe.sheet()], party_stance="defensive")
    agrees(battle, *exact([hero], [foe], guard=2))


def test_damage_reduction_has_its_exact_odds():
    foe = THUG._replace(die=4)
    warded = foe.sheet(protection={"dr": "2/silver"})
    battle = nord.Battle(party=[HERO.sheet()], foes=[warded] * 2)
    agrees(battle, *exact([HERO], [foe] * 2, reduction=2))
    silvered = battle.replace(party__weapon__overcomes="silver")
    assert silvered.run() == battle.replace(foes__protection__dr="").run()


def test_present_hit_points_are_the_start_and_healing_goes_past_them():
    hurt = QUICK.replace(hit_points_left={"Teo": 5, "Sunna": 10})
    assert hurt.run() == QUICK.replace(party__Teo__hit_points=5, party__0__hit_points=10).run()
    healing = {"party__fast_healing": 10}
    smaller = QUICK.replace(party__Teo__hit_points=5, party__0__hit_points=10, **healing)
    assert hurt.replace(**healing).chance > smaller.chance
    assert QUICK.replace(hit_points_left={"Teo": 0, "Sunna": -3}).run().losses == 1000


@pytest.mark.parametrize(
    ("wounds", "left"),
    [
        ({"damage": 5, "temporary": 3, "nonlethal": 4}, 14),
        ({"nonlethal": 20}, 1),
        ({"damage": 1, "nonlethal": 20}, 0),
        ({"damage": 20, "temporary": 5}, 0),
    ],
)
def test_wounds_give_the_points_left(wounds, left):
    assert points_left(Health(nord.Character(hit_points=20), Wounds(**wounds))) == left


def test_a_switch_holds_for_everyone_whether_the_battle_or_a_sheet_sets_it():
    off = QUICK.replace(dexterity_attacks=False)
    assert off.run() == QUICK.replace(party__0__options__dexterity_attacks=False).run()
    assert off.replace(foes__dexterity=10, party__strength=10).run() != QUICK.run()
    assert off.describe().endswith("2 foes, without Dexterity to attacks")
    assert off.chance < QUICK.chance - 0.1
    assert QUICK.replace(party_stance="offensive", stances=False).run() == QUICK.run()
    assert QUICK.replace(party_stance="offensive").run() != QUICK.run()


def test_the_prone_stand_up_and_other_conditions_last():
    assert QUICK.replace(foes__conditions=["dazed"]).run().hits_lost.value == 0
    prone = QUICK.replace(party__conditions=["prone"]).chance
    assert QUICK.replace(party__conditions=["sickened", "exhausted"]).chance < prone < QUICK.chance


def test_creatures_get_names_and_need_hit_points():
    battle = nord.Battle(party=HERO.sheet(), foes=[THUG.sheet()] * 2)
    assert [each.name for each in battle.party + battle.foes] == ["Ally", "Foe", "Foe 2"]
    with pytest.raises(nw.InputError, match="needs the hit points of Iria"):
        nord.Battle(party=[nord.Character(name="Iria")])
    with pytest.raises(nw.InputError, match=r"nobody in the party is called .Theo.*Teo"):
        nord.Battle(hit_points_left={"Theo": 3})


def test_the_report_has_both_rules_with_their_margins():
    text, standard = said(QUICK), QUICK.replace(standard=True)
    for each in (QUICK, standard):
        assert f"{100 * each.chance:.1f}% ± " in text.replace("\u00a0", " ")
    assert "Nord's rules raise the party's chance" in text
    assert QUICK.gain_over_standard.value == pytest.approx(QUICK.chance - standard.chance)


def test_a_sure_looking_fight_is_not_called_certain():
    text = said(QUICK.replace(foes__hit_points=1, foes__count=1, foes__strength=1))
    assert "1,000 of 1,000" in text and "100%" not in text and "100.0%" not in text


def test_a_fight_that_cannot_end_says_why():
    troll = THUG._replace(hit_points=100, healing=50)
    battle = nord.Battle(party=[troll.sheet()] * 10, foes=[troll.sheet(name="Troll")] * 10)
    battle = battle.replace(fights=100)
    assert (battle.run().wins, battle.run().undecided) == (0, 100)
    assert "Troll regains 50 hit points a round" in said(battle) and "were called off" in said(
        battle
    )


def test_a_foe_that_nobody_can_hurt_is_named():
    battle = QUICK.replace(foes__protection__dr=100, fights=100)
    assert battle.run().wins == 0
    assert "The party's plain attacks cannot hurt Bog lurker at all." in said(battle)
    assert "cannot hurt" not in said(battle.replace(party__Teo__weapon__extra_dice="1d6[fire]"))


def test_it_names_what_it_left_out():
    battle = QUICK.replace(foes__weapon__dice="2d6 plus grab", party__Teo__caster_level=3)
    assert battle.left_out == {"Teo": ("spells",), "Bog lurker": ("grab (Club)",)}
    assert "For Bog lurker, they leave out grab (Club)." in said(battle)


def test_links_sweeps_and_comparisons():
    battle = QUICK.replace(hit_points_left={"Teo": 3}, stances=False, standard=True)
    for each in (battle, nord.Day(battles=[battle, QUICK], healing=3)):
        assert nw.from_link(nw.to_link(each, repo="owner/name")) == each
    swept = nw.sweep(QUICK, foes__count=[2, 3])
    assert list(swept["chance"]) == [QUICK.chance, QUICK.replace(foes__count=3).chance]
    assert "hit points lost" in said(nw.compare(QUICK, QUICK.counterpart)).lower()


def test_the_calculator():
    page = Driver(nw.explore(QUICK))
    page.set("Teo, of 27", 4).set("Stances", False).set("Bog lurker ×", 3)
    wanted = QUICK.replace(hit_points_left={"Teo": 4}, stances=False, foes__count=3)
    assert page.widget.value == wanted
    page.set("Change a fighter", "party.1").press("Remove")
    assert page.widget.value.hit_points_left == ()


def test_a_side_may_be_the_text_of_stat_blocks():
    battle = QUICK.replace(foes=[BRUTE, BRUTE])
    assert battle == QUICK.replace(foes=[nord.read_stat_block(BRUTE)] * 2)
    assert battle.replace(foes__count=1) == QUICK.replace(foes=BRUTE)
    with pytest.raises(nw.InputError, match=r"foes\.1: "):
        QUICK.replace(foes=[BRUTE, BRUTE[:60]])


def test_a_foe_is_pasted_into_the_calculator():
    page = Driver(nw.explore(QUICK))
    page.set("It fights", False).set("Stat block", BRUTE).set("How many", 2).press("Use it")
    assert page.widget.value == QUICK.replace(foes=[*QUICK.foes, BRUTE, BRUTE])


def test_the_calculators_take_a_campaigns_encounters(tmp_path):
    main(["new", str(tmp_path / "game"), "--game", "nord"])
    encounters = nw.read_campaign(tmp_path / "game").encounters
    with PageContext(Host(folder=tmp_path, campaign=tmp_path / "game")).active():
        battle, day = Driver(nw.explore(QUICK)), Driver(nw.explore(nord.Day(battles=[QUICK])))
    wanted = [each.replace(fights=1000) for each in encounters.values()]
    assert battle.set("Take an encounter", next(iter(encounters))).widget.value == wanted[0]
    assert list(day.press("Take the campaign's day").widget.value.battles) == wanted


# A day


def test_a_day_starts_from_present_hit_points_and_carries_wounds():
    first = QUICK.replace(hit_points_left={"Sunna": 20})
    assert nord.Day(battles=[first]).chance == first.chance
    day = nord.Day(battles=[first, QUICK])
    rows = day.to_frame()
    assert list(rows["hit_points_at_start"]) == [47, rows["hit_points_left"].iloc[0]]
    assert day.separately()[1].value == first.chance
    assert day.chance < day.replace(healing=100).chance


def test_a_day_of_two_has_its_exact_odds_if_the_hero_heals_between():
    hero, foe = HERO._replace(healing=1), Simple(8, 7, 4, 0, 4)
    day = nord.Day(battles=[nord.Battle(party=[hero.sheet()], foes=[foe.sheet()])] * 2)
    healed = day.replace(healing=hero.hit_points)
    both = exact([hero], [foe])[0] ** 2
    assert healed.chance == pytest.approx(both, abs=2 * healed.error_margin)


def test_fast_healing_does_nothing_between_a_days_battles():
    rows = nord.Day(battles=[QUICK.replace(party__fast_healing=1), QUICK]).to_frame()
    assert rows["hit_points_at_start"].iloc[1] == rows["hit_points_left"].iloc[0]


def test_the_days_calculator_shows_both_rules():
    page = Driver(nw.explore(nord.Day().replace(fights=500)))
    assert "in standard Pathfinder" in page.text and "Hit points left" in page.text
    assert "in Nord" in page.set("Standard Pathfinder", True).text
    assert page.press("Add").widget.value.standard


def test_a_swarms_missing_damage_and_its_immunity_to_weapons_are_named_beside_the_figure():
    swarm = re.sub(r"(?s)Melee .*?\nSpace", "Melee swarm (2d6)\nSpace", BRUTE)
    battle = nord.Battle(foes=[swarm.replace("DR 5/cold iron", "Immune weapon damage")], fights=100)
    for each in (battle, nord.Day(battles=[QUICK.replace(fights=100), battle])):
        assert "These odds include no damage from Fen Brute." in said(each)
        assert "immune: weapon damage" in said(each)
    assert said(battle).index("include no damage") < said(battle).index("Nobody in the party falls")
    assert "include no damage" not in said(QUICK)
