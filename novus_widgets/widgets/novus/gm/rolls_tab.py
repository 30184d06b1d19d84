"""The tracker's Rolls tab, where any fighters roll a Save or a skill."""

from collections.abc import Iterable
from functools import partial

from novus_widgets.core.fields import Words
from novus_widgets.core.wording import listed, percent, signed
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.check import TN, Check
from novus_widgets.novus.encounter.checks import is_save, usual_tn
from novus_widgets.novus.encounter.commands import RollChecks
from novus_widgets.novus.encounter.events import ActionTaken
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.party_roll import bonus_for, skills_of
from novus_widgets.views.blocks import Row, Section, Table, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, TextBox, Toggle, setter
from novus_widgets.widgets.fight.tab import NOBODY
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.gm.request_list import RequestList
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed

ANOTHER = ""
SKILL = Words(80)


class RollsTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._skill, self._typed = "Dex Save", ""
        self._tn: int | None = None
        self._modifier, self._is_action = 0, False
        self._called: dict[int, int] = {}
        self._tray = self.tray("Roll", self._command, self._forget_dice)
        self._requests = RequestList(tracker)

    def play_moved_on(self) -> None:
        self._ticked: set[int] | None = None  # None stands for whoever is up
        self._is_untouched = True  # the GM has entered nothing since
        self._forget_dice()
        self._follow_the_action()

    def others_acted(self, before: Scene) -> None:
        if self._is_untouched and self.was_up is None and not self._tray.is_unfinished:
            self.play_moved_on()

    def _follow_the_action(self) -> None:
        """Set up the roll that the last action calls for, if it calls for one."""
        for event in self.tracker.fight.last_play.events:
            if isinstance(event, ActionTaken) and event.calls_for:
                self._skill, self._is_action, self._ticked = event.calls_for, True, {event.who}

    def _forget_dice(self) -> None:
        self._called.clear()
        self._tray.clear()

    @property
    def _rolling(self) -> list[Combatant]:
        ticked = {self.chosen.id} if self._ticked is None else self._ticked
        return [each for each in self.scene.fighters if each.id in ticked]

    def _command(self) -> RollChecks:
        return RollChecks(
            fighters=[each.id for each in self._rolling],
            skill=self._skill or self._typed,
            tn=self._tn,
            modifier=self._modifier,
            is_action=self._is_action,
            called=self._called,
        )

    def _choose_skill(self, skill: str, typed: str = "") -> None:
        self._skill, self._typed = skill, SKILL.check(typed).strip()
        self._is_action, self._is_untouched = not is_save(skill or typed), False

    def _tick_only(self, ticked: Iterable[int]) -> None:
        self._ticked, self._is_untouched = set(ticked), False

    def _tick(self, who: int, is_on: bool) -> None:
        self._tick_only([each.id for each in self._rolling if each.id != who] + [who] * is_on)

    def _call(self, who: int, total: int | None) -> None:
        self._tick_only(each.id for each in self._rolling)
        self._called.pop(who, None) if total is None else self._called.update({who: total})

    def _ask(self, command: RollChecks) -> None:
        """Send the request. Real dice that were entered for the others still count."""
        self.tracker.do(command, ReplayedDice(self._tray.dice, RandomDice()))
        self._forget_dice()

    def compose(self) -> Blocks:
        scene = self.scene
        if not scene.fighters:
            yield NOBODY
            return
        yield self._requests.compose()
        known = [*skills_of(each.sheet for each in scene.fighters), self._skill]
        options = {name: name for name in known if name} | {ANOTHER: "Another…"}
        skill, retype = self._skill or self._typed, partial(self._choose_skill, ANOTHER)
        tn = usual_tn(scene, skill) if self._tn is None else self._tn
        yield Row(
            [
                Choice("Save or skill", options, self._skill, self._choose_skill),
                not self._skill and TextBox("Its name", self._typed, retype, "Such as Speed Save"),
                Number("TN", tn, setter(self, "_tn"), TN),
                Number("Modifier", self._modifier, setter(self, "_modifier")),
            ]
        )
        hint = "Penalties on actions then apply, such as for being dazed or for running."
        yield Toggle("It is for an action", self._is_action, setter(self, "_is_action"), hint=hint)
        rolling = {each.id for each in self._rolling}
        party = partial(self._tick_only, [f.id for f in scene.party if f.health != "dead"])
        ticks = [
            Toggle(f.name, f.id in rolling, partial(self._tick, f.id), key=f"Rolls {f.id}")
            for f in scene.fighters
        ]
        yield Section("Who rolls", Row([ticks, Button("The party", party)]))
        yield bool(skill and rolling) and self._odds_and_dice(self._command())

    def _odds_and_dice(self, command: RollChecks) -> Blocks:
        rows = [self._row(command, each) for each in self._rolling]
        table = Table(["Fighter", "Roll", "Chance", "Called-out total"], rows, stacks=True)
        is_called = self._called.keys() >= set(command.fighters)
        on_phones = self.on_phones
        asked = [who for who in command.fighters if who in on_phones and who not in self._called]
        self._tray.is_primary = not asked
        self._tray.label = "Record the totals" if is_called else "Roll here" if asked else "Roll"
        ask = bool(asked) and self._ask_button(command.replace(asked=asked))
        buttons = Row([ask, Section("", Embed(self._tray))])
        yield [About(command.fighters, buttons, buttons_only=True), table]
        yield Text(
            "Type each roll's whole total: the dice plus the bonus in the Roll column. That bonus "
            "already includes your Modifier.",
            quiet=True,
        )

    def _ask_button(self, command: RollChecks) -> Button:
        scene = self.scene
        names = listed([scene[who].name for who in command.asked])
        rest = (
            " This page rolls for the others." if len(command.asked) < len(command.fighters) else ""
        )
        is_open = any(
            (r.skill, r.tn, r.modifier) == (command.skill, command.tn, command.modifier)
            and set(r.waiting) & set(command.asked)
            for r in scene.requests
        )
        return Button(
            "Ask the players",
            partial(self._ask, command),
            primary=True,
            hint=f"It goes to {names}.{rest}",
            disabled="You have already asked for this roll." if is_open else "",
        )

    def _row(self, command: RollChecks, each: Combatant) -> list[Content]:
        check = command.check_for(self.scene, each.id)
        roll = f"{signed(check.total_bonus)} against TN {check.target}"
        if bonus_for(each.sheet, command.skill) is None:
            roll += " (no ranks)" if isinstance(check, Check) else " (bonus assumed)"
        call, label = partial(self._call, each.id), f"{each.name}'s total"
        total = Number(label, self._called.get(each.id), call, optional=True, short="Total")
        return [each.name, roll, percent(check.chance), total]
