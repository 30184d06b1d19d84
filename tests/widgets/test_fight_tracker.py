"""The frame of the GM's page, filled with a tiny game that shares no code with Novus."""

from novus_widgets.core.value import Value
from novus_widgets.fight import commands, events
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.storage.kinds import Kind
from novus_widgets.views.blocks import Table
from novus_widgets.views.fight_log import FightLog
from novus_widgets.widgets.fight.files_tab import FilesTab
from novus_widgets.widgets.fight.log_tab import LogTab
from novus_widgets.widgets.fight.order_list import OrderList
from novus_widgets.widgets.fight.tracker import FightTracker
from novus_widgets.widgets.history_controls import HistoryControls
from tests.driver import Driver


class Boxer(Value):
    id: int
    name: str
    hits: int = 10
    side: str = ""
    fighting: bool = True
    health: str = "standing"


class Ring(Value):
    fighters: tuple[Boxer, ...]
    absent: tuple[Boxer, ...] = ()
    round: int = 1
    up: int | None = None


class Punched(events.Event):
    who: int


class Punch(commands.Command):
    boxers: tuple[int, ...]
    damage: int

    def outcome(self, scene, dice):
        after = [
            f.replace(hits=f.hits - self.damage * (f.id in self.boxers)) for f in scene.fighters
        ]
        punches = tuple(Punched(who=id) for id in self.boxers)
        return commands.Outcome(scene.replace(fighters=after), punches)


class BoutKind(Kind):
    name = noun = format = "bout"
    is_log = True

    def title(self, value):
        return value.title

    def step_data(self, before, after):
        return {"scene": after.scene.model_dump(), "events": [e.to_data() for e in after.events]}

    def step_reader(self, title):
        return lambda step: Snapshot(
            title, Ring(**step["scene"]), tuple(map(events.Event.from_data, step["events"]))
        )


def table(scene, controls):
    return Table(
        ["Name", "Tick", "Hurt"], [[f.name, *controls(f).values()] for f in scene.fighters]
    )


def lines(punches, names):
    return [f"{names[each.who]} is punched." for each in punches]


class Bout(FightTracker):
    rules_title = "Boxing"

    def __init__(self):
        super().__init__()
        ring = Ring(fighters=(Boxer(id=1, name="Ali"), Boxer(id=2, name="Joe")))
        first = Snapshot("Title fight", ring, ())
        self.history = HistoryControls(self, BoutKind(), first, self.fight_changed, is_stored=False)
        self.fight = FightHistory(self.history.document)
        self.fight_log = FightLog(self.fight, lines)
        self.order = OrderList(
            self, table, lambda ids, n: Punch(boxers=tuple(ids), damage=int(n)), ""
        )
        self.tabs = {"Turn": LogTab(self), "Files": FilesTab(self, lambda: None, lambda: None)}
        self.fight_changed()

    def headline(self):
        return f"Round {self.fight.scene.round}"

    def turn_buttons(self):
        return None


def test_another_game_gets_the_hurt_boxes_undo_the_log_and_its_files():
    page = Driver(Bout()).set("Tick 1", True).set("Tick 2", True).set("Hurt 1", "3")
    assert "Ali is punched. Joe is punched." in page.text
    page.set("Hurt 2", "4").set("Hurt 2", "1").press("Undo")
    assert list(page.widget.to_frame()["hits"]) == [7, 7, 3]
    other = Driver(Bout()).set("Tracker", "Files")
    other.upload("Upload a fight", "bout.json", page.widget.fight.to_bytes())
    assert [each.hits for each in other.press("Redo").widget.value.fighters] == [7, 2]
