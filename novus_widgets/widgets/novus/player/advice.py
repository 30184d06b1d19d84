"""Advice for a player's round against one foe, whose unknown numbers the player guesses."""

from collections.abc import Collection

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import listed, plain
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.tactics.advisor import RoundGoal
from novus_widgets.novus.tactics.in_a_fight import advice, first_guess, guessed, with_guesses
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import report
from novus_widgets.widgets.controls import Choice, setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.calculators.advisor import GOAL_LABELS

NAMES = {
    "hits": "Hits left",
    "defense": "DEF",
    "armor": "AR",
    "attack_bonus": "AB",
    "base_damage": "Damage",
    "arm_armor": "Arm AR",
    "leg_armor": "Leg AR",
    "head_armor": "Head AR",
}


class Advice:
    """Advises on request. Keep one in an attribute of a panel, since it holds the guesses."""

    def __init__(self) -> None:
        self._work = CostlyWork("Advise me", "Working it out")
        self._goal: RoundGoal = "win"
        self._typed: dict[str, dict[str, int]] = {}  # by the foe's name, the guesses changed

    def compose(self, scene: Scene, who: int, foe: int, unknown: Collection[str]) -> Content:
        """Return the advice for `who` against `foe`, or the button that asks for it.

        `unknown` is those of `in_a_fight.FOE_NUMBERS` that the player does not know. Unless it is
        empty, nothing that is shown depends on the foe's secrets, other than the known numbers.
        """
        return Section("", self._advice(scene, who, foe, unknown), key="Advice")

    def _advice(self, scene: Scene, who: int, foe: int, unknown: Collection[str]) -> Blocks:
        names, typed = guessed(unknown), self._typed.setdefault(scene[foe].name, {})
        guess = first_guess(scene, who).replace(**typed)
        try:
            question = advice(with_guesses(scene, foe, unknown, guess), foe, self._goal, who)
        except InputError as error:
            answer: Content = Note(str(error))
        else:
            answer = self._work.on_request(question)
            if not answer:
                told = report(question)
                alone = Text(
                    "The advice considers only you two, as if nobody else attacked.", quiet=True
                )
                answer = [told.answer, alone, Fold("The other options", told.working)]

        def keep(edited: Fighter) -> None:
            typed.update({n: edited.at(n) for n in names if edited.at(n) != guess.at(n)})

        yield Row(Choice("Goal", GOAL_LABELS, self._goal, setter(self, "_goal")))
        figures = listed([f"{NAMES[name]} {plain(guess.at(name))}" for name in names])
        rests = f"The advice rests on guesses about {scene[foe].name}: {figures}."
        yield bool(names) and Note(rests, "warn")
        yield Section("", answer, id="answer")
        if names:
            fields = Fields(guess, keep)
            boxes = [fields(name, f"Guessed {NAMES[name]}", short=NAMES[name]) for name in names]
            start = Text(
                "Until you change them, the guesses are based on your own numbers.", quiet=True
            )
            yield Fold("Change the guesses", [Row(boxes), start])
