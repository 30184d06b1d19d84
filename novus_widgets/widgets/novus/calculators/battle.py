"""The form for a battle."""

from functools import partial
from string import ascii_letters
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast import groups
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.policy import MOST_LISTED, first_bought, why_left_out
from novus_widgets.novus.forecast.worth import BoonWorth
from novus_widgets.novus.roster.fighters import Fighters, by_encounter, party_and_foes
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import report
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, Number, setter
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About, Item
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import fighter_form, fighters_in

SIDES = {"party": "Party", "foes": "Foes"}
NEWCOMERS = {"party": ("Add to the party", "Ally"), "foes": ("Add another kind of foe", "Foe")}
POLICIES = {"party_boons": "The party buys", "foe_boons": "The foes buy"}
SURPRISED = {"none": "Nobody", "party": "The party", "foes": "The foes", "both": "Both sides"}


class BattleForecast(Matchup[Battle]):
    asks = (Battle,)
    work_labels = ("Simulate", "Simulating")

    def __init__(self, value: Battle | None = None, roster: object = None, **options: Any) -> None:
        self._edited = ""  # the key in `_editable` of those whose form is open
        # Each side before it was cut down, so that counting up again brings the same ones back.
        self._listed: dict[tuple[str, str], Fighters] = {}
        self._weighing = CostlyWork(self, "What is each boon worth?", "Simulating")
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

        taken = next((name for name in met if met[name] == self.value.foes), None)
        return Choice("Take an encounter", {name: name for name in met}, taken, take)

    def _take(self, party: Fighters, foes: Fighters) -> None:
        if not foes:
            raise InputError("The roster needs fighters on two sides.")
        self.ask(self.value.with_sides(party, foes))

    def _set(self, side: str, fighters: Fighters) -> None:
        sides = {name: self.value.at(name) for name in SIDES}
        self.ask(self.value.with_sides(**sides | {side: fighters}))

    def _resize(self, side: str, name: str, count: int) -> None:
        def counted(fighters: Fighters, count: int) -> Fighters:
            return groups.with_count(fighters, groups.groups(fighters)[name], count)

        now = self.value.at(side)
        listed = self._listed.get((side, name))
        if not listed or counted(listed, len(groups.groups(now)[name])) != now:
            self._listed[side, name] = now
        self._set(side, counted(self._listed[side, name], count))

    def _count(self, side: str, name: str, label: str) -> Number:
        fighters = self.value.at(side)
        places = groups.groups(fighters)[name]
        resize, room = partial(self._resize, side, name), groups.room_for(fighters, places)
        return Number(label, len(places), resize, room)

    def _add(self, side: str) -> None:
        fighters = self.value.at(side)
        stem, taken = NEWCOMERS[side][1], groups.groups(fighters)
        # A number would make it one of a group.
        names = (f"{stem} {letter}" for letter in ascii_letters.swapcase())
        name = next(each for each in names if each not in taken)
        self._set(side, (*fighters, fighters[-1].replace(name=name)))
        self._edited = f"{side}.{len(fighters)}"

    def _remove(self, side: str, places: list[int]) -> None:
        self._set(side, tuple(f for at, f in enumerate(self.value.at(side)) if at not in places))
        self._edited = ""

    def _editable(self) -> dict[str, tuple[str, str, list[int]]]:
        """Return the label, side and indexes of each group and fighter, by a key without names."""
        found = {}
        for side, title in SIDES.items():
            fighters = self.value.at(side)
            for name, places in groups.groups(fighters).items():
                if len(places) > 1:
                    label = f"{title}: {name} × {len(places)}"
                    found[f"{side}.{places[0]}.all"] = (label, side, places)
                for place in places:
                    found[f"{side}.{place}"] = (f"{title}: {fighters[place].name}", side, [place])
        return found

    def _form_of(self, side: str, places: list[int], label: str) -> Content:
        fighters = self.value.at(side)
        first = fighters[places[0]]
        name = next(name for name, own in groups.groups(fighters).items() if places[0] in own)
        shown = first.replace(name=name) if len(places) > 1 else first

        def change(new: Fighter) -> None:
            changes = {field: part for field, part in new if part != getattr(shown, field)}
            self._set(side, groups.with_changes(fighters, places, changes))

        fields = Fields(shown, change, f"{side}.")
        form = fighter_form(fields, roster=self.roster, rules=self.value.rules)
        alone = "A side needs someone." if len(fighters) == len(places) else ""
        remove = Button("Remove", partial(self._remove, side, places), disabled=alone)
        copies = side == "party" and self._count(side, name, "How many")
        return [LiveOnly(Section(label, form, boxed=True, key="Fighter")), Row([copies, remove])]

    def _editing(self) -> Blocks:
        editable = self._editable()
        names = {"": "Nobody"} | {key: label for key, (label, _, _) in editable.items()}
        if self._edited not in names:  # a group of one is just a fighter
            self._edited = self._edited.removesuffix(".all")
        key = self._edited if self._edited in names else ""
        yield Row(
            About(tuple(names), Choice("Change a fighter", names, key, setter(self, "_edited")))
        )
        if key:
            label, side, places = editable[key]
            yield Item(side, self.value.at(side), places[0], self._form_of(side, places, label))
        adding = [
            Button(
                label,
                partial(self._add, side),
                disabled="That side is full."
                if len(self.value.at(side)) == groups.MOST_A_SIDE
                else "",
            )
            for side, (label, _) in NEWCOMERS.items()
        ]
        yield Row(adding)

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
        # The party's own list plays no part, so trying one out leaves the answer standing.
        asked = BoonWorth(battle=self.value.replace(party_boons="damage", varied=""))
        if waiting := self._weighing.on_request(asked):
            return waiting
        shown = report(asked)
        return Section("", [shown.answer, shown.chart, shown.working], boxed=True, key="Worth")

    def levers(self) -> dict[str, str]:
        counts = {
            f"foes.{name}.count": f"{name}, how many" for name in groups.groups(self.value.foes)
        }
        stats = {"hits": "hits", "attack_bonus": "AB", "defense": "DEF"}
        return counts | {f"foes.{stat}": f"Every foe's {title}" for stat, title in stats.items()}

    def form(self) -> Blocks:
        battle, fields = self.value, self.fields
        party, foes = (", ".join(groups.in_groups(battle.at(side)).values()) for side in SIDES)
        names = {name: name for name in groups.groups(battle.foes)}
        yield Text(f"{party} against {foes}.", quiet=True)
        yield Row([About(name, self._count("foes", name, f"{name} ×")) for name in names])
        from_roster = self.roster is not None and self._roster_controls()
        yield Row([fields("surprised", options=SURPRISED), from_roster])
        yield [Row(self._policy(field)) for field in POLICIES]
        yield self._worth()
        yield LiveOnly(Fold("The fighters", self._editing()))
        how = [Row(fields("targets", options=TARGETS)), fields.row("fights", "seed")]
        yield Fold("How it is simulated", how)
        if len(names) > 1:
            group = battle.varied_group
            yield Row(
                Choice("The chart varies", names, group, lambda new: fields.edit({"varied": new}))
            )
