"""The fighter whom the forms for a turn act for, with their target, entries and dice."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, NeedsDie, RandomDice
from novus_widgets.fight.commands import apply
from novus_widgets.fight.viewers import GM
from novus_widgets.fight.visibility import UNSEEN
from novus_widgets.nord.encounter.choices import Choices
from novus_widgets.nord.encounter.commands import Command
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.views.blocks import Chips, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Toggle
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.form import Sender
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.panel import Embed


class Offer(NamedTuple):
    """A button for a command, or with no command the reason `why_not`.

    `own_dice` throws the dice that are the fighter's, if the command throws others too.
    """

    key: str
    label: str
    command: Command | None = None
    why_not: str = ""
    is_primary: bool = False
    own_dice: Callable[[Dice], object] | None = None


class Actor:
    """A subclass can keep the entries elsewhere, or name targets in another way."""

    def __init__(self, sender: Sender[Scene], who: int) -> None:
        self.sender, self.who = sender, who
        self.picked: dict[str, Any] = {}  # what the menus of actions show, by menu
        self._choices = Choices()
        self._target: tuple[str, bool] | None = None  # a name, and whether they were standing
        self._spell_targets: set[str] | None = None
        self._rolling: Offer | None = None  # it waits for real dice
        self._rolling_in: object = None
        self._tray = DiceTray(self._throw, self._thrown, "Roll the rest for me")
        self._tray.is_primary, self._tray.is_for_real_dice = False, True

    @property
    def scene(self) -> Scene:
        return self.sender.scene

    @property
    def me(self) -> Combatant:
        return self.scene[self.who]

    @property
    def choices(self) -> Choices:
        return self._choices

    def choose(self, choices: Choices) -> None:
        self._choices = choices

    @property
    def fields(self) -> Fields[Choices]:
        return Fields(self.choices, self.choose)

    def adjusted(self, command: Command) -> Command:
        """Return a form's command as it is to be sent. The GM's page can add its own fields."""
        return command

    def do(self, command: Command, dice: Dice | None = None) -> None:
        self.sender.do(self.adjusted(command), dice)
        if getattr(command, "stance", None):
            self._choices = self._choices.replace(stance=None)

    # Targets

    @property
    def _others(self) -> list[Combatant]:
        """Everyone who can be a target, with standing foes first and allies last."""
        me = self.me
        found = (f for f in self.scene.fighters if f.id not in (me.id, UNSEEN))
        living = (each for each in found if each.health != "dead")
        return sorted(living, key=lambda each: (each.side == me.side, not each.fighting))

    @property
    def target(self) -> Combatant | None:
        """The one who was picked, unless they have since fallen, or else a foe who stands."""
        others = self._others
        picked = (each for each in others if (each.name, each.fighting) == self._target)
        foes = (each for each in others if each.side != self.me.side and each.fighting)
        return next(picked, None) or next(foes, None)

    @property
    def caster(self) -> Combatant | None:
        """Whose spell a counterspell is against."""
        up = next((f for f in self._others if f.id == self.scene.up), None)
        return up if up and up.side != self.me.side else self.target

    def label_of(self, each: Combatant) -> str:
        ally = " (ally)" * (each.side == self.me.side)
        return each.name + (ally if each.fighting else " (down)")

    def target_control(self, figure: str) -> Content:
        """Return the control for a roll's target. `figure` is "ac", "cmd" or "spell_ac"."""
        others, target = {each.name: each for each in self._others}, self.target

        def pick(name: str) -> None:
            self._target = name, others[name].fighting

        labels = {name: self.label_of(each) for name, each in others.items()}
        return figure != "cmd" and Choice("Target", labels, target and target.name, pick)

    def spell_targets(self, is_against_ac: bool) -> list[Combatant]:
        if is_against_ac or self._spell_targets is None:
            return [self.target] if self.target else []
        return [each for each in self._others if each.name in self._spell_targets]

    def spell_target_controls(self) -> Content:
        """Return the controls for the targets of a magic attack."""
        names = {each.name for each in self.spell_targets(False)}

        def tick(name: str, is_on: bool) -> None:
            self._spell_targets = names | {name} if is_on else names - {name}

        return Chips(
            Toggle(self.label_of(f), f.name in names, partial(tick, f.name), key=f"On {f.name}")
            for f in self._others
        )

    def caster_control(self) -> Content:
        return self.caster and Text(f"Against the spell of {self.caster.name}.", quiet=True)

    # Buttons and dice

    @property
    def _moment(self) -> object:
        scene, me = self.scene, self.me
        spent = me.actions, me.reactions_spent, me.opportunities_spent
        return scene.round, scene.up, spent, scene.attack

    def buttons(self, offers: Iterable[Offer], subject: object = None) -> Blocks:
        """Yield a row of buttons, and the entry of real dice if one of them waits for it.

        A reason that all the disabled buttons share is given once. A tap is ignored once `subject`
        or the turn has changed.
        """
        if not (offers := list(offers)):
            return
        reasons = {each.why_not for each in offers}
        if len(offers) > 1 and len(reasons) == 1 and (why := reasons.pop()):
            yield Text(why, quiet=True)
            return
        yield About(
            (self._moment, subject), Section("", Row(map(self._button, offers)), id="offers")
        )
        waiting = self._rolling.key if self._rolling and self.choices.real_dice else None
        for each in offers:
            if each.key == waiting and each.command and self._rolling_in == self._moment:
                self._rolling = each  # a corrected target or stance keeps the dice so far
                tray = About(self._moment, Embed(self._tray))
                yield Section(each.label, tray, boxed=True, key="Real dice")

    def _button(self, offer: Offer) -> Button:
        press, why = partial(self._press, offer), offer.why_not
        return Button(
            offer.label, press, offer.is_primary, reveals=True, disabled=why, key=offer.key
        )

    def _press(self, offer: Offer) -> None:
        assert offer.command
        if self.choices.real_dice:
            self._rolling, self._rolling_in = offer, self._moment
            self._tray.clear()
            try:
                self._throw(ReplayedDice())
            except NeedsDie:
                return
        self._rolling = None
        self.do(offer.command)

    def _throw(self, dice: Dice) -> None:
        offer = self._rolling
        assert offer and offer.command
        if offer.own_dice:
            offer.own_dice(dice)
        else:
            apply(self.scene, self.adjusted(offer.command), GM, dice)

    def _thrown(self, _: object) -> None:
        assert self._rolling and self._rolling.command
        self.do(self._rolling.command, ReplayedDice(self._tray.dice, RandomDice()))
        self._rolling = None
