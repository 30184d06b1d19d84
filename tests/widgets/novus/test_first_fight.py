import re
from itertools import cycle
from random import Random

import nbformat
import pytest

import novus_widgets as nw
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.novus.adventure.game import AskRoll, Playthrough, StoryReply
from novus_widgets.novus.adventure.gull_rock import ENDINGS, story
from novus_widgets.novus.ruleset.rules import HouseRules
from tests.chapters import FOLDER
from tests.driver import Driver, text_of


def to_the_fight(page, way="9 9", save="9 9"):
    return page.press("Climb the wall").set("Dice", way).set("Dice", save)


def test_a_whole_game_with_real_dice():
    page = Driver(nw.FirstFight()).press("Pick the lock")
    assert "Failure 19 against TN 20" in page.set("Dice", "6 7").text  # +6, in the dark
    assert "You are dazed" in page.set("Dice", "4 4").text  # 8 + 6 is short of 15
    assert "36 / 40" in page.text
    assert "You are quicker" in page.set("Dice", "5 5 6 5").text  # 10 + 2 against 11
    page.press("Attack").set("Dice", "5 6")
    assert "Hit for 6" in page.text  # 11 + 12 − 4 beats DEF 17 by 2, and 9 + 2 − AR 5
    assert "Hit for 6" in page.set("Dice", "7 6").text  # 13 + 7 beats 18 by 2, and 8 + 2 − 4
    assert "Round 2" in page.text and "30 / 40" in page.text and "32 / 38" in page.text

    page.set("Dice", "9 9 2 2").press("Attack").set("Dice", "10 7 9")
    assert "You have 2 Boon Points" in page.text  # 26 + 12 beats 17 by 21
    page.press("severe-blow")
    assert "Hit for 55" in page.text and ENDINGS["won"] in page.text  # (9 + 21) × 2 − 5
    assert "You are Wren" in page.press("Start again").text
    assert ENDINGS["won"] in page.press("Undo").text


def test_a_die_that_explodes_in_initiative_is_explained_there():
    page = to_the_fight(Driver(nw.FirstFight()))
    assert "explodes" not in page.text
    assert "explodes" in page.set("Dice", "10 3 7 5 5").text


def test_a_blow_says_whose_it_is():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("Attack")
    assert "Grell's attack Hit for 6" in page.set("Dice", "7 6").text
    assert "Your attack Miss" in page.set("Dice", "2 2").text


def test_defeat_has_its_ending():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("Attack")
    assert ENDINGS["lost"] in page.set("Dice", "10 10 10 9 9").text


def test_a_dodge_raises_the_def_that_the_foe_must_reach():
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("dodge")
    assert "+7 against DEF 24" in page.set("Dice", "5 6").text  # 11 + 7 passes by 3: 18 + 5 + 1


@pytest.mark.parametrize("initiative", ["9 9 2 2", "2 2 9 9"])
def test_a_stunned_foe_declares_no_attack(initiative):
    """Grell misses, and then 25 + 12 against DEF 17 buys the stun. His Save of 4 + 6 fails."""
    page = to_the_fight(Driver(nw.FirstFight())).set("Dice", "2 2 9 9").press("Attack")
    page.set("Dice", "3 3").set("Dice", "10 9 6").press("stunning-blow").set("Dice", "2 2")
    now = page.set("Dice", initiative).text.split("Round 2")[1]
    assert "only you act" in now and "going to attack" not in now and "acts first" not in now


def test_it_is_back_after_a_restart():
    to_the_fight(Driver(nw.FirstFight()))
    assert "Round 1" in Driver(nw.FirstFight()).text


class Loaded(Dice):
    def __init__(self, faces):
        self._faces = cycle(faces)

    def throw(self, sides, why):
        return min(next(self._faces), sides)


HARSH = HouseRules(
    changes=[("rolls.snag_step", 2), ("rolls.boon_step", 3), ("round.actions.dodge.ap", 4)]
)


@pytest.mark.parametrize("rules", ["standard", "first-edition-dice", HARSH], ids=str)
def test_any_dice_and_any_choices_reach_an_ending(rules):
    loaded = [Loaded(faces) for faces in ([1, 2, 1], [10, 10, 9], [1, 1, 2, 10, 9], [2])]
    for seed, dice in enumerate([*loaded, *map(RandomDice, range(25))]):
        game, random = Playthrough(story, rules), Random(seed)
        while prompt := game.prompt:
            if isinstance(prompt, AskRoll):
                prompt.play(table := ReplayedDice((), dice))
                game.reply(StoryReply(dice=table.used))
            else:
                allowed = [key for key, each in prompt.options.items() if not each.refusal]
                game.reply(StoryReply(option=random.choice(allowed)))
        assert game.passages[-1].what in ENDINGS.values()


def test_unrun_it_is_one_whole_game_and_a_turn_comes_within_1500_words():
    cells = nbformat.read(FOLDER / "00-start-here.ipynb", as_version=4).cells
    place = next(n for n, cell in enumerate(cells) if "FirstFight" in cell.source)
    told = text_of(cells[place].outputs[0].data["text/html"])
    assert ENDINGS["won"] in told and "Boon Point" in told
    before = " ".join(cell.source for cell in cells[:place]) + told[: told.index("Round 2")]
    assert len(re.findall(r"\S+", before)) <= 1500
