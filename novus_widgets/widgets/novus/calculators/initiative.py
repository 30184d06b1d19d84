"""Forms for initiative and surprise."""

from novus_widgets.core.wording import next_name
from novus_widgets.novus.round.initiative import Actor, Initiative
from novus_widgets.novus.round.surprise import Group, Surprise
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.live_page import Item

INTENTS = ("attacks", "hold_until", "cancel_at")


class InitiativeCalculator(Calculator[Initiative]):
    asks = (Initiative,)

    def form(self) -> Blocks:
        actors = self.value.actors
        yield self.fields.entries(
            "actors",
            "fighter",
            lambda each: [each("name"), each("modifier", "Modifier")],
            lambda: Actor(name=next_name("Fighter", [each.name for each in actors])),
        )

        def each_actor(*names: str) -> Blocks:
            for index, actor in enumerate(actors):
                row = self.fields.inside(f"actors.{index}").row(*names)
                yield Item("actors", actors, index, row, f"Fighter {index + 1}", title=actor.name)

        unusual = any(actor.surprised or actor.set_initiative for actor in actors)
        yield Fold(
            "Surprise and set initiative", each_actor("surprised", "set_initiative"), open=unusual
        )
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
            lambda: Group(name=next_name("Group", [each.name for each in meeting.groups])),
        )
        tn = self.fields(
            "tn", "Perception TN", hint=f"Leave it empty for {meeting.book.round.surprise_tn}"
        )
        yield Fold("Another TN", Row(tn), open=meeting.tn is not None)
