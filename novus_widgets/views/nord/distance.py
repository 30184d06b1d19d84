"""The report on a distance."""

from typing import Literal

from novus_widgets.core.wording import counted
from novus_widgets.nord.cards import cards
from novus_widgets.nord.distance import MOST_LENGTH, Distance
from novus_widgets.nord.tables import ACTIONS
from novus_widgets.views.blocks import Answer, Note, Table
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

POINTS = 48
RULES = (
    "nord.adjacent",
    "nord.near",
    "nord.far",
    "nord.terrain",
    "pf1.charge",
    "pf1.run",
    "pf1.range",
)


def _band(scene: Distance) -> str:
    card = cards()[f"nord.{scene.band}"]
    return f"{card.title} · {card.spanish}"


def _charge_or_run(scene: Distance, action: Literal["charge", "run"]) -> Note:
    row, why_not = ACTIONS[action], scene.why_not(action)
    if why_not:
        return Note(f"{row.label}: not possible. {why_not}", "bad")
    and_attacks = ", with an attack" if action == "charge" else ""
    return Note(
        f"{row.label}: gets you there in {counted(row.cost, 'action')}{and_attacks}.", "good"
    )


def _working(scene: Distance) -> Blocks:
    sides = (scene, scene.seen_by_enemy)
    rows = [
        ["Reach", *(side.worded(side.reach) for side in sides)],
        ["Speed", *(side.worded(side.speed) for side in sides)],
        ["Band", *map(_band, sides)],
        ["Actions to walk up", *(str(side.actions) for side in sides)],
    ]
    yield Table(["", "For you", "For the enemy"], rows)


def _chart(scene: Distance) -> Chart:
    """Return a step chart of actions by distance, with a point at both ends of each step."""
    top = min(MOST_LENGTH, max(scene.distance * 1.2, scene.speed * 3, scene.reach * 2))
    walks = int(top / scene.speed) + 1
    edges = [scene.reach, *(scene.speed * n for n in range(1, walks, 1 + walks // POINTS))]
    lengths = {0, top, scene.distance, *(edge + past for edge in edges for past in (0, 0.1))}
    xs = sorted({round(length, 1) for length in lengths if length <= top})
    series = [
        Series(name, xs, [scene.replace(distance=x, hindered=hindered).actions for x in xs])
        for name, hindered in (("Clear ground", False), ("Hindered", True))
    ]
    marks = [(scene.distance, scene.worded(scene.distance))]
    title = "Actions to walk up to the enemy"
    return Chart(title, series, f"Distance in {scene.unit}", "Actions", chance=False, marks=marks)


@view(Distance)
def _distance(scene: Distance) -> Report:
    closing = f"{counted(scene.actions, 'action')} to walk up to the enemy"
    answer: list[Content] = [
        Answer(_band(scene), closing if scene.actions else "the enemy is within your reach"),
        scene.band != "adjacent"
        and [_charge_or_run(scene, "charge"), _charge_or_run(scene, "run")],
        scene.actions > ACTIONS["charge"].cost
        and not scene.why_not("charge")
        and Note(
            "Here a charge is quicker than walking. A charge ends as soon as the enemy is within "
            "your reach, but walking is worked out from the whole distance."
        ),
        warning_notes(scene.warnings),
    ]
    return Report(answer, _chart(scene), _working(scene), RULES)
