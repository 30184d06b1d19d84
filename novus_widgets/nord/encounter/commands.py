"""Everything that can be asked of a Nord fight. `fight.commands.apply` carries a command out.

`who`, `foe` and `foes` are fighters' ids. A player may send a `FighterCommand` for their own
fighter, unless it sets one of its `for_the_gm` fields. All other commands are the GM's.
"""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Loose, Name, Whole
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.fight import commands
from novus_widgets.fight.commands import Outcome
from novus_widgets.fight.messages import FROM_MAPPING
from novus_widgets.fight.party import NIGHTS
from novus_widgets.fight.party_changes import BringState, DropRow, GiveRow
from novus_widgets.fight.targets import Targets
from novus_widgets.nord.character import Character
from novus_widgets.nord.conditions import ConditionId
from novus_widgets.nord.counterspell import Counterspell
from novus_widgets.nord.encounter import (
    actions,
    attacks,
    events,
    harm,
    hurt_box,
    initiative,
    party,
    plain_turns,
    rest,
    rulings,
    spells,
    turns,
)
from novus_widgets.nord.encounter.attack_setup import (
    Face,
    OpenAttack,
    PlainRun,
    Spell,
    Tally,
    Timing,
    Trick,
)
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import (
    MOST_FIGHTERS,
    Combatant,
    Count,
    Ids,
    Scene,
    Side,
    Visibility,
)
from novus_widgets.nord.fields import Options, SpellLevel, StanceId
from novus_widgets.nord.magic import MOST_TARGETS
from novus_widgets.nord.steps import OneStep, Step
from novus_widgets.nord.tables import MANEUVERS, RowOf

HitPoints = Annotated[int, hurt_box.AMOUNT]
Some = Annotated[Loose[tuple[Tally, ...]], Field(min_length=1, max_length=MOST_FIGHTERS)]


class Command(commands.Command[Scene]):
    """A command of a Nord fight. Afterward, the rolls that are due are made."""

    waits_for_an_open_attack: ClassVar[bool] = False

    def run(self, draft: Draft, dice: Dice) -> None:
        """Make the command's changes to the draft."""
        raise NotImplementedError

    def outcome(self, scene: Scene, dice: Dice) -> Outcome[Scene]:
        if scene.attack and self.waits_for_an_open_attack:
            raise InputError(attacks.why_wait(scene))
        draft = Draft(scene)
        self.run(draft, dice)
        plain_turns.go_on(draft, dice)
        return Outcome(draft.scene, tuple(draft.events))


class FighterCommand(Command):
    """Something that a fighter does."""

    waits_for_an_open_attack: ClassVar[bool] = True
    for_the_gm: ClassVar[tuple[str, ...]] = ("free", "waits", "called", "dc")

    who: Tally

    @property
    def player_fighter(self) -> int | None:
        fields = type(self).model_fields
        is_set = (
            n in fields and getattr(self, n) is not fields[n].default for n in self.for_the_gm
        )
        return None if any(is_set) else self.who


# The course of a fight


class SetSurprised(Command):
    """Say who is surprised. If some are and others are not, the fight has a surprise round."""

    fighters: Ids = ()

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.set_surprised(draft, self.fighters)


class CallForInitiative(Command):
    """Start the fight for the players at a table, who then see its foes and roll initiative."""

    def run(self, draft: Draft, dice: Dice) -> None:
        if draft.has_started:
            raise InputError("Initiative has been asked for already.")
        initiative.call_for(draft)
        draft.emit(events.InitiativeCalled())


class RollInitiative(FighterCommand):
    """Give one fighter a count, rolled or `called` out. The first turn does not start."""

    called: Count | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        initiative.roll_own(draft, self.who, dice, self.called)


class StartFight(Command):
    """Roll initiative for all who have no count, and start the first turn.

    `called` has counts by fighter. With `together`, like foes share one roll.
    """

    called: Annotated[Loose[tuple[tuple[Tally, Count], ...]], FROM_MAPPING] = ()
    together: Flag = True

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.start_fight(draft, dice, dict(self.called), self.together)


class EndTurn(FighterCommand):
    """End the turn of `who`. If they owe a dying roll, it is made first."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.end_turn(draft, self.who, dice)


class GiveTurn(Command):
    """Start the turn of `who` now, with or without initiative. A second one starts a new round."""

    who: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.give_turn(draft, self.who, dice)


class Delay(FighterCommand):
    """Put off a turn until `ActNow`. It is lost if the fighter's count comes around again."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.delay(draft, self.who, dice)


class ActNow(FighterCommand):
    """Stop delaying, and keep the present count from now on."""

    def run(self, draft: Draft, dice: Dice) -> None:
        turns.act_now(draft, self.who, dice)


class PlainTurn(Command):
    """Play the turn of whoever is up with no choices, and with `whole_group` their group's too.

    Without a `foe`, the fight's `targets` decide who is attacked. `waits` is as in `Attack`.
    """

    waits_for_an_open_attack: ClassVar[bool] = True

    foe: Tally | None = None
    whole_group: Flag = False
    stance: Literal["balanced", "offensive", "defensive"] = "balanced"
    waits: Flag | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        run = PlainRun(wanted=self.foe, stance=self.stance, waits=self.waits)
        plain_turns.start(draft, run, self.whole_group, dice)


# Actions


class Action(FighterCommand):
    """An action of the list, taken on one's turn or as the reaction that `timing` names.

    With `free`, the GM allows it unchecked, for no action or reaction.
    """

    timing: Timing = "turn"
    free: Flag = False


class Act(Action):
    """Take an action that makes no attack roll. Its step's `weapon` is then the one in hand."""

    step: OneStep

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.act(draft, self.who, self.step, self.timing, self.free)


class Attack(Action):
    """Attack, charge, attack with all natural weapons, aid an ally, or make a maneuver.

    Args:
        step: The action, which may name its weapon. Escaping a grapple is rolled here too.
        stance: The stance to take just before it, if any.
        modifiers: What the situation adds, such as flanking. The log shows each.
        foes: The targets of the first natural weapons, if they are not all `foe`.
        trick: The condition that a dirty trick causes.
        waits: None stops for the dodge or parry of a target in the party. True stops for anyone
            on the target's side, and False for nobody.
    """

    foe: Tally
    step: OneStep = Step(action="attack")
    stance: StanceId | None = None
    modifiers: Modifiers = ()
    foes: Ids = ()
    trick: Trick | None = None
    waits: Flag | None = None

    @property
    def setup(self) -> OpenAttack:
        names = ("who", "foe", "step", "timing", "modifiers", "trick", "waits")
        return OpenAttack(**{name: getattr(self, name) for name in names})

    def run(self, draft: Draft, dice: Dice) -> None:
        attacks.declare(draft, self.setup, dice, self.stance, self.foes, self.free)


class Cast(Action):
    """Cast a spell: a magic attack on each of `foes`, or an attack roll against one's AC.

    Args:
        action: The action that it takes. A creature's special attack may use an ability's.
        stance: The stance to take before a roll against AC.
        defensively: Whether a concentration check is made, so that it does not provoke.
        dc: The save DC that a stat block prints, in place of the caster's own figures.
    """

    foes: Loose[tuple[Tally, ...]] = Field(default=(), max_length=MOST_TARGETS)
    spell: Loose[Spell] = Spell()
    action: Literal[
        "cast-swift", "cast-standard", "cast-full-round", "spell-completion", "command-word",
        "ability-free", "ability-swift", "ability-standard", "ability-full-round",
    ] = "cast-standard"  # fmt: skip
    stance: StanceId | None = None
    modifiers: Modifiers = ()
    defensively: Flag = False
    dc: Annotated[int, Whole(1, 100)] | None = None
    waits: Flag | None = None

    @property
    def step(self) -> Step:
        return Step(action=self.action, way="against-ac" * self.spell.is_against_ac)

    @property
    def setup(self) -> OpenAttack:
        """The attack of a spell that is rolled against AC."""
        if len(self.foes) != 1:
            raise InputError("A spell that is rolled against AC has one target.")
        names = ("who", "step", "spell", "timing", "modifiers", "waits")
        return OpenAttack(foe=self.foes[0], **{name: getattr(self, name) for name in names})

    def run(self, draft: Draft, dice: Dice) -> None:
        who, spell, timing, free = self.who, self.spell, self.timing, self.free
        if spell.is_against_ac:
            attacks.declare(draft, self.setup, dice, self.stance, (), free, self.defensively)
            return
        foes = list(dict.fromkeys(draft[foe].id for foe in self.foes))
        before = [actions.DEFENSIVELY] * self.defensively
        paid = actions.check(draft.scene, who, self.step, self.stance, timing, before, free)
        actions.pay(draft, who, paid, timing, free)
        actions.carry_out(draft, who, paid.line)
        if not spells.begin(draft, who, spell, self.step, timing, self.defensively, dice):
            return
        if foes:
            question = spells.magic_attack(draft.scene, who, foes, spell, self.modifiers, self.dc)
            spells.attack_with(draft, who, foes, spell, question, dice)
        if actions.is_strenuous(paid.line) and not free:
            harm.strain(draft, who)


class Ready(FighterCommand):
    """Pay for an action and end the turn. It is taken later, with the `timing` "readied"."""

    step: OneStep
    stance: StanceId | None = None
    trigger: Name = ""

    def run(self, draft: Draft, dice: Dice) -> None:
        actions.ready(draft, self.who, self.step, self.stance, self.trigger)
        turns.end_turn(draft, self.who, dice)


class Wield(FighterCommand):
    """Say which weapon is in hand, for a parry. It spends no action, as drawing one does."""

    weapon: Amount

    def run(self, draft: Draft, dice: Dice) -> None:
        weapons = draft[self.who].sheet.weapons
        weapon = weapons[Whole(0, len(weapons) - 1).check(self.weapon, "weapon")]
        draft.change(self.who, weapon=self.weapon)
        draft.emit(events.WeaponTaken(who=self.who, weapon=weapon.title))


class Release(FighterCommand):
    """Let go of a grappled foe."""

    def run(self, draft: Draft, dice: Dice) -> None:
        if draft[self.who].holds is None:
            raise InputError(f"{draft[self.who].name} is grappling nobody.")
        harm.release(draft, self.who)


# Reactions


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
    match: Literal["same-school", "other-school", "identical", "dispel-magic"] = "same-school"

    def question(self, scene: Scene) -> Counterspell:
        names = ("spell_level", "slot_level", "match")
        return spells.counterspell(
            scene, self.who, self.foe, **{n: getattr(self, n) for n in names}
        )

    def run(self, draft: Draft, dice: Dice) -> None:
        spells.counter(draft, self.who, self.foe, self.question(draft.scene), dice)


# The GM's rulings


class Hurt(Command):
    """Deal damage by hand, as for a fall. Protection takes nothing off it."""

    who: Tally
    hits: HitPoints
    nonlethal: Flag = False

    def run(self, draft: Draft, dice: Dice) -> None:
        harm.hurt(draft, self.who, self.hits, nonlethal=self.hits * self.nonlethal)


class Heal(Command):
    """Restore hit points. Magical healing also stops bleeding."""

    who: Tally
    hits: HitPoints
    magical: Flag = True

    def run(self, draft: Draft, dice: Dice) -> None:
        harm.heal(draft, self.who, self.hits, self.magical)


class SetCondition(Command):
    """Give a condition for some `rounds`, or with None until it is ended. 0 ends it."""

    who: Tally
    condition: ConditionId
    rounds: Amount | None = None

    def run(self, draft: Draft, dice: Dice) -> None:
        hurt_box.set_condition(draft, self.who, self.condition, self.rounds)


class HurtBoxEntry(Command):
    """Do what the GM typed for these fighters, such as "7 fire", "temp 5" or "shaken 2"."""

    fighters: Some
    text: str

    def run(self, draft: Draft, dice: Dice) -> None:
        hurt_box.run(draft, self.fighters, self.text)


class Overrule(Command):
    """Set a fighter's fields by path, such as {"wounds.damage": 3, "sheet.armor": 6}."""

    who: Tally
    changes: Annotated[Loose[tuple[tuple[str, Any], ...]], FROM_MAPPING]

    def run(self, draft: Draft, dice: Dice) -> None:
        with draft.including_absent():
            rulings.overrule(draft, self.who, dict(self.changes))


class Join(Command):
    """Add fighters. In a fight that is under way, they roll initiative at once."""

    fighters: Loose[tuple[Character, ...]] = Field(min_length=1, max_length=MOST_FIGHTERS)
    side: Side = "foes"
    visibility: Visibility = "seen"

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.join_late(draft, self.fighters, self.side, self.visibility, dice)


class Remove(Command):
    who: Tally

    def run(self, draft: Draft, dice: Dice) -> None:
        rulings.remove(draft, self.who, dice)


class SetVisibility(Command):
    fighters: Some
    visibility: Visibility

    def run(self, draft: Draft, dice: Dice) -> None:
        for who in self.fighters:
            rulings.set_visibility(draft, who, self.visibility)


class ChangeOptions(Command):
    """Make later rolls follow other options. What has happened stands."""

    options: Loose[Options]

    def run(self, draft: Draft, dice: Dice) -> None:
        if self.options == draft.options:
            raise InputError("The fight has those options already.")
        draft.emit(events.OptionsChanged(before=draft.options, after=self.options))
        draft.options = self.options
        for who in () if self.options.stances else draft.fighters:
            draft.reset(who, "stance")


class SetTargets(Command):
    targets: Targets

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.targets = self.targets
        draft.emit(events.TargetsChanged(targets=self.targets))


# Between fights


class EndFight(Command):
    """End the fight, whoever still stands. Wounds stay, and so do conditions that have no end."""

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.end_fight(draft)


class Rest(Command):
    fighters: Some
    nights: Annotated[int, NIGHTS] = 1

    def run(self, draft: Draft, dice: Dice) -> None:
        rest.rest(draft, self.fighters, self.nights)


class ChangeParty(Command):
    """Rename a member, drop one, or bring the party's wounds from another fight."""

    change: GiveRow[Character] | DropRow | BringState[Combatant]

    def run(self, draft: Draft, dice: Dice) -> None:
        draft.emit(self.change.make(party.RULES, draft))
