"""The parts of the Prepare tab in which the GM sets a member's state, and says who is who."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import plain
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.conditions import Health
from novus_widgets.novus.encounter import commands, party
from novus_widgets.novus.encounter.scene import HITS, Combatant
from novus_widgets.novus.roster.fighters import Fighters
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.novus.party import state_text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker


class PartyForm(Tab):
    def __init__(self, tracker: Tracker, rows: Callable[[], Fighters]) -> None:
        super().__init__(tracker)
        self._rows = rows

    def fight_replaced(self) -> None:
        self.who = None

    def questions(self) -> Content:
        """Return a question about each wounded member whose row has gone from the roster."""
        gone = party.unlisted(self.scene, self._rows())
        return [self._question(each) for each in gone if each.row and not party.is_unhurt(each)]

    def _question(self, each: Combatant) -> Content:
        text = f"{each.name} ({state_text(each)}) is no longer in the roster. Were they renamed?"
        left = self.button(f"{each.name} has left the party", commands.DropRow(who=each.id))
        content = [Note(text, "warn"), Row([self._rename(each), left])]
        return Section("", About(each.id, content), key=f"Who is {each.name}")

    def _rename(self, each: Combatant) -> Content:
        rows = {row.name: row for row in self._rows()}
        reasons = {name: party.why_not_the_same(self.scene, row) for name, row in rows.items()}

        def choose(name: str) -> None:
            self.tracker.do(commands.GiveRow(who=each.id, row=rows[name]))

        options, forbidden = {n: n for n in rows}, {n: why for n, why in reasons.items() if why}
        label = f"{each.name} is now called"
        return bool(rows) and Choice(label, options, None, choose, forbidden=forbidden)

    def compose(self) -> Blocks:
        members = {each.id: each for each in self.scene.members}
        if not members:
            return
        each = members.get(self.who or 0) or next(iter(members.values()))
        choice = Choice("Member", names_of(members.values()), each.id, self.choose)
        yield Row([choice, About(each.id, self._fields(each))])
        yield Row(About(each.id, self._extras(each)))

    def _set(self, each: Combatant, name: str, new: Any) -> None:
        changes = {name: new}
        if name == "health" or (name == "hits" and new > 0):
            changes["stable"] = False
        if name == "health" and new == "fighting":
            changes["hits"] = max(each.hits, 1)
        if new != each.at(name):
            self.tracker.do(commands.Overrule(who=each.id, changes=changes))

    def _fields(self, each: Combatant) -> Blocks:
        on, limits = partial(partial, self._set, each), CONDITIONS["bleeding"].limits
        assert limits
        hits = Whole(HITS.low, max(each.sheet.hits, each.hits))
        yield Number("Hits left", each.hits, on("hits"), hits)
        yield Choice("Health", {word: word for word in get_args(Health)}, each.health, on("health"))
        yield Number("Bleeding", each.bleeding, on("bleeding"), limits)

    def _extras(self, each: Combatant) -> Blocks:
        on = partial(partial, self._set, each)
        yield each.health == "helpless" and Toggle("Stabilized", each.stable, on("stable"))
        yield bool(each.wounds) and Button("Mend the limbs and the head", partial(on("wounds"), ()))
        if each in party.unlisted(self.scene, self._rows()):
            yield self._rename(each)

    def file_hits(self) -> Blocks:
        """Offer the hits left in the roster, for each member whose saved state has others."""
        known = party.by_key(self.scene)
        for row in self._rows():
            each = known.get(party.key_of(row))
            if each and row.hits_left not in (None, each.hits):
                left = plain(row.present_hits)
                use = partial(self._set, each, "hits", row.present_hits)
                text = f"The roster gives {each.name} {left} hits left. What is saved here counts."
                yield Row([Text(text, quiet=True), Button(f"Put {each.name} at {left}", use)])
