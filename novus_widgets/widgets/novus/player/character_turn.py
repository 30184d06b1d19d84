"""The play page's Turn tab: the round's AP, what they can still buy, and advice."""

from functools import partial

from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted, listed, signed
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.encounter.costs import BLOCK, HOLD
from novus_widgets.novus.player.character import weapon_name
from novus_widgets.novus.player.private_fight import PrivateFight, with_fighter
from novus_widgets.novus.player.state import FOE, ME
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE
from novus_widgets.views.blocks import Fold, Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number
from novus_widgets.widgets.novus.player.action_list import ActionList
from novus_widgets.widgets.novus.player.advice import Advice
from novus_widgets.widgets.novus.player.character import CharacterSheet
from novus_widgets.widgets.novus.player.character_fields import state_fields
from novus_widgets.widgets.panel import Panel

ONLY_COUNTED = (HOLD, BLOCK, Step(action=MULTIPLE))


class CharacterTurn(Panel):
    """Shows the round of the private fight that `sheet` plays."""

    def __init__(self, sheet: CharacterSheet) -> None:
        super().__init__()
        self._sheet, self._actions, self._advice = sheet, ActionList(), Advice()

    @property
    def _fight(self) -> PrivateFight:
        return self._sheet.fight

    def _take(self, step: Step) -> None:
        self._sheet.step(self._fight.take(step))

    def _so_far(self) -> Content:
        fight, numbers = self._fight, self._fight.scene.book.round
        spent = [step.label(numbers) for step in fight.taken]
        if carried := min(fight.state.owed, numbers.budget(fight.me.hasted)):
            spent.insert(0, f"{carried} AP for the action that you began earlier")
        after = f", after {listed(spent)}" if spent else ""
        return fight.me.can_act and Text(f"{fight.me.ap} AP left{after}.")

    def _can_do(self) -> Blocks:
        fight = self._fight
        yield self._so_far()
        yield self._actions.compose(fight.scene, ME, fight.why_not, self._take)
        buttons = [
            Button(
                step.label(fight.scene.book.round),
                partial(self._take, step),
                disabled=fight.why_not(step),
            )
            for step in ONLY_COUNTED
        ]
        about = Text(
            "These buttons only spend the AP. To roll multiple attacks, open More.", quiet=True
        )
        yield Fold("Hold, Block or multiple attacks", [Row(buttons), about])

    def _attacking(self) -> Blocks:
        fight, on = self._fight, self._sheet.step
        if (weapon := fight.weapon) is None:
            return
        weapons, book = fight.character.attacks, fight.scene.book
        names = dict(enumerate(map(weapon_name, weapons)))
        row = min(fight.state.weapon, len(weapons) - 1)
        yield len(names) > 1 and Row(Choice("In hand", names, row, lambda n: on(fight.holding(n))))
        held = fight.validator(weapon).combat_modifiers()
        can_be_fast = Step(action=held.handling.action).can_be_fast(book.round)
        yield state_fields(fight, on)(
            "fast",
            hint=f"It costs {book.round.fast_attack_saves} AP less, and rolls at "
            f"{signed(book.combat.fast_attack)}.",
            disabled="" if can_be_fast or fight.state.fast else "Not with this weapon.",
        )
        most, assumed = held.most_to_defense, defense_limit(book, held.fighter).assumed
        yield Number(
            "Fight defensively: AB moved to DEF",
            fight.me.to_defense,
            lambda points: on(fight.fighting_defensively(points)),
            Whole(0, most),
            disabled=fight.why_no_stance,
            hint=f"At most {counted(most, 'point')}. {assumed}",
            key="AB moved to DEF",
        )

    def _advising(self) -> Content:
        fight = self._fight
        if fight.weapon is None or None in (fight.character.hits, fight.character.defense):
            return Note("Advice needs your hits, DEF and a weapon. Edit your character on Me.")
        unknown = (*fight.unknown, "attack_bonus", "base_damage")
        return self._advice.compose(with_fighter(fight.scene, fight.foe), ME, FOE, unknown)

    def compose(self) -> Blocks:
        yield Section("", self._sheet.status.summary(), key="Me")
        yield self._sheet.status.recovering(with_actions=False)
        yield self._sheet.round.in_full()
        yield Section("What you can do now", self._can_do(), key="Now possible")
        yield Section("Your next attack, on Me", self._attacking(), boxed=True, key="Attacking")
        yield Section("Advice", self._advising(), boxed=True, key="Advising")
        yield Row(self._sheet.undo_redo())
