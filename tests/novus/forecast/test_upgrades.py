import re

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.views.registry import static_html
from tests.driver import Driver, text_of
from tests.novus.forecast.test_duel import FLAT, A, B, by_recursion

ASH, BRYN = A.replace(name="Ash"), B.replace(name="Bryn")
DUEL = novus.Duel(first=ASH, second=BRYN)
# Each upgrade of Bryn's, written out from the rules.
BRYNS = {
    "rank": BRYN.replace(ranks=6, attack_bonus=11),
    "armor": BRYN.replace(armor=5),
    "defense": BRYN.replace(defense=21),
    "damage": BRYN.replace(base_damage=10),
    "initiative": BRYN.replace(initiative=1),
    "hits": BRYN.replace(hits=45),
}


def said(question):
    return text_of(question._repr_html_())


@pytest.mark.parametrize("rules", ["standard", FLAT], ids=["standard", "flat"])
def test_a_duels_gains_are_those_of_duels_built_by_hand(rules):
    duel = DUEL.replace(rules=rules)
    frame = novus.upgrades(duel, "Bryn")
    wanted = {id: duel.replace(second=each).second_chance for id, each in BRYNS.items()}
    assert (frame.index.name, list(frame.columns)) == ("upgrade", ["chance", "gain"])
    assert list(frame.index) == sorted(wanted, key=wanted.get, reverse=True)
    assert frame.chance.to_dict() == pytest.approx(wanted)
    assert list(frame.gain) == pytest.approx(list(frame.chance - duel.second_chance))
    swapped = novus.upgrades(duel.replace(first=BRYN, second=ASH), "Bryn")
    assert swapped.chance.to_dict() == pytest.approx(wanted)


def test_against_enumeration():
    ash, bryn = ASH.replace(hits=9, ranks=4), BRYN.replace(hits=12)
    chances = novus.upgrades(novus.Duel(first=ash, second=bryn), "Ash").chance
    stepped = {
        "rank": ash.replace(ranks=5, attack_bonus=13, defense=19),
        "hits": ash.replace(hits=14),
    }
    for id, each in stepped.items():
        assert chances[id] == pytest.approx(by_recursion(each, bryn, 6)[0], abs=1e-5)


@pytest.mark.parametrize(
    ("ranks", "kind", "step", "defense"),
    [
        (4, "bashing", 5, 19),
        (9, None, 5, 19),
        (5, "slashing", 5, 18),
        (4, "bow", 5, 18),
        (2, None, 3, 19),
    ],
)
def test_a_rank_brings_def_at_each_step_of_melee_ranks(ranks, kind, step, defense):
    rules = HouseRules(changes=[("combat.ranks_per_defense", step)])
    duel = DUEL.replace(first__ranks=ranks, first__weapon_kind=kind, rules=rules)
    wanted = duel.replace(first__ranks=ranks + 1, first__attack_bonus=13, first__defense=defense)
    assert novus.upgrades(duel, "Ash").chance["rank"] == pytest.approx(wanted.chance)
    assert ("+1 AB and +1 DEF" in said(novus.Upgrades(fight=duel))) == (defense == 19)


def test_more_hits_leave_a_wound_as_deep():
    frame = novus.upgrades(DUEL.replace(first__hits_left=12), "Ash")
    assert frame.chance["hits"] == pytest.approx(DUEL.replace(first__hits=17).chance)


def test_a_number_at_its_limit_gains_nothing_and_says_so():
    duel = DUEL.replace(first__initiative=1000, second__initiative=1000, first__ranks=1000)
    frame = novus.upgrades(duel, "Ash")
    assert frame.attrs["at_limit"] == list(frame.index[-2:]) == ["rank", "initiative"]
    assert list(frame.gain[-2:]) == [0, 0] and frame.gain["armor"] > 0
    assert "cannot take +1 rank or +1 initiative" in said(novus.Upgrades(fight=duel))


TWINS = DUEL.replace(second=ASH)


@pytest.mark.parametrize(
    ("fight", "name", "told"),
    [
        (DUEL, "Brin", "nobody in this fight is called 'Brin'.*Bryn"),
        (DUEL, 1, "fighter: must be text"),
        (TWINS, "Ash", "2 fighters are called 'Ash'. Give a place: 'first' or 'second'"),
        (
            novus.Battle(),
            "raider",
            "is a group. Name one of its fighters: 'Raider 1', 'Raider 2' or",
        ),
        (novus.Battle(foes=[BRYN]), "Bryn", "'party.1' or 'foes.0'"),
        (novus.Check(), "Ash", "fight: must be a Duel or a Battle"),
    ],
)
def test_a_fighter_must_be_told_from_the_others(fight, name, told):
    with pytest.raises(nw.InputError, match=told):
        novus.upgrades(fight, name)


def test_a_fighter_goes_by_name_in_any_case_or_by_place():
    assert [novus.Upgrades(fight=DUEL, fighter=f).place for f in (" bryn", "second")] == [
        "second"
    ] * 2
    assert novus.Upgrades(fight=TWINS, fighter="second").place == "second"
    oddly_named = DUEL.replace(first__name="second")  # a place goes before a name
    assert novus.Upgrades(fight=oddly_named, fighter="second").place == "second"
    assert novus.Upgrades(fight=novus.Battle(), fighter="foes__2").sheet.name == "Raider 3"


def test_the_answer_names_the_best_a_tie_or_nothing():
    best = DUEL.replace(first__hits=45).chance
    asked = novus.Upgrades(fight=DUEL, shown=["initiative", "hits"])
    assert f"+5 hits helps Ash most: the chance to win rises from 54.4% to {best:.1%}" in said(
        asked
    )
    twin = novus.Fighter(attack_bonus=1, base_damage=8, armor=4)
    tied = novus.Upgrades(fight=novus.Duel(first=twin, second=twin), shown=["rank", "defense"])
    assert "A tie" in said(tied) and "help Fighter about equally" in said(tied)
    hopeless = novus.Upgrades(fight=DUEL.replace(second__defense=90))
    assert (
        "No single upgrade helps much. Ash's chance to win is below 0.1%. Each upgrade adds less "
        "than 0.1 percentage points to it" in said(hopeless)
    )


def test_the_frame_is_drawn_and_shared_whole_or_filtered():
    frame = novus.upgrades(DUEL, "Bryn")
    [bars] = nw.plot(frame).data
    assert bars.x == pytest.approx(list(100 * frame.gain), rel=1e-5) and not bars.error_x.visible
    some = frame.loc[["armor", "hits"]].reset_index()
    assert set(nw.plot(some).data[0].y) == {"+1 armor", "+5 hits"}
    assert "+5 hits helps Bryn most" in text_of(nw.explore(some)._without_controls())
    assert (
        nw.from_link(nw.to_link(frame, repo="a/b")).figures()["hits_chance"] == frame.chance["hits"]
    )
    with pytest.raises(nw.InputError, match="at least one row"):
        nw.plot(frame[frame.gain > 1])


RAID = novus.Battle(fights=400).replace(party__1=BRYN, foes__count=4, foes__hits=20)


@pytest.mark.parametrize("side", ["party", "foes"])
def test_a_battles_gains_are_those_of_battles_built_by_hand(side):
    battle = RAID.replace(fights=2000)
    if side == "foes":
        battle = battle.replace(party=RAID.foes, foes=RAID.party)

    def chance(bryn):
        found = battle.replace(**{f"{side}.1": bryn}).run()
        return (found.wins if side == "party" else found.losses) / found.fights

    frame = novus.upgrades(battle, "Bryn")
    assert list(frame.columns) == ["chance", "gain", "error_margin"]
    assert frame.chance.to_dict() == pytest.approx({id: chance(each) for id, each in BRYNS.items()})
    assert list(frame.gain) == pytest.approx(list(frame.chance - chance(BRYN)))
    assert frame.gain.is_monotonic_decreasing and frame.gain.max() > frame.error_margin.max() > 0
    assert nw.plot(frame.tail(2)).data[0].error_x.array == pytest.approx(
        list(100 * frame.error_margin[-2:]), rel=1e-5
    )


def test_a_battle_of_two_agrees_with_the_duel_also_when_it_stops_early():
    exact = novus.upgrades(DUEL, "Bryn").gain
    rows = novus.Upgrades(fight=novus.Battle(party=[ASH], foes=[BRYN]), fighter="Bryn").ranked.rows
    assert all(abs(each.gain - exact[each.id]) < 1.5 * each.error_margin for each in rows)
    assert min(each.simulated.fights for each in rows) < 10_000


def test_a_battles_answer_has_margins_and_crowns_no_close_leader():
    told = said(novus.Upgrades(fight=RAID, fighter="Bryn"))
    assert re.search(
        r"Too close to call between .* The first adds [\d.]+ ± [\d.]+ percentage points", told
    )
    walkover = novus.Upgrades(fight=RAID.replace(party__hits=900))
    assert "No single upgrade" in said(walkover) and "wins 400 of 400 simulated" in said(walkover)


def test_fights_that_cannot_end_are_warned_of_and_won_by_neither_side():
    wall = ASH.replace(armor=500)
    duel = novus.Duel(first=wall, second=wall.replace(name="Bryn"), rules=FLAT)
    battle = novus.Battle(party=[duel.first], foes=[duel.second], rules=FLAT, fights=100)
    for fight, warning in ((duel, "neither can hurt the other"), (battle, "were called off")):
        assert warning in said(novus.Upgrades(fight=fight, fighter="Bryn"))
        assert novus.upgrades(fight, "Bryn").chance.max() == pytest.approx(0)


def test_gains_show_with_their_margins_as_they_firm_up():
    steps = novus.Upgrades(fight=RAID.replace(seed=29)).report_work()
    rough = [text_of(static_html(step.so_far)) for step in steps if step.so_far]
    assert re.search(r"\+1 rank [+−]?[\d.]+ ± ", rough[-6]) and "+5 hits" not in rough[-6]
    assert "+5 hits" in rough[-1]


QUILL = novus.FromStats(name="Quill", ranks=4, strength=16, armor="chain", attack_bonus=9)


@pytest.mark.parametrize("fight", [DUEL, RAID], ids=["duel", "battle"])
def test_a_fighter_from_stats_is_upgraded_as_their_totals_are(fight):
    place = "first" if fight is DUEL else "party.0"
    from_stats, totals = (fight.replace(**{place: each}) for each in (QUILL, QUILL.fighter))
    assert novus.upgrades(from_stats, "Quill").equals(novus.upgrades(totals, "Quill"))
    assert "AR 8 → 9" in Driver(nw.explore(novus.Upgrades(fight=from_stats))).text


@pytest.mark.parametrize("others", [0, 4, 5, 10])
def test_ranks_in_a_better_melee_weapon_leave_no_def_to_gain(others):
    duel = DUEL.replace(first=novus.FromStats(ranks=4, melee_ranks=others))
    assert novus.upgrades(duel).chance["rank"] == pytest.approx(duel.replace(first__ranks=5).chance)


@pytest.mark.parametrize("ask", [novus.upgrades, novus.boon_worth])
def test_the_other_games_battle_is_refused_by_its_full_name(ask):
    with pytest.raises(nw.InputError, match=r"a novus\.Battle, not a nord\.Battle"):
        ask(nw.nord.Battle())
