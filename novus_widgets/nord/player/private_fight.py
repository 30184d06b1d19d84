"""A player's own fight: their character and partly known foes, run by the tracker's commands.

The player is its GM. The foes are stand-ins that have only the numbers which the player has typed,
so they keep no damage and no conditions.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from novus_widgets.core.errors import InputError
from novus_widgets.dice.replay import ReplayedDice, play_again
from novus_widgets.dice.sources import Dice, RandomDice
from novus_widgets.fight.commands import apply
from novus_widgets.fight.events import Event
from novus_widgets.fight.viewers import GM
from novus_widgets.nord.character import SAVES, Character
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.commands import Command
from novus_widgets.nord.encounter.events import InitiativeRolled
from novus_widgets.nord.encounter.scene import Combatant, Effect, Scene
from novus_widgets.nord.player.state import (
    ENEMY,
    MAGIC_TARGET,
    ME,
    NO_SHEET,
    RAY_TARGET,
    TARGET,
    Foes,
    Incoming,
    LastStep,
    Moment,
    PlayState,
)
from novus_widgets.nord.tables import PF1, SIZES

BASE = PF1["defense_base"]
NEW_TURN, ENEMYS_TURN = commands.GiveTurn(who=ME), commands.GiveTurn(who=ENEMY)
# Every round goes to the character and then to the enemy, whatever the initiative was.
OWN_COUNT, ENEMY_COUNT = 1, 0


class Played(NamedTuple):
    """What some commands did."""

    commands: Sequence[Command]
    moment: Moment
    events: tuple[Event, ...]


def _target(who: int, name: str, **numbers: int | None) -> Combatant:
    """Return a stand-in with an `ac`, a `cmd` and `saves`. Its AC counts against any attack."""
    known = {figure: number for figure, number in numbers.items() if number is not None}
    ac, cmd, save = (known.get(figure, BASE) for figure in ("ac", "cmd", "saves"))
    saves: dict[str, Any] = dict.fromkeys(SAVES, save - BASE)
    sheet = Character(name=name, bab=0, deflection=ac - BASE, other_cmd=cmd - ac, **saves)
    unknown: Any = [figure for figure in ("ac", "cmd", "saves") if figure not in known]
    return Combatant(id=who, sheet=sheet, unknown=unknown)


@lru_cache(maxsize=64)
def _stand_ins(foes: Foes, own_size: str) -> tuple[Combatant, ...]:
    sizes = list(SIZES)
    size = sizes[min(max(sizes.index(own_size) + foes.size_gap, 0), len(sizes) - 1)]
    enemy = Character(name="the enemy", size=size, caster_level=foes.caster_level)
    names = [f"target {n}" for n, _ in enumerate(foes.saves, 1)] if foes.saves[1:] else []
    return (
        Combatant(id=ENEMY, sheet=enemy, count=ENEMY_COUNT),
        _target(TARGET, "the target", ac=foes.ac, cmd=foes.cmd),
        _target(RAY_TARGET, "the target", ac=foes.spell_ac),
        *(
            _target(MAGIC_TARGET + n, names[n] if names else "the target", saves=save)
            for n, save in enumerate(foes.saves)
        ),
    )


def _text_of(command: Command) -> str:
    return json.dumps(command.to_data())


@dataclass(frozen=True)
class PrivateFight:
    """A character's sheet with their state of play. Every change returns a new `PrivateFight`."""

    character: Character
    state: PlayState

    def changed(self, **fields: Any) -> Self:
        """Return the fight with these fields of its state replaced."""
        return replace(self, state=self.state.replace(**fields))

    def _scene_at(self, moment: Moment) -> Scene:
        character, effects = self.character, moment.me.effects
        lasting = set(character.conditions).difference(each.name for each in effects)
        me = moment.me.replace(
            id=ME,
            sheet=character.replace(name=character.name or "Your character", conditions=()),
            effects=(*effects, *(Effect(name=name) for name in sorted(lasting))),
            count=OWN_COUNT,
        )
        return Scene(
            options=character.options,
            round=moment.round,
            up=ME if moment.is_own_turn else ENEMY,
            fighters=(me, *_stand_ins(self.state.foes, character.size)),
            has_started=True,
            is_surprise_round=moment.is_surprise_round,
        )

    @cached_property
    def scene(self) -> Scene:
        return self._scene_at(self.state.now)

    @property
    def me(self) -> Combatant:
        return self.scene[ME]

    # Commands

    def _play(self, before: Moment, given: Sequence[Command], dice: Dice) -> Played:
        scene, initiative, events = self._scene_at(before), before.initiative, list[Event]()
        for command in given:
            if isinstance(command, commands.RollInitiative):  # it is rolled before anyone is up
                scene = scene.replace(up=None).with_fighter(scene[ME].replace(count=None))
            scene, happened = apply(scene, command, GM, dice)
            events += happened
        moment = Moment(
            me=scene[ME].replace(sheet=NO_SHEET, count=None),
            round=scene.round,
            initiative=next(
                (e.count for e in events if isinstance(e, InitiativeRolled)), initiative
            ),
            is_own_turn=scene.up == ME,
            is_surprise_round=scene.is_surprise_round,
        )
        return Played(given, moment, tuple(events))

    def _step(self, before: Moment, given: Sequence[Command], dice: ReplayedDice) -> Self:
        now = self._play(before, given, dice).moment
        kept = (*dice.used, *dice.spare)
        last = LastStep(before=before, commands=tuple(map(_text_of, given)), dice=kept)
        return self.changed(now=now, last=last)

    def after(self, *given: Command, dice: Dice | None = None) -> Self:
        """Return the fight after these commands, or raise an InputError that says why not."""
        after = self._step(self.state.now, given, ReplayedDice(more=dice or RandomDice()))
        if any(each == NEW_TURN or getattr(each, "stance", None) for each in given):
            after = after.changed(choices__stance=None)
        is_answered = NEW_TURN in given or any(isinstance(c, commands.React) for c in given)
        return after.changed(incoming=Incoming()) if is_answered else after

    def preview(self, *given: Command) -> tuple[Scene, tuple[Event, ...]]:
        """Return the scene after these commands and their events, with dice that do not count."""
        scene, events = self.scene, list[Event]()
        for command in given:
            scene, happened = apply(scene, command, GM, RandomDice(0))
            events += happened
        return scene, tuple(events)

    @property
    def to_react(self) -> tuple[Command, ...]:
        """The commands that come before a reaction, which nobody has on their own turn."""
        return (ENEMYS_TURN,) if self.state.now.is_own_turn else ()

    def called_attack(self, waits: bool | None = None) -> commands.CalledAttack | None:
        """Return the attack on the character, once its total is typed."""
        incoming = self.state.incoming
        if incoming.total is None:
            return None
        return commands.CalledAttack(who=ENEMY, foe=ME, waits=waits, **dict(incoming))

    def with_initiative(self, dice: Dice) -> Self:
        """Return a new fight, with the character flat-footed. Wounds and conditions stay."""
        me, now = self.state.now.me, self.state.now
        effects = [e.replace(until=e.until and max(e.until - now.round, 0) + 1) for e in me.effects]
        kept = Moment().me.replace(wounds=me.wounds, effects=effects, weapon=me.weapon)
        start = self.changed(
            now=Moment(me=kept.replace(flat_footed=True)), incoming=Incoming(), choices__stance=None
        )
        return start.after(commands.RollInitiative(who=ME), dice=dice)

    # The last step

    def _last_commands(self) -> list[Command]:
        assert self.state.last
        try:
            return [Command.from_data(json.loads(each)) for each in self.state.last.commands]
        except (json.JSONDecodeError, RecursionError):
            raise InputError("The last step cannot be read.") from None

    @cached_property
    def last(self) -> Played | None:
        """The last step replayed with the current sheet, or None if its outcome then differs."""
        last, now = self.state.last, self.state.now
        with suppress(InputError):
            if last:
                given = self._last_commands()
                played, _ = play_again(lambda d: self._play(last.before, given, d), last.dice)
                if played.moment.replace(initiative=now.initiative) == now:
                    return played
        return None

    @property
    def initiative(self) -> int | None:
        """The count, which follows an edit of the sheet until the next step."""
        return (self.last.moment if self.last else self.state.now).initiative

    def _again(self, given: Sequence[Command]) -> Self:
        """Work the last step out again. A die that it did not need before is rolled now."""
        assert self.state.last
        dice = ReplayedDice(self.state.last.dice, RandomDice())
        return self._step(self.state.last.before, given, dice)

    def with_foes(self, foes: Foes) -> Self:
        """Return the fight with other numbers for the foes, which count for the last roll too."""
        changed = self.changed(foes=foes)
        with suppress(InputError):  # one of its targets is gone
            return changed._again(self.last.commands) if self.last else changed
        return changed

    def _as_now_entered(self, command: Command) -> Command:
        choices = self.state.choices
        match command:
            case commands.Attack():
                return command.replace(modifiers=choices.modifiers)
            case commands.Counter():
                return command.replace(**dict(choices.counter))
            case commands.Cast() if command.spell.is_against_ac:
                return command.replace(**dict(choices.ray))
            case commands.Cast():
                foes = [each.id for each in self.scene.fighters if each.id >= MAGIC_TARGET]
                return command.replace(foes=foes, **dict(choices.magic))
        return command

    @property
    def has_new_entries(self) -> bool:
        """Whether the spell or the modifiers of the last roll have been changed since."""
        given = self.last.commands if self.last else ()
        return any(self._as_now_entered(each) != each for each in given)

    def with_new_entries(self) -> Self:
        """Return the fight with those changes made to the last roll, which keeps its dice."""
        return self._again([self._as_now_entered(each) for each in self._last_commands()])

    @property
    def last_total(self) -> int | None:
        """The total of the attack that the last step dodged or parried, if it did."""
        given = self.last.commands if self.last else ()
        return next((c.total for c in given if isinstance(c, commands.CalledAttack)), None)

    def with_last_total(self, total: int) -> Self:
        """Return the fight with that total corrected, and the same die against it."""
        return self._again(
            [
                each.replace(total=total) if isinstance(each, commands.CalledAttack) else each
                for each in self._last_commands()
            ]
        )
