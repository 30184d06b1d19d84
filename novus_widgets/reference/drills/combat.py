"""Exercises on Novus attacks, boons, the round and tactics."""

from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.wording import capital, counted, decimal, listed, percent, signed
from novus_widgets.novus.check import boon_points
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.combat.buying import check_purchase, cost_of, forbidden
from novus_widgets.novus.combat.damage import before_dice
from novus_widgets.novus.combat.defenses import Dodge
from novus_widgets.novus.combat.modifiers import CombatModifiers
from novus_widgets.novus.combat.sets import gain_of
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.round.initiative import Actor, roll_initiative
from novus_widgets.novus.round.plan import RoundPlan
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.reference.drills.exercise import DrillRandom, Exercise, yes_or_no
from novus_widgets.reference.drills.rolls import against, margin_of

# Each row has the scene's words, the attack's field and its value, and the id of the rule card.
SITUATIONS: tuple[tuple[str, str, Any, str], ...] = (
    ("you aim at the head", "called_shot", "head", "called-shot"),
    ("you aim at a leg", "called_shot", "leg", "called-shot"),
    ("it is a Fast Attack", "fast", True, "fast-attack"),
    ("the sword is in your off hand", "grip", "off-hand", "off-hand"),
    ("you are dazed", "dazed", True, "daze-foe"),
    ("the foe is prone", "foe_prone", True, "knock-prone"),
    ("the foe is surprised", "foe_surprised", True, "surprise"),
)
SMALL_ACTIONS = ("draw-weapon", "move", "run", "perception", "stand-up", "dodge")
BIG_ACTIONS = ("melee-attack", "unarmed-attack", "missile-attack", "cast-spell", "load-bow")


def _attack(rng: DrillRandom, rules: Rules) -> Attack:
    attacker = Fighter(
        attack_bonus=rng.between(8, 18),
        base_damage=rng.between(5, 12),
        strength_bonus=rng.between(1, 4),
        ranks=rng.between(3, 9),
        weapon_kind="slashing",
    )
    defender = Fighter(defense=rng.between(16, 23), armor=rng.pick([0, 4, 6, 8, 10, 12]))
    return Attack(attacker=attacker, defender=defender, boons="none", rules=rules)


def what_damage(rng: DrillRandom, rules: Rules) -> Exercise:
    attack = _attack(rng, rules)
    if rng.flip():
        attack = attack.replace(attacker__attack_bonus=attack.attacker.attack_bonus + 4)
    return _damage(rng, attack, f"AR {attack.armor}")


def called_shot_damage(rng: DrillRandom, rules: Rules) -> Exercise:
    worn = rng.between(1, 3)
    attack = _attack(rng, rules).replace(called_shot="arm", defender__arm_armor=worn)
    exercise = _damage(rng, attack, f"AR {attack.defender.armor}, with AR {worn} on the arm")
    factor = attack.book.combat.called_armor_factor
    return exercise._replace(
        scene=f"You make a Called Shot to the arm. {exercise.scene}",
        why=f"{exercise.why} A Called Shot uses only the arm's AR, multiplied by {factor}.",
        rules=("called-shot", "damage"),
    )


def _damage(rng: DrillRandom, attack: Attack, armor: str) -> Exercise:
    result = attack.play(rng)
    why = "A total under the DEF misses."
    if result.success:
        why = (
            f"Base Damage {attack.base_damage}, plus the margin of {result.margin}, minus AR "
            f"{attack.armor}. Damage is never below {attack.profile.least}."
        )
    return Exercise(
        f"With all modifiers, your attack's total is {decimal(result.total, 0)}. Your Base Damage "
        f"is {attack.base_damage}. The foe has DEF {attack.target} and {armor}. You buy no boon.",
        "How much damage do you deal?",
        result.damage,
        why,
        ("attack", "damage"),
    )


def _enabled_boons(rules: Rules) -> list[Boon]:
    return [boon for boon in rulebook(rules).boons.values() if boon.enabled]


def legal_boons(rng: DrillRandom, rules: Rules) -> Exercise:
    weapon, kind = rng.pick([("sword", "slashing"), ("mace", "bashing")])
    attack = _attack(rng, rules).replace(attacker__weapon_kind=kind)
    table = _enabled_boons(rules)
    # Most pairs are legal, so half of them are drawn from the boons that have a catch.
    tricky = [boon for boon in table if boon.group or boon.needs != "nothing"]
    if not (boons := rng.some(tricky if rng.flip() else table, 2)):
        return what_damage(rng, rules)
    points = max(cost_of(boons) + rng.pick([-1, 0, 0, 0, 1]), 1)
    refusal = ""
    try:
        check_purchase(boons, points, attack)
    except InputError as error:
        refusal = error.problems[0].text
    wanted = listed([f"{boon.title} ({boon.cost} BP)" for boon in boons])
    return yes_or_no(
        f"Your {weapon} attack earns {counted(points, 'Boon Point')}. You want {wanted}.",
        "Is that allowed?",
        not refusal,
        capital(refusal) or "You have enough points, and these boons can be combined.",
        ("combat-boons", *(boon.id for boon in boons)),
    )


def best_boon(rng: DrillRandom, rules: Rules) -> Exercise:
    attack, margin = _attack(rng, rules), rulebook(rules).rolls.boon_step * 2 + rng.between(0, 3)
    you, points = attack.attacker, int(boon_points(attack.book, margin))
    dealt = {
        boon: max(before_dice(attack.profile, margin, gain_of([boon])), attack.profile.least)
        for boon in _enabled_boons(rules)
        if boon.effect in ("add", "multiply", "pierce")
        and boon.cost <= points
        and not forbidden(boon, [], attack)
    }
    # A multiplier would nearly always win, which leaves nothing to weigh.
    close = [boon for boon in dealt if boon.effect != "multiply" or rng.between(1, 4) == 1]
    distinct = {dealt[boon]: boon for boon in rng.some(close, 3)}
    if len(distinct) < 2:
        return aim_or_not(rng, rules)
    return Exercise(
        f"Your attack lands with a margin of {margin}. You have Base Damage {you.base_damage}, a "
        f"Strength bonus of {signed(you.strength_bonus)} and {you.ranks} ranks with your weapon. "
        f"The foe has AR {attack.armor}.",
        "Which one of these boons deals the most damage?",
        distinct[max(distinct)].title,
        f"{listed([f'{boon.title} deals {damage}' for damage, boon in distinct.items()])}.",
        tuple(boon.id for boon in distinct.values()),
        tuple(boon.title for boon in distinct.values()),
    )


def aim_or_not(rng: DrillRandom, rules: Rules) -> Exercise:
    plain = _attack(rng, rules).replace(boons="damage")
    aimed = plain.replace(called_shot="leg")
    options = {"A plain attack": plain, "A Called Shot to the leg": aimed}
    means = {name: attack.damage.mean for name, attack in options.items()}
    close, best = (
        abs(plain.damage.mean - aimed.damage.mean) < 0.5,
        max(means, key=means.__getitem__),
    )
    same = "Within half a point of each other"
    return Exercise(
        f"You have AB {signed(plain.total_bonus)} and Base Damage {plain.base_damage}. The foe "
        f"has DEF {plain.target} and AR {plain.armor}, but no armor on its legs.",
        "Which deals more damage on average?",
        same if close else best,
        " ".join(
            f"{name} lands {percent(attack.chance)} of the time, and averages "
            f"{decimal(means[name], 2)} damage with the best boons."
            for name, attack in options.items()
        ),
        ("called-shot", "damage"),
        (*options, same),
    )


def total_the_modifiers(rng: DrillRandom, rules: Rules) -> Exercise:
    drawn = list({each[1]: each for each in rng.some(SITUATIONS, 3)}.values())
    attack = _attack(rng, rules).replace(**{field: setting for _, field, setting, _ in drawn})
    return Exercise(
        f"You strike with a sword at AB {signed(attack.skill)}. "
        f"{capital(listed([said for said, *_ in drawn]))}.",
        "What do you add to the dice?",
        attack.total_bonus,
        "Add every modifier to your AB.",
        tuple(card for *_, card in drawn),
        terms=attack.terms,
    )


def dodge(rng: DrillRandom, rules: Rules) -> Exercise:
    roll, numbers = Dodge(bonus=rng.between(4, 12), rules=rules).play(rng), rulebook(rules).combat
    return Exercise(
        f"You Dodge, with a total of {against(roll)}.",
        "How much does your DEF rise?",
        roll.defense_bonus,
        f"{margin_of(roll)}. A failure gives nothing. A success gives {numbers.dodge_defense}, "
        f"and 1 more for every full {counted(numbers.dodge_step, 'point')} of margin.",
        ("dodge",),
    )


def share_the_pool(rng: DrillRandom, rules: Rules) -> Exercise:
    book, attacks = rulebook(rules), rng.between(2, 3)
    foes, numbers = rng.between(1, attacks), book.combat
    # Enough to allow these attacks, and to pay for them.
    needed = max(
        numbers.points_per_attack * (attacks - 1),
        -CombatModifiers(rules, Fighter()).pool(attacks, foes),
    )
    skill = needed + rng.between(1, 8)
    terms = CombatModifiers(rules, Fighter(attack_bonus=skill)).pool_terms(attacks, foes)
    return Exercise(
        f"With AB {signed(skill)}, you make {attacks} melee attacks on {counted(foes, 'foe')}.",
        "How much AB is there to share among them?",
        total(terms),
        "There is a penalty for each attack after the first, and for each foe after the first.",
        ("multiple-attacks",),
        terms=terms,
    )


def does_the_round_fit(rng: DrillRandom, rules: Rules) -> Exercise:
    numbers, main = rulebook(rules).round, rng.pick(BIG_ACTIONS)
    steps = [Step(action=each) for each in rng.some(SMALL_ACTIONS, rng.between(1, 2))]
    steps.append(Step(action=main, fast=numbers.actions[main].fast and rng.flip()))
    plan = RoundPlan(steps=tuple(steps), rules=rules)
    prices = listed([f"{line.name} is {line.ap} AP" for line in plan.lines])
    return yes_or_no(
        f"You declare: {'; '.join(line.name for line in plan.lines)}.",
        "Does that fit in one round?",
        plan.legal,
        f"{prices}. {plan.verdict}",
        (
            "action-points",
            *(["fast-attack"] if steps[-1].fast else []),
            *(f.rule for f in plan.faults),
        ),
    )


def who_is_first(rng: DrillRandom, rules: Rules) -> Exercise:
    actors = [Actor(name=name, modifier=rng.between(-1, 6)) for name in ("Ida", "Tomas", "Orc")]
    rolls = roll_initiative(rulebook(rules), rng, actors)
    if len({roll.count for roll in rolls}) < len(rolls):
        return who_is_first(rng, rules)
    order, declares = sorted(rolls, key=lambda roll: roll.place), rng.flip()
    return Exercise(
        "Initiative is rolled. "
        + " ".join(
            f"{actor.name}: dice {decimal(roll.count - actor.modifier, 0)}, "
            f"modifier {signed(actor.modifier)}."
            for actor, roll in zip(actors, rolls, strict=True)
        ),
        "Who declares first?" if declares else "Who acts first?",
        order[-1 if declares else 0].name,
        f"The totals are {listed([f'{roll.name} {decimal(roll.count, 0)}' for roll in order])}. "
        "The lowest total declares first, and the highest acts first.",
        ("initiative",),
        tuple(actor.name for actor in actors),
    )


def state_after_damage(rng: DrillRandom, rules: Rules) -> Exercise:
    book, hits = rulebook(rules), rng.between(4, 20)
    damage = max(hits + rng.pick([-3, -1, 0, 4, 10, 11, 15]), 1)
    return Exercise(
        f"The orc has {hits} hits left, and takes {damage} damage after armor.",
        "What state is it in?",
        wounds.health(book, hits - damage).title(),
        f"That leaves {decimal(hits - damage, 0)}. A fighter is helpless from 0 down to "
        f"{decimal(book.combat.dead_below, 0)}, and dead below that.",
        ("hits",),
        ("Fighting", "Helpless", "Dead"),
    )


def stop_the_bleeding(rng: DrillRandom, rules: Rules) -> Exercise:
    book, cuts = rulebook(rules), rng.between(1, 4)
    tn, base = wounds.bleeding_tn(book, cuts), wounds.bleeding_tn(book, 0)
    return Exercise(
        f"Tomas is bleeding {counted(cuts, 'hit')} a round, and Ida gives First Aid to stop it.",
        "What is her TN?",
        tn,
        "The TN rises for each hit that he loses per round.",
        ("hits",),
        terms=(Term("First Aid", base), Term(f"Bleeding {cuts}", tn - base)),
    )
