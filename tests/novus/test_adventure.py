"""What holds in every game of the adventure, whatever the dice, the choices and the rules."""

import re
from functools import cache
from itertools import cycle
from random import Random
from typing import NamedTuple

import nbformat
import pytest

from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.novus.adventure.game import (
    ADVENTURE,
    NEXT_PART,
    AskRoll,
    Playthrough,
    StoryReply,
)
from novus_widgets.novus.adventure.gull_rock import ENDINGS
from novus_widgets.novus.adventure.story import PARTS
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.views.novus.adventure import told
from novus_widgets.views.page import Page
from tests.chapters import FOLDER
from tests.driver import text_of
from tests.length import repeats

HOUSE_RULES = {
    "many points": {"rolls.snag_step": 2, "rolls.boon_step": 3, "round.actions.dodge.ap": 4},
    "few AP": {"round.action_points": 3, "rolls.snag_step": 4},
    "slow bows": {"round.actions.missile-attack.ap": 7, "round.actions.move.ap": 2},
    "many AP": {"round.action_points": 12, "round.actions.move.ap": 0},
}
RULES = {name: name for name in ("standard", "first-edition-dice")} | {
    name: HouseRules(changes=list(changes.items())) for name, changes in HOUSE_RULES.items()
}
LOADED = ([1, 2, 1], [10, 10, 9], [1, 1, 2, 10, 9], [2])
# Each term, and the words that explain it.
TERMS = {
    r"\bTN\b": "Target Number (TN)",
    r"\bAP\b": "Action Points (AP)",
    r"\bDEF\b": "Defense (DEF)",
    r"\bAR\b": "armor rating (AR)",
    r"\bGM\b": "game master (GM)",
    r"\bhits\b": "Hits measure",
    "[Mm]argin": "is your margin",
    "Boon Point": "of margin earns a Boon Point",
    "Snag Point": "below the TN is a Snag Point",
    "Base Damage": "that lands deals the weapon's Base Damage",
    "Attack Bonus": "add your Attack Bonus",
    "Save": "roll a Save",
    "initiative": "everyone rolls initiative",
    "Tie-break": "Equal totals are rolled again",
    "helpless": "a fighter falls, helpless",
    "useless": "the arm is useless",
    "Nova Roll": "is a Nova Roll",
}


class Loaded(Dice):
    def __init__(self, faces):
        self._faces = cycle(faces)

    def throw(self, sides, why):
        return min(next(self._faces), sides)


class Part(NamedTuple):
    text: str  # all that the reader saw, with the options
    scene: object  # the fight at its end


def play_part(game, dice, random):
    seen = []
    while True:
        seen.append(text_of(Page().whole([told(game.passages[game.fresh :])])))
        if (prompt := game.prompt) is None:
            return Part(" ".join(seen), game.scene)
        if isinstance(prompt, AskRoll):
            seen.append(prompt.label)
            prompt.play(table := ReplayedDice((), dice))
            game.reply(StoryReply(dice=table.used))
        else:
            seen += [prompt.question, *(f"{o.label} {o.hint}" for o in prompt.options.values())]
            allowed = [key for key, each in prompt.options.items() if not each.refusal]
            game.reply(StoryReply(option=random.choice(allowed)))


@cache
def games(rules):
    """Each game is a list of its parts. Every third skips the first scene."""
    seeds = range(repeats(14, 60) if rules == "standard" else repeats(3, 15))
    played = []
    for seed, dice in enumerate([*map(Loaded, LOADED), *map(RandomDice, seeds)]):
        game, random = Playthrough(PARTS, RULES[rules]), Random(seed)
        first = [] if seed % 3 == 2 else [play_part(game, dice, random)]
        game.reply(StoryReply(option=NEXT_PART))
        played.append([*first, play_part(game, dice, random)])
    return played


def first_scenes(rules):
    return [game[0] for game in games(rules) if len(game) == 2]


@pytest.mark.parametrize("rules", RULES)
def test_the_endings_agree_with_the_fight(rules):
    for text, scene in first_scenes(rules):
        wren, grell = scene.fighters
        assert sum(ending in text for ending in ENDINGS.values()) == 1
        assert (ENDINGS["lost"] in text) == (not wren.fighting)
        assert (ENDINGS["timed out"] in text) == (wren.fighting and grell.fighting)
    for *_, (text, scene) in games(rules):
        _, mags, tam = scene.fighters
        assert ("the fight is won" in text) == (not mags.fighting)
        assert ("Tam can walk home" in text) == (tam.fighting and not tam.bleeding)


@pytest.mark.parametrize("rules", RULES)
def test_the_hits_that_the_story_told_last_are_those_of_the_fight(rules):
    for text, scene in (part for game in games(rules) for part in game):
        for each in scene.fighters:
            has = "You (?:have|are)" if each.id == 1 else f"{each.name} (?:has|is)"
            left = r"(?:down to (?=−))?(−?\d+)(?: hits? left| left| hits\.)"
            said = re.findall(rf"(?:{has}|{each.name} bleeds for \d+ hits?:) {left}", text)
            assert not re.search(r"−\d+( hits?)? left", text)
            assert not said or int(said[-1].replace("−", "-")) == each.hits


@pytest.mark.parametrize("rules", RULES)
def test_no_term_comes_before_its_explanation(rules):
    for game in games(rules):
        text = " ".join(part.text for part in game)
        for term, explanation in TERMS.items():
            if found := re.search(term, text):
                assert 0 <= text.find(explanation) <= found.start(), term


@pytest.mark.parametrize("rules", RULES)
def test_every_game_shows_what_a_boon_point_buys(rules):
    for first, *_ in games(rules):
        assert "earns a Boon Point" in first.text and re.search(
            "Strong Attack|Severe Blow", first.text
        )


@pytest.mark.parametrize("rules", RULES)
def test_the_second_scene_has_the_reader_do_each_thing_that_it_teaches(rules):
    for *_, (text, _) in games(rules):
        assert "You declare your whole round" in text and "AP that you do not spend" in text
        for deed in ("(move|run)", "shoot at Mags", "give Tam First Aid"):
            assert re.search(rf"You spend \d+ AP to {deed}", text), deed
        assert "AP to spare" in text or rules in ("few AP", "slow bows")


def test_a_tie_break_has_its_total_and_its_winner():
    texts = [part.text for game in games("standard") for part in game if "Tie-break" in part.text]
    assert texts and all(re.search(r"Tie-break: −?\d+ \(dice.*? wins? the tie", t) for t in texts)
    plain_dice = r"Tie-break: (\d+) \(dice (\d), (\d), modifier \+(\d)\)"
    rolls = re.findall(plain_dice, " ".join(texts))
    assert rolls and all(int(whole) == sum(map(int, parts)) for whole, *parts in rolls)


def test_the_second_scene_is_short():
    assert not any("Round 6" in game[-1].text for game in games("standard"))


def test_the_lessons_have_the_numbers_of_the_house_rules():
    assert "loading it takes 3 AP" in games("standard")[0][-1].text
    assert "Shooting a bow takes 7 AP" in games("slow bows")[0][-1].text
    assert "Each full 3 of margin earns" in games("many points")[0][0].text


def test_a_plan_that_version_1_asked_for_with_no_ap_left_is_passed_over():
    """An attack of 7 AP leaves 3 in round 2, where that version still asked for a plan."""
    game = Playthrough(PARTS, HouseRules(changes=[("round.actions.melee-attack.ap", 7)]))
    dice = Loaded([3, 4])
    while "You have 3 AP, so you will wait." not in [each.what for each in game.passages]:
        if isinstance(game.prompt, AskRoll):
            game.prompt.play(table := ReplayedDice((), dice))
            game.reply(StoryReply(dice=table.used))
        else:
            game.reply(StoryReply(option=next(iter(game.prompt.options))))
    waiting, replies = game.prompt, (*game.replies, *ADVENTURE.from_data([{"option": "aim"}]))
    game.catch_up(replies)
    assert game.replies == replies and game.prompt is waiting


def test_the_first_round_is_over_within_800_words():
    cells = nbformat.read(FOLDER / "00-start-here.ipynb", as_version=4).cells
    place = next(n for n, cell in enumerate(cells) if "FirstFight" in cell.source)
    before = " ".join(cell.source for cell in cells[:place])
    for text, _ in first_scenes("standard"):
        first_round = re.split("Round 2|The end", text)[0]
        assert len(re.findall(r"[A-Za-z]\S*", f"{before} {first_round}")) <= 800
