"""A saved Novus fight, and how those of earlier versions are brought up to date."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.saved import FightKind, StepReader
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.party import after_the_fight
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules, check_rules, rulebook
from novus_widgets.storage.envelope import list_of


class NovusFightKind(FightKind[Scene]):
    name = "fight"
    format = "novus-fight"
    version = 3  # steps of versions 1 and 2 have lines of text under "log", in place of "events"

    scene_type, fighter_type, event_type = Scene, Combatant, events.Event
    lasting_fields = ("rules", "round", "up", "is_declaring", "has_started", "requests", "targets")
    passing_fields = ("attack",)

    def step_reader(self, title: str) -> Callable[[Mapping[str, Any]], Snapshot[Scene]]:
        return _Reader(self, title).read


FIGHT = NovusFightKind()


class _Reader(StepReader[Scene]):
    older_keys = ("log",)
    is_first = True

    def events_in(self, step: Mapping[str, Any]) -> Iterable[Event]:
        if "log" not in step:
            return super().events_in(step)
        lines = list_of(str, step["log"], "log")
        return [events.LoggedText(text=line.encode(errors="replace").decode()) for line in lines]

    def take_in(self, step: Mapping[str, Any]) -> None:
        if step.get("up") is not None:  # versions 1 and 2 tell it in no other way
            self.fields["has_started"] = True
        if "rules" in step:
            self.fields["rules"] = self._rules(step["rules"])
        earlier = [each for found in self.lists.values() for each in found.values()]
        if is_early := "log" in step:
            self.lists["absent"] = {}
        super().take_in(step)
        if self.is_first and not any("row" in changes for changes in step.get("fighters", [])):
            self._add_rows()
        self.is_first = False
        if is_early:
            self._keep_those_who_left(earlier)

    def _keep_those_who_left(self, earlier: Iterable[Combatant]) -> None:
        """Have members who were removed sit out. Versions 1 and 2 dropped them, and reused ids."""
        fighters, absent = self.lists["fighters"], self.lists["absent"]
        names, book = (
            {each.name for each in fighters.values()},
            rulebook(self.fields.get("rules", "standard")),
        )
        rows = {each.row for each in fighters.values()}
        for each in earlier:
            if each.row and each.row not in rows and each.name not in names:
                taken = fighters.keys() | absent.keys()
                who = max(taken) + 1 if each.id in taken else each.id
                absent[who] = after_the_fight(book, each, who)

    def _add_rows(self) -> None:
        """Take the party's first sheets as its rows, which versions 1 and 2 did not store."""
        fighters = self.lists["fighters"]
        for each in Scene(fighters=tuple(fighters.values())).party:
            fighters[each.id] = each.replace(row=each.sheet)

    def _rules(self, saved: Any) -> Rules:
        """Return the saved rules, or the rules that they extend if they are no longer valid."""
        try:
            return check_rules(saved)
        except InputError as error:
            base = saved.get("extends") if isinstance(saved, dict) else None
            if not isinstance(base, str) or base not in BUILT_IN:
                raise
            self.notice = (
                f"This fight's house rules cannot be used ({error.problems[0]}) Earlier results "
                f"are kept, and new rolls follow the {base} rules."
            )
            return base
