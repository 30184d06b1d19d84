"""What a seated Nord player is told above every tab, including the offer to dodge or parry."""

from novus_widgets.core.wording import plain, signed
from novus_widgets.nord.encounter import actions, commands
from novus_widgets.nord.encounter.attack_rolls import target_of
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.nord.encounter.attacks import why_wait
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.nord.encounter.visibility import FightView
from novus_widgets.nord.tables import DODGE, PARRY
from novus_widgets.views.blocks import Answer, Chips, Row, Section, Text
from novus_widgets.views.nord.table import TABLE_VIEWS
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fight.prompts import Prompts
from novus_widgets.widgets.fight.seat import Seat
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.nord.turn.actions import dying_roll
from novus_widgets.widgets.nord.turn.actor import Actor, Offer
from novus_widgets.widgets.nord.turn.reactions import defense_offers

NordSeat = Seat[FightView, Scene, Combatant]
RISKS = {
    "dodge": f"A dodge can leave you at {signed(-DODGE['later_penalty'])} AC until your turn.",
    "parry": (
        f"A failed parry gives you {signed(-PARRY['failure_penalty'])} AC against this attack."
    ),
}


class NordPrompts(Prompts[Scene, NordSeat]):
    views = TABLE_VIEWS

    def __init__(self, seat: NordSeat, actor: Actor) -> None:
        super().__init__(seat)
        self._actor = actor

    def initiative_roll(self) -> commands.RollInitiative | None:
        me = self.seat.me
        is_due = self.scene.up is None and me.fighting and me.count is None
        return commands.RollInitiative(who=me.id) if is_due else None

    def while_waiting(self) -> tuple[Content, Content]:
        me = self.seat.me
        can_cut_in = me.is_delaying and me.can_act and not self.scene.attack
        return can_cut_in and self.button("Act now", commands.ActNow(who=me.id)), None

    def your_turn(self) -> Blocks:
        scene, me, actor = self.scene, self.seat.me, self._actor
        end = commands.EndTurn(who=me.id)
        if me.rolls_to_become_stable:
            yield Answer("Your turn", "You are dying.", "bad")
            yield [actor.buttons([dying_roll(actor, end)]), Chips(actor.fields("real_dice"))]
            return
        is_spent, why = not actions.actions_left(scene, me.id), scene.attack and why_wait(scene)
        button = self.button("End my turn", end, primary=is_spent, disabled=why or "")
        told = Answer("Your turn", tone="good")
        if not me.fighting:
            told = Answer("Your turn", f"You are {me.health}.", "bad")
        yield Row([told, About(scene.round, button)])

    def asked(self) -> Content:
        attack = self.scene.attack
        if attack is None or attack.foe != self.seat.me.id:
            return None
        return Section("", self._offer(attack), key="Attacked")

    def _offer(self, attack: OpenAttack) -> Blocks:
        scene, actor, me = self.scene, self._actor, self.seat.me
        offers = [each for each in defense_offers(actor, attack) if each.command]
        guard = f"your {'CMD' if attack.maneuver else 'AC'} {plain(target_of(scene, attack))}"
        rolled = "The attack is" if attack.total is None else f"Its total is {plain(attack.total)},"
        yield Answer(self.views.up_text(self.seat.view), f"{rolled} against {guard}.", "warn")
        risks = " ".join(RISKS[each.key] for each in offers)
        for label, for_the_round in (("No reaction", False), ("None until my turn", True)):
            decline = commands.React(who=me.id, reaction="none", for_the_round=for_the_round)
            offers.append(Offer(label, label, decline, own_dice=lambda dice: None))
        # One attack can be just like the last, which a late tap was meant for.
        yield actor.buttons(offers, tuple(step.events for step in self.seat.view.recent))
        yield [Text(risks, quiet=True), Chips(actor.fields("real_dice"))]
