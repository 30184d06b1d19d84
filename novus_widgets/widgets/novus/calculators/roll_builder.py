"""The roll builder: the odds, then the roll, then what it earned."""

from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from novus_widgets.core.wording import percent
from novus_widgets.novus.check import Check, Roll, Save
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.ruleset.house_rows import Modified
from novus_widgets.views.blocks import Chips, Fold, Items, Note, Row, Section, Text
from novus_widgets.views.novus.check import outcome
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.fields import in_force
from novus_widgets.widgets.panel import Embed

if TYPE_CHECKING:
    from novus_widgets.widgets.novus.calculators.boon_picker import BoonPicker
    from novus_widgets.widgets.novus.calculators.readers_bonus import ReadersBonus

USES = {"skill": "Skill roll", "save": "Save", "spell": "Spell"}
HISTORY = 8


class RollBuilder(Calculator[Roll]):
    """A skill roll, a Save or a spell. `value` is the Check or Save; `result` is the last roll.

    In a campaign's handout, a roll that is named for a skill or a Save takes the reader's bonus.
    """

    asks = (Check, Save)

    def __init__(self, value: Roll | None = None, **options: Any) -> None:
        self.history: deque[RollResult] = deque(maxlen=HISTORY)
        self._picker: BoonPicker | None = None
        self.is_plain = False  # true where only the bonus, the TN and the roll are wanted
        super().__init__(value, **options)
        self._readers: ReadersBonus | None = None
        if self.context.is_handout and self.value.name:
            from novus_widgets.widgets.novus.calculators import readers_bonus  # only handouts do

            self._readers = readers_bonus.ReadersBonus(self)

    def example(self) -> Roll:
        return Check(bonus=5)

    @property
    def _use(self) -> Modified:
        return self.value.use if isinstance(self.value, Check) else "save"

    def _switch(self, use: str) -> None:
        shared = {name: getattr(self.value, name) for name in Roll.model_fields}
        if use != self._use:
            self.ask(Save(**shared) if use == "save" else Check(**shared).replace(use=use))

    def levers(self) -> dict[str, str]:
        return {"tn": "TN", "bonus": "Bonus"}

    def form(self) -> Blocks:
        fields, use = self.fields, self._use
        yield self._readers.note() if self._readers else None
        yield Choice("Kind of roll", USES, use, self._switch, "tabs")
        yield Row([fields("bonus"), fields("tn", "Casting TN" if use == "spell" else "")])
        yield Chips(
            [
                fields.switches(self.value.book.modifiers_for(use)),
                use != "save" and fields("unskilled"),
                Fold("Modifiers", fields.modifiers(), on=in_force(self.value.modifiers)),
            ]
        )

    def compose(self) -> Content:
        if not self.is_plain:
            return super().compose()
        roll = self.value
        odds = Text(f"{roll.describe()}: {percent(roll.chance)} to succeed.", quiet=True)
        return [self.fields.row("bonus", "tn"), odds, self.rolling()]

    def clear_result(self) -> None:
        super().clear_result()
        self._picker = None

    def rolled(self, result: RollResult) -> None:
        bought: tuple[str, ...] = ()
        if self.is_correcting and self.history:
            self.history.popleft()
            bought = self._picker.value.bought if self._picker else ()
        self.history.appendleft(result)
        self._picker = self._picker_for(result, bought)
        super().rolled(result)

    def _picker_for(self, result: RollResult, bought: Sequence[str]) -> "BoonPicker | None":
        if not (result.snag_points or (result.boon_points and self._use == "skill")):
            return None
        # Most rolls earn nothing, so the page does not wait for the boon tables to load.
        from novus_widgets.novus.rolls.boon_choice import BoonChoice
        from novus_widgets.widgets.novus.calculators.boon_picker import BoonPicker

        choice = BoonChoice(
            points=result.boon_points or result.snag_points,
            table="skill" if result.success else "snags",
            use="spell" if self._use == "spell" else "skill",
            rules=self.value.rules,
        )
        return BoonPicker.after_a_roll(choice, bought)

    def rolling(self) -> Blocks:
        yield super().rolling()
        if self._picker is not None:
            yield Section("Spend the points", Embed(self._picker), boxed=True)
        elif self.result is not None and self.result.boon_points:
            yield Note(
                "A spell's Boon Points buy Casting Boons, which are listed only in your rulebook."
            )
        lines = [
            f"{'Success' if roll.success else 'Failure'}: {outcome(roll)} "
            f"(dice {' '.join(map(str, roll.dice.faces))})"
            for roll in self.history
        ]
        yield Fold("Recent rolls, newest first", Items(lines))
