"""Each answer is worked out again here from the words of its question, as a reader would."""

import re

import pytest

import novus_widgets as nw
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook
from novus_widgets.reference.chapters import CHAPTERS, INDEX
from novus_widgets.reference.drills import combat, nord, rolls
from novus_widgets.reference.drills.exercise import DrillRandom
from novus_widgets.reference.drills.topics import TOPICS, exercise_factories

MAKERS = list(dict.fromkeys(maker for topic in TOPICS for maker in exercise_factories(topic)))
ODD_RULES = HouseRules(
    changes=[
        *(("dice.count", 1), ("dice.sides", 4), ("dice.explode", False), ("rolls.boon_step", 1)),
        *(("round.action_points", 1), ("combat.extra_attack", -30)),
        *((f"boons.{boon}.enabled", False) for boon in rulebook("standard").boons),
    ]
)


def numbers(text):
    return [int(n) for n in re.findall(r"(?<![\w])-?\d+", text.replace("−", "-"))]


def counted(text, prices):
    return sum(price * text.count(words) for words, price in prices.items())


def yes(so):
    return "Yes" if so else "No"


def points(said, total, tn, step=10):
    return 0 if "Save" in said else abs(total - tn) // step


def who_wins(said, a, a_tn, b, b_tn):
    lead = (a - a_tn) - (b - b_tn)
    return "Thief" if lead > 0 else "Sentry" if lead < 0 else "Both roll again"


def with_help(said, tn, *rolled):
    margins = [total - own for total, own in zip(rolled[::2], rolled[1::2], strict=True)]
    bands = [(10, -5), (0, -3), (-4, 0), (-9, 3), (-999, 5)]
    return tn + sum(next(by for least, by in bands if margin >= least) for margin in margins)


def damage(said, total, base, defense, armor, arm=None):
    stopped = armor if arm is None else 2 * arm
    return max(base + total - defense - stopped, 0) if total >= defense else 0


def legal_boons(said, earned, *costs):
    groups = ["Adrenal|Skilled|Strong|Severe|Dire|Mortal", "Pierce", "Stunning"]
    clash = any(len(re.findall(group, said)) > 1 for group in groups)
    unsuited = "Rapid Reload" in said or ("Bleeder" in said and "mace" in said)
    paid = sum(map(int, re.findall(r"(\d) BP", said))) <= earned
    return yes(paid and not clash and not unsuited)


def who_is_first(said, *rolled):
    counts = dict(
        zip(["Ida", "Tomas", "Orc"], map(int.__add__, rolled[::2], rolled[1::2]), strict=True)
    )
    return (min if "declares" in said else max)(counts, key=counts.get)


def round_fits(said):
    prices = {"Draw": 1, "Move": 1, "Run": 1, "Perception": 1, "Stand": 2, "Dodge": 2}
    prices |= {"Melee": 4, "narmed": 3, "Missile": 2, "Cast": 4, "Load": 3, "Fast": -1}
    return yes(counted(said, prices) <= 5)


def turn_fits(said):
    steps = said.partition(": ")[2].partition(". ")[0].split("; ")
    costs = {"Drink": 2, "standard": 2, "Grapple": 2, "Speak": 0, "Drop": 0}
    spent = sum(next((cost for word, cost in costs.items() if word in step), 1) for step in steps)
    return yes(spent <= (2 if "surprise" in said else 3))


def notation(said, *_):
    formula, shown = re.match(r"You roll (.*), and the dice show (.*)", said).groups()
    faces, number = sorted(numbers(shown)), int(formula[-3:].replace(" ", "").replace("−", "-"))
    kept = {"kh3": faces[1:], "kl1": faces[:1], "dh1": faces[:2], "dl2": faces[2:], "×": faces * 2}
    return sum(next((dice for sign, dice in kept.items() if sign in formula), faces)) + number


def step(said):
    return counted(said, {"second": -5, "third": -10})


def hits(face, bonus, target):
    return face == 20 or (face != 1 and face + bonus >= target)


def parry(said, total, ac, bonus, face):
    return yes(not hits(face, bonus - 4 - 4 * ("larger" in said), total) and total >= ac - 4)


def confirmed(said, bonus, save, first, second):
    again = hits(second, bonus, save + 1)
    return {
        (20, True): "A critical",
        (20, False): "A plain success",
        (1, True): "A plain failure",
        (1, False): "A mishap",
    }[first, again]


TN_STEPS = {"no ranks": 5, "Minor C": 3, "Major C": 5, "Minor A": -3, "Major A": -5}
SITUATIONS = {"head": -8, "a leg": -4, "Fast": -4, "off hand": -4, "dazed": -4}
SITUATIONS |= {"prone": 2, "surprised": 4}
READERS = {
    rolls.read_the_dice: lambda said, *_: sum(numbers(re.sub(r"For the \d+", "", said))),
    rolls.count_the_points: points,
    rolls.save_or_skill: points,
    rolls.under_house_rules: lambda said, step, total, tn: points(said, total, tn, step),
    rolls.build_the_tn: lambda said: 15 + counted(said, TN_STEPS),
    rolls.who_wins: who_wins,
    rolls.how_much_is_done: lambda _, total, tn: (total >= tn) * min(20 + 10 * (total - tn), 100),
    rolls.with_help: with_help,
    rolls.read_the_notation: notation,
    combat.what_damage: damage,
    combat.called_shot_damage: damage,
    combat.legal_boons: legal_boons,
    combat.total_the_modifiers: lambda said, bonus: bonus + counted(said, SITUATIONS),
    combat.dodge: lambda _, total, tn: (total >= tn) * (5 + (total - tn) // 3),
    combat.share_the_pool: lambda _, ab, attacks, foes: ab - 4 * (attacks - 1) - 2 * (foes - 1),
    combat.does_the_round_fit: round_fits,
    combat.who_is_first: who_is_first,
    combat.state_after_damage: lambda _, hits, taken: (
        "Fighting" if hits > taken else "Helpless" if hits - taken >= -10 else "Dead"
    ),
    combat.stop_the_bleeding: lambda _, cuts: 15 + 3 * cuts,
    nord.does_the_turn_fit: turn_fits,
    nord.close_the_distance: lambda said, away, reach, speed: (
        (away > reach) * (-(-away // speed) + ("terrain" in said))
    ),
    nord.attack_bonus: lambda said, bonus, bab: (
        bonus + step(said) - ("balanced" not in said) * (1 + bab // 4)
    ),
    nord.does_it_hit: lambda said, bonus, ac, face: yes(hits(face, bonus + step(said), ac)),
    nord.dodge: lambda _, total, ac, skill, face: yes(
        total >= ac + 2 * (face + skill >= total + 5)
    ),
    nord.parry: parry,
    nord.counterspell: lambda said, level, caster, slot: (
        caster + 2 * (slot - level) - 5 * ("another" in said)
    ),
    nord.magic_attack: lambda _, level, modifier, save, face: yes(face + level + modifier > save),
    nord.critical_or_mishap: confirmed,
}


def name(maker):
    return f"{maker.__module__.rpartition('.')[2]}.{maker.__name__}"


def test_every_teaching_chapter_has_a_topic():
    assert list(TOPICS) == [chapter.stem[3:] for chapter in CHAPTERS[1 : CHAPTERS.index(INDEX)]]


@pytest.mark.parametrize("maker", READERS, ids=name)
def test_the_answer_follows_from_the_question(maker):
    luck = DrillRandom(0)
    for _ in range(40):
        exercise = maker(luck, "standard")
        said = f"{exercise.scene} {exercise.ask}"
        assert exercise.answer == READERS[maker](said, *numbers(said)), said


def test_the_best_boon_is_the_one_with_most_damage():
    luck = DrillRandom(0)
    for exercise in (combat.best_boon(luck, "standard") for _ in range(40)):
        if "margin" in exercise.scene:
            margin, base, strength, ranks, armor = numbers(exercise.scene)
            gains = {"Adrenal Surge": strength, "Skilled Attack": ranks, "Strong Attack": base}
            gains |= {"Severe Blow": base + margin, "Pierce Armor": armor - armor // 2}
            assert exercise.answer == max(exercise.options, key=gains.get)


def test_first_edition_dice_are_read_with_their_signs():
    luck, seen = DrillRandom(0), set()
    for exercise in (rolls.read_the_dice(luck, "first-edition-dice") for _ in range(60)):
        opening, *chains = exercise.scene.split("For the ")
        bonus, *faces = numbers(opening)
        more = [sum(rest) * (-1 if first == 1 else 1) for first, *rest in map(numbers, chains)]
        assert exercise.answer == bonus + sum(faces) + sum(more)
        assert ("Nova" in exercise.why) == (sorted(faces) == [1, 10])
        seen.add(min(more, default=0) < 0)
    assert seen == {True, False}


@pytest.mark.parametrize("maker", MAKERS, ids=name)
def test_exercises_vary_and_hold_together_under_any_rules(maker):
    luck = DrillRandom(1)
    made = [(maker(luck, rules), rules) for rules in ["standard"] * 15 + [ODD_RULES] * 5]
    assert len({exercise.answer for exercise, _ in made[:15]}) > 1
    for exercise, rules in made:
        assert exercise.answer in exercise.options or type(exercise.answer) is int
        assert all(nw.rule(card, rules) for card in exercise.rules)
        if exercise.terms:
            assert sum(term.value for term in exercise.terms) == exercise.answer


def test_a_called_shot_says_that_the_total_has_its_penalty_and_that_the_armor_is_doubled():
    exercise = combat.called_shot_damage(DrillRandom(1), "standard")
    assert "With all modifiers" in exercise.scene
    assert "only the arm's AR, multiplied by 2" in exercise.why
