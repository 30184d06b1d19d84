"""The controls that change who fights in a battle."""

from collections.abc import Callable
from functools import partial
from string import ascii_letters
from typing import Any

from novus_widgets.fight import groups
from novus_widgets.fight.forecast.battle import AnyBattle
from novus_widgets.views.blocks import Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, Number, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.live_page import About, Item

SIDES = {"party": "Party", "foes": "Foes"}
NEWCOMERS = {"party": ("Add to the party", "Ally"), "foes": ("Add another kind of foe", "Foe")}
SURPRISED = {"none": "Nobody", "party": "The party", "foes": "The foes", "both": "Both sides"}

Fighters = tuple[Any, ...]


class SidesForm:
    """Edits the sides of the battle that `battle` returns, and passes each new one to `on`.

    `sheet_form` returns the controls for one fighter.
    """

    def __init__(
        self,
        battle: Callable[[], AnyBattle],
        on: Callable[[Any], object],
        sheet_form: Callable[[Fields[Any]], Content],
    ) -> None:
        self._battle, self._on, self._sheet_form = battle, on, sheet_form
        self._edited = ""  # the key in `_editable` of those whose form is open
        # Each side before it was cut down, so that counting up again brings the same ones back.
        self._listed: dict[tuple[str, str], Fighters] = {}

    def counts(self) -> list[Content]:
        """Return a box for the number in each group of foes."""
        names = groups.groups(self._battle().foes)
        return [About(name, self._count("foes", name, f"{name} ×")) for name in names]

    def _set(self, side: str, fighters: Fighters) -> None:
        sides = {name: self._battle().at(name) for name in SIDES}
        self._on(self._battle().with_sides(**sides | {side: fighters}))

    def _resize(self, side: str, name: str, count: int) -> None:
        def counted(fighters: Fighters, count: int) -> Fighters:
            return groups.with_count(fighters, groups.groups(fighters)[name], count)

        now = self._battle().at(side)
        listed = self._listed.get((side, name))
        if not listed or counted(listed, len(groups.groups(now)[name])) != now:
            self._listed[side, name] = now
        self._set(side, counted(self._listed[side, name], count))

    def _count(self, side: str, name: str, label: str) -> Number:
        fighters = self._battle().at(side)
        places = groups.groups(fighters)[name]
        resize, room = partial(self._resize, side, name), groups.room_for(fighters, places)
        return Number(label, len(places), resize, room)

    def _add(self, side: str) -> None:
        fighters = self._battle().at(side)
        stem, taken = NEWCOMERS[side][1], groups.groups(fighters)
        # A number would make it one of a group.
        names = (f"{stem} {letter}" for letter in ascii_letters.swapcase())
        name = next(each for each in names if each not in taken)
        self._set(side, (*fighters, fighters[-1].replace(name=name)))
        self._edited = f"{side}.{len(fighters)}"

    def _remove(self, side: str, places: list[int]) -> None:
        self._set(
            side, tuple(f for at, f in enumerate(self._battle().at(side)) if at not in places)
        )
        self._edited = ""

    def _editable(self) -> dict[str, tuple[str, str, list[int]]]:
        """Return the label, side and indexes of each group and fighter, by a key without names."""
        found = {}
        for side, title in SIDES.items():
            fighters = self._battle().at(side)
            for name, places in groups.groups(fighters).items():
                if len(places) > 1:
                    label = f"{title}: {name} × {len(places)}"
                    found[f"{side}.{places[0]}.all"] = (label, side, places)
                for place in places:
                    found[f"{side}.{place}"] = (f"{title}: {fighters[place].name}", side, [place])
        return found

    def _form_of(self, side: str, places: list[int], label: str) -> Content:
        fighters = self._battle().at(side)
        first = fighters[places[0]]
        name = next(name for name, own in groups.groups(fighters).items() if places[0] in own)
        shown = first.replace(name=name) if len(places) > 1 else first

        def change(new: Any) -> None:
            was = dict(shown)
            changes = {field: part for field, part in new if was.get(field, ...) != part}
            # A sheet of another type has other fields, so it is replaced whole.
            alike = list(fighters)
            for place in places:
                if type(alike[place]) is not type(new):
                    alike[place] = new.replace(name=alike[place].name)
            self._set(side, groups.with_changes(alike, places, changes))

        fields = Fields(shown, change, f"{side}.")
        form = self._sheet_form(fields)
        alone = "A side needs at least one fighter." if len(fighters) == len(places) else ""
        remove = Button("Remove", partial(self._remove, side, places), disabled=alone)
        copies = side == "party" and self._count(side, name, "How many")
        return [LiveOnly(Section(label, form, boxed=True, key="Fighter")), Row([copies, remove])]

    def editing(self) -> Blocks:
        """Yield the controls that change, add and remove fighters."""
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
            yield Item(side, self._battle().at(side), places[0], self._form_of(side, places, label))
        adding = [
            Button(
                label,
                partial(self._add, side),
                disabled="That side is full."
                if len(self._battle().at(side)) == groups.MOST_A_SIDE
                else "",
            )
            for side, (label, _) in NEWCOMERS.items()
        ]
        yield Row(adding)
