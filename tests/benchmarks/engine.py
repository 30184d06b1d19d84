"""The engine beside icepool, its budgets, and how its cost grows at ten times the job."""

import itertools
from functools import partial
from math import isclose
from operator import truediv
from statistics import median
from time import process_time

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.novus.combat.damage import best_by_margin
from tests.benchmarks import with_icepool
from tests.benchmarks.measure import Figure, in_baselines, median_ms

ASH = {"attack_bonus": 12, "defense": 18, "base_damage": 8, "armor": 6, "strength_bonus": 3}
BRYN = {"attack_bonus": 10, "defense": 20, "base_damage": 9, "armor": 4, "strength_bonus": 4}
SERIAL = itertools.count()


def pairs(count, hits=40, **changes):
    """Fighters whose damage tables all differ, with those of earlier figures forgotten."""
    best_by_margin.cache_clear()
    made = next(SERIAL)  # a new name, so that no whole question was asked before
    return [
        (
            novus.Fighter(**ASH | changes, name=f"Ash {made}", hits=hits, ranks=n),
            novus.Fighter(**BRYN, hits=hits, ranks=n),
        )
        for n in range(count)
    ]


def timed(call, inputs):
    """The median time and every answer. The first input only warms up what the ruleset holds."""
    call(*inputs[0])
    answers = []
    return median_ms(lambda each: answers.append(call(*each)), inputs[1:]), answers


def beside(name, ours, theirs, inputs, at_least=None):
    """Each side's best of five turns, since a busy moment slows one side alone."""
    turns = []
    for turn in range(5):
        asked = inputs(turn)
        (our_ms, our_answers), (their_ms, their_answers) = timed(ours, asked), timed(theirs, asked)
        for mine, other in zip(our_answers, their_answers, strict=True):
            assert isclose(mine, other, rel_tol=1e-6), f"{name}: {mine} is not {other}"
        turns.append((our_ms, their_ms))
    our_ms, their_ms = map(min, zip(*turns, strict=True))
    detail = f"{our_ms:.3f} ms against {their_ms:.3f} ms"
    return Figure(f"{name}, against icepool", their_ms / our_ms, "×", None, at_least, detail)


def opposed(first_edge, second_edge):
    first, second = (novus.Check(bonus=18 + edge, tn=18) for edge in (first_edge, second_edge))
    return novus.Opposed(first=first, second=second).chance


def attack(attacker, defender):
    return novus.Attack(attacker=attacker, defender=defender).damage.mean


def duel(first, second):
    return novus.Duel(first=first, second=second).chance


def against_icepool():
    def edges(turn):
        return [(n - 26, -11 - turn) for n in range(31)]

    yield beside("Opposed roll", opposed, with_icepool.opposed, edges, 30)
    kept = "Opposed roll, if icepool also keeps the difference of two throws"
    yield beside(kept, opposed, with_icepool.opposed_from_gap, lambda turn: edges(turn + 5))
    yield beside("Duel at 40 hits", duel, with_icepool.duel, lambda _: pairs(12), 30)

    def mean_damage(attacker, defender):
        return float(with_icepool.damage(attacker, defender).mean())

    yield beside("Attack damage with best boons", attack, mean_damage, lambda _: pairs(31), 30)
    for goal in ("damage", "drop"):
        yield beside(
            f"Best split of AB 30 in three, for {goal}",
            lambda a, b, goal=goal: novus.best_split(a, b, 3, goal).value,
            lambda a, b, goal=goal: max(with_icepool.split_values(a, b, 3, goal).values()),
            lambda _: pairs(8, attack_bonus=30),
            30,
        )


def advise(goal):
    def call(attacker, defender):
        defender = defender.replace(arm_armor=1, leg_armor=2, head_armor=3)
        tactics = novus.Tactics(attacker=attacker, defender=defender, goal=goal)
        figure = "win_chance" if goal == "win" else "drop_chance"
        return tactics.why, [(getattr(o, figure), o.fall_chance) for o in tactics.leaders]

    return call


def advisor_ms(bonus, hits=40, goals=("damage", "hits", "drop", "safety")):
    """For the slowest goal, with every amount of AB free to move to DEF."""
    return max(
        timed(advise(goal), pairs(6, hits, attack_bonus=bonus, training="combat-training-2"))[0]
        for goal in goals
    )


def best_play():
    for bonus, hits in itertools.product((12, 30), (40, 80)):
        whole, one_round = advisor_ms(bonus, hits, ["win"]), advisor_ms(bonus, hits)
        name = f"Best play at AB {bonus} and {hits} hits, against the slowest one-round goal"
        detail = f"{whole:.0f} ms against {one_round:.0f} ms"
        yield Figure(name, whole / one_round, "×", 5, None, detail)


def battle(size, count):
    """The time for 10,000 fights, and how many rounds they take."""

    def rounds(hero, foe):
        return novus.Battle(party=[hero] * size, foes=[foe] * size, fights=10_000).rounds.mean

    ms, answers = timed(rounds, pairs(count))
    return ms, sum(answers) / len(answers)


def conditions():
    """A battle in which both sides cause conditions, beside the same without. They take turns."""
    boons = [
        "stunning-blow",
        "lightning-attack",
        "daze-foe",
        "knock-prone",
        "disarm-foe",
        "bleeder",
    ]
    options = {"surprised": "party", "party_boons": boons, "foe_boons": boons}
    plain, hindered = [], []
    for hero, foe in pairs(6):
        without = novus.Battle(party=[hero] * 4, foes=[foe] * 4, fights=10_000)
        plain.append(median_ms(novus.Battle.run, [without]))
        hindered.append(median_ms(novus.Battle.run, [without.replace(**options)]))
    with_ms, without_ms = median(hindered), median(plain)
    detail = f"{with_ms:.0f} ms against {without_ms:.0f} ms"
    name = "A battle with conditions, against one without"
    return Figure(name, with_ms / without_ms, "×", 3, None, detail)


def day():
    """A day of three beside its three battles. They take turns.

    The party is healed in full and nearly always wins, so almost every day has all three battles.
    """
    three, whole = [], []
    for hero, foe in pairs(6):
        party = [hero.replace(hits=3 * hero.hits)] * 4
        battles = [novus.Battle(party=party, foes=[foe] * count) for count in (2, 3, 4)]
        for each in battles:  # so that neither turn pays for the tables that both use
            each.replace(seed=1).run()
        three.append(sum(median_ms(novus.Battle.run, [each]) for each in battles))
        whole.append(median_ms(novus.Day.run, [novus.Day(battles=battles, healing=1000)]))
    detail = f"{median(whole):.0f} ms against {median(three):.0f} ms"
    name = "A day of three battles, against the three by themselves"
    return Figure(name, median(whole) / median(three), "×", 1.5, None, detail)


def solving():
    """Each search beside one forecast of the battle that it starts from. They take turns."""
    for field in ("foes.count", "foes.hits"):
        one, whole = [], []
        for hero, foe in pairs(6):
            asked = novus.Battle(party=[hero] * 4, foes=[foe] * 4, fights=10_000)
            one.append(median_ms(novus.Battle.run, [asked.replace(seed=1)]))
            whole.append(median_ms(partial(nw.solve, field=field, chance=0.75), [asked]))
        detail = f"{median(whole):.0f} ms against {median(one):.0f} ms"
        name = f"Solving a battle for {field}, against one forecast"
        yield Figure(name, median(whole) / median(one), "×", 12, None, detail)


def boon_worth():
    """`boon_worth` beside a whole forecast for each boon. They take turns, in processor time."""

    def ms(call, battle):
        start = process_time()
        call(battle)
        return 1000 * (process_time() - start)

    def in_full(battle):
        return [battle.replace(party_boons=each).run() for each in policies]

    policies = ["damage", *([each] for each in novus.boon_worth(novus.Battle()).index)]
    turns = [
        (ms(novus.boon_worth, novus.Battle(seed=seed)), ms(in_full, novus.Battle(seed=seed + 1)))
        for seed in range(2, 16, 2)
    ]
    ours, whole = map(median, zip(*turns, strict=True))
    name = "The default boon_worth, against 10,000 fights for each boon"
    return Figure(name, ours / whole, "×", 1 / 3, None, f"{ours:.0f} ms against {whole:.0f} ms")


def growth(name, usual_ms, tenfold_ms, at_most=10):
    detail = f"{usual_ms:.2f} ms, then {tenfold_ms:.2f} ms"
    return Figure(f"Cost at ten times {name}", tenfold_ms / usual_ms, "×", at_most, None, detail)


def battle_growth():
    """For each round, since a larger battle has more of them. The two sizes take turns."""
    turns = [(truediv(*battle(4, 6)), truediv(*battle(40, 2))) for _ in range(3)]
    middle = sorted(turns, key=lambda pair: pair[1] / pair[0])[1]
    return growth("the fighters: a round of 10,000 battles, 4 to 40 a side", *middle, 20)


def run():
    yield from against_icepool()
    # The machine's speed can change between a time and its baseline, so the middle turn counts.
    turns = [in_baselines("Advisor at AB 30, slowest goal", advisor_ms(30), 10) for _ in range(5)]
    yield sorted(turns, key=lambda figure: figure.value)[2]
    yield in_baselines("Advisor at AB 100 against 200 hits", advisor_ms(100, 200), 100)
    yield from best_play()
    yield in_baselines("Duel at 200 hits a side", timed(duel, pairs(21, 200))[0], 2)
    yield in_baselines("10,000 fights of four against four", battle(4, 6)[0], 100)
    yield conditions()
    yield day()
    yield boon_worth()
    yield from solving()

    attacks = (timed(attack, pairs(31, attack_bonus=bonus))[0] for bonus in (12, 120))
    yield growth("the bonus: attack damage, AB 12 to 120", *attacks)
    yield growth("the bonus: advisor, AB 30 to 300", advisor_ms(30), advisor_ms(300))
    duels = (timed(duel, pairs(21, hits))[0] for hits in (40, 400))
    yield growth("the hits: duel, 40 to 400", *duels)
    yield battle_growth()
