"""The part of a turn where an attack is aimed, rolled and spent on."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import terms_text
from novus_widgets.core.wording import percent
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.moves import Played
from novus_widgets.novus.encounter import commands
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.attacks import (
    aim_for,
    attack_on,
    attack_refusal,
    block_refusal,
    could_attack_again,
    further_attacks,
    open_targets,
    possible_targets,
)
from novus_widgets.novus.encounter.canceling import cancels_by_itself
from novus_widgets.novus.encounter.costs import BLOCK, DODGE, action_refusal
from novus_widgets.novus.encounter.declarations import declared_attacks, matching
from novus_widgets.novus.encounter.scene import Combatant, DeclaredAction
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE
from novus_widgets.views.blocks import Fold, Note, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.calculators.attack_form import STYLES, grip_choice
from novus_widgets.widgets.novus.calculators.attack_play import AttackPlay
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.novus.turn.choices import MultipleAttacksForm
from novus_widgets.widgets.panel import Embed
from novus_widgets.widgets.transaction import plain_message

DECLARING = (Step(action=MULTIPLE), Step(action=MULTIPLE, fast=True))


class AttackTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._last_foes: dict[int, int] = {}  # by attacker

    def fight_replaced(self) -> None:
        self._last_foes.clear()

    def play_moved_on(self) -> None:
        self._aim = AttackChoices()
        self._declared: DeclaredAction | None = None  # the attack that `_aim` started from
        self._picked: dict[int, Combatant] = {}  # by attacker, as they were when picked
        self._aimed_at: int | None = None
        self._play: AttackPlay | None = None
        self._shown: OpenAttack | None = None
        self._shown_for: tuple[Combatant, ...] = ()
        self._multiple = MultipleAttacksForm(self.tracker)

    def under_way(self, attack: OpenAttack) -> Blocks:
        """Yield the controls for an attack that is rolled and waits for a choice."""
        try:
            play = self._playing(attack)
        except InputError as error:
            yield Note(f"This attack cannot go on. {plain_message(error)}", "bad")
        else:
            yield Embed(play, "Play")
            if play.exchange.step == "done":  # a change to the fight has left nothing to choose
                yield Row(Button("Finish the attack", self._send, primary=True))
        yield Row(self.button("Take this attack back", commands.TakeBackAttack(who=attack.who)))

    def has_picked(self, each: Combatant) -> bool:
        """Return whether the GM has picked the target that `foe_of` gives, for this very attack."""
        picked = self._picked.get(each.id)
        return picked is not None and self.scene[picked.id].health == picked.health

    def foe_of(self, each: Combatant) -> Combatant | None:
        """Return a fighter's target. It is an ally or a fallen fighter only if just picked."""
        if self.has_picked(each):
            return self.scene[self._picked[each.id].id]
        open_to, standing = open_targets(self.scene, each.id), self.scene.standing_foes(each.id)
        last = [foe for foe in open_to if foe.id == self._last_foes.get(each.id)]
        return next(iter([*last, *open_to, *standing]), None)

    def by(self, each: Combatant, free: bool) -> Blocks:
        scene, others = self.scene, possible_targets(self.scene, each.id)
        if not others:
            yield Note("There is nobody to attack.")
            return

        declared = next(iter(declared_attacks(scene, each.id)), None)
        if declared != self._declared:
            self._declared, self._aim = declared, aim_for(scene, each.id, declared)

        def target(who: int) -> None:
            self._last_foes[each.id], self._picked[each.id] = who, scene[who]

        if (foe := self.foe_of(each)) is None:
            yield Note(f"None of {each.name}'s foes is standing.")
            yield Row(Choice("Target", names_of(others), None, target))
            return

        if foe.id != self._aimed_at:  # the new target has not chosen to Block
            self._aimed_at, self._aim = foe.id, self._aim.replace(foe_blocks=False)

        def aim(new: AttackChoices) -> None:
            attack_on(scene, each.id, foe.id, new)
            self._aim = new

        attack, fields = attack_on(scene, each.id, foe.id, self._aim), Fields(self._aim, aim)
        refusal = None if free else attack_refusal(scene, each.id, foe.id, self._aim)
        yield Row([Choice("Target", names_of(others), foe.id, target), fields("spot")])
        yield Fold("More about this attack", self._more(fields, attack, foe, free))
        if not each.shares and attack.own.most_attacks > 1:
            can = free or not all(action_refusal(scene, each.id, step) for step in DECLARING)
            is_due = declared is not None and declared.step.action == MULTIPLE
            form = self._multiple.by(each, attack.own.most_attacks, self._aim.fast, free)
            yield can and Fold("Multiple attacks", form, open=is_due)
            if can and is_due and not free:
                return
        if refusal:
            yield Note(refusal.text)
            yield self._brawling_later(each)
            return
        yield self._declared_defenses(foe, attack)
        terms = terms_text(attack.terms)
        yield Text(f"{percent(attack.chance)} to hit DEF {attack.target}, with {terms}.")
        yield [Note(line) for line in (*attack.assumptions, *attack.warnings)]
        aimed = OpenAttack(who=each.id, foe=foe.id, aim=self._aim, free=free, played=Played())
        yield About(foe.id, Embed(self._playing(aimed), "Play"))

    def _declared_defenses(self, foe: Combatant, attack: Attack) -> Blocks:
        """Yield a reminder of a Dodge or Block that the target has declared and can still use."""
        scene = self.scene
        if matching(scene, foe.id, DODGE) and not action_refusal(scene, foe.id, DODGE):
            yield Note(f"{foe.name} has declared a Dodge, which is not rolled yet.", "warn")
            yield Row(self.button(f"Dodge for {foe.name}", commands.RollDodge(who=foe.id)))
        can_block = matching(scene, foe.id, BLOCK) and not block_refusal(scene, foe.id, attack)
        if can_block and not attack.foe_blocks:
            where = "To use it, tick Foe blocks under More about this attack."
            yield Note(f"{foe.name} has declared a Block. {where}", "warn")

    def _brawling_later(self, each: Combatant) -> Content:
        """Return a button that ends the turn but allows an unarmed attack at the round's end."""
        scene = self.scene
        is_due = scene.up == each.id and each.turn == "waiting" and not each.shares
        if each.declared is not None or not is_due or could_attack_again(scene, each.id):
            return None
        button = self.button(
            "End the turn, and brawl at the round's end", commands.EndTurn(who=each.id, again=True)
        )
        return could_attack_again(scene, each.id, "brawling") and Row(button)

    def _playing(self, wanted: OpenAttack) -> AttackPlay:
        """Return the dice and the boons, worked out again if the attack or a fighter changed."""
        scene = self.scene
        if self._play is None or (wanted, scene.fighters) != (self._shown, self._shown_for):
            attack = attack_on(scene, wanted.who, wanted.foe, wanted.aim)
            foes, allies = further_attacks(scene, wanted.who, wanted.foe, wanted.aim)
            self._play = self._play or AttackPlay(
                attack, (), lambda _: self._send(), on_change=self._send, in_tracker=True
            )
            self._play.correct(attack, foes, wanted.played, allies)
            self._shown, self._shown_for = wanted, scene.fighters
        return self._play

    def _send(self) -> None:
        """Give the fight what has been rolled and chosen so far."""
        if self._shown and self._play:
            self._shown = self._shown.replace(played=self._play.played)
            self.tracker.do(commands.MakeAttack(**dict(self._shown)))

    def _more(
        self, fields: Fields[AttackChoices], attack: Attack, foe: Combatant, free: bool
    ) -> Blocks:
        is_open = attack.foe_blocks or (free and not attack.why_no_block)
        refusal = None if is_open else block_refusal(self.scene, foe.id, attack)
        cancels = not (free or refusal) and cancels_by_itself(self.scene, foe.id, BLOCK)
        hint = f"A Block cancels the rest of {foe.name}'s round." if cancels else ""
        yield Row(
            [
                attack.melee and attack.share is None and fields("fast"),
                not attack.melee and fields("loaded"),
                fields("foe_blocks", disabled=refusal.text if refusal else "", hint=hint),
            ]
        )
        yield Row(
            [fields("style", options=STYLES), grip_choice(fields, attack), fields("extra_damage")]
        )
        yield [fields.offers(attack.book.modifiers_for("attack")), fields.modifiers()]
