"""The game master's page for Nord."""

from functools import partial
from typing import Any

from novus_widgets.campaign.pasted_foes import PASTED_FOES, PastedFoes
from novus_widgets.core.errors import InputError
from novus_widgets.core.json_text import compact_json
from novus_widgets.core.value import spelled_out
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.fields import Options
from novus_widgets.page_context import current_context
from novus_widgets.storage.envelope import digest
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.fight.gm_page import GMPage
from novus_widgets.widgets.fight.new_fight_form import NewFightForm
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.nord.gm.forecaster import NordForecaster
from novus_widgets.widgets.nord.gm.party_form import NordPartyForm, NordRestForm
from novus_widgets.widgets.nord.gm.recap import NordRecap
from novus_widgets.widgets.nord.gm.roster import SAMPLE, NordRoster, as_roster
from novus_widgets.widgets.nord.gm.roster_tab import RosterTab
from novus_widgets.widgets.nord.gm.tracker import NordTracker

NO_RULES = "is only for Novus. Nord's options come from the campaign, or the party's first sheet."
OTHER_OPTIONS = (
    "This fight uses other options than the campaign does. Switching changes no earlier roll."
)


class NordGMPage(GMPage, NordTracker):
    _pasted: HistoryControls[PastedFoes] | None = None  # it is opened after the fight

    def __init__(
        self, roster: Any = None, rules: Any = None, game: Any = None, **options: Any
    ) -> None:
        if rules is not None:
            raise InputError(NO_RULES, field="rules")
        campaign = current_context().campaign if roster is None else None
        self._runs_the_campaign = campaign is not None and campaign.game == "nord"
        self._given = SAMPLE if roster is None else as_roster(roster)
        self._declined: tuple[Options, Options] | None = None  # a fight's, and those offered
        super().__init__(**options)
        self._new_fight = NewFightForm(self.next_fight)
        self._pasted = self._saved_beside_the_fights(PASTED_FOES, PastedFoes(), self._key)
        self._roster_tab = RosterTab(self.next_fight, self._pasted, self._show)
        forms = NordPartyForm(self.next_fight), NordRestForm(self.next_fight)
        self._add_tabs(self._key, NordForecaster(), *forms, NordRecap([]), self._roster_tab)

    @property
    def roster(self) -> NordRoster:
        listed, campaign = self._given, self.context.campaign
        if self._runs_the_campaign and campaign:
            listed = as_roster(campaign.party)._replace(encounters=campaign.foes_by_encounter)
        return listed.with_pasted(self._pasted.document.value) if self._pasted else listed

    @property
    def _key(self) -> str:
        given = (
            None
            if self._runs_the_campaign
            else (self._given.party, *self._given.encounters.items())
        )
        return digest(compact_json(spelled_out(("page", given))))

    def _first_fight(self) -> Fight:
        return self._fight_against(())

    def _new_fight_form(self) -> Content:
        return self._new_fight.compose()

    def notices(self) -> Blocks:
        yield from super().notices()
        pair = self.scene.options, self.next_fight.rules
        if pair[0] != pair[1] and pair != self._declined and not self._is_idle:
            use = Button("Use the campaign's options", partial(self._change_options, pair[1]))
            keep = Button("Keep this fight's", partial(setattr, self, "_declined", pair))
            yield [Note(OTHER_OPTIONS, "warn"), Row([use, keep])]

    def _show(self, encounter: str) -> None:
        self._prepare.show(encounter)

    def _add_foes(self) -> Content:
        return self._roster_tab.paste_box()

    def _choose_first_tab(self) -> None:
        super()._choose_first_tab()
        if self._pasted:
            self._pasted.document.tell("")

    def catch_up(self) -> None:
        """Take in edits to the campaign's characters and options too."""
        super().catch_up()
        scene, now = self.scene, self.next_fight
        is_behind = (scene.options, scene.targets) != (now.rules, now.targets)
        if self.fight.rows != now.rows or (is_behind and not self.fight.document.has_begun):
            self._set_up_again()
            self.fight_changed()


PAGE = NordGMPage
