"""The form for a day of battles, in any game."""

from collections.abc import Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple, TypeVar

from novus_widgets.core.wording import listed
from novus_widgets.fight import groups
from novus_widgets.fight.forecast.battle import FIGHTS, AnyBattle
from novus_widgets.fight.forecast.day import MOST_BATTLES, AnyDay
from novus_widgets.fight.targets import TARGETS
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.sides_form import SURPRISED, Fighters, SidesForm
from novus_widgets.widgets.live_page import About

MIXED = "Each battle has its own"
Day = TypeVar("Day", bound=AnyDay)


class Prepared(NamedTuple):
    """The fighters from which battles can be made."""

    party: Fighters
    allies: Fighters  # who help in one encounter only
    encounters: dict[str, Fighters]


class DayCalculator(Calculator[Day]):
    """The calculator of a day. A game adds its fighters' form and its prepared encounters."""

    foe_levers: ClassVar[tuple[tuple[str, str], ...]]  # fields of a foe, each with its name
    surprises: ClassVar[dict[str, str]] = SURPRISED
    work_labels = ("Simulate", "Simulating")

    def __init__(self, value: Day | None = None, *more: Any, **options: Any) -> None:
        self._adding = ""  # the label of the foes that "Add" brings
        self._edited = 0  # the index of the battle whose fighters are shown
        self._arrangements = 0  # counts the times that battles changed places
        self._sides = [
            SidesForm(partial(self._battle, place), partial(self._change, place), self.sheet_form)
            for place in range(MOST_BATTLES)
        ]
        super().__init__(value, *more, **options)

    def sheet_form(self, fields: Fields[Any]) -> Content:
        """Return the controls for one fighter."""
        raise NotImplementedError

    def blank_battle(self) -> AnyBattle:
        """Return the first battle, without the settings that a new one should not take from it."""
        return self.value.battles[0].replace(surprised="none", varied="")

    @property
    def source(self) -> str:
        """Where `prepared` takes the fighters from."""
        return "campaign"

    def prepared(self) -> Prepared:
        raise NotImplementedError

    def prepared_settings(self) -> dict[str, Any]:
        """Return the fields that the source sets in each of its battles."""
        return {}

    def settings(self) -> Content:
        """Return the controls for what holds all day."""
        return self.fields.row("healing")

    # Changes

    def _battle(self, place: int) -> AnyBattle:
        """Return one of the battles, with the party that fights it."""
        return self.value.battles[place].with_party_of(self.value.battles[0])

    def _set(self, battles: Sequence[AnyBattle], party: Fighters | None = None) -> None:
        """Ask about these battles. Each gets the day's party, since any may come to be first."""
        first = self.value.battles[0]
        first = first.with_sides(party, first.foes) if party else first
        self.ask(self.value.replace(battles=[each.with_party_of(first) for each in battles]))

    def _rearrange(self, battles: Sequence[AnyBattle], party: Fighters | None = None) -> None:
        self._set(battles, party)
        self._arrangements += 1

    def _change(self, place: int, new: AnyBattle) -> None:
        battles = self.value.battles
        self._set([*battles[:place], new, *battles[place + 1 :]], new.party)

    def _swap(self, place: int) -> None:
        """Swap a battle with the next."""
        battles = list(self.value.battles)
        battles[place], battles[place + 1] = battles[place + 1], battles[place]
        self._rearrange(battles)

    def _remove(self, place: int) -> None:
        self._rearrange([each for at, each in enumerate(self.value.battles) if at != place])

    def _against(self, foes: Fighters) -> AnyBattle:
        """Return a new battle, which is simulated as the first one is."""
        first = self.blank_battle()
        return first.with_sides(first.party, foes)

    def _add(self, foes: Fighters) -> None:
        self._set([*self.value.battles, self._against(foes)])

    # The roster or the campaign

    def _take_prepared(self) -> None:
        prepared = self.prepared()
        battles = [self._against(foes) for foes in prepared.encounters.values()]
        settings = self.prepared_settings()
        self._rearrange([each.replace(**settings) for each in battles], prepared.party)

    def _allies_left_out(self) -> Content:
        ours = {each.name for each in self.value.party}
        names = [each.name for each in self.prepared().allies if each.name not in ours]
        text = "The same party fights the whole day, so the encounters are added without"
        return bool(names) and Text(f"{text} {listed(names)}.", quiet=True)

    def _additions(self) -> Blocks:
        day, encounters = self.value, self.prepared().encounters
        offered = encounters | {
            f"Battle {place + 1} again": each.foes for place, each in enumerate(day.battles)
        }
        chosen = self._adding if self._adding in offered else next(iter(offered))
        most = f"A day has at most {MOST_BATTLES} battles."
        full = most if len(day.battles) == MOST_BATTLES else ""
        yield Choice("Another battle", {x: x for x in offered}, chosen, setter(self, "_adding"))
        yield Button("Add", partial(self._add, offered[chosen]), disabled=full)
        if encounters:
            label = f"Take the {self.source}'s day"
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
            fields("surprised", options=self.surprises),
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
                levers[f"{start}.{name}.count"] = f"{title}: number of {name}"
            for field, name in self.foe_levers:
                levers[f"{start}.{field}"] = f"{title}: every foe's {name}"
        return levers

    def form(self) -> Blocks:
        day = self.value
        yield Text(f"{', '.join(groups.in_groups(day.party).values())} against:", quiet=True)
        rows = [self._row(place, name) for place, name in enumerate(day.names)]
        yield About(self._arrangements, rows)
        yield LiveOnly(Row(self._additions()))
        yield self._allies_left_out()
        yield self.settings()
        yield LiveOnly(Fold("The fighters", self._fighters()))
        yield Fold("How it is simulated", Row(self._method()))
