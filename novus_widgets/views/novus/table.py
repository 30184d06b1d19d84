"""Draws what players may see of a fight: whose turn it is, the order, and recent events."""

from novus_widgets.core.wording import plain
from novus_widgets.fight.order import by_initiative
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.novus.encounter.turn_order import acting, remaining_turns
from novus_widgets.novus.encounter.visibility import UNSEEN, FightView, rough_state
from novus_widgets.views.blocks import Answer, HitsBar, Items, Section, Table, Text
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.novus.events import event_lines
from novus_widgets.views.page import Content


def next_up(view: FightView) -> Combatant | None:
    """Return who acts after whoever is up, as far as players can tell."""
    later = (each for each, _ in remaining_turns(view.scene.fighters) if each.id != view.scene.up)
    return next((each for each in later if each.can_act), None)


def headline(view: FightView) -> Content:
    """Return the round's number, who is up and who is next."""
    scene = view.scene
    if not scene.has_started:
        return Answer("No fight yet", "The GM will ask for initiative.")
    if scene.up is None:
        return Answer(f"Round {scene.round}", "waits for initiative")
    up = "The GM's turn" if scene.up == UNSEEN else f"{scene[scene.up].name} is up"
    then = next_up(view)
    return Answer(f"Round {scene.round}", f"{up}, and {then.name} is next" if then else up)


def order(view: FightView) -> Content:
    """Return the fighters in acting order. Of a foe that is not revealed it has the rough state."""
    scene, fighters = view.scene, view.fighters
    first = [each for each, _ in acting(fighters)]
    ordered = list({each.id: each for each in (*first, *by_initiative(fighters))}.values())
    rows: list[list[Content]] = [
        [
            [each.name, [Text(line, quiet=True) for line in _details(view, each) if line]],
            "–" if each.count is None else plain(each.count),
            HitsBar(each.hits, each.sheet.hits) if each.id in view.known else rough_state(each),
        ]
        for each in ordered
    ]
    up = [index for index, each in enumerate(ordered) if each.id == scene.up]
    return Section("", Table(["Fighter", "Count", "Hits"], rows, marked=up), key="Order")


def _details(view: FightView, each: Combatant) -> list[str]:
    return [", ".join(conditions(each, view.scene.round))]


def recent_events(view: FightView, most: int) -> Content:
    """Return the last steps in words, the latest first."""
    told = [" ".join(event_lines(step.events, step.names)) for step in view.recent[:most]]
    return Section("What happened", Items([line for line in told if line]), key="Recent")
