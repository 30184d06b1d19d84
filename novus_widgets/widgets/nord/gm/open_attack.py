"""The Turn tab while an attack waits for a dodge or a parry."""

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import plain, signed
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.attack_rolls import REACTIONS, defenses, strike_of, why_no_defense
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.views.blocks import Fold, Note, Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Choice, setter
from novus_widgets.widgets.nord.gm.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed


class OpenAttackForm(Tab):
    """The GM answers for the target or for an ally, or goes on without a reaction."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._with_dice = ""
        self._tray = self.tray("Roll", self._chosen_answer)

    def play_moved_on(self) -> None:
        self._with_dice = ""
        self._tray.clear()

    def _answers(self, attack: OpenAttack) -> dict[str, commands.Command]:
        """Return each possible answer by its label, with the target's own first."""
        scene, found = self.scene, {}
        for each in sorted(scene.fighters, key=lambda each: each.id != attack.foe):
            is_ally = each.side == scene[attack.foe].side and each.fighting
            for reaction, defense in (defenses(scene, attack, each.id) if is_ally else {}).items():
                whose = "" if each.id == attack.foe else f"{each.name}: "
                label = f"{whose}{reaction.title()} ({signed(total(defense.terms))})"
                found[label] = commands.React(who=each.id, reaction=reaction)
        return {"No reaction": commands.GoOn(), **found}

    def _chosen_answer(self) -> commands.Command:
        attack = self.scene.attack
        return (
            self._answers(attack).get(self._with_dice, commands.GoOn())
            if attack
            else commands.GoOn()
        )

    def buttons(self, attack: OpenAttack) -> Blocks:
        """Yield the buttons that go on without waiting, which stand above every tab."""
        scene = self.scene
        yield self.button("Go on: no reaction", commands.GoOn(), primary=True)
        if scene.queue or (scene.plain and (scene.plain.steps or scene.plain.group)):
            yield self.button("Go on, and ask no more", commands.GoOn(asks_no_more=True))

    def under_way(self, attack: OpenAttack) -> Blocks:
        scene = self.scene
        who, foe, strike = scene[attack.who], scene[attack.foe], strike_of(scene, attack)
        rolled = (
            f"at {signed(strike.bonus)}" if attack.total is None else f"with {plain(attack.total)}"
        )
        what = (
            f"tries a maneuver ({attack.step.row.name.lower()}) on"
            if attack.maneuver
            else "attacks"
        )
        defense = f"{'CMD' if attack.maneuver else 'AC'} {plain(strike.target)}"
        phone = " The player can answer on their phone." if foe.id in self.on_phones else ""
        yield Note(
            f"{who.name} {what} {foe.name} {rolled}, against {defense}. "
            f"Does {foe.name} react?{phone}"
        )
        answers = self._answers(attack)
        reasons = {name: why_no_defense(scene, foe.id, name) for name in REACTIONS}
        yield Row(
            self.button(label, each) for label, each in answers.items() if each != commands.GoOn()
        )
        yield [Text(f"No {name}: {why}", quiet=True) for name, why in reasons.items() if why]
        chosen = self._with_dice if self._with_dice in answers else next(iter(answers))
        menu = Choice("Answer", {x: x for x in answers}, chosen, setter(self, "_with_dice"))
        self._tray.is_primary = False
        yield Fold("Answer with real dice", [Row(menu), Embed(self._tray)])
