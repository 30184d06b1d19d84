"""The Turn tab between rounds: surprise and initiative."""

from functools import partial

from novus_widgets.core.wording import listed, plain, signed
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.encounter import commands, round_start
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.fighters import sides
from novus_widgets.novus.round.surprise import MOST_GROUPS
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Number, Toggle
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed


class InitiativeTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._ambushers: set[str] = set()
        self._counts: dict[int, int] = {}  # those that players have called out
        self._initiative = self.tray(
            "Roll initiative", lambda: commands.StartRound(called=self._counts)
        )
        self._surprise = self.tray(
            "Roll for surprise", lambda: commands.RollSurprise(ambushers=sorted(self._ambushers))
        )

    def fight_replaced(self) -> None:
        self._counts.clear()
        self._ambushers.clear()

    def play_moved_on(self) -> None:
        present = {each.id for each in self.scene.fighters if self.scene.up is None}
        self._counts = {who: count for who, count in self._counts.items() if who in present}
        for tray in (self._initiative, self._surprise):  # a wound meanwhile takes no dice away
            tray.load(tray.dice if tray.is_unfinished else ())

    def others_acted(self, before: Scene) -> None:
        if before.round != self.scene.round:
            self._counts.clear()
            self._initiative.clear()
        self.play_moved_on()

    def compose(self) -> Blocks:
        scene, tray = self.scene, self._initiative
        is_at_table = self.tracker.context.table is not None
        is_unasked = is_at_table and not scene.has_started
        standing = [each for each in scene.fighters if each.fighting]
        due = [each for each in standing if each.count is None and each.id not in self._counts]
        has_rolls = any(each.count is not None for each in standing)
        tray.label, tray.is_primary = "Roll initiative", not is_unasked
        if is_unasked:
            tray.label = "Roll for everyone and start"
            yield Row(self.button("Ask for initiative", commands.CallForInitiative(), primary=True))
            yield Note(self._first_sight())
        elif is_at_table or has_rolls:
            tray.label = "Roll the rest and start the round" if due else "Start the round"
        yield Section("", Embed(tray), key="Initiative")
        yield (has_rolls or is_at_table) and not is_unasked and self._roll_call(standing, due)
        yield Fold("Counts that players call out", self._called_counts())
        groups = sides(each.sheet for each in self.scene.fighters)
        if self.scene.round == 1 and 2 <= len(groups) <= MOST_GROUPS:
            yield Fold("Is anyone surprised?", [*map(self._group, groups), Embed(self._surprise)])

    def _first_sight(self) -> str:
        """Return which foes the players will see once the fight has started."""
        seated = self.seated
        others = [each for each in self.scene.fighters if each.id not in seated]
        shown = [
            f"{each.name} (with its numbers)" if each.visibility == "revealed" else each.name
            for each in others
            if each.visibility != "hidden"
        ]
        hidden = [each.name for each in others if each.visibility == "hidden"]
        then = f"Then they see {listed(shown)}." if shown else "They will see none then either."
        rest = f"Still hidden: {listed(hidden)}." if hidden else ""
        advice = "To keep one back, set it to hidden in its row." if shown else ""
        return f"Players see no foe until you ask or start. {then} {rest or advice}"

    def _roll_call(self, standing: list[Combatant], due: list[Combatant]) -> Blocks:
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

    def _count_box(self, each: Combatant) -> Number:
        hint = "" if each.count is None else f"In place of {each.count}"
        count, call = self._counts.get(each.id), partial(self._call, each.id)
        return Number(each.name, count, call, optional=True, hint=hint, key=f"Count {each.id}")

    def _called_counts(self) -> Blocks:
        yield Row(self._count_box(each) for each in self.scene.party if each.fighting)
        yield Text(
            "Give the whole count, modifiers included. The rest are rolled here.", quiet=True
        )

    def _group(self, side: str) -> Content:
        def toggle(_: bool) -> None:
            self._ambushers ^= {side}

        best = round_start.best_perception(self.scene, side)
        hint = "No Perception given: +0" if best is None else f"Best Perception {signed(best)}"
        return Toggle(
            f"{side_name(side)} in ambush",
            side in self._ambushers,
            toggle,
            hint=hint,
            key=f"Side {side}",
        )
