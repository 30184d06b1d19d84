"""The game master's page: the tracker, with tabs for preparing and for its roster."""

from typing import Any

from novus_widgets.campaign.plans import PLAN, Plan
from novus_widgets.core.wording import counted
from novus_widgets.novus.encounter import party
from novus_widgets.novus.encounter.events import FightEnded
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import Fighters
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.page_context import current_context
from novus_widgets.views.blocks import Answer, Fold, Items, Text
from novus_widgets.views.novus.party import hits_cell
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.novus.gm.prepare_tab import PrepareTab
from novus_widgets.widgets.novus.gm.recap import RecapTab
from novus_widgets.widgets.novus.gm.roster import Roster
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.gm.tracker import EncounterTracker
from novus_widgets.widgets.panel import Embed

NOT_THE_CAMPAIGNS = (
    "Changes here stay on this page. For players to get them, edit the campaign's party file."
)


class RosterTab(Tab):
    def __init__(self, tracker: Tracker, roster: Roster) -> None:
        super().__init__(tracker)
        self._roster = roster

    def compose(self) -> Content:
        return [
            bool(self._roster.context.campaign) and Text(NOT_THE_CAMPAIGNS, quiet=True),
            Embed(self._roster),
        ]


class GMPage(EncounterTracker):
    """It starts from `roster`: Fighters or a file.

    Left out, that is the campaign's party and foes, or with no campaign the sample.
    """

    def __init__(self, roster: Any = None, rules: Rules | None = None, **options: Any) -> None:
        campaign = current_context().campaign if roster is None else None
        self._runs_the_campaign = campaign is not None
        if campaign:
            roster = self._listed = (*campaign.party, *campaign.foes)
        self._own = roster if isinstance(roster, Roster) else Roster(roster)
        super().__init__(self._own, rules, **options)
        self.tabs["Recap"] = RecapTab(self)
        self.plan = self._open_plan()
        self._prepare = PrepareTab(self, self.plan)
        self.tabs = {"Prepare": self._prepare, **self.tabs, "Roster": RosterTab(self, self._own)}
        self._own.present_hits = self._present_hits
        self._choose_first_tab()

    def _open_plan(self) -> HistoryControls[Plan]:
        """Return the tuning of the campaign's encounters, or else of this page's roster."""
        key = self._own.histories[0].document.slots.own[0]
        plan = HistoryControls(self, PLAN, Plan(), lambda: None, key=key)
        if self._runs_the_campaign:
            plan.document.slots.own = self.fight.document.slots.campaign
        plan.resume_now()
        return plan

    @property
    def _is_idle(self) -> bool:
        """Whether the fight has been ended, or has not started and has no foes."""
        scene = self.scene
        if scene.has_started:
            return False
        happened = (event for step in self.fight.steps for event in step.events)
        has_foes = len(scene.members) < len(scene.fighters) + len(scene.absent)
        return not has_foes or any(isinstance(event, FightEnded) for event in happened)

    def _choose_first_tab(self) -> None:
        is_over = self._is_idle or (self.scene.has_started and self.scene.is_between_fights)
        self.tab = "Prepare" if is_over and any(f.encounter for f in self.roster) else "Turn"
        self.plan.document.tell("")  # that the fight is back says enough

    def on_first_message(self, is_reload: bool) -> None:
        super().on_first_message(is_reload)
        if self.tab in ("Prepare", "Turn"):
            self._choose_first_tab()

    def _first_fighters(self) -> Fighters:
        """Return the roster, or of one with encounters only the party. Prepare starts those."""
        roster = self.roster
        return party.party_rows(roster) if any(f.encounter for f in roster) else roster

    def fight_changed(self) -> None:
        self.fight.rows = self.next_fight.rows
        super().fight_changed()

    def _roster_changed(self, change: object) -> None:
        self.fight_changed()
        super()._roster_changed(change)

    def _scene_with_the_party(self, other: Scene) -> Scene | None:
        return self.scene if self.fight.document.has_begun else None

    def _present_hits(self) -> dict[Fighter, Content]:
        """Return what the roster shows as the hits of each row whose character is not as listed."""
        pairs = zip(self.next_fight.rows, self.next_fight.listed_members(), strict=True)
        return {
            row: hits_cell(f)
            for row, f in pairs
            if row.hits_left is not None or not party.is_unhurt(f)
        }

    def headline(self) -> Content:
        if self._is_idle:
            return Answer("Between fights", "Start one under Prepare")
        is_over = self.scene.has_started and self.scene.is_between_fights
        return [super().headline(), is_over and Text("Rest and the next fight are under Prepare.")]

    def notices(self) -> Blocks:
        yield from super().notices()
        yield self._prepare.party_form.questions()
        campaign = self.context.campaign if self._runs_the_campaign else None
        if campaign and campaign.assumed and self.tab in ("Prepare", "Roster"):
            title = f"{counted(len(campaign.assumed), 'note')} on how your files were read"
            yield Fold(title, Items(campaign.assumed), key="Assumed")

    def catch_up(self) -> None:
        """Take in edits to the campaign's party and foes too. The roster's Undo takes them back."""
        super().catch_up()
        campaign = self.context.campaign if self._runs_the_campaign else None
        if campaign and (listed := (*campaign.party, *campaign.foes)) != self._listed:
            self._listed = self._own.value = listed
