"""The Roster tab of a Nord page, and the box under Prepare that adds a monster to an encounter."""

from collections.abc import Callable
from functools import partial

from novus_widgets.campaign.pasted_foes import PastedFoe, PastedFoes
from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import signed
from novus_widgets.fight.groups import MOST_A_SIDE, groups
from novus_widgets.fight.names import numbered
from novus_widgets.nord.character import Character
from novus_widgets.views.blocks import Fold, Row, Section, Table, Text
from novus_widgets.views.nord.party import PARTY_VIEW
from novus_widgets.views.nord.stat_block import conversion
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, setter
from novus_widgets.widgets.history_controls import HistoryControls
from novus_widgets.widgets.live_page import Item
from novus_widgets.widgets.nord.gm.next_fight import NextNordFight
from novus_widgets.widgets.nord.gm.tab import Tab
from novus_widgets.widgets.nord.stat_block_box import StatBlockBox

FIGURES = ["Hit points", "Attack", "AC", "CMD", "Fort", "Ref", "Will"]
KEPT_APART = (
    "A pasted monster is saved with your fights, and never written to the campaign's files."
)


class RosterTab(Tab):
    """`on_paste` gets the name of the encounter that a monster has joined."""

    def __init__(
        self,
        next_fight: NextNordFight,
        pasted: HistoryControls[PastedFoes],
        on_paste: Callable[[str], object],
    ) -> None:
        super().__init__(next_fight.tracker)
        self._next, self._pasted, self._on_paste = next_fight, pasted, on_paste
        self._box = StatBlockBox("Add it and see the odds", self._add, counts=True)
        self._joins = self._shown = ""

    def paste_box(self) -> Content:
        options = {"": "An encounter of its own"} | {name: name for name in self._next.encounters}
        joins = self._joins if self._joins in options else ""
        choice = Choice("It joins", options, joins, setter(self, "_joins"))
        fold = Fold("Paste a monster", [len(options) > 1 and Row(choice), self._box.blocks()])
        return [self._pasted.notices(), fold]

    def _add(self, creature: Character, count: int) -> None:
        encounters, document = self._next.encounters, self._pasted.document
        if (name := self._joins) not in encounters:
            [name] = numbered([creature.name.strip() or "Monster"], encounters)
        elif len(encounters[name].foes) + count > MOST_A_SIDE:
            raise InputError(f"An encounter can have at most {MOST_A_SIDE} foes.")
        added = PastedFoe(encounter=name, creature=creature, count=count)
        document.step(PastedFoes(foes=(*document.value.foes, added)))
        self._joins = ""
        self._on_paste(name)

    def _remove(self, place: int) -> None:
        foes = self._pasted.document.value.foes
        self._pasted.document.step(PastedFoes(foes=foes[:place] + foes[place + 1 :]))

    def compose(self) -> Blocks:
        members = self._next.listed_members()
        rows = [[f.name, PARTY_VIEW.hits_cell(f), *self._figures(f.sheet)] for f in members]
        yield bool(rows) and Table(["The party", *FIGURES], rows, stacks=True)
        kinds: dict[str, Character] = {}
        for name, (foes, _) in self._next.encounters.items():
            rows = []
            for kind, places in groups(foes).items():
                each = kinds[f"{kind} ({name})"] = foes[places[0]]
                label = f"{kind} × {len(places)}" if len(places) > 1 else kind
                rows.append([label, str(each.hit_points or "–"), *self._figures(each)])
            yield Table([name, *FIGURES], rows, stacks=True)
        if kinds := {label: each for label, each in kinds.items() if each.stat_block}:
            shown = self._shown if self._shown in kinds else next(iter(kinds))
            choice = Choice("Foe", {label: label for label in kinds}, shown, setter(self, "_shown"))
            yield Fold("What Nord changes in a foe", [Row(choice), conversion(kinds[shown])])
        yield Section("Pasted monsters", self._pasted_list())

    def _figures(self, sheet: Character) -> list[Content]:
        figures = sheet.replace(options=self._next.rules).figures()
        rest = (str(int(figures[name])) for name in ("ac", "cmd", "fortitude", "reflex", "will"))
        return [signed(int(figures["attack"])) if sheet.weapon.count else "–", *rest]

    def _pasted_list(self) -> Blocks:
        yield self._pasted.notices()
        foes = self._pasted.document.value.foes
        for place, each in enumerate(foes):
            name = each.creature.name
            remove = Button("Remove", partial(self._remove, place), name=f"Remove {name}")
            row = Row([Text(f"{name} × {each.count}, in {each.encounter}"), remove])
            yield Item("Pasted", foes, place, row, name=str(place + 1))
        yield Text(KEPT_APART if foes else "Paste one under Prepare.", quiet=True)
        yield Row(self._pasted.undo_redo(about=lambda _: "a change to these"))
