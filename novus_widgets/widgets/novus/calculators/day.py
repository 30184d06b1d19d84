"""The form for a day of battles."""

from typing import Any

from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.day import Day
from novus_widgets.novus.roster.fighters import PARTY, by_encounter, party_and_foes
from novus_widgets.views.page import Content
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.day_calculator import DayCalculator, Prepared
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import fighter_form, fighters_in


class DayForecast(DayCalculator[Day], Matchup[Day]):
    asks = (Day,)
    foe_levers = (("hits", "hits"),)

    def sheet_form(self, fields: Fields[Any]) -> Content:
        return fighter_form(fields, roster=self.roster, rules=self.value.battles[0].rules)

    def blank_battle(self) -> Battle:
        return self.value.battles[0].replace(surprised="none", foe_boons="damage", varied="")

    @property
    def source(self) -> str:
        return "campaign" if self.roster is None else "roster"

    def prepared(self) -> Prepared:
        """Return the party, allies and encounters of the roster, or else of the campaign."""
        campaign = self.context.campaign_of("novus")
        if self.roster is None and campaign:
            party, met = tuple(campaign.party), tuple(campaign.foes)
            allies = tuple(each for each in met if each.side == PARTY)
        else:
            ours, met = party_and_foes(tuple(fighters_in(self.roster)))
            party = tuple(each for each in ours if not each.encounter)
            allies = tuple(each for each in ours if each.encounter)
        return Prepared(party, allies, by_encounter(f for f in met if f not in allies))

    def prepared_settings(self) -> dict[str, Any]:
        campaign = self.context.campaign_of("novus") if self.roster is None else None
        return {"rules": campaign.rules, "targets": campaign.targets} if campaign else {}
