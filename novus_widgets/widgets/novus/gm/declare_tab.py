"""The part of the Turn tab where fighters declare their plans for the round."""

from collections.abc import Sequence
from functools import partial

from novus_widgets.fight.history import Snapshot
from novus_widgets.novus.encounter import declarations, turn_order
from novus_widgets.novus.encounter.commands import Declare
from novus_widgets.novus.encounter.events import Declared
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.views.blocks import Note, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.turn.plan import plan_form


class DeclareTab(Tab):
    """Builds one fighter's plan at a time, going up from the lowest initiative."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._plans: dict[int, Declare] = {}  # those that are edited and not yet declared
        self._next = 0  # a place in the order of declaring
        self._steps: Sequence[Snapshot[Scene]] = ()  # the fight's, when this was last shown

    def play_moved_on(self) -> None:
        self.who, self._next = None, 0
        self._plans.clear()
        self._steps = ()

    def others_acted(self, before: Scene) -> None:
        """Do not go back to a player who withdraws a declaration."""
        order = enumerate(turn_order.declaring(before.fighters))
        due = (n for n, f in order if n >= self._next and f.declared is None and f.can_act)
        self._next = next(due, self._next)

    def follow_undo(self) -> None:
        """Go back to a fighter whose declaration has been undone."""
        steps, order = self.tracker.fight.steps, turn_order.declaring(self.scene.fighters)
        undone, self._steps = self._steps[len(steps) :][:1], steps
        ids = {e.who for step in undone for e in step.events if isinstance(e, Declared)}
        for place, each in enumerate(order):
            if each.id in ids:
                self.who, self._next = None if each.declared is None else each.id, place

    @property
    def chosen(self) -> Combatant:
        """The fighter picked here, or else the next one who can declare and has not."""
        order = turn_order.declaring(self.scene.fighters)
        due = (f for f in order[self._next :] if f.declared is None and f.can_act)
        return next(due, super().chosen) if self.who is None else super().chosen

    def _plan(self, each: Combatant) -> Declare:
        return self._plans.get(each.id) or Declare(who=each.id, actions=each.declared or ())

    def _edit(self, plan: Declare) -> None:
        self.who, self._plans[plan.who] = plan.who, plan

    def _move_on(self, each: Combatant) -> None:
        order = [f.id for f in turn_order.declaring(self.scene.fighters)]
        self.who, self._next = None, order.index(each.id) + 1
        self._plans.pop(each.id, None)

    def _declare(self, each: Combatant) -> None:
        self.tracker.do(self._plan(each))
        self._move_on(each)

    def compose(self) -> Content:
        each = self.chosen
        if why := declarations.why_no_declaration(self.scene, each.id):
            return Note(why)
        return About(each.id, self._form(each))

    def _form(self, each: Combatant) -> Blocks:
        plan, is_last = self._plan(each), each.id == self.scene.up
        fields = Fields(plan, self._edit)
        skip = not is_last and Button(f"Skip {each.name}", partial(self._move_on, each), key="Skip")
        label, declare = f"Declare for {each.name}", partial(self._declare, each)
        yield plan_form(self.scene, fields, label, declare, skip)
        is_new = plan.actions != (each.declared or ())
        yield is_last and not is_new and Text("To begin the round, choose an action.", quiet=True)
