"""Sets up the fight that follows a tracker's present one, with the party as it is now."""

from collections.abc import Callable, Iterable

from novus_widgets.campaign.plans import Surprised
from novus_widgets.fight.targets import Targets
from novus_widgets.novus.encounter import party
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import Fighters
from novus_widgets.widgets.novus.gm.tab import Tracker
from novus_widgets.widgets.novus.gm.table_rules import TableRules


class NextFight:
    def __init__(
        self, tracker: Tracker, roster: Callable[[], Fighters], table_rules: TableRules
    ) -> None:
        self._tracker, self._roster, self._table_rules = tracker, roster, table_rules

    @property
    def rows(self) -> Fighters:
        """The party's rows. The sample roster gives way to the party of a resumed fight."""
        roster, scene = self._roster(), self._tracker.fight.document.value.scene
        rows, known = party.party_rows(roster), party.by_key(scene)
        if roster == sample_roster() and known.keys().isdisjoint(map(party.key_of, rows)):
            return tuple(each.row for each in known.values() if each.row) or rows
        return rows

    @property
    def others(self) -> Fighters:
        """The roster's foes, and the allies of its encounters."""
        rows = set(party.party_rows(roster := self._roster()))
        return tuple(each for each in roster if each not in rows)

    @property
    def targets(self) -> Targets:
        return self._table_rules.targets(self._tracker.scene.targets)

    def members(self, keeps_wounds: bool = True) -> list[Combatant]:
        """Return the party with its rows' numbers: the rows in their order, and then the rest."""
        scene = self._tracker.scene
        state = party.with_rows(scene if keeps_wounds else Scene(rules=scene.rules), self.rows)
        known, book = party.by_key(state), state.book
        found = [
            *(known[party.key_of(row)] for row in self.rows),
            *party.unlisted(state, self.rows),
        ]
        return [party.after_the_fight(book, party.as_listed(each), each.id) for each in found]

    def listed_members(self) -> list[Combatant]:
        return self.members()[: len(self.rows)]

    def why_not(self) -> str:
        """Return why no new fight can start now, or "" if one can."""
        return "Finish the attack under Turn first." if self._tracker.scene.attack else ""

    def fight(
        self,
        joining: Iterable[Combatant],
        others: Iterable[Fighter],
        title: str = "",
        surprised: Surprised = "none",
        keeps_wounds: bool = True,
    ) -> Fight:
        """Return a fight of some `members` and others. The rest of the party sits it out."""
        joining, listed = list(joining), set(map(party.key_of, self.rows))
        ids = {each.id for each in joining}
        absent = [
            each
            for each in self.members(keeps_wounds)
            if each.id not in ids and (party.key_of(each) in listed or not party.is_unhurt(each))
        ]
        rules = self._table_rules.in_place_of(self._tracker.scene.rules)
        return Fight.start(others, rules, title, joining, self.targets, absent, surprised)
