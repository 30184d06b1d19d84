"""The game master's page, in any game: the tracker, with tabs for preparing and for the recap."""

from importlib import import_module
from typing import Any, Self

from novus_widgets.campaign.plans import PLAN, Plan
from novus_widgets.core.wording import counted
from novus_widgets.views.blocks import Answer, Fold, Items, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import LiveOnly
from novus_widgets.widgets.fight.forecaster import Forecaster
from novus_widgets.widgets.fight.party_form import PartyForm
from novus_widgets.widgets.fight.party_tracker import PartyTracker
from novus_widgets.widgets.fight.prepare_tab import PrepareTab
from novus_widgets.widgets.fight.recap import Recap, RecapTab
from novus_widgets.widgets.fight.rest_form import RestForm
from novus_widgets.widgets.fight.tab import Tab
from novus_widgets.widgets.fight.which_game import game_for


class GMPage(PartyTracker[Any]):
    """Prepares a campaign's encounters, runs its fights, and recaps them.

    It starts from `roster`: Novus's Fighters or a file of them, or Nord's Characters. Left out,
    that is the campaign's party and foes, or with no campaign a sample. It has Nord's tabs for Nord
    characters, in a Nord campaign, or with `game="Nord"`.
    """

    def __new__(
        cls, roster: Any = None, rules: Any = None, game: str | None = None, **options: Any
    ) -> Self:
        if cls is GMPage:  # each game has a subclass, and the other game's is never loaded
            cls = import_module(f"novus_widgets.widgets.{game_for(roster, game)}.gm.page").PAGE
        page: Self = super().__new__(cls)
        return page

    def _add_tabs(
        self,
        key: str,
        forecaster: Forecaster[Any],
        party_form: PartyForm[Any, Any],
        rest_form: RestForm[Any, Any],
        recap: Recap,
        roster: Tab[Any, Any],
    ) -> None:
        """Surround the tracker's tabs. Outside a campaign, the tuning is saved under `key`."""
        self.plan = self._saved_beside_the_fights(PLAN, Plan(), key)
        self._party_form = party_form
        self._prepare = PrepareTab(
            self, self.plan, forecaster, party_form, rest_form, self._add_foes
        )
        last = {"Recap": RecapTab(self, recap), "Roster": roster}
        self.tabs = {"Prepare": self._prepare, **self.tabs, **last}
        self._choose_first_tab()

    def _add_foes(self) -> Content:
        """Return any controls under Prepare with which the GM adds to the encounters."""
        return None

    @property
    def _starts_under_prepare(self) -> bool:
        """Whether the page opens on Prepare when the party is between fights."""
        return True

    @property
    def _is_idle(self) -> bool:
        """Whether the fight has been ended, or has not started and has no foes."""
        scene = self.scene
        if scene.has_started:
            return False
        happened = (event for step in self.fight.steps for event in step.events)
        has_foes = len(scene.members) < len(scene.fighters) + len(scene.absent)
        ended = self.next_fight.game.events.FightEnded
        return not has_foes or any(isinstance(event, ended) for event in happened)

    def _choose_first_tab(self) -> None:
        is_over = self._is_idle or (self.scene.has_started and self.scene.is_between_fights)
        self.tab = "Prepare" if is_over and self._starts_under_prepare else "Turn"
        self.plan.document.tell("")  # that the fight is back says enough

    def on_first_message(self, is_reload: bool) -> None:
        super().on_first_message(is_reload)
        if self.tab in ("Prepare", "Turn"):
            self._choose_first_tab()

    def fight_changed(self) -> None:
        self.fight.rows = self.next_fight.rows
        super().fight_changed()

    def _scene_with_the_party(self, other: Any) -> Any:
        return self.scene if self.fight.document.has_begun else None

    def headline(self) -> Content:
        if self._is_idle:
            return Answer("Between fights", "Start one under Prepare")
        is_over = self.scene.has_started and self.scene.is_between_fights
        return [super().headline(), is_over and Text("Rest and the next fight are under Prepare.")]

    def notices(self) -> Blocks:
        yield super().notices()
        yield self._party_form.questions()

    def footnotes(self) -> Blocks:
        campaign = self.context.campaign if self._runs_the_campaign else None
        if campaign and campaign.assumed and self.tab in ("Prepare", "Roster"):
            title = f"{counted(len(campaign.assumed), 'note')} on how your files were read"
            yield LiveOnly(Fold(title, Items(campaign.assumed), key="Assumed"))
