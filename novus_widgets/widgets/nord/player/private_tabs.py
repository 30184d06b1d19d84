"""Me, Turn, React and Spells away from a table, where they are a private fight."""

from functools import partial

from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, plain, signed
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.fight.scene import names_in
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import commands, events
from novus_widgets.nord.encounter.actions import actions_left
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.nord.encounter.commands import Command
from novus_widgets.nord.hit_points import AMOUNTS
from novus_widgets.nord.player.private_fight import ENEMYS_TURN, NEW_TURN, PrivateFight
from novus_widgets.nord.player.saved import SavedCharacter
from novus_widgets.nord.player.state import ENEMY, ME, Incoming
from novus_widgets.storage.document import Document
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section, Text, Tone
from novus_widgets.views.nord.own_result import own_result
from novus_widgets.views.nord.own_status import condition_cards, own_status
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice, Number, Toggle, setter
from novus_widgets.widgets.dice_tray import DiceTray
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.nord.player.private_actor import PrivateActor
from novus_widgets.widgets.nord.turn import actions, reactions, spells
from novus_widgets.widgets.nord.turn.actor import Offer
from novus_widgets.widgets.nord.turn.spells import SpellTab
from novus_widgets.widgets.panel import Embed

AMOUNT, POINTS = Whole(1, 10_000), Whole(0, 10_000)
CORRECT = "Apply my changes to this roll"
NATURALS = "A natural 20 still lands, and a natural 1 still misses. Enter any damage on the Me tab."


def _before_a_defense(fight: PrivateFight) -> tuple[Command, ...]:
    attack = fight.called_attack()
    return (*fight.to_react, attack) if attack else fight.to_react


class PrivateTabs:
    """Draws the saved character in play. Each tap is one step of its history."""

    def __init__(self, document: Document[SavedCharacter]) -> None:
        self._document, self._amount = document, 5
        self._known: tuple[SavedCharacter, PrivateFight] | None = None
        actor = partial(PrivateActor, lambda: self.fight, self._save)
        self._acting = actor()
        self._reacting = actor(lambda fight: fight.to_react)
        self._defending = actor(_before_a_defense)
        self._initiative = DiceTray(lambda dice: self.fight.with_initiative(dice), self._start)

    @property
    def fight(self) -> PrivateFight:
        saved = self._document.value
        if self._known is None or self._known[0] is not saved:
            self._known = saved, PrivateFight(saved.sheet, saved.play)
        return self._known[1]

    def _save(self, fight: PrivateFight) -> None:
        self._document.step(self._document.value.replace(play=fight.state))

    def _do(self, command: Command) -> None:
        self._save(self.fight.after(command))

    def _status(self) -> Content:
        return own_status(self.fight.scene, ME)

    def _result(self) -> Content:
        fight = self.fight
        if fight.last is None:
            return None
        # The page itself shows the actions that were taken, and what was set by hand.
        told = [
            e for e in fight.last.events if not isinstance(e, events.ActionTaken | events.Overruled)
        ]
        correct = fight.has_new_entries and Row(Button(CORRECT, self._correct))
        return Section("", [own_result(told, names_in(fight.scene), ME), correct], key="Result")

    def _correct(self) -> None:
        self._save(self.fight.with_new_entries())

    def _next_turn(self) -> Blocks:
        """Yield the button that begins a turn, or the dying roll that comes first."""
        fight = self.fight
        me, is_over = fight.me, not actions_left(fight.scene, ME)
        if me.rolls_to_become_stable:
            offer = actions.dying_roll(self._acting, ENEMYS_TURN)
        else:
            label = "Start my turn" if me.flat_footed and is_over else "New turn"
            offer = Offer("New turn", label, NEW_TURN, "", is_over)
        yield me.health != "dead" and self._acting.buttons([offer], me.owes_dying_roll)

    # Me

    def _start(self, _: object) -> None:
        self._save(self.fight.with_initiative(ReplayedDice(self._initiative.dice)))

    def _hit_points(self) -> Blocks:
        if self.fight.me.health == "dead":
            back = partial(self._do, commands.HurtBoxEntry(fighters=[ME], text="dead 0"))
            yield Row(
                Button(
                    "Bring back to life", back, hint="Use this after magic, or to fix a mistake."
                )
            )
            return
        if self.fight.character.hit_points is None:
            yield Text(
                "To track your hit points here, enter them under “Edit the character”.", quiet=True
            )
            return
        amount = Number("Damage or healing", self._amount, setter(self, "_amount"), AMOUNT)
        yield Row([amount, Button("Hurt", self._hurt), Button("Heal", self._heal)])

    def _hurt(self) -> None:
        self._do(commands.Hurt(who=ME, hits=self._amount))

    def _heal(self) -> None:
        self._do(commands.Heal(who=ME, hits=self._amount))

    def _overrule(self, path: str, new: object) -> None:
        if self.fight.me.at(path) != new:
            self._do(commands.Overrule(who=ME, changes={path: new}))

    def _set_condition(self, key: str, is_on: bool) -> None:
        if key == "flat-footed":
            self._overrule("flat_footed", is_on)
        else:
            command = commands.SetCondition(who=ME, condition=key, rounds=None if is_on else 0)
            sheet = self.fight.character  # a condition on it would otherwise come back at once
            sheet = sheet.replace(conditions=set(sheet.conditions) - {key})
            play = self.fight.after(command).state
            self._document.step(self._document.value.replace(sheet=sheet, play=play))

    def _conditions(self) -> Blocks:
        me = self.fight.me
        yield Row(
            Number(label, me.wounds.at(name), partial(self._overrule, f"wounds.{name}"), POINTS)
            for name, label in AMOUNTS.items()
        )
        own = {each.name for each in me.effects} | ({"flat-footed"} if me.flat_footed else set())
        stable = Toggle("Stable", me.wounds.stable, partial(self._overrule, "wounds.stable"))
        yield Chips(
            [
                me.health in ("dying", "stable") and stable,
                [
                    Toggle(row.name, key in own, partial(self._set_condition, key))
                    for key, row in CONDITIONS.items()
                ],
            ]
        )
        yield Text("A condition that you tick lasts until you untick it.", quiet=True)

    def me(self) -> Blocks:
        fight = self.fight
        yield [self._status(), self._hit_points()]
        if fight.me.health == "dying" or fight.me.owes_dying_roll:
            yield [self._next_turn(), Chips(self._acting.fields("real_dice"))]
        bonus = total(fight.scene.character(ME).initiative)
        self._initiative.label = f"Initiative {signed(bonus)}"
        self._initiative.is_primary = fight.me.fighting
        yield [Embed(self._initiative, "Initiative"), self._result()]
        is_shown = fight.last and isinstance(fight.last.commands[0], commands.RollInitiative)
        if fight.initiative is not None and not is_shown:
            yield Text(f"Your initiative count is {plain(fight.initiative)}.", quiet=True)
        conditions = Fold("Conditions", Section("", self._conditions()))
        yield Chips([conditions, condition_cards(fight.me)])

    # The turn

    def _set_surprise(self, is_on: bool) -> None:
        self._save(self.fight.changed(now__is_surprise_round=is_on, last=None))

    def turn(self) -> Blocks:
        actor, now = self._acting, self.fight.state.now
        yield self._status()
        yield now.is_own_turn and actor.me.can_act and actions.attacks(actor)
        yield [self._result(), actions.moves(actor), self._next_turn()]
        surprise = Toggle("Surprise round", now.is_surprise_round, self._set_surprise)
        yield Chips([actions.folds(actor), surprise])

    # The reaction

    def _set_incoming(self, incoming: Incoming) -> None:
        """A new attack takes the last result off the page, or it could pass for this one's."""
        self._save(self.fight.changed(incoming=incoming, last=None))

    def _defense(self) -> Blocks:
        fight, actor = self.fight, self._defending
        fields = Fields(fight.state.incoming, self._set_incoming)
        yield Row([fields("total"), Chips([fields("is_ranged"), fields("is_touch")])])
        if unopposed := fight.called_attack(waits=False):
            for each in fight.preview(*fight.to_react, unopposed)[1]:
                if isinstance(each, events.AttackRolled) and each.target is not None:
                    fate = (
                        f"{'lands against' if each.hit else 'misses'} your AC {plain(each.target)}"
                    )
                    tone: Tone = "warn" if each.hit else "good"
                    yield Note(f"With no reaction, {plain(each.total)} {fate}.", tone)
        attack = OpenAttack(who=ENEMY, foe=ME, **dict(fields.value))
        offers = reactions.defense_offers(actor, attack)
        if attack.total is None:
            why = "Type the enemy's total first."
            offers = [o._replace(command=None, why_not=o.why_not or why) for o in offers]
        yield actor.buttons(offers)

    def _correct_total(self, total: int) -> None:
        self._save(self.fight.with_last_total(total))

    def _in_hand(self) -> Content:
        me = self.fight.me
        titles = {index: each.title for index, each in enumerate(me.sheet.weapons)}

        def wield(index: int) -> None:
            self._do(commands.Wield(who=ME, weapon=index))

        return len(titles) > 1 and Choice("Already in hand", titles, me.in_hand, wield)

    def reaction(self) -> Blocks:
        fight, actor = self.fight, self._reacting
        yield [self._status(), self._defense(), self._result()]
        if (answered := fight.last_total) is not None:
            yield Text(NATURALS, quiet=True)
            box = Number("Total of that attack", answered, self._correct_total)
            yield Chips(Fold("Correct that attack's total", Row(box)))
        yield [reactions.readied(actor), Row(actor.target_control("ac"))]
        yield reactions.opportunities(actor)
        if left := actions_left(fight.scene, ME):
            yield Text(
                f"Reacting now ends your turn. You still have {counted(left, 'action')}.", True
            )
        more: Content = [
            Row([actor.foes("size_gap"), self._in_hand()]),
            reactions.something_else(actor),
        ]
        yield Chips([Fold("More", more), actor.fields("real_dice")])

    # Spells

    def spells(self, kind: SpellTab) -> Blocks:
        yield self._status()
        if kind == "counter":
            yield spells.counterspell(self._reacting, knows_the_caster=True)
        else:
            yield spells.spell_form(self._acting, kind)
        yield self._result()
        yield kind != "counter" and not actions_left(self.fight.scene, ME) and self._next_turn()
        options = kind != "counter" and spells.spell_options(self._acting, kind)
        yield Chips([options, self._acting.fields("real_dice")])
