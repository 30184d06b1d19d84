"""Which questions are costly, and working them out. tests/benchmarks has the times and memory."""

import tracemalloc

import pytest

import novus_widgets as nw
from novus_widgets import dice, nord, novus
from novus_widgets.core.loading import import_all
from novus_widgets.core.question import KINDS, Question
from novus_widgets.dice.sums import PoolSum
from novus_widgets.novus.combat import multiple
from novus_widgets.views.registry import report
from novus_widgets.whatif.links import question_query, read_question
from novus_widgets.whatif.side_by_side import SideBySide
from tests.chapters import STEMS, walk
from tests.driver import Driver
from tests.heaviest import ADDING, HEAVIEST, MULTIPLYING, VETERAN, blow, wide
from tests.released.frozen import frozen

COSTLY = [name for name in HEAVIEST if name.startswith(("Battle", "Day", "Duel", "BoonChoice"))]
COSTLY += [
    "Tactics, 12 attacks and Fast Attack at +100",
    "Tactics, best play at AB 40 and 500 hits",
    "MultipleAttacks, 12 on a dodging foe, damage times 100",
]
STRIKE = novus.Attack(attacker=VETERAN, defender=VETERAN.replace(hits=61), foe_dodges=True)
# Each with the costly step of its work. No other test asks these, so none is cached.
IN_STEPS = [
    (novus.Battle(seed=611), "forecast.simulation.Batch.fight"),
    (novus.Day().replace(seed=613), "forecast.simulation.Batch.fight"),
    (novus.Duel(first=STRIKE.defender), "forecast.duel._thinned"),
    (novus.Tactics(defender=STRIKE.defender), "tactics.attack_table.AttackTable._drop_chance"),
    (novus.Tactics(defender=STRIKE.defender, goal="win"), "tactics.best_play.solve"),
    (novus.MultipleAttacks(attack=STRIKE), "combat.multiple.trimmed"),
    (novus.BoonChoice(attack=STRIKE), "combat.suggest.LandedHit.best"),
]


def test_every_kind_has_a_heaviest_question():
    covered = {made().kind for made in HEAVIEST.values()}
    for game in ("dice", "novus", "nord"):
        import_all(f"novus_widgets.{game}")
    ours = {kind for kind, made in KINDS.items() if made.__module__.startswith("novus_widgets")}
    assert covered == ours


@pytest.mark.parametrize("name", COSTLY)
def test_what_takes_seconds_is_costly(name):
    assert HEAVIEST[name]().is_costly is True


def side_by_side(questions):
    return SideBySide(names=[str(n) for n in range(len(questions))], questions=questions)


@pytest.mark.parametrize("name", ["Formula", "Attack, damage times 100", "Initiative", "Challenge"])
def test_many_slow_questions_in_one_link_wait_for_the_button(name):
    assert side_by_side([HEAVIEST[name]()] * 50).is_costly is True


def test_opening_such_a_link_works_out_no_odds(monkeypatch):
    monkeypatch.setattr(PoolSum, "odds", lambda _: pytest.fail("It was worked out."))
    heavy = side_by_side([dice.Formula(text=f"85d1000! + {n}") for n in range(50)])
    assert Driver(nw.explore(read_question(question_query(heavy)["q"]))).control("Work it out")
    with pytest.raises(nw.InputError, match="simpler dice"):
        nord.Attack(damage_dice="20d10!!kh19")


def test_many_everyday_questions_do_not():
    asked = [dice.Formula(text="10d10!kh3"), novus.Attack(), novus.Check(), novus.Initiative()]
    assert side_by_side(asked * 12).is_costly is False


def test_no_default_is_costly():
    links = [each["link"] for name, each in frozen("links.json").items() if "defaults" in name]
    assert [each for each in map(nw.from_link, links) if each.is_costly] == []


@pytest.mark.parametrize("stem", STEMS)
def test_a_chapter_shows_nothing_costly(stem):
    shown = [getattr(each, "value", each) for _, _, each in walk(stem)]
    assert [each for each in shown if isinstance(each, Question) and each.is_costly] == []


@pytest.mark.parametrize(("question", "step"), IN_STEPS, ids=[step for _, step in IN_STEPS])
def test_working_out_reports_progress_and_leaves_the_view_nothing(question, step, monkeypatch):
    heard = []
    question.work_out(heard.append)
    assert heard == sorted(heard)
    assert 0 <= heard[0] < heard[-1] == 1
    monkeypatch.setattr(f"novus_widgets.novus.{step}", lambda *_: pytest.fail("It was not kept."))
    assert report(question).answer and question.figures()


def test_a_cheap_question_is_done_at_once():
    heard = []
    novus.Check().work_out(heard.append)
    assert heard == [1]


def test_interrupted_work_keeps_nothing_half_done():
    def interrupt(share):
        raise KeyboardInterrupt

    battle = novus.Battle(seed=612, fights=500)
    with pytest.raises(KeyboardInterrupt):
        battle.work_out(interrupt)
    assert battle.run() == battle.replace(party__0__name="Renamed").run()


@pytest.mark.parametrize("rules", ["standard", wide(*MULTIPLYING)], ids=["standard", "house"])
def test_figures_that_skip_the_whole_distribution_agree_with_it(rules):
    attack = STRIKE.replace(called_shot="head", spot_damage=5, foe_blocks=True, rules=rules)
    assert attack.mean_damage == pytest.approx(attack.damage.mean, rel=1e-12)
    assert attack.mean_head_points == pytest.approx(attack.head_points.mean, rel=1e-12)
    assert attack.drop_chance == pytest.approx(attack.damage.at_least(61), rel=1e-12)


def test_capping_a_sum_leaves_the_chance_to_drop(monkeypatch):
    several = novus.MultipleAttacks(attack=STRIKE, attacks=3)
    whole = several.damage_to(0).at_least(61)
    monkeypatch.setattr(multiple, "VAST", 100)
    assert several.first_foes_damage.high == 61
    assert several.drop_chance == pytest.approx(whole, rel=1e-12)


def test_a_blow_of_millions_is_reported_without_listing_every_amount():
    attack = blow(wide(*ADDING))
    tracemalloc.start()
    try:
        chart, peak = report(attack).chart, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 30e6  # one number for each amount would take 112 MB
    assert "anything over 10,000 counted as 10,000" in chart.x_title
