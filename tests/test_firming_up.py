"""Simulations that show their figures as they firm up, and stop once they are settled."""

from typing import NamedTuple

import numpy as np
import pytest

import novus_widgets as nw
from novus_widgets import nord, novus
from novus_widgets.core.result_cache import own_caches
from novus_widgets.core.work import finish
from novus_widgets.fight.forecast import batch
from novus_widgets.fight.forecast.gains import Variant, Variants
from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.fight.forecast.trials import firm_up, is_sure
from novus_widgets.novus.forecast.worth import BoonWorth
from novus_widgets.views.registry import static_html
from tests.driver import Driver
from tests.length import repeats


@pytest.fixture(autouse=True)
def _nothing_cached():
    with own_caches():
        yield


@pytest.fixture
def played(monkeypatch):
    """The size of each run of fights that is simulated."""
    sizes, fight = [], batch.fight

    def counting(lineup, make_batch, streams, party_hits):
        sizes.append(len(streams))
        return fight(lineup, make_batch, streams, party_hits)

    monkeypatch.setattr(batch, "fight", counting)
    return sizes


def rough_results(work):
    return [step.so_far for step in work if step.so_far]


# Firming up


@pytest.mark.parametrize("game", [novus, nord])
def test_a_battle_firms_up_to_the_figures_of_one_whole_run(game, played):
    battle = game.Battle(fights=4000)
    shown = rough_results(battle.settled_work())
    assert [each.forecast.fights for each in shown] == [250, 1000, 4000]
    assert sum(played) == 4000 * (2 if game is nord else 1)  # Nord's has a counterpart
    with own_caches():
        assert shown[-1].forecast == battle.run() == battle.settled()
        assert shown[0].forecast == battle.replace(fights=250).run()
    html = static_html(shown[0])
    assert (
        "chance that the party wins" in html and "the first 250 of 4,000 simulated fights" in html
    )


@pytest.mark.parametrize("game", [novus, nord])
def test_a_day_firms_up_to_the_figures_of_one_whole_run(game):
    day = game.Day(healing=3).replace(fights=1000)
    first, last = rough_results(day.report_work())
    with own_caches():
        assert (first.stages, last.stages) == (day.replace(fights=250).run(), day.run())
    html = static_html(first)
    assert (
        "chance that the party wins every" in html
        and "the first 250 of 1,000 simulated days" in html
    )


def test_boons_show_one_by_one_with_their_margins():
    asked = BoonWorth(battle=novus.Battle(fights=500), only=["daze-foe", "bleeder"])
    shown = [static_html(each) for each in rough_results(asked.report_work())]
    assert [each.count("±") for each in shown] == [1, 2, 3]
    assert "1 of 2 boons tried so far" in shown[1]


def test_a_step_asks_the_rules_about_one_new_case_at_most(monkeypatch):
    asked, damage_of = [], novus.forecast.policy.damage_of
    monkeypatch.setattr(
        novus.forecast.policy, "damage_of", lambda *a: asked.append(a) or damage_of(*a)
    )
    side = [novus.Fighter(base_damage=n, armor=n) for n in range(50)]
    work = novus.Battle(party=side, foes=side, fights=100).report_work()
    counts = [len(asked) for _ in zip(range(500), work, strict=False)]
    assert counts[-1] > 50 and np.diff(counts).max() == 1


# Stopping a battle or a day

ROUT = novus.Battle().replace(foes__count=1, foes__hits=1)


def test_a_page_stops_a_rout_early_and_says_so_while_python_runs_it_all(played):
    assert ROUT.settled().fights == sum(played) == 2500
    text = Driver(nw.explore(ROUT)).text
    assert "2,500 of 2,500" in text and "stopped before reaching 10,000, because more" in text
    assert ROUT.run().fights == 10_000
    assert ROUT.settled().fights == 2500


def test_asking_for_more_fights_gives_a_page_a_finer_figure():
    assert ROUT.replace(fights=20_000).settled().error_margin < ROUT.settled().error_margin / 1.9


def test_a_day_stops_only_if_every_battle_is_settled():
    hopeless = ROUT.replace(foes__hits=1000, foes__base_damage=100)
    easy, doubtful = (novus.Day(battles=[each, hopeless]) for each in (ROUT, novus.Battle()))
    assert [each.settled()[0].days for each in (easy, doubtful)] == [2500, 10_000]
    assert [each.trials for each in easy.separately()] == [2500, 2500]
    assert easy.run()[0].days == 10_000


# How often stopping misleads, in a game whose true chances are known


class Entrant(NamedTuple):
    hits: int = 1


class Toy(NamedTuple):
    """A battle with this chance. A variant turns `up` of the fights to wins, and `down` back."""

    seed: int
    chance: float = 0.5
    up: float = 0
    down: float = 0
    fights: int = 10_000
    party = foes = (Entrant(),)
    size = 2


class ToySimulator(Simulator):
    def player(self, toy):
        def play(numbers):
            luck = np.random.default_rng(toy.seed).random(toy.fights)[numbers]
            won = (luck < toy.chance - toy.down) | (luck > 1 - toy.up)
            yield from ()
            return batch.Outcomes(np.ones_like(numbers), np.c_[won, ~won] * 1, 0 * numbers)

        return play


TOY = ToySimulator("hits", None, None, None)


def toy_gains(seed, changes, **options):
    variants = tuple(Variant(Toy(seed, up=up, down=down)) for up, down in changes)
    return Variants(TOY, Toy(seed), variants, **options).gains().gains


@pytest.mark.parametrize("chance", [0.98, 0.99, 0.9985])
def test_a_battle_that_stops_is_within_a_point_and_keeps_its_margin(chance):
    def is_settled(found):
        return is_sure(found.forecast.share(found.forecast.wins), 10_000)

    trials = (TOY.trials(Toy(seed, chance)) for seed in range(repeats(150, 1000)))
    found = [finish(firm_up([each], is_settled, bool))[0].forecast for each in trials]
    errors = [abs(each.chance - chance) for each in found if each.fights < 10_000]
    assert len(errors) > 10 and np.mean(np.array(errors) <= 0.01) > 0.99
    assert np.mean([abs(each.chance - chance) <= each.error_margin for each in found]) > 0.91


def test_gains_that_stop_keep_their_margins_and_their_conclusions():
    changes = [(0.08, 0.02), (0.05, 0.02), (0.04, 0.025), (0.02, 0.02), (0.002, 0), (0.02, 0.04)]
    truth = np.array([up - down for up, down in changes])
    runs = [toy_gains(seed, changes) for seed in range(repeats(100, 1000))]
    _, gain, margin, fights, is_small = np.array(runs).transpose(2, 0, 1)
    assert (abs(gain - truth) <= margin).mean(axis=0).min() > 0.88
    stopped = fights < 10_000
    assert stopped[:, [0, 1, 2, 5]].mean() > 0.7 and stopped[:, 3].mean() < 0.05
    assert (gain.argmax(axis=1) == 0).all()
    assert (gain * truth >= 0)[stopped & (is_small == 0)].all()


def test_rivals_for_the_best_get_every_fight_and_the_rest_stop():
    found = toy_gains(0, [(0.2, 0.01), (0.201, 0.01), (0.1, 0.01), (0, 0.1), (0, 0)])
    assert [each.fights for each in found] == [10_000, 10_000, 1250, 1250, 1250]
    assert [each.is_small for each in found] == [False] * 4 + [True]


def test_the_foes_gain_what_the_party_loses():
    (ours,), (theirs,) = (toy_gains(0, [(0, 0.1)], for_foes=each) for each in (False, True))
    assert (theirs.gain, theirs.chance) == pytest.approx((-ours.gain, 1 - ours.chance))
