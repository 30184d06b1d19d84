"""What the advice assumes, what could reverse it, and what it leaves out."""

from collections.abc import Sequence
from typing import Any

from novus_widgets.core.wording import decimal
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.any_fighter import as_fighter
from novus_widgets.novus.combat.condition_terms import TARGET_CONDITIONS
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.tactics.candidates import Round
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.options import Option
from novus_widgets.novus.tactics.search import EXACT_UP_TO

MUCH_HARDER = 1.25  # times the damage of a plain attack, and at least 1 more


def finds_no_armor(move: Move, target: Fighter) -> bool:
    """Return whether a move aims at a spot with no AR entered, on someone who wears armor."""
    spot = move.called_shot
    return bool(spot and as_fighter(target).armor and not getattr(target, f"{spot}_armor"))


def assumptions(best: Option, goal: str) -> tuple[str, ...]:
    attack = best.among.round.attack
    book, fighter, foe = attack.book, attack.attacker, attack.defender
    facts: list[stats.Known[Any]] = [
        stats.weapon_kind(fighter),
        stats.weapon_kind(foe),
        defense_limit(book, fighter),
        stats.dodge_bonus(book, fighter),
    ]
    if goal == "drop":
        facts += [stats.constitution(book, foe), stats.save_bonus(book, foe, "constitution")]
    assumed = list(stats.assumptions(*facts))
    if as_fighter(foe).armor and not (foe.head_armor or foe.arm_armor or foe.leg_armor):
        assumed.append(f"{foe.name} has no head, arm or leg AR, so a Called Shot meets no armor.")
    if finds_no_armor(reply := best.reply.move, fighter):
        spot = reply.called_shot
        assumed.append(f"{foe.name} aims at {fighter.name}'s {spot}, which has no AR entered.")
    return tuple(assumed)


def bare_spot(best: Option, ranked: Sequence[Option], foe: Fighter) -> str:
    """Return the warning for a best option that aims at a spot with no AR entered."""
    spot = best.move.called_shot
    covered = next(each for each in ranked if not finds_no_armor(each.move, foe))
    return (
        f"Enter the {spot} AR, unless the {spot} is really bare. The best option that does not aim "
        f"at a bare spot is to {covered.advice}."
    )


def warnings(best: Option, goal: str) -> tuple[str, ...]:
    """Return a sentence for each way in which the model of best play is far from this fight."""
    if goal != "win":
        return ()
    now, found = best.among.round, []
    attack, reply = now.attack, now.reply(best.candidate, plain=False)
    if now.later is not now:
        found.append(
            "The advice applies conditions to this round only, and assumes none in later rounds."
        )
    if reply.mean > max(best.taken * MUCH_HARDER, best.taken + 1):
        found.append(
            f"The advice assumes that {attack.defender.name} makes plain attacks, which deal "
            f"{decimal(best.taken)} damage this round on average. {attack.defender.name} could "
            f"{reply.advice} instead, and deal {decimal(reply.mean)}."
        )
    for each in (now.later.attack.own, now.later.attack.foe):
        if each.handling.loading:
            name = each.fighter.name
            found.append(
                f"The advice assumes that {name} starts every later round loaded, at no cost in "
                f"AP, so it makes {name} look stronger than they are."
            )
    return tuple(found)


def left_out(now: Round, goal: str) -> tuple[str, ...]:
    """Return a sentence for each thing that the advice leaves out in this round."""
    attack, wins = now.attack, goal == "win"
    sides = (attack.conditions, attack.foe_conditions)
    notes = {
        "The foe makes one plain attack a round, and never Dodges, Blocks or moves AB to "
        "DEF.": wins,
        "Boon Points buy damage only: no Death Strike, stun, bleeding or Lightning Attack.": wins,
        "Only lost hits carry over to the next round, and nobody sets initiative.": wins,
        "The foe knows your choice, and answers with the attacks that deal the most damage. The "
        "Taken column includes them even if you would drop the foe first. A Block works only "
        "against the first of them.": not wins,
        "In the Drop column, your Boon Points, including a head shot's extra points, buy damage or "
        "Death Strike. In the other columns, both sides buy damage. Nobody buys a stun or "
        "Lightning Attack.": not wins,
        "With several attacks, each spends its Boon Points as if it were the only one, so your "
        "true chance to drop the foe can be higher.": not wins and attack.own.most_attacks > 1,
        "Later rounds are left out.": not wins,
        "A Called Shot gets no credit for wounding a limb or making it useless.": True,
        "Allies, movement and Snags are left out.": True,
        "A second attack action is considered only with the extra AP of Haste, and only as a "
        "repeat of a single attack.": True,
        "The Damage, Blows and Drop columns assume that you get to act in this round. The Taken "
        "column assumes that the foe does.": any(each.surprised for each in sides)
        and now.leads is None,
        "Bleeding is included in the chances to fall and to win, but not in the Damage, Drop and "
        "Taken columns.": any(each.bleeding for each in sides),
        **{
            f"If you act to stop being {row.adjective}, that comes before the foe strikes.": True
            for row in TARGET_CONDITIONS
            if row.recovery and row in attack.conditions.active
        },
        "A disarmed fighter is assumed to draw a weapon as good as the lost one.": any(
            each.disarmed for each in sides
        ),
        "An option gets no credit for leaving the weapon loaded after the shot.": bool(
            attack.own.handling.loading
        ),
        "A Block is considered only in melee.": not (attack.melee and attack.foe.handling.melee),
        f"Above an AB of {EXACT_UP_TO}, the advisor tries only some ways to split the AB or move "
        f"it to DEF, and at most {MOST_ATTACKS} attacks.": max(attack.skill, attack.foe.skill)
        > EXACT_UP_TO,
    }
    return tuple(note for note, applies in notes.items() if applies)
