"""The Lamp on Gull Rock: a skill roll, a Save and a fight. The story and its people are ours."""

from novus_widgets.core.wording import counted, percent, signed
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.adventure.fighting import FOE, HERO, fight, teach_the_dice
from novus_widgets.novus.adventure.game import (
    AskChoice,
    AskRoll,
    Playthrough,
    StoryOption,
    StoryReply,
    Telling,
)
from novus_widgets.novus.check import Check, Save
from novus_widgets.novus.encounter.commands import Hurt, Overrule
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.ruleset.rules import Rules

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
SAMPLE_SEED = 49

ENDINGS = {
    "won": "Grell drops his boathook and folds onto the stairs. You get the lamp lit, and out in "
    "the dark the ship swings wide of the rocks. You have won.",
    "lost": "The floor comes up to meet you. But your lantern rolls into the spilled oil, the "
    "whole room blazes up, and out in the dark the ship turns away. The fight is lost; the ship "
    "is not.",
    "timed out": "Boots ring on the stairs: the harbor watch, at last. Grell throws down his "
    "boathook, and you light the lamp.",
}


def story(game: Playthrough) -> Telling[None]:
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
    game.teach("hits", f"Hits measure how much harm you can take. You have {WREN.hits}.")
    scene = yield from fight(game, setup.scene)
    ending = "lost" if not scene[HERO].fighting else "timed out" if scene[FOE].fighting else "won"
    game.tell("heading", "The end")
    game.tell("story", ENDINGS[ending])


def _way_in(game: Playthrough) -> Telling[bool]:
    dice, rolls = game.book.dice, game.book.rolls
    game.teach(
        "roll",
        f"To try something, throw {dice.count} dice of {dice.sides} sides and add your bonus for "
        f"the skill. You succeed if you reach the Target Number (TN), which starts at "
        f"{rolls.base_tn}. Whatever makes the task harder is a Complication, and raises the TN.",
    )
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
    roll: RollResult = yield AskRoll(f"Roll {checks[way].name}", checks[way].play)
    game.tell("roll", roll)
    teach_the_dice(game, roll)
    game.tell("story", _how_it_went(way, roll))
    if not roll.success:
        game.teach(
            "hits",
            f"Hits measure how much harm you can take. You had {WREN.hits}, and the game master "
            f"(GM), who runs the story, rules that this costs you {counted(BRUISES, 'hit')}.",
        )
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
    game.teach(
        "save",
        f"To withstand something, make a Save: the same roll, against TN {save.tn}. Smoke tests "
        f"your Constitution, and your bonus for that is {signed(save.bonus)}.",
    )
    roll: RollResult = yield AskRoll("Roll the Save", save.play)
    game.tell("roll", roll)
    teach_the_dice(game, roll)
    if roll.success:
        game.tell("story", "You hold your breath, and take the steps three at a time.")
    else:
        game.tell("story", "You reach the top coughing, with streaming eyes.")
        dazed = signed(game.book.combat.dazed)
        game.teach("dazed", f"You are dazed: {dazed} on what you do, until your first turn ends.")
    return roll.success


def sample_game(rules: Rules, seed: int = SAMPLE_SEED) -> Playthrough:
    """Played to its end with seeded dice, by one who takes the first option that is allowed."""
    game, dice = Playthrough(story, rules), RandomDice(seed)
    while prompt := game.prompt:
        if isinstance(prompt, AskRoll):
            prompt.play(table := ReplayedDice((), dice))
            game.reply(StoryReply(dice=tuple(table.used)))
        else:
            allowed = (key for key, option in prompt.options.items() if not option.refusal)
            game.reply(StoryReply(option=next(allowed)))
    return game
