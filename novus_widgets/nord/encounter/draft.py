"""A mutable copy of a Nord scene, on which the rules work out one command."""

from novus_widgets.fight.draft import FightDraft
from novus_widgets.nord.encounter.scene import Combatant, Scene


class Draft(FightDraft[Combatant]):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene.fighters, scene.absent)
        self.options, self.targets = scene.options, scene.targets
        self.round, self.up = scene.round, scene.up
        self.has_started, self.is_surprise_round = scene.has_started, scene.is_surprise_round
        self.attack, self.queue, self.plain = scene.attack, list(scene.queue), scene.plain

    @property
    def scene(self) -> Scene:
        return Scene(
            options=self.options,
            round=self.round,
            up=self.up,
            fighters=tuple(self.fighters.values()),
            absent=tuple(self.absent.values()),
            has_started=self.has_started,
            is_surprise_round=self.is_surprise_round,
            attack=self.attack,
            queue=tuple(self.queue),
            plain=self.plain,
            targets=self.targets,
        )

    def reset(self, who: int, *names: str) -> None:
        """Set some of a fighter's fields back to their defaults."""
        self.change(who, **{name: Combatant.model_fields[name].default for name in names})

    def drop_attacks(self) -> None:
        """Forget the attack that waits, and all that was to follow it."""
        self.attack, self.queue, self.plain = None, [], None
