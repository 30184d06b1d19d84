"""The form for a battle, in any game."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeVar

from novus_widgets.fight import groups
from novus_widgets.fight.forecast.battle import AnyBattle
from novus_widgets.fight.targets import TARGETS
from novus_widgets.views.blocks import Fold, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Choice, LiveOnly
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.sides_form import SIDES, SidesForm

Battle = TypeVar("Battle", bound=AnyBattle)


class BattleCalculator(Calculator[Battle]):
    """The calculator of a battle. A game adds its fighters' form and its own settings."""

    work_labels = ("Simulate", "Simulating")
    foe_levers: ClassVar[tuple[tuple[str, str], ...]]  # fields of a foe, each with its name

    def __init__(self, value: Battle | None = None, *more: Any, **options: Any) -> None:
        self._sides = SidesForm(lambda: self.value, self.ask, self.sheet_form)
        super().__init__(value, *more, **options)

    def sheet_form(self, fields: Fields[Any]) -> Content:
        """Return the controls for one fighter."""
        raise NotImplementedError

    def settings(self) -> Content:
        """Return the game's own controls, which follow the numbers of foes."""
        raise NotImplementedError

    def encounter_menu(
        self, foes_by_encounter: Mapping[str, tuple[Any, ...]], take: Callable[[str], None]
    ) -> Choice:
        """Return a menu of encounters, which shows the one whose foes are in the battle."""
        taken = (name for name, foes in foes_by_encounter.items() if foes == self.value.foes)
        names = {name: name for name in foes_by_encounter}
        return Choice("Take an encounter", names, next(taken, None), take)

    def levers(self) -> dict[str, str]:
        counts = {
            f"foes.{name}.count": f"Number of {name}" for name in groups.groups(self.value.foes)
        }
        return counts | {f"foes.{stat}": f"Every foe's {title}" for stat, title in self.foe_levers}

    def form(self) -> Blocks:
        battle, fields = self.value, self.fields
        party, foes = (", ".join(groups.in_groups(battle.at(side)).values()) for side in SIDES)
        names = {name: name for name in groups.groups(battle.foes)}
        yield Text(f"{party} against {foes}.", quiet=True)
        yield Row(self._sides.counts())
        yield self.settings()
        yield LiveOnly(Fold("The fighters", self._sides.editing()))
        how = [Row(fields("targets", options=TARGETS)), fields.row("fights", "seed")]
        yield Fold("How it is simulated", how)
        if len(names) > 1:
            group = battle.varied_group
            yield Row(
                Choice(
                    "Foe to vary in the chart",
                    names,
                    group,
                    lambda new: fields.edit({"varied": new}),
                )
            )
