"""The tabs of a Nord player who sits at a shared table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.fight.table import Table
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.encounter.turns import why_no_delay
from novus_widgets.nord.encounter.visibility import FightView
from novus_widgets.views.blocks import Chips, Fold, Row, Section, Text
from novus_widgets.views.nord.own_status import condition_cards, own_status
from novus_widgets.views.nord.table import TABLE_VIEWS
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import report
from novus_widgets.widgets.fight.seat import Seat
from novus_widgets.widgets.fight.seated import Seated
from novus_widgets.widgets.nord.table.prompts import NordPrompts, NordSeat
from novus_widgets.widgets.nord.turn import actions, reactions, spells
from novus_widgets.widgets.nord.turn.actor import Actor, Offer
from novus_widgets.widgets.nord.turn.spells import SpellTab

NOT_YET = "You can act once the first turn has begun."
OFFERED = "When you can dodge or parry an attack, the buttons appear at the top of every tab."


class _Forms:
    """What a player has entered for one character in one fight."""

    def __init__(self, seat: NordSeat) -> None:
        self.actor = Actor(seat, seat.me.id)
        self.prompts = NordPrompts(seat, self.actor)


class SeatedPlayer(Seated[NordSeat, _Forms]):
    views = TABLE_VIEWS

    def __init__(self, table: Table[Any, FightView], device: str) -> None:
        super().__init__(Seat(table, device))

    def new_forms(self) -> _Forms:
        return _Forms(self.seat)

    def status_sitting_out(self) -> Content:
        me = self.seat.absentee
        return me and own_status(Scene(options=self.seat.scene.options, fighters=(me,)), me.id)

    def named_tab(self, name: str, spell: SpellTab) -> Content:
        """Return Me, Turn, React or Spells. `spell` is the part of Spells that is open."""
        parts: dict[str, Callable[[Actor], Content]] = {
            "Me": self._me,
            "Turn": self._turn,
            "React": self._reaction,
            "Spells": partial(self._spells, spell),
        }

        def content(forms: _Forms) -> Content:
            me = self.seat.me
            head = [name == "Me" and Text(me.name, quiet=True), own_status(self.seat.scene, me.id)]
            return Section("", [head, parts[name](forms.actor)], id="in play")

        return self.tab(name, content)

    @property
    def _is_up(self) -> bool:
        return self.seat.scene.up == self.seat.me.id and self.seat.me.can_act

    def _me(self, actor: Actor) -> Blocks:
        yield [self._is_up and actions.attacks(actor), self.last_result()]
        yield self._is_up and Text("Your other actions are under Turn and Spells.", quiet=True)
        sheet = report(self.seat.scene.armed(actor.who))
        figures = Fold("My figures", [sheet.answer, sheet.working])
        yield Chips([figures, condition_cards(actor.me), actor.fields("real_dice")])

    def _turn(self, actor: Actor) -> Blocks:
        scene = self.seat.scene
        if scene.up is None:
            yield [Text(NOT_YET, quiet=True), self.last_result()]
            return
        yield [actions.attacks(actor), self.last_result(), actions.moves(actor)]
        if not (why_no_delay(scene, actor.who) or scene.attack):
            delay = commands.Delay(who=actor.who)
            yield actor.buttons([Offer("Delay", "Delay", delay, own_dice=lambda dice: None)])
        yield Chips(actions.folds(actor))

    def _reaction(self, actor: Actor) -> Blocks:
        scene, attack = self.seat.scene, self.seat.scene.attack
        if scene.up is None:
            yield [Text(NOT_YET, quiet=True), self.last_result()]
            return
        if attack and attack.foe != actor.who and scene[attack.foe].side == actor.me.side:
            subject = tuple(step.events for step in self.seat.view.recent)
            yield actor.buttons(reactions.defense_offers(actor, attack), subject)
        yield [Row(actor.target_control("ac")), reactions.readied(actor)]
        yield [reactions.opportunities(actor), self.last_result(), Text(OFFERED, quiet=True)]
        more = Fold("More", Section("", reactions.something_else(actor)))
        yield Chips([more, actor.fields("real_dice")])

    def _spells(self, kind: SpellTab, actor: Actor) -> Blocks:
        if self.seat.scene.up is None:
            yield [Text(NOT_YET, quiet=True), self.last_result()]
            return
        if kind == "counter":
            is_known = actor.caster is not None and actor.caster.id in self.seat.view.known
            yield spells.counterspell(actor, is_known)
        else:
            yield spells.spell_form(actor, kind)
        yield self.last_result()
        options = kind != "counter" and spells.spell_options(actor, kind)
        yield Chips([options, actor.fields("real_dice")])
