"""The form for a battle."""

from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.policy import MOST_LISTED, first_bought, why_left_out
from novus_widgets.novus.forecast.worth import BoonWorth
from novus_widgets.novus.roster.fighters import Fighters, by_encounter, party_and_foes
from novus_widgets.views.blocks import Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import report
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.battle_calculator import BattleCalculator
from novus_widgets.widgets.fight.sides_form import SURPRISED
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import fighter_form, fighters_in
from novus_widgets.widgets.novus.upgrades_box import UpgradesBox

POLICIES = {"party_boons": "The party buys", "foe_boons": "The foes buy"}


class BattleForecast(BattleCalculator[Battle], Matchup[Battle]):
    asks = (Battle,)
    foe_levers = (("hits", "hits"), ("attack_bonus", "AB"), ("defense", "DEF"))

    def __init__(self, value: Battle | None = None, roster: object = None, **options: Any) -> None:
        self._weighing = CostlyWork("What is each boon worth?", "Simulating")
        self._upgrades = UpgradesBox()
        super().__init__(value, roster, **options)

    # The sides

    def _roster_controls(self) -> Content:
        """Return a button that takes the roster's sides, or a menu if it has several encounters."""
        roster = tuple(fighters_in(self.roster))
        party, foes = party_and_foes(roster)
        if len(met := by_encounter(foes)) <= 1:
            return Button("Take the roster's sides", lambda: self._take(party, foes))

        def take(name: str) -> None:
            named = {each.encounter.casefold() for each in met[name]} | {""}
            self._take(tuple(f for f in party if f.encounter.casefold() in named), met[name])

        return self.encounter_menu(met, take)

    def _take(self, party: Fighters, foes: Fighters) -> None:
        if not foes:
            raise InputError("The roster needs fighters on two sides.")
        self.ask(self.value.with_sides(party, foes))

    # Boons

    def _policy(self, field: str) -> Blocks:
        policy, boons = self.value.at(field), self.value.book.boons
        listed = first_bought(policy)

        def choose(place: int, new: str) -> None:
            """Set one place of the list. Choosing damage ends the list there."""
            swapped = (*listed[:place], new, *listed[place + 1 :])
            self.fields.edit({field: swapped if new in boons else listed[:place] or new})

        for place in range(min(len(listed) + 1, MOST_LISTED)):
            options = {"damage": "Damage"} | ({} if place else {"none": "Nothing"})
            options |= {id: f"{each.title} ({each.cost})" for id, each in boons.items()}
            now = listed[place] if place < len(listed) else "damage" if place else policy
            reasons = {
                id: "is listed already"
                if id in listed and not each.repeatable
                else why_left_out(each)
                for id, each in boons.items()
                if id != now
            }
            yield Choice(
                "then" if place else POLICIES[field],
                options,
                now,
                partial(choose, place),
                forbidden={id: why for id, why in reasons.items() if why},
                key=f"{field} {place}",
            )

    def _worth(self) -> Content:
        # The answer ignores the party's own list of boons, so editing that list keeps the answer.
        asked = BoonWorth(battle=self.value.replace(party_boons="damage", varied=""))
        if waiting := self._weighing.on_request(asked):
            return waiting
        shown = report(asked)
        return Section("", [shown.answer, shown.chart, shown.working], boxed=True, key="Worth")

    def sheet_form(self, fields: Fields[Any]) -> Content:
        return fighter_form(fields, roster=self.roster, rules=self.value.rules)

    def settings(self) -> Blocks:
        from_roster = self.roster is not None and self._roster_controls()
        yield Row([self.fields("surprised", options=SURPRISED), from_roster])
        yield [Row(self._policy(field)) for field in POLICIES]
        yield self._worth()
        yield self._upgrades.compose(self.value.replace(varied=""))
