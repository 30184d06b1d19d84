"""Exercises on the Novus roll, on TNs and contests, and on dice notation."""

from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import decimal, label, listed, signed
from novus_widgets.dice.notation import Formula
from novus_widgets.novus.check import Check, Save
from novus_widgets.novus.house_rules.settings import as_house_rules, changed
from novus_widgets.novus.rolls.aided import Aided
from novus_widgets.novus.rolls.opposed import Opposed
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.rolls.target import Circumstance, TargetNumber, Weight, weight_title
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.reference.drills.exercise import DrillRandom, Exercise

CIRCUMSTANCES: tuple[tuple[str, Weight], ...] = (
    ("drizzle", "minor_complication"),
    ("a sore hand", "minor_complication"),
    ("pitch darkness", "major_complication"),
    ("arrows flying past", "major_complication"),
    ("good tools", "minor_advantage"),
    ("a tip from a friend", "minor_advantage"),
    ("all the time in the world", "major_advantage"),
)


def against(roll: RollResult) -> str:
    return f"{decimal(roll.total, 0)} against TN {decimal(roll.tn, 0)}"


def margin_of(roll: RollResult) -> str:
    return f"{against(roll)} is a margin of {signed(roll.margin)}"


def _check(rng: DrillRandom, rules: Rules, name: str = "") -> Check:
    return Check(name=name, bonus=rng.between(1, 12), tn=rng.between(13, 25), rules=rules)


def read_the_dice(rng: DrillRandom, rules: Rules) -> Exercise:
    check = _check(rng, rules)
    thrown = [check.play(rng) for _ in range(3)]
    roll = next((each for each in thrown if each.nova or any(_chain_sentences(each))), thrown[0])
    openings = listed([str(chain.opening) for chain in roll.dice.chains])
    scene = f"Your bonus is {signed(check.bonus)}. Your first dice show {openings}. "
    terms = [
        Term(name, face)
        for chain in roll.dice.chains
        for name, face in [
            ("First roll", chain.opening),
            *(
                (f"Extra die for the {chain.opening}", -f if chain.downward else f)
                for f in chain.more
            ),
        ]
    ]
    why = "Add up your first dice, any extra dice and your bonus."
    if any(chain.downward for chain in roll.dice.chains):
        why = "Add the 1, but subtract the extra dice that you rolled for it."
    return Exercise(
        (scene + " ".join(_chain_sentences(roll))).strip(),
        "What is your total?",
        roll.total,
        "That is a Nova Roll, so you roll no extra dice." if roll.nova else why,
        ("dice", "nova-roll") if roll.nova else ("dice",),
        terms=(*terms, *roll.terms),
    )


def _chain_sentences(roll: RollResult) -> list[str]:
    return [
        f"For the {chain.opening} you roll again, and get {', then '.join(map(str, chain.more))}."
        for chain in roll.dice.chains
        if chain.more
    ]


def _points_exercise(roll: RollResult, scene: str, rules: Rules, save: bool = False) -> Exercise:
    numbers = rulebook(rules).rolls
    kind, step = ("Boon", numbers.boon_step) if roll.success else ("Snag", numbers.snag_step)
    side = "over" if roll.success else "under"
    why = f"{margin_of(roll)}. Every full {step} {side} the TN earns one {kind} Point."
    return Exercise(
        f"{scene} comes to {against(roll)}.",
        f"How many {kind} Points does it earn?",
        roll.boon_points + roll.snag_points,
        "A Save earns no points, whatever its margin." if save else why,
        ("save",) if save else (f"{kind.lower()}-points",),
    )


def _lopsided_check(rng: DrillRandom, rules: Rules) -> Check:
    """Return a check whose roll tends to end far from its TN."""
    bonus, tn = rng.pick([(rng.between(8, 18), 12), (rng.between(0, 3), 24)])
    return Check(bonus=bonus, tn=tn + rng.between(0, 6), rules=rules)


def count_the_points(rng: DrillRandom, rules: Rules) -> Exercise:
    return _points_exercise(_lopsided_check(rng, rules).play(rng), "Your skill roll", rules)


def save_or_skill(rng: DrillRandom, rules: Rules) -> Exercise:
    if rng.flip():
        return count_the_points(rng, rules)
    check = _lopsided_check(rng, rules)
    roll = Save(bonus=check.bonus, tn=check.tn, rules=rules).play(rng)
    return _points_exercise(roll, "Your Save against poison", rules, save=True)


def build_the_tn(rng: DrillRandom, rules: Rules) -> Exercise:
    drawn = rng.some(CIRCUMSTANCES, rng.between(2, 3))
    target = TargetNumber(
        circumstances=tuple(
            Circumstance(name=label(name), weight=weight) for name, weight in drawn
        ),
        unskilled=rng.between(1, 3) == 1,
        rules=rules,
    )
    named = listed([f"{name} (a {weight_title(weight)})" for name, weight in drawn])
    ranks = ", with no ranks in the skill" if target.unskilled else ""
    return Exercise(
        f"You pick a lock{ranks}. The GM names {named}.",
        "What is the TN?",
        target.tn,
        "Start from the base TN, and apply every Complication and Advantage.",
        ("target-number", "skill-roll") if target.unskilled else ("target-number",),
        terms=target.steps,
    )


def who_wins(rng: DrillRandom, rules: Rules) -> Exercise:
    contest = Opposed(first=_check(rng, rules, "Thief"), second=_check(rng, rules, "Sentry"))
    result = contest.play(rng)
    first, second = result.rounds[0]
    again = "Both roll again"
    return Exercise(
        f"The thief sneaks, and gets {against(first)}. The sentry listens, and gets "
        f"{against(second)}.",
        "Who wins?",
        result.winner if len(result.rounds) == 1 else again,
        f"The thief's margin is {signed(first.margin)} and the sentry's {signed(second.margin)}. "
        "The higher margin wins, even if both fail. On a tie, both roll again.",
        ("opposed-roll",),
        (*result.names, again),
    )


def how_much_is_done(rng: DrillRandom, rules: Rules) -> Exercise:
    roll, numbers = _check(rng, rules).play(rng), rulebook(rules).rolls
    return Exercise(
        f"You translate an old scroll, with a total of {against(roll)}.",
        "What percentage of it do you get done?",
        roll.percentage or 0,
        f"{margin_of(roll)}. A failure does nothing. A success does {numbers.percentage_base}%, "
        f"and {numbers.percentage_step}% more for each point of margin, up to 100%.",
        ("percentage-total",),
    )


def with_help(rng: DrillRandom, rules: Rules) -> Exercise:
    helpers = tuple(_check(rng, rules, name) for name in ("Ida", "Tomas")[: rng.between(1, 2)])
    aided = Aided(task=_check(rng, rules), helpers=helpers)
    result = aided.play(rng)
    shifts = zip(result.helpers, result.shifts, strict=True)
    return Exercise(
        f"Your roll is at TN {aided.task.tn}. "
        + " ".join(f"{roll.name} helps, and gets {against(roll)}." for roll in result.helpers),
        "What is your TN now?",
        result.task.tn,
        "Each helper's margin changes your TN.",
        ("bonus-roll",),
        terms=(
            Term("Your TN", aided.task.tn),
            *(Term(f"{roll.name}, margin {signed(roll.margin)}", by) for roll, by in shifts),
        ),
    )


def read_the_notation(rng: DrillRandom, rules: Rules) -> Exercise:
    pool, meaning = rng.pick(
        [
            ("4d6kh3", "kh3 keeps the three highest dice"),
            ("2d20kl1", "kl1 keeps the lowest die"),
            ("3d8dh1", "dh1 drops the highest die"),
            ("5d6dl2", "dl2 drops the two lowest dice"),
            ("2d6!", "! adds another die for each 6"),
            ("2 × 2d4", "2 × doubles the dice, and not the number after them"),
        ]
    )
    roll = Formula(text=f"{pool} {rng.pick('+−')} {rng.between(1, 5)}").play(rng)
    faces = [str(face) for die in roll.pools[0].dice for face in die.faces]
    scene = f"You roll {roll.text}, and the dice show {listed(faces)}."
    return Exercise(scene, "What is the total?", roll.total, f"Here {meaning}.", (), (), roll.terms)


def under_house_rules(rng: DrillRandom, rules: Rules) -> Exercise:
    step = rng.between(4, 8)
    house = changed(as_house_rules(rules), {"rolls.boon_step": step, "rolls.snag_step": step})
    scene = f"A house rule gives a Boon or Snag Point for every full {step} over or under the TN."
    exercise = _points_exercise(
        _lopsided_check(rng, house).play(rng), f"{scene} Your skill roll", house
    )
    return exercise._replace(rules=())  # the cards would show another step than this table's
