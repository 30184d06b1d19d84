"""Sets up the next Nord fight from a roster."""

from collections.abc import Callable, Sequence

from novus_widgets.campaign.plans import Surprised
from novus_widgets.fight.targets import Targets
from novus_widgets.nord.character import Character
from novus_widgets.nord.encounter import commands, events, party
from novus_widgets.nord.encounter.fight import Fight
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.fields import Options
from novus_widgets.views.nord.party import PARTY_VIEW
from novus_widgets.widgets.fight.game import Game
from novus_widgets.widgets.fight.next_fight import Listed, NextFight
from novus_widgets.widgets.fight.tab import Tracker
from novus_widgets.widgets.nord.gm.roster import NordRoster


class NextNordFight(NextFight[Scene, Combatant, Character]):
    def __init__(self, tracker: Tracker[Scene], roster: Callable[[], NordRoster]) -> None:
        super().__init__(tracker, Game(party.RULES, PARTY_VIEW, commands, events))
        self._roster = roster

    @property
    def rows(self) -> tuple[Character, ...]:
        return self._roster().party

    @property
    def encounters(self) -> dict[str, Listed[Character]]:
        return {name: Listed(foes) for name, foes in self._roster().encounters.items() if foes}

    @property
    def rules(self) -> Options:
        """The options of a new fight: the campaign's, or else those of the last fight."""
        campaign = self.tracker.context.campaign
        return (campaign and campaign.options) or self.tracker.scene.options

    @property
    def targets(self) -> Targets:
        campaign = self.tracker.context.campaign
        return campaign.targets if campaign else self.tracker.scene.targets

    def start(
        self,
        joining: Sequence[Combatant],
        absent: Sequence[Combatant],
        others: Listed[Character],
        title: str,
        surprised: Surprised,
    ) -> Fight:
        return Fight.start(
            others.allies,
            others.foes,
            self.rules,
            title,
            joining,
            self.targets,
            absent,
            surprised,
        )
