"""The saved form of a fight: each step lists what it changed.

Opening one copies those outcomes into place. It rolls nothing and asks no rule anything.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Flag, Whole
from novus_widgets.core.value import Value, spelled_out
from novus_widgets.novus.combat.conditions import Tally
from novus_widgets.novus.combat.moves import Played
from novus_widgets.novus.encounter.attacks import Aim
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules, check_rules
from novus_widgets.storage.envelope import HEADER_ROOM, list_of
from novus_widgets.storage.history import History
from novus_widgets.storage.kinds import Kind, fields_in

_SCENE_FIELDS = ("rules", "round", "up")


class OpenAttack(Value):
    """An attack that is rolled, and still waits for a choice."""

    who: Tally
    foe: Tally
    aim: Aim
    free: Flag
    played: Played


class Snapshot(NamedTuple):
    """A fight after one step, and what the log says of that step."""

    title: str
    scene: Scene
    log: tuple[str, ...]
    attack: OpenAttack | None = None
    notice: str = ""  # on how the file was read


class FightKind(Kind[Snapshot]):
    name = noun = "fight"
    format = "novus-fight"
    version = 2  # it only adds keys to version 1
    most_steps = 10_000
    most_bytes = 20_000_000
    is_log = True

    def title(self, value: Snapshot) -> str:
        return value.title

    def step_data(self, before: Snapshot | None, after: Snapshot) -> dict[str, Any]:
        step: dict[str, Any] = {"log": after.log}
        for name in _SCENE_FIELDS:
            if before is None or getattr(before.scene, name) != getattr(after.scene, name):
                step[name] = spelled_out(getattr(after.scene, name))
        earlier = {each.id: each for each in before.scene.fighters} if before else {}
        changed = []
        for each in after.scene.fighters:
            old = earlier.pop(each.id, None)
            if old is not each and old != each:
                new = {n: part for n, part in each if old is None or getattr(old, n) != part}
                changed.append({"id": each.id} | {n: spelled_out(part) for n, part in new.items()})
        rest = {"fighters": changed, "removed": list(earlier), "attack": spelled_out(after.attack)}
        return step | {name: part for name, part in rest.items() if part}

    def step_reader(self, title: str) -> Callable[[Mapping[str, Any]], Snapshot]:
        return _Reader(title).read

    def limited(self, history: History[Snapshot]) -> History[Snapshot]:
        """The steps are the log, so none is let go. It must never grow past what can be opened."""
        if len(history.steps) > self.most_steps or history.size + HEADER_ROOM > self.most_bytes:
            raise InputError(
                f"This fight has reached its limit of {self.most_steps:,} steps or "
                f"{self.most_bytes / 1e6:g} MB. Start a new one that keeps the party's wounds."
            )
        return history

    def stored_part(self, history: History[Snapshot]) -> History[Snapshot]:
        return history


FIGHT = FightKind()


class _Reader:
    def __init__(self, title: str) -> None:
        self.title = title
        self.fighters: dict[int, Combatant] = {}
        self.fields: dict[str, Any] = {}
        self.notice = ""

    def read(self, step: Mapping[str, Any]) -> Snapshot:
        if unknown := step.keys() - {"log", "fighters", "removed", "attack", *_SCENE_FIELDS}:
            raise InputError(f"{quoted(min(unknown))} is not part of a step.")
        log = list_of(str, step.get("log"), "log")
        self.fields |= {name: step[name] for name in _SCENE_FIELDS if name in step}
        if "rules" in step:
            self.fields["rules"] = self._rules(step["rules"])
        for who in list_of(int, step.get("removed", []), "removed"):
            if self.fighters.pop(who, None) is None:
                raise InputError(f"there is no fighter number {quoted(who)}.", field="removed")
        for changes in list_of(dict, step.get("fighters", []), "fighters"):
            old = self.fighters.get(Whole(0, 10**7).check(changes.get("id"), "id"))
            new = Combatant(**(vars(old) if old else {}) | changes)
            self.fighters[new.id] = new
            named_anew = old is None or old.name != new.name
            if named_anew and sum(each.name == new.name for each in self.fighters.values()) > 1:
                raise InputError(f"two fighters are called {quoted(new.name)}.")
        scene = Scene(**self.fields, fighters=tuple(self.fighters.values()))
        readable = tuple(line.encode(errors="replace").decode() for line in log)
        attack = OpenAttack(**fields_in(step["attack"])) if "attack" in step else None
        return Snapshot(self.title, scene, readable, attack, self.notice)

    def _rules(self, saved: Any) -> Rules:
        """House rules that a later release refuses must not lock a fight away."""
        try:
            return check_rules(saved)
        except InputError as error:
            base = saved.get("extends") if isinstance(saved, dict) else None
            if not isinstance(base, str) or base not in BUILT_IN:
                raise
            self.notice = (
                f"This fight's house rules cannot be used ({error.problems[0]}) What has "
                f"happened stands, and new rolls follow the {base} rules."
            )
            return base
