"""What a seated player is told above every tab: whose turn it is, and the rolls asked of them."""

from typing import Any, Generic

from novus_widgets.fight.commands import Command
from novus_widgets.fight.scene import AnyScene
from novus_widgets.views.blocks import Answer, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.table import TableViews
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fight.form import Form
from novus_widgets.widgets.fight.seat import AnySeat
from novus_widgets.widgets.live_page import About, Reusable
from novus_widgets.widgets.panel import Embed


class Prompts(Form[AnyScene], Generic[AnyScene, AnySeat]):
    """A game's subclass says what a player can do on their turn, while waiting and when asked."""

    views: TableViews[Any]

    def __init__(self, seat: AnySeat) -> None:
        super().__init__(seat)
        self.seat = seat
        self._trays: dict[object, DiceTray] = {}  # by what each is for, while that is asked
        self._trays_before: dict[object, DiceTray] = {}

    def your_turn(self) -> Content:
        """Return the banner of the player's own turn."""
        raise NotImplementedError

    def initiative_roll(self) -> Command[AnyScene] | None:
        """Return the command that rolls the character's initiative, if that is due."""
        raise NotImplementedError

    def while_waiting(self) -> tuple[Content, Content]:
        """Return what stands beside the words about someone else's turn, and what below them."""
        return None, None

    def asked(self) -> Content:
        """Return whatever else the table wants of the player now."""
        return None

    def compose(self) -> Blocks:
        self._trays_before, self._trays = self._trays, {}
        yield self._turn()
        yield self.asked()

    def dice_for(self, subject: object, label: str, command: Command[AnyScene]) -> Content:
        """Return the dice for a command. They are kept while the same roll is asked for."""
        key = (subject, command)
        tray = self._trays[key] = self._trays_before.get(key) or self.tray(label, lambda: command)
        tray.label = label
        return Reusable(f"Dice for {subject}", (tray, label, self.seat.me), About(key, Embed(tray)))

    def _turn(self) -> Content:
        view, me = self.seat.view, self.seat.me
        scene = view.scene
        if not scene.has_started:
            return Section("", Text("No fight yet.", quiet=True), key="Waiting")
        if scene.up == me.id:
            return Section("", self.your_turn(), key="Your turn")
        if command := self.initiative_roll():
            roll = self.dice_for(scene.round, "Roll initiative", command)
            return Section("", [Answer(f"Round {scene.round}"), roll], key="Initiative")
        up = f"{self.views.up_text(view)}."
        if not me.fighting:
            return Section("", Answer(f"You are {me.health}", up, "bad"), key="Down")
        beside, below = self.while_waiting()
        then = self.views.next_up(view)
        if scene.up is not None and then and then.id == me.id:
            told = Answer("You are next", up, "warn")
            return Section("", [Row([told, beside]), below], key="You are next")
        waiting = Text(f"Round {scene.round}. {up}")
        return Section("", [Row([waiting, beside]), below], key="Waiting")
