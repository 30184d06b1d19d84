"""The adventure's scenes in order, and a sample game of them. The story and its people are ours."""

from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.adventure.game import NEXT_PART, AskRoll, Playthrough, StoryReply
from novus_widgets.novus.adventure.gull_rock import gull_rock
from novus_widgets.novus.adventure.shingle_beach import shingle_beach
from novus_widgets.novus.ruleset.rules import Rules

PARTS = (gull_rock, shingle_beach)
SAMPLE_SEED = 49


def sample_game(rules: Rules, seed: int = SAMPLE_SEED) -> Playthrough:
    """Return a whole game with seeded dice, in which the first allowed option is always taken."""
    game, dice = Playthrough(PARTS, rules), RandomDice(seed)
    while (prompt := game.prompt) or game.has_next_part:
        if prompt is None:
            game.reply(StoryReply(option=NEXT_PART))
        elif isinstance(prompt, AskRoll):
            prompt.play(table := ReplayedDice((), dice))
            game.reply(StoryReply(dice=tuple(table.used)))
        else:
            allowed = (key for key, option in prompt.options.items() if not option.refusal)
            game.reply(StoryReply(option=next(allowed)))
    return game
