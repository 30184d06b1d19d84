"""The tracker's Turn tab: initiative, what a fighter does, and attacks that wait for a reaction."""

from itertools import takewhile

from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.scene import names_in
from novus_widgets.nord.encounter import actions, commands
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Fold, Note, Row, Section
from novus_widgets.views.nord.fight import creature_notes
from novus_widgets.views.nord.outcome import outcome_text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.fight.tab import NOBODY
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.nord.gm.acting import GMActor
from novus_widgets.widgets.nord.gm.initiative_tab import InitiativeTab
from novus_widgets.widgets.nord.gm.open_attack import OpenAttackForm
from novus_widgets.widgets.nord.gm.plain_turn_form import PlainTurnForm
from novus_widgets.widgets.nord.gm.settings import Asked, Settings
from novus_widgets.widgets.nord.gm.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed

ASKED = {"nobody": "Never", "party": "By a target in the party", "anyone": "By anyone who can"}
WAITS = {"nobody": False, "party": None, "anyone": True}  # as `commands.Attack` takes it


def _outcome(step: Snapshot[Scene], title: str = "") -> Content:
    """Return a note with the result of a step's attacks."""
    text = outcome_text(step.events, names_in(step.scene))
    return text and Note(title + text)


class TurnTab(Tab):
    """Attacks stop for reactions at a table, where phones offer them, and elsewhere if asked to."""

    def __init__(self, tracker: Tracker, settings: Document[Settings]) -> None:
        super().__init__(tracker)
        self._settings = settings
        self._initiative, self._open = InitiativeTab(tracker), OpenAttackForm(tracker)
        self._plain = PlainTurnForm(tracker, lambda: WAITS[self._asked])
        self._dying = self.tray(
            "Roll to become stable", lambda: commands.EndTurn(who=self.scene.up or 0)
        )
        self._actors: dict[tuple[int, str], GMActor] = {}  # each keeps its target and its spell
        self._plays = 0

    @property
    def _asked(self) -> Asked:
        return self._settings.value.asked or ("party" if self.tracker.context.table else "nobody")

    def _set_asked(self, asked: Asked) -> None:
        self._settings.step(Settings(asked=asked))

    def fight_replaced(self) -> None:
        self._initiative.fight_replaced()
        self._actors.clear()

    def play_moved_on(self) -> None:
        self._plays += 1
        self.who = None
        self._dying.clear()
        for part in (self._initiative, self._open, self._plain):
            part.play_moved_on()

    def others_acted(self, before: Scene) -> None:
        scene, self.was_up = self.scene, None
        self._initiative.others_acted(before)
        if (before.round, before.up) != (scene.round, scene.up):
            self.play_moved_on()
        elif before.attack != scene.attack:
            self._open.play_moved_on()

    def turn_buttons(self) -> Blocks:
        scene = self.scene
        if scene.attack:
            yield About(self._waiting, self._open.buttons(scene.attack))
            return
        if scene.up is None:
            return
        up = scene[scene.up]
        has_plain_turn = self._plain.is_offered(up)
        yield has_plain_turn and self._plain.buttons(up)
        rolls = up.rolls_to_become_stable
        label = f"{up.name} rolls to become stable" if rolls else f"End {up.name}'s turn"
        is_spent = not actions.actions_left(scene, up.id)
        yield self.button(label, commands.EndTurn(who=up.id), key="End", primary=is_spent)

    @property
    def _waiting(self) -> object:
        """A key that tells the waiting attack from the last one, which may look the same."""
        return len(self.tracker.fight.document.history.done), self.scene.attack

    def compose(self) -> Blocks:
        scene = self.scene
        if not scene.fighters:
            yield NOBODY
        elif scene.attack:
            waiting = About(self._waiting, self._open.under_way(scene.attack))
            yield Section("", self.tracker.unless_others_act(waiting), key="Attack")
            yield _outcome(self.tracker.fight.present)
        elif scene.up is None:
            yield About(self._plays, self._initiative.compose())
        else:
            yield About((scene.round, scene.up), self._turn(scene[scene.up]))

    def _turn(self, up: Combatant) -> Blocks:
        scene, each = self.scene, self.chosen
        # The last turn's result stays all through this one, so that no button moves under a finger.
        steps = reversed(self.tracker.fight.steps)
        last, *earlier = takewhile(
            lambda step: (step.scene.round, step.scene.up) == (scene.round, up.id), steps
        )
        yield _outcome(earlier[-1] if earlier else last, "Last turn: ")
        delaying = [f for f in scene.fighters if f.is_delaying and f.can_act]
        yield Row(
            self.button(f"{f.name} acts now", commands.ActNow(who=f.id), key=f"Act now {f.id}")
            for f in delaying
        )
        if up.rolls_to_become_stable:
            yield [Note(f"{up.name} is dying.", "warn"), Embed(self._dying)]
        actor = self._actors.setdefault((each.id, each.name), GMActor(self.tracker, each.id))
        actor.waits = WAITS[self._asked]
        yield Row([self.fighter_choice("Acting"), About(each.id, actor.form_choice())])
        has_plain_turn = each is up and self._plain.is_offered(up)
        more = [
            has_plain_turn and self._plain.choices(up),
            creature_notes(scene, each.id),
            self._asking(),
        ]
        yield About(each.id, actor.forms(bool(earlier) and _outcome(last), more))

    def _asking(self) -> Content:
        menu = Choice("Stop for a dodge or parry", ASKED, self._asked, self._set_asked)
        return Fold("Dodges and parries", Row(menu), on=["not asked"] * (self._asked == "nobody"))
