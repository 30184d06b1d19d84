"""Exercises on Nord, under the default reading of each rule."""

from novus_widgets.core.wording import counted, decimal, listed, signed
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.counterspell import Counterspell
from novus_widgets.nord.d20 import D20, SIDES, ordinal, passes
from novus_widgets.nord.defenses import Dodge, Parry
from novus_widgets.nord.distance import Distance
from novus_widgets.nord.magic import MagicAttack
from novus_widgets.nord.tables import DISTANCE
from novus_widgets.nord.turn import Turn
from novus_widgets.reference.drills.exercise import DrillRandom, Exercise, yes_or_no

ACTIONS = (
    *("attack", "attack", "walk", "walk", "stand-up", "trip", "feint", "door", "cast-swift"),
    *("drink-potion", "cast-standard", "grapple", "speak", "drop-item"),
)


def _explain_roll(roll: D20) -> str:
    """Return a sentence that explains a d20 roll."""
    added = listed([f"{signed(value)} ({name})" for name, value in roll.terms])
    sentence = (
        f"The {roll.face} with {added} makes {decimal(roll.total, 0)}, and it needs {roll.target}."
    )
    by_total = roll.success == passes(roll.total, 0, roll.target)
    always = "succeeds" if roll.success else "fails"
    return sentence if by_total else f"{sentence} But a natural {roll.face} always {always}."


def does_the_turn_fit(rng: DrillRandom, _: object) -> Exercise:
    surprise = rng.between(1, 4) == 1
    turn = Turn().replace(actions=rng.some(ACTIONS, rng.between(2, 3)), surprise=surprise)
    prices = listed([f"{line.step.name} costs {line.cost}" for line in turn.lines])
    return yes_or_no(
        f"{'In a surprise round' if surprise else 'On your turn'} you plan: "
        f"{'; '.join(step.name for step in turn.actions)}.",
        "Can you do all of that in one turn?",
        turn.legal,
        f"{prices}. That is {counted(turn.cost, 'action')} in all, and you have {turn.budget}.",
        ("nord.surprise" if surprise else "nord.turn",),
    )


def close_the_distance(rng: DrillRandom, _: object) -> Exercise:
    scene = Distance(
        distance=rng.pick([5, 10, 15, 20, 25, 30, 35, 45, 60, 65]),
        reach=rng.pick([5, 5, 10]),
        speed=rng.pick([20, 30, 40]),
        hindered=rng.between(1, 3) == 1,
    )
    why = {
        "adjacent": "It is within your reach, so it is adjacent already.",
        "near": "It is beyond your reach but within your speed, so it is near: one Walk away.",
        "far": "It is beyond your speed, so it is far. For the number of Walks, divide the whole "
        "distance by your speed and round up.",
    }
    slowed = scene.hindered and scene.band != "adjacent"
    extra = counted(DISTANCE["hindrance"], "action")
    terrain = ", across difficult terrain" if scene.hindered else ""
    return Exercise(
        f"An enemy is {scene.worded(scene.distance)} away{terrain}. Your reach is "
        f"{scene.worded(scene.reach)} and your speed {scene.worded(scene.speed)}.",
        "How many actions does it take to walk up to the enemy?",
        scene.actions,
        why[scene.band] + (f" Difficult terrain adds {extra}." if slowed else ""),
        (f"nord.{scene.band}", *(["nord.terrain"] if slowed else [])),
    )


def attack_bonus(rng: DrillRandom, _: object) -> Exercise:
    bab, stance = rng.between(1, 13), rng.pick(["offensive", "defensive", "balanced"])
    nth = rng.between(1 + (stance == "balanced"), 3)
    attack = Attack(bonus=bab + rng.between(1, 5), bab=bab, stance=stance, attacks=nth)
    strike = attack.volley.strikes[-1]
    return Exercise(
        f"Your attack bonus is {signed(attack.bonus)}, with a BAB of {signed(bab)}. You have taken "
        f"the {stance} stance.",
        f"What do you add to the d20 on the turn's {ordinal(nth)} attack?",
        strike.bonus,
        "Each attack after the first takes a penalty. A stance's penalty grows with BAB.",
        ("nord.attack-step", f"nord.stance-{stance}"),
        terms=strike.terms,
    )


def does_it_hit(rng: DrillRandom, _: object) -> Exercise:
    nth = rng.between(1, 3)
    attack = Attack(bonus=rng.between(5, 14), ac=rng.between(13, 22), attacks=nth)
    roll = attack.play(rng).strikes[-1].attack
    return yes_or_no(
        f"Your attack bonus is {signed(attack.bonus)} against AC {attack.ac}. On the turn's "
        f"{ordinal(nth)} attack the d20 shows {roll.face}.",
        "Does the attack land?",
        roll.success,
        _explain_roll(roll),
        ("nord.attack-step", "pf1.attack-roll"),
    )


def _reaction(rng: DrillRandom, defense: Dodge | Parry, how: str) -> Exercise:
    # A total near the AC is where a reaction changes the outcome.
    face = min(max(defense.ac - defense.attack_bonus + rng.between(-3, 2), 2), SIDES - 1)
    (exchange,) = defense.resolve([face, rng.between(5, SIDES)]).exchanges
    attack, reaction = exchange.attack, exchange.reaction
    assert reaction  # it is declared before the attack is rolled
    held = f"The attack's {attack.total} is then compared with AC {attack.target}."
    stopped = reaction.success and isinstance(defense, Parry)
    return yes_or_no(
        f"An attack comes to {attack.total} against your AC of {defense.ac}. You {defense.noun} "
        f"with {how}, and your d20 shows {reaction.face}.",
        "Are you hit?",
        exchange.hit,
        f"{_explain_roll(reaction)} "
        + f"The {defense.noun} {'works' if reaction.success else 'fails'}. "
        + ("That stops the attack." if stopped else held),
        (f"nord.{defense.noun}",),
    )


def dodge(rng: DrillRandom, _: object) -> Exercise:
    skill = rng.between(7, 14)
    defense = Dodge(attack_bonus=rng.between(4, 9), ac=rng.between(14, 19), acrobatics=skill)
    return _reaction(rng, defense, f"Acrobatics {signed(skill)}")


def parry(rng: DrillRandom, _: object) -> Exercise:
    bonus, gap = rng.between(7, 14), rng.pick([0, 0, 1])
    defense = Parry(
        attack_bonus=rng.between(4, 9), ac=rng.between(14, 19), parry_bonus=bonus, size_gap=gap
    )
    larger = " against an attacker one size larger" if gap else ""
    return _reaction(rng, defense, f"an attack bonus of {signed(bonus)}{larger}")


def counterspell(rng: DrillRandom, _: object) -> Exercise:
    level, caster = rng.between(1, 4), rng.between(7, 12)
    matches = {
        "same-school": "of the same school",
        "other-school": "of another school",
    }
    counter = Counterspell(
        spell_level=level,
        slot_level=level + rng.between(0, 2),
        caster_level=caster,
        spellcraft=SIDES,
    ).replace(match=rng.pick(list(matches)))
    check = counter.play(rng).check
    assert check  # with that Spellcraft, the spell is always identified
    return Exercise(
        f"You have identified an enemy's level {level} spell. At caster level {caster}, you spend "
        f"a level {counter.slot_level} spell {matches[counter.match]} to counter it.",
        "What do you add to the d20 in the caster level check?",
        check.total - check.face,
        "A spell of a higher level gives a bonus, and one of another school gives a penalty.",
        ("nord.counterspell",),
        terms=check.terms,
    )


def magic_attack(rng: DrillRandom, _: object) -> Exercise:
    spell = MagicAttack(
        spell_level=rng.between(1, 5),
        casting_modifier=rng.between(2, 5),
        save=rng.between(13, 20),
    )
    # A total at or beside the save is where this rule differs from other rolls.
    tying = spell.save - spell.spell_level - spell.casting_modifier
    (target,) = spell.resolve([min(max(tying + rng.between(-1, 2), 2), SIDES - 1)]).targets
    return yes_or_no(
        f"You cast a level {spell.spell_level} spell with a casting modifier of "
        f"{signed(spell.casting_modifier)}, at a target whose Will is {spell.save}. "
        f"The d20 shows {target.attack.face}.",
        "Does the spell have its full effect?",
        target.success,
        f"The total must beat the save, not just meet it. {_explain_roll(target.attack)}",
        ("nord.magic-attack",),
    )


def critical_or_mishap(rng: DrillRandom, _: object) -> Exercise:
    spell = MagicAttack(spell_level=3, casting_modifier=4, save=rng.between(14, 22))
    target = spell.play(rng).targets[0]
    if target.confirmation is None:
        return critical_or_mishap(rng, _)
    options = ("A critical", "A plain success", "A plain failure", "A mishap")
    happened = (target.critical, target.success, target.mishap is None, True)
    return Exercise(
        f"Your magic attack is at {signed(target.attack.total - target.attack.face)} against a "
        f"save of {spell.save}. The d20 shows {target.attack.face}, and on the second roll "
        f"{target.confirmation.face}.",
        "What is the result?",
        options[happened.index(True)],
        "After a 20, a second success makes a critical. After a 1, a second failure causes a "
        f"mishap. {_explain_roll(target.confirmation)}",
        ("nord.magic-critical" if target.success else "nord.magic-fumble",),
        options,
    )
