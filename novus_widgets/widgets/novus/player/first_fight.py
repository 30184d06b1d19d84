"""Your first fight."""

from functools import partial
from typing import Any

from novus_widgets.dice.sources import Dice
from novus_widgets.novus.adventure.game import (
    ADVENTURE,
    NEXT_PART,
    AskChoice,
    AskRoll,
    Playthrough,
    StoryReply,
)
from novus_widgets.novus.adventure.story import PARTS, sample_game
from novus_widgets.novus.ruleset.rules import Rules, rules_or_default
from novus_widgets.views.blocks import Cards, Fold, Row, Section, Text
from novus_widgets.views.novus.adventure import fighters, told
from novus_widgets.views.page import Blocks, Content, Page
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import UNRUN, Embed, Panel


class FirstFight(Panel):
    """An adventure of two short scenes for one reader, which explains each rule as it comes up.

    Without its controls it shows one whole game, played with seeded dice.
    """

    def __init__(self, rules: Rules | None = None, **options: Any) -> None:
        super().__init__(**options)
        self._rules = rules_or_default(rules)
        self._game = Playthrough(PARTS, self._rules)
        self._tray = DiceTray(
            self._play, lambda _: self._reply(StoryReply(dice=(*self._tray.dice,)))
        )
        self._replies = HistoryControls(self, ADVENTURE, (), self._follow)

    def _play(self, dice: Dice) -> object:
        prompt = self._game.prompt
        return prompt.play(dice) if isinstance(prompt, AskRoll) else None

    def _reply(self, reply: StoryReply) -> None:
        self._replies.document.step((*self._game.replies, reply))

    def _follow(self) -> None:
        replies, game = self._replies.document.value, self._game
        if replies[: len(game.replies)] != game.replies:
            self._game = Playthrough(PARTS, self._rules)
        self._game.catch_up(replies)
        self._tray.clear()

    def _asking(self) -> Content:
        prompt = self._game.prompt
        if isinstance(prompt, AskRoll):
            self._tray.label = prompt.label
            return Embed(self._tray)
        if isinstance(prompt, AskChoice):
            buttons = [
                Button(
                    each.label,
                    partial(self._reply, StoryReply(option=key)),
                    primary=True,
                    reveals=True,
                    hint=each.hint,
                    disabled=each.refusal,
                    key=key,
                )
                for key, each in prompt.options.items()
            ]
            return Section(prompt.question, Cards(buttons), key="Choice")
        if self._game.has_next_part:
            hint = "Fight beside an ally, with a bow and a bandage."
            return Row(self._next_scene("Play the second scene", primary=True, hint=hint))
        return None

    def _next_scene(self, label: str, **looks: Any) -> Button:
        return Button(
            label, partial(self._reply, StoryReply(option=NEXT_PART)), reveals=True, **looks
        )

    def _other_ways(self) -> Blocks:
        """Yield the buttons that leave the present scene."""
        game, step = self._game, self._replies.document.step
        if game.has_next_part and game.prompt:
            yield self._next_scene("Skip to the second scene")
        if 0 < game.part_start < len(game.replies):
            again = partial(step, game.replies[: game.part_start])
            yield Button("Play this scene again", again, reveals=True)
        if game.replies:
            yield Button("Start again", partial(step, ()))

    def compose(self) -> Blocks:
        game = self._game
        yield self._replies.notices()
        yield Fold("The story so far", told(game.passages[: game.fresh]))
        yield Section("", told(game.passages[game.fresh :]), key="Now")
        yield game.scene and fighters(game.scene)
        yield About(game.replies, Section("", self._asking(), key="Next"))
        yield Row([self._replies.undo_redo(), self._other_ways()])

    def _without_controls(self) -> str:
        how = "Here is how one game went." + ("" if Page.draws_charts else f" {UNRUN}")
        return Page().whole([Text(how, quiet=True), told(sample_game(self._rules).passages)])
