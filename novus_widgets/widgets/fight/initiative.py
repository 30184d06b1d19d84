"""What any game's tracker shows while initiative is being rolled."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from novus_widgets.core.wording import listed, plain
from novus_widgets.fight.commands import Command
from novus_widgets.fight.scene import AnyParticipant, AnyScene
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Number
from novus_widgets.widgets.fight.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed


class InitiativeForm(Tab[AnyScene, AnyParticipant]):
    """Asks the players for initiative, takes the counts that they call out, and rolls the rest.

    Args:
        tracker: The tracker whose fight it starts.
        ask: The command that has the players roll on their phones.
        start: Returns the command that rolls for all who have no count, given the called ones.
        starts: What that begins, such as "round".
    """

    def __init__(
        self,
        tracker: Tracker[AnyScene],
        ask: Command[AnyScene],
        start: Callable[[Mapping[int, int]], Command[AnyScene]],
        starts: str,
    ) -> None:
        super().__init__(tracker)
        self._ask, self._starts = ask, starts
        self._counts: dict[int, int] = {}  # those that players have called out
        self._initiative = self.tray("Roll initiative", lambda: start(self._counts))

    def fight_replaced(self) -> None:
        self._counts.clear()

    def play_moved_on(self) -> None:
        present = {each.id for each in self.scene.fighters if self.scene.up is None}
        self._counts = {who: count for who, count in self._counts.items() if who in present}
        tray = self._initiative  # a wound meanwhile takes no dice away
        tray.load(tray.dice if tray.is_unfinished else ())

    def others_acted(self, before: AnyScene) -> None:
        if before.round != self.scene.round:
            self._counts.clear()
            self._initiative.clear()
        self.play_moved_on()

    def compose(self) -> Blocks:
        scene: Any = self.scene
        tray, is_at_table = self._initiative, self.tracker.context.table is not None
        is_unasked = is_at_table and not scene.has_started
        standing = [each for each in scene.fighters if each.fighting]
        due = [each for each in standing if each.count is None and each.id not in self._counts]
        has_rolls = any(each.count is not None for each in standing)
        tray.label, tray.is_primary = "Roll initiative", not is_unasked
        if is_unasked:
            tray.label = "Roll for everyone and start"
            yield Row(self.button("Ask for initiative", self._ask, primary=True))
            yield Note(self._first_sight(scene.fighters))
        elif is_at_table or has_rolls:
            tray.label = f"{'Roll the rest and start' if due else 'Start'} the {self._starts}"
        yield Section("", Embed(tray), key="Initiative")
        yield (has_rolls or is_at_table) and not is_unasked and self._roll_call(standing, due)

    def _first_sight(self, fighters: Iterable[Any]) -> str:
        """Return which foes the players will see once the fight has started."""
        seated = self.seated
        others = [each for each in fighters if each.id not in seated]
        shown = [
            f"{each.name} (with its numbers)" if each.visibility == "revealed" else each.name
            for each in others
            if each.visibility != "hidden"
        ]
        hidden = [each.name for each in others if each.visibility == "hidden"]
        then = f"Then they see {listed(shown)}." if shown else "Even then they will see none."
        rest = f"Still hidden: {listed(hidden)}." if hidden else ""
        advice = "To hide one, set it to hidden in its row." if shown else ""
        return f"Players see no foes until you ask for initiative or start. {then} {rest or advice}"

    def _roll_call(self, standing: list[Any], due: list[Any]) -> Blocks:
        """Yield who has a count, whose phone has yet to send one, and who is rolled here."""
        counts = {each.id: self._counts.get(each.id, each.count) for each in standing}
        on_phones = self.on_phones
        groups = {
            "Rolled": [
                f"{f.name} ({plain(n)})" for f in standing if (n := counts[f.id]) is not None
            ],
            "Still to roll on their phones": [f.name for f in due if f.id in on_phones],
            "To be rolled here": [f.name for f in due if f.id not in on_phones],
        }
        yield [Text(f"{title}: {listed(names)}.") for title, names in groups.items() if names]

    def _call(self, who: int, count: int | None) -> None:
        self._counts.pop(who, None) if count is None else self._counts.update({who: count})
        self._initiative.load(self._initiative.dice)

    def count_box(self, each: Any) -> Number:
        hint = "" if each.count is None else f"In place of {each.count}"
        count, call = self._counts.get(each.id), partial(self._call, each.id)
        return Number(each.name, count, call, optional=True, hint=hint, key=f"Count {each.id}")
