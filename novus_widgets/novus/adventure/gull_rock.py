"""The first scene: a skill roll, a Save and a fight of one against one."""

from novus_widgets.core.wording import percent, signed
from novus_widgets.novus.adventure.game import AskChoice, AskRoll, Playthrough, StoryOption, Telling
from novus_widgets.novus.adventure.plans import (
    FOE,
    HERO,
    Plan,
    action,
    cost,
    in_words,
    plain_plan,
    why_not,
)
from novus_widgets.novus.adventure.rounds import StoryFight
from novus_widgets.novus.check import Check, Save
from novus_widgets.novus.encounter.attacks import attack_on
from novus_widgets.novus.encounter.commands import Hurt, Overrule
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.rolls.roll_result import RollResult

WREN = Fighter(
    name="Wren", side="party", hits=40, attack_bonus=12, defense=18, base_damage=9, armor=4,
    initiative=2, strength_bonus=2, ranks=7, weapon_kind="slashing", constitution=13,
    dexterity_bonus=2, strength_save=7, dexterity_save=7, constitution_save=6,
)  # fmt: skip
WRECKER = Fighter(
    name="Grell", side="wreckers", hits=38, attack_bonus=7, defense=17, base_damage=8, armor=5,
    strength_bonus=2, ranks=5, weapon_kind="piercing", constitution=14,
    dexterity_bonus=0, strength_save=7, dexterity_save=5, constitution_save=6,
)  # fmt: skip
CLIMBING, LOCKPICKING = 5, 6
BRUISES = 4  # the GM's price for a failed way in

ENDINGS = {
    "won": "Grell folds onto the stairs. You get the lamp lit, and out in the dark "
    "the ship swings wide of the rocks. You have won.",
    "lost": "The floor comes up to meet you. But your lantern rolls into the spilled oil, the "
    "whole room blazes up, and out in the dark the ship turns away. The fight is lost; the ship "
    "is not.",
    "timed out": "Boots ring on the stairs: the harbor watch, at last. Grell gives himself up, "
    "and you light the lamp.",
}


def gull_rock(game: Playthrough) -> Telling[None]:
    game.tell("heading", "The Lamp on Gull Rock")
    game.tell(
        "story",
        "You are Wren, of the harbor watch. A ship is running for port in a gale, and the "
        "lighthouse has just gone dark. Someone wants a wreck. You row out, and find the door "
        "locked.",
    )
    got_in = yield from _way_in(game)
    is_clear = yield from _smoke(game)

    setup = Fight.start([WREN, WRECKER], game.rules)
    if not got_in:
        setup.do(Hurt(who=HERO, hits=BRUISES))
    if not is_clear:
        setup.do(Overrule(who=HERO, changes={"dazed": 1}))
    game.tell(
        "story",
        "At the top stands Grell the wrecker, between you and the lamp. He lifts a boathook. You "
        "draw your sword.",
    )
    game.teach("hits")
    yield from _Duel(game, setup.scene).play()


def _way_in(game: Playthrough) -> Telling[bool]:
    rolls = game.book.rolls
    game.teach("roll", "complication")
    ways = {
        "wall": (
            "Climb the wall",
            "Climbing",
            CLIMBING,
            "Wet stone is a Minor",
            rolls.minor_complication,
        ),
        "door": (
            "Pick the lock",
            "Lockpicking",
            LOCKPICKING,
            "Darkness is a Major",
            rolls.major_complication,
        ),
    }
    checks, options = {}, {}
    for key, (label, skill, bonus, why, harder) in ways.items():
        checks[key] = Check(name=skill, bonus=bonus, tn=rolls.base_tn + harder, rules=game.rules)
        options[key] = StoryOption(
            label,
            f"{skill} {signed(bonus)}. {why} Complication, {signed(harder)}, so the TN is "
            f"{checks[key].tn}. Your chance: {percent(checks[key].chance)}.",
        )
    way = yield AskChoice("How do you get in?", options)
    game.teach("margin")
    roll: RollResult = yield AskRoll(f"Roll {checks[way].name}", checks[way].play)
    game.show("", roll)
    game.tell("story", _how_it_went(way, roll))
    if not roll.success:
        game.teach("hits", "gm")
        game.tell("story", f"The GM rules that you lose {BRUISES} of your {WREN.hits} hits.")
    return roll.success


def _how_it_went(way: str, roll: RollResult) -> str:
    told = {
        ("wall", True): "You find a hold, then another, and swing in at a window.",
        ("wall", False): "You slide off twice, and land hard, before you reach a window.",
        ("door", True): "The lock clicks, and you slip inside.",
        ("door", False): "The lock will not turn. You break the door in with your shoulder.",
    }[way, roll.success]
    if roll.boon_points:
        return f"{told} For your boon, you notice one set of wet footprints: your foe is alone."
    if roll.snag_points:
        return f"{told} For your snag, the noise carries up the whole tower."
    return told


def _smoke(game: Playthrough) -> Telling[bool]:
    save = Save(name="Constitution Save", bonus=WREN.at("constitution_save"), rules=game.rules)
    game.tell("story", "The stairs are full of oily smoke from the smothered lamp.")
    game.teach("save")
    game.tell("story", f"Smoke calls for a Con Save, at {signed(save.bonus)}.")
    roll: RollResult = yield AskRoll("Roll the Save", save.play)
    game.show_save("", roll)
    if roll.success:
        game.tell("story", "You hold your breath, and take the steps three at a time.")
    else:
        game.teach("dazed")
        game.tell("story", "You reach the top coughing. You are dazed until your first turn ends.")
    return roll.success


class _Duel(StoryFight):
    def is_over(self) -> bool:
        return not all(each.fighting for each in self.scene.fighters)

    def ending(self) -> str:
        if not self.scene[HERO].fighting:
            return ENDINGS["lost"]
        return ENDINGS["timed out" if self.scene[FOE].fighting else "won"]

    def plan_of(self, who: int) -> Plan:
        return plain_plan(self.scene, who, HERO)

    def readers_plan(self) -> Telling[Plan]:
        scene, combat = self.scene, self.book.combat
        usual = plain_plan(scene, HERO, FOE)
        if scene[HERO].disarmed or not usual:
            why = "Your sword is not in your hand" if usual else f"You have {scene[HERO].ap} AP"
            self.game.tell("story", f"{why}, so you will {in_words(scene, usual) or 'wait'}.")
            return usual
        attack = usual[-1]
        plans = {
            "attack": (attack,),
            "dodge": (action("dodge"), attack._replace(step=attack.step.replace(fast=True))),
            "aim": (attack._replace(spot="weapon arm"),),
        }
        has_turn = scene[FOE].can_act and scene[FOE].turn != "done"
        guards = "can make you harder to hit" if has_turn else "gains nothing in this round"
        useless = "That arm is useless already. " if scene[FOE].wound("weapon arm").useless else ""
        fast, limb = signed(combat.fast_attack), signed(combat.called_limb)
        words = {
            "attack": ("Attack", ""),
            "dodge": (
                "Dodge, and make a Fast Attack",
                f"A Dodge {guards}. A Fast Attack is cheaper, but rolls at {fast}: ",
            ),
            "aim": (
                "Aim at his bare arm",
                f"{useless}This Called Shot gets around his armor, but rolls at {limb}: ",
            ),
        }
        options = {}
        for key, (label, hint) in words.items():
            plan, ap = plans[key], cost(scene, plans[key])
            chance = percent(attack_on(scene, HERO, FOE, plan[-1].aim).chance)
            if (refusal := why_not(scene, HERO, plan)) and ap > scene[HERO].ap:
                refusal = f"That takes {ap} AP, and you have {scene[HERO].ap}."
            options[key] = StoryOption(label, f"{ap} AP. {hint}{chance} to hit.", refusal)
        return plans[(yield AskChoice("What do you declare?", options))]
