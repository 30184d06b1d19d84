"""What a fighter can do now: a button for each action that needs no target and no dice."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from novus_widgets.novus.combat.weapons import LOADING
from novus_widgets.novus.encounter.actions import has_own_command
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.round.numbers import RoundNumbers
from novus_widgets.novus.round.plain_turn import picking_up
from novus_widgets.novus.round.steps import OWN_KINDS, Step
from novus_widgets.novus.round.validator import RESULTS, ActionValidator
from novus_widgets.views.blocks import Chips, Fold, Items, Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.novus.step_form import action_note, new_step, own_action_form

Refusal = Callable[[Step], str]
Take = Callable[[Step], object]


class ActionList:
    """Lists a fighter's actions. Keep one in an attribute, since it holds the form's entries."""

    def __init__(self) -> None:
        self._own: Step | None = None  # the action of the player's own, once they edit it

    def compose(self, scene: Scene, who: int, refusal: Refusal, take: Take) -> Content:
        """Return the allowed actions, and folds for the unusual and the forbidden ones.

        `refusal` returns why a step is forbidden now, or "" if it is allowed. `take` carries it
        out, as `TakeAction` does.
        """
        numbers, due = scene.book.round, _due(scene, who)
        why_not = {step: refusal(step) for step in (*due, *_listed(scene, who))}
        for step in [step for step in why_not if step.defensive and step not in due]:
            # As a reaction, a spell may be allowed where the same spell otherwise is not.
            if why_not[step] or not why_not[step.replace(defensive=False)]:
                del why_not[step]

        def button(step: Step) -> Button:
            label = step.label(numbers)
            return Button(label, partial(take, step), disabled=why_not[step])

        allowed = [step for step, why in why_not.items() if not why]
        # Standing up is allowed while on one's feet too, but hardly ever meant.
        unusual = [step for step in allowed if step.action in RESULTS and step not in due]
        forbidden = [button(step) for step, why in why_not.items() if why]
        others: Content = [Row(map(button, unusual)), self._own_action(numbers, refusal, take)]
        folds = [
            Fold("Another action", others),
            Fold(f"Not possible now ({len(forbidden)})", Row(forbidden), key="Not possible now"),
            Fold("What they mean", Items(_meanings(why_not, numbers))),
        ]
        usual = [button(step) for step in allowed if step not in unusual]
        nothing = not allowed and Note(next(iter(why_not.values()), "There are no actions."))
        return Section("", [Row(usual), nothing, Chips(folds)], key="Actions")

    def _own_action(self, numbers: RoundNumbers, refusal: Refusal, take: Take) -> Blocks:
        step = self._own or new_step("simple", numbers)
        fields = Fields(step, setter(self, "_own"))

        def change_kind(kind: str) -> None:
            self._own = new_step(kind, numbers).replace(name=step.name)

        yield Row(
            Choice(
                "An action that is not listed",
                OWN_KINDS,
                step.action,
                change_kind,
                key="Kind",
            )
        )
        yield own_action_form(fields, numbers)
        yield Row(Button("Do it", partial(take, step), disabled=refusal(step)))


def _meanings(steps: Iterable[Step], numbers: RoundNumbers) -> list[str]:
    """Return a line for each of these actions that has an explanation."""
    notes = {step.title(numbers): action_note(step, numbers) for step in steps}
    return [f"{title}: {note}" for title, note in notes.items() if note]


def recoveries(validator: ActionValidator) -> list[Step]:
    """Return the actions that would end one of a fighter's conditions."""
    steps = [step for row in validator.conditions.active for step in validator.recoveries(row)]
    return [*filter(None, [picking_up(validator)]), *steps]


def _due(scene: Scene, who: int) -> list[Step]:
    """Return the steps that come first: those that are declared, and the recoveries."""
    declared = (action.step for action in scene[who].declared or ())
    steps = (*declared, *recoveries(scene.validator(who)))
    return [step for step in steps if not has_own_command(scene, step)]


def _listed(scene: Scene, who: int) -> Iterator[Step]:
    """Yield the table's actions, but no way of loading that the weapon in hand does not have."""
    numbers, loading = scene.book.round, scene.validator(who).loading
    for key in numbers.actions:
        step = Step(action=key)
        if not has_own_command(scene, step) and (key not in LOADING or key in loading):
            yield step
            if step.can_be_defensive(numbers):
                yield step.replace(defensive=True)
