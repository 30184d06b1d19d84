"""The form for a day of battles."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from novus_widgets.core.wording import listed
from novus_widgets.fight import groups
from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.forecast.battle import FIGHTS, Battle
from novus_widgets.novus.forecast.day import MOST_BATTLES, Day
from novus_widgets.novus.roster.fighters import PARTY, Fighters, by_encounter, party_and_foes
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import fighters_in
from novus_widgets.widgets.novus.sides_form import SURPRISED, SidesForm

MIXED = "Each battle has its own"


class Prepared(NamedTuple):
    """The fighters from which battles can be made."""

    party: Fighters
    allies: Fighters  # who help in one encounter only
    encounters: dict[str, Fighters]


class DayForecast(Matchup[Day]):
    asks = (Day,)
    work_labels = ("Simulate", "Simulating")

    def __init__(self, value: Day | None = None, roster: object = None, **options: Any) -> None:
        self._adding = ""  # the label of the foes that "Add" brings
        self._edited = 0  # the index of the battle whose fighters are shown
        self._arrangements = 0  # counts the times that battles changed places
        self._sides = [
            SidesForm(partial(self._battle, place), partial(self._change, place), roster)
            for place in range(MOST_BATTLES)
        ]
        super().__init__(value, roster, **options)

    # Changes

    def _battle(self, place: int) -> Battle:
        """Return one of the battles, with the party that fights it."""
        battle = self.value.battles[place]
        return battle.with_sides(self.value.party, battle.foes)

    def _set(self, battles: Sequence[Battle], party: Fighters | None = None) -> None:
        """Ask about these battles. Each gets the day's party, since any may come to be first."""
        ours = party or self.value.party
        self.ask(self.value.replace(battles=[b.with_sides(ours, b.foes) for b in battles]))

    def _rearrange(self, battles: Sequence[Battle], party: Fighters | None = None) -> None:
        self._set(battles, party)
        self._arrangements += 1

    def _change(self, place: int, new: Battle) -> None:
        battles = self.value.battles
        self._set([*battles[:place], new, *battles[place + 1 :]], new.party)

    def _swap(self, place: int) -> None:
        """Swap a battle with the next."""
        battles = list(self.value.battles)
        battles[place], battles[place + 1] = battles[place + 1], battles[place]
        self._rearrange(battles)

    def _remove(self, place: int) -> None:
        self._rearrange([each for at, each in enumerate(self.value.battles) if at != place])

    def _against(self, foes: Fighters) -> Battle:
        """Return a new battle, which is simulated as the first one is."""
        first = self.value.battles[0].replace(surprised="none", foe_boons="damage", varied="")
        return first.with_sides(first.party, foes)

    def _add(self, foes: Fighters) -> None:
        self._set([*self.value.battles, self._against(foes)])

    # The roster or the campaign

    def _prepared(self) -> Prepared:
        """Return who the roster has, or else the campaign."""
        campaign = self.context.campaign
        if self.roster is None and campaign:
            party, met = tuple(campaign.party), tuple(campaign.foes)
            allies = tuple(each for each in met if each.side == PARTY)
        else:
            ours, met = party_and_foes(tuple(fighters_in(self.roster)))
            party = tuple(each for each in ours if not each.encounter)
            allies = tuple(each for each in ours if each.encounter)
        return Prepared(party, allies, by_encounter(f for f in met if f not in allies))

    def _take_prepared(self) -> None:
        prepared = self._prepared()
        battles = [self._against(foes) for foes in prepared.encounters.values()]
        if self.roster is None and (campaign := self.context.campaign):
            battles = [b.replace(rules=campaign.rules, targets=campaign.targets) for b in battles]
        self._rearrange(battles, prepared.party)

    def _allies_left_out(self) -> Content:
        ours = {each.name for each in self.value.party}
        names = [each.name for each in self._prepared().allies if each.name not in ours]
        text = "One party fights the whole day, so the encounters come without"
        return bool(names) and Text(f"{text} {listed(names)}.", quiet=True)

    def _additions(self) -> Blocks:
        day, encounters = self.value, self._prepared().encounters
        offered = encounters | {
            f"Battle {place + 1} again": each.foes for place, each in enumerate(day.battles)
        }
        chosen = self._adding if self._adding in offered else next(iter(offered))
        most = f"A day has at most {MOST_BATTLES} battles."
        full = most if len(day.battles) == MOST_BATTLES else ""
        yield Choice("Another battle", {x: x for x in offered}, chosen, setter(self, "_adding"))
        yield Button("Add", partial(self._add, offered[chosen]), disabled=full)
        if encounters:
            label = f"Take the {'campaign' if self.roster is None else 'roster'}'s day"
            too_many = most if len(encounters) > MOST_BATTLES else ""
            yield Button(label, self._take_prepared, disabled=too_many)

    # The form

    def _row(self, place: int, name: str) -> Content:
        battles, number = self.value.battles, place + 1
        fields = Fields(self._battle(place), partial(self._change, place))
        buttons: list[Content] = [
            place > 0
            and Button("↑", partial(self._swap, place - 1), name=f"Fight battle {number} earlier"),
            number < len(battles)
            and Button("↓", partial(self._swap, place), name=f"Fight battle {number} later"),
            len(battles) > 1
            and Button("Remove", partial(self._remove, place), name=f"Remove battle {number}"),
        ]
        controls: list[Content] = [
            self._sides[place].counts(),
            fields("surprised", options=SURPRISED),
            buttons,
        ]
        key, title = f"Battle {number}", f"{number}. {name}"
        return Section(title, Row(controls), boxed=True, key=key)

    def _fighters(self) -> Blocks:
        names = {place: f"{place + 1}. {name}" for place, name in enumerate(self.value.names)}
        place = min(self._edited, len(names) - 1)
        yield Row(Choice("In battle", names, place, setter(self, "_edited")))
        yield About((self._arrangements, place), self._sides[place].editing())

    def _method(self) -> Blocks:
        day, edit = self.value, self.fields.edit
        now = day.at("targets")
        targets: dict[Any, str] = {now: MIXED} if now not in TARGETS else {}
        yield Choice(
            "Targets", targets | TARGETS, now, lambda new: new != now and edit({"targets": new})
        )
        fewest = min(each.fights for each in day.battles)
        yield Number("Days to simulate", fewest, lambda new: edit({"fights": new}), FIGHTS)

    def levers(self) -> dict[str, str]:
        levers = {"healing": "Healing"}
        for place, battle in enumerate(self.value.battles):
            start, title = f"battles.{place}.foes", f"Battle {place + 1}"
            for name in groups.groups(battle.foes):
                levers[f"{start}.{name}.count"] = f"{title}: {name}, how many"
            levers[f"{start}.hits"] = f"{title}: every foe's hits"
        return levers

    def form(self) -> Blocks:
        day = self.value
        yield Text(f"{', '.join(groups.in_groups(day.party).values())} against:", quiet=True)
        rows = [self._row(place, name) for place, name in enumerate(day.names)]
        yield About(self._arrangements, rows)
        yield LiveOnly(Row(self._additions()))
        yield self._allies_left_out()
        yield self.fields.row("healing")
        yield LiveOnly(Fold("The fighters", self._fighters()))
        yield Fold("How it is simulated", Row(self._method()))
