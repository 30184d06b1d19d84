"""The commands that answer an attack or a spell, and attacks that are called out."""

from typing import Annotated, ClassVar, Literal

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag
from novus_widgets.dice.sources import Dice
from novus_widgets.nord.counterspell import Counterspell, Match
from novus_widgets.nord.encounter import attacks, events, spells
from novus_widgets.nord.encounter.attack_setup import Face, OpenAttack, Tally
from novus_widgets.nord.encounter.commands.base import Command, FighterCommand
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.fields import SpellLevel
from novus_widgets.nord.steps import Step
from novus_widgets.nord.tables import MANEUVERS, RowOf


def _open_attack(draft: Draft) -> OpenAttack:
    if draft.attack is None:
        raise InputError("No attack is waiting for a reaction.")
    return draft.attack


class React(FighterCommand):
    """Answer the open attack. An ally of its target may parry it too.

    The same dice go on to the attack and all that follows it, so a player's own die must be given
    only for "your dodge" or "your parry". `for_the_round` declines until the fighter's next turn.
    """

    waits_for_an_open_attack: ClassVar[bool] = False

    reaction: Literal["dodge", "parry", "none"]
    for_the_round: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        attack = _open_attack(draft)
        if self.reaction != "none":
            attacks.resolve(draft, attack, dice, (self.who, self.reaction))
            return
        if attack.foe != self.who:
            raise InputError(f"The attack is not on {draft[self.who].name}.")
        if self.for_the_round:
            draft.change(self.who, declines=True)
            draft.emit(events.ReactionDeclined(who=self.who))
        attacks.resolve(draft, attack, dice)


class GoOn(Command):
    """Make the open attack with no reaction. With `asks_no_more`, so are all that follow it."""

    asks_no_more: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        attack = _open_attack(draft)
        if self.asks_no_more:
            draft.queue = [each.replace(waits=False) for each in draft.queue]
            draft.plain = draft.plain and draft.plain.replace(waits=False)
        attacks.resolve(draft, attack, dice)


class CalledAttack(Command):
    """An attack whose `total` was called out. It costs no action, and deals no damage by itself.

    It stays open if its target can dodge or parry. `face` matters only for a natural 1 or 20.
    """

    waits_for_an_open_attack: ClassVar[bool] = True

    who: Tally
    foe: Tally
    total: Bonus
    face: Face | None = None
    is_ranged: Flag = False
    is_touch: Flag = False
    maneuver: Annotated[str, RowOf(MANEUVERS, "maneuver")] | None = None
    waits: Flag | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        if draft[self.who] is draft[self.foe]:
            raise InputError(f"Choose someone other than {draft[self.foe].name}.")
        fields = {name: part for name, part in self if name != "maneuver"}
        step = Step(action=self.maneuver or "attack")
        draft.queue.append(OpenAttack(**fields, step=step, is_called=True, ends_action=False))


class Counter(FighterCommand):
    """Counter the spell that `foe` is casting. If that fails, the spell is then cast as usual."""

    foe: Tally
    spell_level: SpellLevel = 1
    slot_level: SpellLevel = 1
    match: Match = "same-school"

    def question(self, scene: Scene) -> Counterspell:
        names = ("spell_level", "slot_level", "match")
        return spells.counterspell(
            scene, self.who, self.foe, **{n: getattr(self, n) for n in names}
        )

    def run(self, draft: Draft, dice: Dice) -> None:
        spells.counter(draft, self.who, self.foe, self.question(draft.scene), dice)
