"""Sets up the next Novus fight from a roster."""

from collections.abc import Callable, Sequence

from novus_widgets.campaign.plans import Surprised
from novus_widgets.fight.party import by_key, key_of
from novus_widgets.fight.targets import Targets
from novus_widgets.novus.encounter import commands, events, party
from novus_widgets.novus.encounter.fight import Fight
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighter_list import sample_roster
from novus_widgets.novus.roster.fighters import Fighters, by_encounter
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.views.novus.party import PARTY_VIEW
from novus_widgets.widgets.fight.game import Game
from novus_widgets.widgets.fight.next_fight import Listed, NextFight
from novus_widgets.widgets.novus.gm.tab import Tracker
from novus_widgets.widgets.novus.gm.table_rules import TableRules


class NextNovusFight(NextFight[Scene, Combatant, Fighter]):
    def __init__(
        self, tracker: Tracker, roster: Callable[[], Fighters], table_rules: TableRules
    ) -> None:
        super().__init__(tracker, Game(party.RULES, PARTY_VIEW, commands, events))
        self._roster, self._table_rules = roster, table_rules

    @property
    def rows(self) -> Fighters:
        """The party's rows. The sample roster gives way to the party of a resumed fight."""
        roster, scene = self._roster(), self.tracker.fight.document.value.scene
        rows, known = party.party_rows(roster), by_key(scene)
        if roster == sample_roster() and known.keys().isdisjoint(map(key_of, rows)):
            return tuple(each.row for each in known.values() if each.row) or rows
        return rows

    @property
    def _others(self) -> Fighters:
        """The roster's foes, and the allies of its encounters."""
        rows = set(party.party_rows(roster := self._roster()))
        return tuple(each for each in roster if each not in rows)

    @property
    def encounters(self) -> dict[str, Listed[Fighter]]:
        sides, found = {row.side for row in self.rows}, {}
        for name, met in by_encounter(self._others).items():
            if foes := tuple(each for each in met if each.side not in sides):
                found[name] = Listed(foes, tuple(each for each in met if each.side in sides))
        return found

    @property
    def on_offer(self) -> dict[Fighter, bool]:
        others = self._others
        return dict.fromkeys(others, not any(each.encounter for each in others))

    def stays_with_the_party(self, ally: Combatant) -> bool:
        return not ally.sheet.encounter

    @property
    def targets(self) -> Targets:
        return self._table_rules.targets(self.tracker.scene.targets)

    @property
    def rules(self) -> Rules:
        return self._table_rules.in_place_of(self.tracker.scene.rules)

    def start(
        self,
        joining: Sequence[Combatant],
        absent: Sequence[Combatant],
        others: Listed[Fighter],
        title: str,
        surprised: Surprised,
    ) -> Fight:
        fighters = (*others.allies, *others.foes)
        return Fight.start(fighters, self.rules, title, joining, self.targets, absent, surprised)
