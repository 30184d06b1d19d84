"""Connects the forms to a private fight, where a target is only the numbers that were typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.dice.sources import Dice
from novus_widgets.nord.encounter.choices import Choices
from novus_widgets.nord.encounter.commands import Command
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.magic import MOST_TARGETS
from novus_widgets.nord.player.private_fight import PrivateFight
from novus_widgets.nord.player.state import (
    DEFENSE,
    ENEMY,
    MAGIC_TARGET,
    ME,
    RAY_TARGET,
    TARGET,
    Foes,
)
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button, Number
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.turn.actor import Actor

LeadIn = Callable[[PrivateFight], tuple[Command, ...]]


class _PrivateSender:
    """Sends each command after those that `lead_in` gives, and shows the scene after those."""

    def __init__(
        self,
        fight: Callable[[], PrivateFight],
        on: Callable[[PrivateFight], object],
        lead_in: LeadIn,
    ) -> None:
        self._fight, self._on, self._lead_in = fight, on, lead_in
        self._shown: tuple[PrivateFight, Scene] | None = None

    @property
    def scene(self) -> Scene:
        fight = self._fight()
        if self._shown is None or self._shown[0] is not fight:
            self._shown = fight, fight.preview(*self._lead_in(fight))[0]
        return self._shown[1]

    def do(self, command: Any, dice: Dice | None = None) -> None:
        fight = self._fight()
        self._on(fight.after(*self._lead_in(fight), command, dice=dice))


class PrivateActor(Actor):
    """Keeps the forms' entries with the saved character. Each change is proposed to `on`."""

    def __init__(
        self,
        fight: Callable[[], PrivateFight],
        on: Callable[[PrivateFight], object],
        lead_in: LeadIn = lambda _: (),
    ) -> None:
        super().__init__(_PrivateSender(fight, on, lead_in), ME)
        self._fight, self._on = fight, on

    @property
    def choices(self) -> Choices:
        return self._fight().state.choices

    def choose(self, choices: Choices) -> None:
        self._on(self._fight().changed(choices=choices))

    @property
    def foes(self) -> Fields[Foes]:
        fight = self._fight()
        return Fields(fight.state.foes, lambda new: self._on(fight.with_foes(new)))

    @property
    def target(self) -> Combatant:
        return self.scene[TARGET]

    @property
    def caster(self) -> Combatant:
        return self.scene[ENEMY]

    def target_control(self, figure: str) -> Content:
        return self.foes(figure)

    def caster_control(self) -> Content:
        return self.foes("caster_level")

    def spell_targets(self, is_against_ac: bool) -> list[Combatant]:
        if is_against_ac:
            return [self.scene[RAY_TARGET]]
        return [each for each in self.scene.fighters if each.id >= MAGIC_TARGET]

    def spell_target_controls(self) -> Content:
        foes = self.foes
        saves = foes.value.saves
        boxes = [
            Number(
                f"Save score of target {index + 1}" if index else "Target's save score",
                save,
                partial(foes.splice, "saves", index, index + 1),
                DEFENSE,
                optional=True,
            )
            for index, save in enumerate(saves)
        ]
        more = Button("Add a target", partial(foes.append, "saves", saves[-1]))
        fewer = Button("One target fewer", partial(foes.remove, "saves", len(saves) - 1))
        return Row([boxes, len(saves) < MOST_TARGETS and more, len(saves) > 1 and fewer])
