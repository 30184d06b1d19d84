"""Plays one fight of a simulation again, in the tracker, with the same dice.

Each turn is the tracker's own plain turn, and only listed boons follow the battle model's card.
The simulation's dice give totals and not faces, so the rules must throw a single die.
"""

from collections import Counter

from novus_widgets.dice.sources import Dice
from novus_widgets.fight.forecast import random_streams
from novus_widgets.novus.combat import play
from novus_widgets.novus.combat.buying import cost_of, forbidden
from novus_widgets.novus.combat.damage import before_dice
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.combat.sets import gain_of
from novus_widgets.novus.encounter import plain_turns, round_start, turns
from novus_widgets.novus.encounter.attacks import attack_on
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.draft import Draft


class Asking(Dice):
    def __init__(self, uniform):
        self.uniform = uniform

    def throw(self, sides, why):
        return int(self.uniform(why) * sides) + 1


def purpose_of(why):
    """The simulation's name for a die that a plain turn asks for."""
    if why == "the target":
        return "target"
    return "attack" if why.startswith("the attack's") else "attack damage"


class Replay:
    def __init__(
        self,
        scene,
        number,
        fights,
        seed=0,
        policies=("damage",) * 2,
        battles_before=0,
        with_fallen=False,
    ):
        self.draft, self.first_round = Draft(scene), scene.round
        entered = [each for each in scene.fighters if each.fighting or with_fallen]
        self.sides = [[f.id for f in entered if (f in scene.party) == ours] for ours in (1, 0)]
        self.side = {who: side for side, ids in enumerate(self.sides) for who in ids}
        self.policy = {who: policies[side] for who, side in self.side.items()}
        self.streams = {
            who: random_streams.streams(seed, side, place, fights, battles_before)[[number]]
            for side, ids in enumerate(self.sides)
            for place, who in enumerate(ids)
        }
        self.seen = Counter()  # the boons bought, and the other things that came to pass

    def uniform(self, who, purpose):
        round = self.draft.round - self.first_round + 1
        return random_streams.uniform(self.streams[who], f"{round} {purpose}")[0]

    def standing(self, side, but=None):
        return [who for who in self.sides[side] if self.draft[who].fighting and who != but]

    def fight(self):
        """The hits that each has left, where the fallen have none."""
        while self.standing(0) and self.standing(1):
            if self.draft.under_way:
                self.turn(self.draft.up)
            else:
                self.initiative()
            if self.standing(0) and self.standing(1):
                turns.advance_turn(self.draft)
        return [self.draft[who].hits * self.draft[who].fighting for who in self.side]

    def initiative(self):
        ties = Counter()

        def uniform(why):
            who = next(w for w in self.side if why.startswith(f"{self.draft[w].name}'s"))
            ties[who] += "tie-break" in why
            return self.uniform(who, f"tie-break {ties[who]}" if ties[who] else "initiative")

        round_start.start_round(self.draft, Asking(uniform))
        self.seen["tie"] += ties.total()
        self.seen["lost round"] += sum(f.turn == "lost" for f in self.draft.fighters.values())

    def turn(self, who):
        draft = self.draft
        self.seen["still loading"] += draft[who].carried > 0
        if self.policy[who] == "damage":
            dice = Asking(lambda why: self.uniform(who, purpose_of(why)))
            plain_turns.play_turn(draft, None, dice)
            self.seen.update([f"plain turn, {draft.targets}", *draft[who].actions])
            return
        # The tracker's plain turn buys only damage, so for other policies its parts are called.
        plain_turns.get_ready(draft, who)
        self.seen.update(draft[who].actions)
        if aim := plain_turns.plain_aim(draft.scene, who):
            self.attack(who, self.target(who, "target"), aim)
            self.seen["fast"] += aim.fast
        turns.finish_turn(draft, draft[who])

    def target(self, who, purpose, but=None):
        foes = self.standing(1 - self.side[who], but)
        is_random = self.draft.targets == "random"
        return foes[int(self.uniform(who, purpose) * len(foes)) if is_random else 0]

    def attack(self, who, foe, aim):
        scene = self.draft.scene
        blows = [first := self.blow(who, attack_on(scene, who, foe, aim), "attack")]
        if first.amounts("second-attack"):
            if first.health == "fighting":
                blows.append(self.blow(who, play.lightning_attack(first), "second attack"))
            elif self.standing(1 - self.side[who], foe):
                other = attack_on(scene, who, self.target(who, "second target", foe), aim)
                blows.append(self.blow(who, play.lightning_attack(first, other), "second attack"))
        strike(self.draft, who, aim, blows)

    def blow(self, who, attack, purpose):
        result = play.start(attack, Asking(lambda _: self.uniform(who, purpose)))
        if result.stage == "done":
            return result
        listed = self.listed(who, result)
        saves = iter(place for place, boon in listed.items() if boon.save != "none")

        def uniform(why):
            return self.uniform(
                who, f"{purpose} save {next(saves)}" if "Save" in why else f"{purpose} damage"
            )

        bought = list(listed.values())
        bought = bought if self.policy[who] == "none" else most_damage(result, bought)
        self.seen.update(boon.id for boon in bought)
        return play.buy(result, [boon.id for boon in bought], Asking(uniform))

    def listed(self, who, result):
        attack, policy, bought = result.attack, self.policy[who], {}
        for place, id in enumerate(() if isinstance(policy, str) else policy):
            boon, others = attack.book.boons[id], list(bought.values())
            if forbidden(boon, others, attack) or cost_of([*others, boon]) > result.points_left:
                continue
            foe = attack.foe.conditions
            changes = {
                "foe": play.effect_of(boon, attack).applied(foe) != foe,
                "damage": mean(result, [*others, boon]) != mean(result, others),
                "allies": self.standing(self.side[who], but=who),
            }
            if changes.get(EFFECTS[boon.effect].on, True):
                bought[place] = boon
        return bought


def mean(result, boons):
    gain = gain_of(boons)
    fixed = before_dice(result.attack.profile, result.margin, gain)
    least = result.attack.book.combat.least_damage
    (sides,) = gain.dice or (0,)
    return (
        sum(max(fixed + face, least) for face in range(1, sides + 1)) / sides
        if sides
        else max(fixed, least)
    )


def most_damage(result, bought):
    """By trying every legal way to spend the rest."""
    ways = [bought]
    for boon in result.attack.book.boons.values():
        if EFFECTS[boon.effect].on == "damage":
            legal = [[*way, boon] for way in ways if not forbidden(boon, way, result.attack)]
            ways += [way for way in legal if cost_of(way) <= result.points_left]
    return max(ways, key=lambda way: (mean(result, way), not gain_of(way).dice, -cost_of(way)))
