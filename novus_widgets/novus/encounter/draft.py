"""A mutable copy of a scene, on which the rules work out one command."""

from novus_widgets.fight.draft import FightDraft
from novus_widgets.novus.combat.wounds import health
from novus_widgets.novus.encounter.events import HealthChanged
from novus_widgets.novus.encounter.scene import HITS, Combatant, Scene
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import rulebook


class Draft(FightDraft[Combatant]):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.fighters, scene.absent)
        self.rules = scene.rules
        self.targets = scene.targets
        self.round = scene.round
        self.up = scene.up
        self.under_way = scene.up is not None  # initiative is rolled
        self.is_declaring = scene.is_declaring
        self.attack = scene.attack
        self.has_started = scene.has_started
        self.requests = {each.number: each for each in scene.requests}

    @property
    def book(self) -> Rulebook:
        return rulebook(self.rules)

    @property
    def scene(self) -> Scene:
        fighters = tuple(self.fighters.values())
        attack = self.attack
        if attack and not {attack.who, attack.foe} <= self.fighters.keys():
            attack = None  # it ends when either fighter leaves
        return Scene(
            rules=self.rules,
            targets=self.targets,
            round=self.round,
            up=self.up,
            fighters=fighters,
            absent=tuple(self.absent.values()),
            is_declaring=self.is_declaring,
            attack=attack,
            has_started=self.has_started,
            requests=tuple(self.requests.values()),
        )

    def set_hits(self, who: int, hits: int) -> None:
        """Change a fighter's hits, and with them whether they fight on.

        The dead stay dead, and only healing ends a helplessness that the GM ruled.
        """
        was = self[who].health
        now = was if was == "dead" else health(self.book, hits)
        if now == "fighting" and hits <= self[who].hits:
            now = was
        stays = self[who].stable and now == "helpless" and hits >= self[who].hits
        withheld = 0 if hits > self[who].hits else self[who].hits_withheld
        self.change(who, hits=max(hits, HITS.low), health=now, stable=stays, hits_withheld=withheld)
        if now != was:
            self.emit(HealthChanged(who=who, health=now))
