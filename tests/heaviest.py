"""The heaviest legal questions that we know of, for every kind. Each is made when asked for."""

from novus_widgets import dice, nord, novus
from novus_widgets.novus.forecast.worth import BoonWorth
from novus_widgets.novus.ruleset.rules import HouseRules, rulebook
from novus_widgets.whatif.side_by_side import SideBySide


def boon(id, **settings):
    return {f"boons.{id}.{key}": setting for key, setting in settings.items()}


def house(*tables):
    return HouseRules(changes=[each for table in tables for each in table.items()])


WIDE_DICE = {"dice.count": 4, "dice.sides": 20, "dice.nova": False, "rolls.boon_step": 1}
HASTY = {"combat.fast_attack": 100, "combat.points_per_attack": 1, "combat.extra_attack": 0}
OWN_BOONS = {
    f"boons.{id}.enabled": False
    for id, each in rulebook("standard").boons.items()
    if each.effect in ("add", "multiply", "die")
}
# The most that house rules may multiply damage by, and the most dice that they may add.
MULTIPLYING = [boon(f"x{n}", cost=n, effect="multiply", amount=10) for n in (1, 2)]
MULTIPLYING += [boon(f"d{n}", cost=1, effect="die", amount=100 - n) for n in range(4)]
TWO_GROUPS = MULTIPLYING[2:] + [
    boon(f"{group}{n}", cost=n, effect="multiply", amount=n, group=group)
    for group in "xy"
    for n in range(2, 11)
]
# A blow of millions.
ADDING = [boon(f"a{n}", cost=1, effect="add", of="base-damage", amount=100) for n in range(70)]
# Close to the most sets that boons may combine in.
COMBINING = [
    boon(f"s{n}", cost=n, effect="stun", save="constitution", mind=True) for n in (1, 2, 3)
]
COMBINING += [boon("trip", cost=1, effect="prone", save="strength")]
COMBINING += [
    boon(f"a{n}", cost=n, effect="add", of="strength", amount=n, group="a") for n in range(5, 80, 9)
]

WEAK = novus.Fighter(hits=10_000, armor=5)
VETERAN = WEAK.replace(attack_bonus=40, defense=20, base_damage=8, training="combat-training-2")
VETERAN = VETERAN.replace(head_armor=1, arm_armor=2, leg_armor=3, strength_bonus=3)
GIANT = VETERAN.replace(attack_bonus=1000, defense=-1000, base_damage=1000, strength_bonus=1000)
HELPS, HINDERS = ([{"value": value}] * 30 for value in (1000, -1000))


def wide(*boons):
    return house(WIDE_DICE, OWN_BOONS if boons else {}, *boons)


def blow(rules):
    return novus.Attack(
        attacker=GIANT,
        defender=GIANT,
        modifiers=HELPS,
        defense_modifiers=HINDERS,
        extra_damage=1000,
        called_shot="head",
        foe_dodges=True,
        rules=rules,
    )


def check():
    return novus.Check(bonus=1000, tn=-10_000, modifiers=HELPS, rules=wide())


def crowd(fighter, rules):
    """Fifty a side, no two alike."""
    side = [fighter.replace(attack_bonus=fighter.attack_bonus - n) for n in range(50)]
    return novus.Battle(party=side, foes=side, fights=100, rules=rules)


def duel():
    """Every blow that hurts deals 1."""
    one_d4 = {"count": 1, "sides": 4, "nova": False, "explode": False, "implode": False}
    fighter = novus.Fighter(hits=10_000, defense=3)
    rules = house({f"dice.{key}": setting for key, setting in one_d4.items()})
    return novus.Duel(first=fighter, second=fighter, rules=rules)


def nord_attack():
    pools = {"damage_dice": "2d1000", "extra_dice": "2d1000", "multiplier": 6, "threat": 2}
    return nord.Attack(bonus=1000, ac=990, attacks=3, bab=100, stance="offensive", **pools)


def nord_character():
    weapon = {"dice": "d1000", "extra_dice": "2d1000", "multiplier": 6, "threat": 2}
    return nord.Character(bab=100, strength=100, weapon=weapon)


HEALER = nord.Character(hit_points=100, fast_healing=50)


def nord_battle():
    side = [
        nord_character().replace(hit_points=10_000, strength=100 - 2 * (n % 45), armor=50 + n)
        for n in range(50)
    ]
    return nord.Battle(party=side, foes=side)


def tactics(attacker, rules):
    return novus.Tactics(attacker=attacker, defender=VETERAN, goal="drop", rules=rules)


WAITING = {"attacks": 3, "or_later": True, "defense_declared": "after"}

HINDRANCES = ["daze-foe", "knock-prone", "disarm-foe", "stunning-blow", "lightning-attack"]
HEAVIEST = {
    "Battle, 100,000 fights at 10,000 hits": lambda: novus.Battle(
        party=[WEAK], foes=[WEAK], fights=100_000
    ),
    "Battle, 50 unlike giants a side": lambda: crowd(GIANT.replace(base_damage=0), "standard"),
    "Battle, 50 unlike a side, damage times 100": lambda: crowd(VETERAN, wide(*MULTIPLYING)),
    "Battle, 50 unlike a side, many boons": lambda: crowd(VETERAN, "standard").replace(
        party_boons=HINDRANCES, foe_boons=HINDRANCES, fights=10_000
    ),
    "Battle's boon worth, 50 unlike a side": lambda: BoonWorth(battle=crowd(VETERAN, "standard")),
    "Battle's upgrades, 50 unlike a side": lambda: novus.Upgrades(fight=crowd(VETERAN, "standard")),
    "Day, 12 battles of 100,000 fights": lambda: novus.Day(
        battles=[novus.Battle(party=[VETERAN], foes=[WEAK], fights=100_000)] * 12, healing=10_000
    ),
    "Tactics, AB 40 against 10,000 hits": lambda: tactics(VETERAN, "standard"),
    "Tactics, 12 attacks and Fast Attack at +100": lambda: tactics(VETERAN, house(HASTY)),
    "Tactics, every split of 12 attacks": lambda: tactics(
        VETERAN, house(HASTY | {"combat.fast_attack": 0})
    ),
    "Tactics, hundreds of ways to multiply": lambda: tactics(GIANT, wide(*TWO_GROUPS)),
    "Tactics, best play at AB 40 and 500 hits": lambda: novus.Tactics(
        attacker=VETERAN.replace(hits=500), defender=VETERAN.replace(hits=500), goal="win"
    ),
    "Tactics, blows of millions": lambda: tactics(GIANT, wide(*ADDING)),
    "MultipleAttacks, 12 on a dodging foe, damage times 100": lambda: novus.MultipleAttacks(
        attack=novus.Attack(
            attacker=VETERAN.replace(attack_bonus=120),
            defender=VETERAN,
            foe_dodges=True,
            rules=wide(*MULTIPLYING),
        ),
        attacks=12,
    ),
    "MultipleAttacks, 12 blows of millions": lambda: novus.MultipleAttacks(
        attack=blow(wide(*ADDING)), attacks=12
    ),
    "BoonChoice, a head shot among thousands of sets": lambda: novus.BoonChoice(
        attack=blow(wide(*MULTIPLYING, *COMBINING)).replace(defender__constitution=0),
        margin=100_000,
    ),
    "Attack, damage times 100": lambda: blow(wide(*MULTIPLYING)),
    "Attack, a blow of millions": lambda: blow(wide(*ADDING)),
    "Duel, 10,000 blows a side": duel,
    "Duel's upgrades, 10,000 blows a side": lambda: novus.Upgrades(fight=duel()),
    "Initiative": lambda: novus.Initiative(
        actors=[{"modifier": 222 * n - 1000, "attacks": 200} for n in range(10)], rules=wide()
    ),
    "PartyRoll": lambda: novus.PartyRoll(party=[{"bonus": n} for n in range(1000)], rules=wide()),
    "Surprise": lambda: novus.Surprise(
        groups=[{"name": str(n), "perception": 500 * n - 1000} for n in range(5)], rules=wide()
    ),
    "SideBySide, the most that a link works out at once": lambda: SideBySide(
        names=("A", "B"), questions=[novus.Tactics(goal=goal) for goal in ("win", "drop")]
    ),
    "Check": check,
    "Save": lambda: novus.Save(bonus=1000, tn=-10_000, modifiers=HELPS, rules=wide()),
    "Aided": lambda: novus.Aided(task=check(), helpers=[novus.Check(rules=wide())] * 30),
    "Opposed": lambda: novus.Opposed(first=check(), second=check().replace(modifiers=HINDERS)),
    "PercentageTotal": lambda: novus.PercentageTotal(check=check(), tries=100),
    "Challenge": lambda: novus.Challenge(
        rolls=[novus.Aided(task=check(), helpers=[novus.Check(rules=wide())] * 30)] * 30, need=15
    ),
    "Dodge": lambda: novus.Dodge(bonus=1000, modifiers=HELPS, rules=wide()),
    "Block": lambda: novus.Block(bonus=1000, modifiers=HELPS, foe_bonus=-10_000, rules=wide()),
    "TargetNumber": lambda: novus.TargetNumber(circumstances=[{}] * 40, base=1000, rules=wide()),
    "RoundPlan": lambda: novus.RoundPlan(steps=["move"] * 30, canceled_for=["dodge"] * 30),
    "FromStats": lambda: novus.FromStats(strength=100, constitution=100, ranks=100),
    "Formula": lambda: dice.Formula(text="85d1000!"),
    "Nord's Attack": nord_attack,
    "Battle of Nord, 50 unlike a side": nord_battle,
    "Battle of Nord that cannot end": lambda: nord.Battle(
        party=[HEALER], foes=[HEALER], fights=100_000
    ),
    "Day of Nord, 12 battles": lambda: nord.Day(
        battles=[nord.Battle(fights=100_000)] * 12, healing=100
    ),
    "BestStance": lambda: nord.BestStance(attack=nord_attack()),
    "FullAttack": lambda: nord.FullAttack(attack=nord_attack()),
    "Character": nord_character,
    "Turn": lambda: nord.Turn(actions=["attack"] * 3, character=nord_character()),
    "Maneuver": lambda: nord.Maneuver(attacker=nord_character(), modifiers=HELPS),
    "MagicAttack": lambda: nord.MagicAttack(
        targets=20, other_saves=list(range(20)), damage_dice="2d1000"
    ),
    "Counterspell": lambda: nord.Counterspell(spell_level=9, caster_level=100),
    "Nord's Dodge": lambda: nord.Dodge(**WAITING),
    "Parry": lambda: nord.Parry(**WAITING),
    "ShouldIReact": lambda: nord.ShouldIReact(defense_declared="after"),
    "Distance": lambda: nord.Distance(distance=10_000, speed=0.1, enemy_speed=0.1),
    "WhatChanges": lambda: nord.WhatChanges(subject="spell", level=20),
    "Mishap": lambda: nord.Mishap(spell_level=9),
}
