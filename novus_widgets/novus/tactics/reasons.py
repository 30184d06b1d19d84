"""The sentence that says why the advisor's best option is best."""

from collections import defaultdict
from collections.abc import Sequence

from novus_widgets.core.wording import capital, counted, decimal, listed, percent
from novus_widgets.novus.combat.any_fighter import as_fighter
from novus_widgets.novus.combat.damage import usable_boons
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.tactics.best_play import Plan
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.options import Option
from novus_widgets.novus.tactics.regions import switches

# What each goal ranks by.
FIGURES = {
    "damage": "dealt",
    "hits": "hits",
    "drop": "drop_chance",
    "safety": "taken",
    "win": "win_chance",
}
# What an option does for each goal, to follow "you".
RESULTS = {
    "damage": "deal {} damage a round",
    "hits": "land {} attacks a round",
    "drop": "drop the foe {} of the time",
    "safety": "take {} damage a round",
    "win": "win {} of the time",
}


def written(value: float, goal: str) -> str:
    if goal in ("drop", "win"):
        return percent(value, 1)
    return decimal(value, 2 if goal == "hits" or value < 1 else 1)


def score(option: Option, goal: str) -> str:
    return written(getattr(option, FIGURES[goal]), goal)


def _change(old: Plan, new: Plan) -> str:
    if new.candidate.move != old.candidate.move:
        return f"{new.advice} instead"
    moved = new.candidate.moved
    return f"also move {moved} AB to DEF" if moved else "stop moving AB to DEF"


def game_plan(best: Option, plain: Option | None) -> str:
    """Return a few sentences on the chance to win, and on what to do in later rounds."""
    play = best.among.best_play()
    if play.is_stalemate:
        return "Neither of you has any real chance to hurt the other, so nobody wins."
    chance = score(best, "win")
    odds = f"If you keep choosing the best option, you win {chance} of duels"
    if plain is not None:
        plainly = written(play.chance(plain.candidate, plain.bonuses, plainly=True), "win")
        odds += ", the same as with" if plainly == chance else f", against {plainly} for"
        odds += " plain attacks alone"
    return " ".join([f"{odds}.", *_later_rounds(best)])


def _later_rounds(best: Option) -> list[str]:
    play, foe = best.among.best_play(), best.among.round.attack.defender.name
    usual = play.plan_at(play.hits, play.foe_hits)
    changes = defaultdict(list)
    for switch, who in zip(switches(play, usual), ("you are", f"{foe} is"), strict=True):
        if switch:
            when = f"{who} down to {counted(switch.hits, 'hit')}"
            changes[_change(usual, switch.plan)].append(when)
    said = [f"Once {listed(whens, 'or')}, {change}." for change, whens in changes.items()]
    if (usual.candidate.move, usual.candidate.moved) != (best.move, best.to_defense):
        said.insert(0, f"From the next round on, {usual.advice}.")
    return said or ["Do the same in later rounds."]


def reason(goal: str, leaders: Sequence[Option], plain: Option | None) -> str:
    """Return a few sentences that compare the best option with a plain attack or the next best."""
    best, *others = leaders
    rival = plain if plain and plain is not best else next(iter(others), None)
    if rival is None:
        refusal = best.among.round.preparations[()].validator.inability
        return refusal.text if refusal else "Nothing else fits in the round."
    against = "a plain attack" if rival is plain else f"the next best ({rival.name})"
    mine, theirs = score(best, goal), score(rival, goal)
    if mine == theirs:
        return f"It hardly matters: with this or {against}, you {RESULTS[goal].format(mine)}."
    causes = _causes(goal, best, plain) if plain and plain is not best else []
    is_whole = best.move == Move(1) and not best.to_defense
    if is_whole and not causes:
        causes = ["it keeps your whole AB in one blow"]
    figures = f"With this you {RESULTS[goal].format(mine)}, against {theirs} with {against}."
    return " ".join([figures, *(f"{capital(cause)}." for cause in causes)])


def _causes(goal: str, best: Option, plain: Option) -> list[str]:
    if goal == "safety":
        before, after = percent(plain.foe_chance), percent(best.foe_chance)
        if before == after or best.foe_chance > plain.foe_chance:
            return ["the foe's attacks land with a smaller margin"]
        return [f"the foe's chance to hit falls from {before} to {after}"]
    causes = ["getting ready first is worth its AP"] if best.move.first else []
    if best.move.called_shot:
        causes += _aiming(goal, best)
    if best.move.attacks > 1:
        causes.append("the extra attack rolls make up for the smaller bonus on each")
    if best.move.separate:
        causes[-1] = "Haste gives you enough AP to attack again"
    return causes


def _aiming(goal: str, best: Option) -> list[str]:
    assert best.candidate.lethal
    attack, spot = best.candidate.lethal.attack, best.move.called_shot
    usable = usable_boons(attack.book, attack.weapon)
    kills = [boon.title for boon in usable if boon.mind and EFFECTS[boon.effect].tactic == "kill"]
    causes = []
    aims_to_kill = goal == "drop" and spot == "head" and kills
    if aims_to_kill and best.candidate.lethal.kill_chance(best.bonuses[0]):
        causes.append(f"a head shot's extra Boon Points can buy {listed(kills, 'or')}")
    if attack.armor < (usual := as_fighter(attack.defender).armor):
        factor = attack.book.combat.called_armor_factor
        times = "doubled" if factor == 2 else f"times {factor}"
        worn = f" (the {spot}'s {getattr(attack.defender, f'{spot}_armor')}, {times})"
        met = f"AR {attack.armor}{worn if attack.armor else ''} instead of {usual}"
        causes.append(f"the {spot} is harder to hit, but the blow meets {met}")
    return causes
