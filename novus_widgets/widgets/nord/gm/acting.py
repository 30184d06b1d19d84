"""The forms with which the GM acts for any fighter. A phone has the same, with fewer rights."""

from typing import Any

from novus_widgets.core.fields import Whole
from novus_widgets.dice.sources import Dice
from novus_widgets.nord.encounter import commands, turns
from novus_widgets.views.blocks import Chips, Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle, setter
from novus_widgets.widgets.nord.gm.tab import Tracker
from novus_widgets.widgets.nord.turn import actions, reactions, spells
from novus_widgets.widgets.nord.turn.actor import Actor

DC = Whole(1, 100)
FORMS = {"attack": "Attack", "magic": "Against a save", "ray": "Spell at AC"}


class GMActor(Actor):
    """`waits` is whether its attacks stop for reactions, as `commands.Attack` takes it."""

    def __init__(self, tracker: Tracker, who: int) -> None:
        super().__init__(tracker, who)
        self.waits: bool | None = None
        self._form: Any = "attack"
        self._is_free = self._is_ability = False
        self._dc: int | None = None

    def adjusted(self, command: commands.Command) -> commands.Command:
        changes: dict[str, Any] = {"free": self._is_free, "waits": self.waits}
        if isinstance(command, commands.Cast) and not command.spell.is_against_ac:
            changes["dc"] = self._dc
            if self._is_ability:
                changes["action"] = command.action.replace("cast-", "ability-")
        own = type(command).model_fields
        return command.replace(**{name: new for name, new in changes.items() if name in own})

    def do(self, command: commands.Command, dice: Dice | None = None) -> None:
        super().do(command, dice)
        self._is_free = False

    def forms(self, result: Content, more: Content) -> Blocks:
        """Yield what the fighter can do on their turn, or else with their reaction."""
        if self.scene.up != self.who:
            yield reactions.readied(self)
        if self._can_take_actions:
            yield Section("", self._actions(), boxed=True, key=self._form)
        else:
            yield Section("", self._reactions(), boxed=True, key="Reaction")
        yield result
        free = Toggle("GM allows it, for no action", self._is_free, setter(self, "_is_free"))
        delay = Button("Delay", lambda: self.do(commands.Delay(who=self.who)))
        can_delay = not turns.why_no_delay(self.scene, self.who)
        yield Chips([actions.folds(self), more, free, can_delay and delay])

    def _actions(self) -> Blocks:
        if self._form == "attack":
            yield actions.attacks(self)
            yield Section("", [actions.moves(self)], key="Moves")
            return
        yield self._form == "magic" and Row(self._stat_block_controls())
        yield spells.spell_form(self, self._form)
        yield Chips(spells.spell_options(self, self._form))

    @property
    def _can_take_actions(self) -> bool:
        readied = self.me.readied
        return (
            self.scene.up == self.who or self._is_free or bool(readied and readied.step.row.spell)
        )

    def form_choice(self) -> Content:
        """Return the choice between weapons and spells."""
        choice = Choice("Action", FORMS, self._form, setter(self, "_form"), "buttons")
        return self._can_take_actions and choice

    def _stat_block_controls(self) -> Blocks:
        yield Number("Save DC, if printed", self._dc, setter(self, "_dc"), DC, optional=True)
        is_ability = setter(self, "_is_ability")
        yield Toggle("A special attack, which provokes nobody", self._is_ability, is_ability)

    def _reactions(self) -> Blocks:
        yield Text(
            f"It is not {self.me.name}'s turn. Anything below uses their reaction.", quiet=True
        )
        yield Row(self.target_control("ac"))
        yield reactions.opportunities(self)
        yield Fold("Counterspell", Section("", spells.counterspell(self, knows_the_caster=True)))
