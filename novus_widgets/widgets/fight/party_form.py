"""The parts of the Prepare tab in which the GM sets a member's state, and says who is who."""

from typing import Any

from novus_widgets.fight.party import AnyMember, AnyPartyScene, unlisted
from novus_widgets.fight.party_changes import DropRow, GiveRow
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.fight.next_fight import NextFight
from novus_widgets.widgets.fight.tab import Tab
from novus_widgets.widgets.live_page import About


class PartyForm(Tab[AnyPartyScene, AnyMember]):
    """A game's subclass supplies the controls for one member's state."""

    def __init__(self, next_fight: NextFight[AnyPartyScene, AnyMember, Any]) -> None:
        super().__init__(next_fight.tracker)
        self.next_fight, self._game = next_fight, next_fight.game

    def fields(self, each: AnyMember) -> Content:
        """Return the controls that stand beside the menu of members."""
        raise NotImplementedError

    def extras(self, each: AnyMember) -> Content:
        """Return the controls for the row below."""
        raise NotImplementedError

    def remarks(self) -> Content:
        """Return what stands below the party's table."""
        return None

    def fight_replaced(self) -> None:
        self.who = None

    def questions(self) -> Content:
        """Return a question about each wounded member whose row has gone from the roster."""
        gone, is_unhurt = unlisted(self.scene, self.next_fight.rows), self._game.party.is_unhurt
        return [self._question(each) for each in gone if each.row and not is_unhurt(each)]

    def _question(self, each: AnyMember) -> Content:
        state = self._game.view.state_text(each)
        text = f"{each.name} ({state}) is no longer in the roster. Were they renamed?"
        drop = self._game.commands.ChangeParty(change=DropRow(who=each.id))
        left = self.button(f"{each.name} has left the party", drop)
        content = [Note(text, "warn"), Row([self._rename(each), left])]
        return Section("", About(each.id, content), key=f"Who is {each.name}")

    def _rename(self, each: AnyMember) -> Content:
        rows, why_not = {r.name: r for r in self.next_fight.rows}, self._game.party.why_not_the_same
        reasons = {name: why_not(self.scene, row) for name, row in rows.items()}

        def choose(name: str) -> None:
            change = GiveRow(who=each.id, row=rows[name])
            self.tracker.do(self._game.commands.ChangeParty(change=change))

        options, forbidden = {n: n for n in rows}, {n: why for n, why in reasons.items() if why}
        label = f"{each.name} is now called"
        return bool(rows) and Choice(label, options, None, choose, forbidden=forbidden)

    def compose(self) -> Blocks:
        members = {each.id: each for each in self.scene.members}
        if not members:
            return
        each = members.get(self.who or 0) or next(iter(members.values()))
        choice = Choice("Member", names_of(members.values()), each.id, self.choose)
        yield Row([choice, About(each.id, self.fields(each))])
        rename = each in unlisted(self.scene, self.next_fight.rows) and self._rename(each)
        yield Row(About(each.id, [self.extras(each), rename]))
