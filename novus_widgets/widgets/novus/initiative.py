"""Forms for initiative and surprise."""

from novus_widgets.novus.round import surprise
from novus_widgets.novus.round.initiative import Actor, Initiative
from novus_widgets.novus.round.surprise import Surprise
from novus_widgets.views.blocks import Fold, Group, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator

INTENTS = {"attacks": 1, "hold_until": None, "cancel_at": None}


class InitiativeCalculator(Calculator[Initiative]):
    asks = (Initiative,)
    _rolled_for: Initiative | None = None

    def _without_intents(self) -> Initiative:
        return self.value.replace(actors=[a.replace(**INTENTS) for a in self.value.actors])

    def rolled(self, result: object) -> None:
        self._rolled_for = self._without_intents()
        super().rolled(result)

    def changed(self) -> None:
        """Holding and canceling are decided after the roll, so they keep its dice."""
        if self.result is not None and self._rolled_for == self._without_intents():
            self.result = self.value.ordered(self.result.rolls)
        else:
            super().changed()

    def form(self) -> Blocks:
        actors = self.value.actors
        yield self.fields.entries(
            "actors",
            "fighter",
            lambda each: [each("name"), each("modifier", "Modifier")],
            lambda: Actor(name=f"Fighter {len(actors) + 1}"),
        )

        def each_actor(*names: str) -> Blocks:
            for index, actor in enumerate(actors):
                row = self.fields.inside(f"actors.{index}").row(*names)
                yield Group(actor.name, row, key=f"Fighter {index + 1}")

        unusual = any(actor.surprised or actor.set_initiative for actor in actors)
        yield Fold("Surprised or set", each_actor("surprised", "set_initiative"), open=unusual)
        yield Fold("Holding, canceling and extra attacks", each_actor(*INTENTS))


class SurpriseCalculator(Calculator[Surprise]):
    asks = (Surprise,)

    def form(self) -> Blocks:
        meeting = self.value
        yield self.fields.entries(
            "groups",
            "group",
            lambda each: [
                each("name"),
                each("perception", "Best Perception"),
                each("initiative", "Initiative"),
                each("ambush", "In ambush"),
            ],
            lambda: surprise.Group(name=f"Group {len(meeting.groups) + 1}"),
        )
        tn = self.fields("tn", "Perception TN", hint=f"Empty for {meeting.book.round.surprise_tn}")
        yield Fold("Another TN", Row(tn), open=meeting.tn is not None)
