"""The rounds of the adventure's fights. They ask and explain, and the tracker's commands decide."""

from functools import partial
from itertools import groupby
from operator import attrgetter

from novus_widgets.core.wording import listed, signed
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice, TypedDice
from novus_widgets.fight.commands import Outcome, apply
from novus_widgets.fight.events import Event
from novus_widgets.fight.viewers import GM
from novus_widgets.novus.adventure.attacking import BOON_MENU, StoryAttack, offered, with_dice
from novus_widgets.novus.adventure.game import AskRoll, Playthrough, Telling
from novus_widgets.novus.adventure.plans import (
    FOE,
    HERO,
    Plan,
    Planned,
    called,
    cost,
    declared,
    does,
    hits_left,
    in_words,
    plain_plan,
)
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.encounter import costs, events, turn_order
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import attack_on, attack_refusal
from novus_widgets.novus.encounter.commands import (
    Command,
    Declare,
    EndTurn,
    GiveFirstAid,
    MakeAttack,
    RollDodge,
    StartRound,
    TakeAction,
)
from novus_widgets.novus.encounter.first_aid import aid_check, aid_needed
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.boon_choice import BoonChoice
from novus_widgets.novus.rolls.roll_result import RollResult

MOST_ROUNDS = 10  # then the story steps in, so that no dice make it endless
# The story has its own words for these events.
_TOLD_OTHERWISE = (
    events.RoundStarted, events.Declared, events.ActionTaken, events.AttackRolled,
    events.AttackMissed, events.DodgeRolled, events.FirstAidRolled, events.TurnEnded,
)  # fmt: skip


def _matters(effect: events.EffectResolved, scene: Scene) -> bool:
    """Return whether an effect is worth telling. On the fallen, only bleeding can still matter."""
    victim = scene[effect.who]
    return victim.fighting or (effect.effect == "bleed" and victim.health != "dead")


class StoryFight:
    """A fight that is played round by round. A subclass gives the plans, and says when it ends."""

    def __init__(self, game: Playthrough, scene: Scene) -> None:
        self.game, self.book = game, game.book
        self.scene = game.scene = scene
        self.done: list[tuple[int, Planned]] = []  # each action so far, with who took it

    def readers_plan(self) -> Telling[Plan]:
        """Ask the reader what they declare."""
        raise NotImplementedError

    def plan_of(self, who: int) -> Plan:
        """Return the plan of one of the others."""
        raise NotImplementedError

    def is_over(self) -> bool:
        """Return whether the fight ends here, even in the middle of a round."""
        raise NotImplementedError

    def ending(self) -> str:
        """Return the last words of the scene."""
        raise NotImplementedError

    def after(self, who: int, actions: Plan, roll: RollResult | None = None) -> None:
        """Tell what actions other than attacks mean for the story."""

    def words_for(self, who: int, plan: Plan) -> str:
        """Return a fighter's plan as what follows "will"."""
        return in_words(self.scene, plan)

    def play(self) -> Telling[None]:
        """Play the fight to the end of its scene."""
        while not self.is_over() and self.scene.round <= MOST_ROUNDS:
            yield from self._round()
        self.game.tell("heading", "The end")
        self.game.tell("story", self.ending())
        if self.game.is_first(BOON_MENU):
            self._tell_of_boons()

    def _tell_of_boons(self) -> None:
        """Show what a Boon Point buys, to a reader whose attacks have earned none."""
        self.game.teach("damage", "boon")
        step, attack = self.book.rolls.boon_step, attack_on(self.scene, HERO, FOE, AttackChoices())
        if rows := offered(BoonChoice(attack=attack, margin=step))[:2]:
            examples = " or ".join(f"{row.name} (“{row.text.removesuffix('.')}”)" for row in rows)
            self.game.tell(
                "story",
                f"None of your attacks earned a Boon Point. With a margin of {step}, you could "
                f"have bought {examples}.",
            )

    # Commands and their events

    def _outcome(self, command: Command, dice: Dice | None = None) -> Outcome[Scene]:
        return apply(self.scene, command, GM, dice or TypedDice([]))

    def _do(self, command: Command, dice: Dice | None = None) -> None:
        self._go_on(self._outcome(command, dice))

    def _go_on(self, outcome: Outcome[Scene]) -> None:
        self.scene = self.game.scene = outcome.scene
        for event in outcome.events:
            if not isinstance(event, _TOLD_OTHERWISE):
                self._tell(event)

    def _tell(self, event: Event) -> None:
        """Tell an event, after explaining the rule that the reader needs for it."""
        game, scene = self.game, self.scene
        match event:
            case events.DamageTaken(cause="attack", hits_left=int(left)):
                game.tell("story", hits_left(scene, event.who, left))
                return
            case events.SpotWounded():
                self._tell_wound(event)
                return
            case events.HealthChanged():
                game.teach("fall")
            case events.EffectResolved(effect="hurt"):
                return  # the attack has told of it, with its die
            case events.TurnSkipped():
                game.tell("story", f"{scene[event.who].name} loses this turn to the stun.")
                return
            case events.EffectResolved() if not _matters(event, scene):
                return
            case events.EffectResolved(effect="prone"):
                game.teach("stand up")
            case events.EffectResolved(effect="bleed"):
                game.teach("bleeding")
            case events.EffectResolved(roll=roll) if roll:
                event = event.replace(save="", roll=None, tn=None)  # its Save has been shown
        game.tell("event", (scene, event))

    def _tell_wound(self, event: events.SpotWounded) -> None:
        each = self.scene[event.who]
        if not each.fighting:
            return
        self.game.teach("limb")
        told = (
            f"{each.name}'s arm has taken {event.total_damage} damage in all, and "
            f"{each.name}'s Constitution is {wounds.limb_endures(self.book, each.sheet)}."
        )
        if event.is_useless:
            off_hand = signed(self.book.combat.off_hand)
            told += f" The arm is useless. Attacks with the off hand are at {off_hand}."
        self.game.tell("story", told)

    # A round

    def _round(self) -> Telling[None]:
        game, number = self.game, self.scene.round
        game.tell("heading", f"Round {number}")
        game.teach("initiative")
        started = yield AskRoll("Roll initiative", partial(self._outcome, StartRound()))
        rolls = [each for each in started.events if isinstance(each, events.InitiativeRolled)]
        for roll in rolls:
            for thrown in filter(None, [roll.dice, *roll.tie_breaks]):
                game.teach_dice(thrown)
            if roll.tie_breaks:
                game.teach("tie")
        self._go_on(started)
        for _, tied in groupby((each for each in rolls if each.tie_breaks), attrgetter("count")):
            game.tell("story", f"{does(self.scene, next(tied).who, 'win')} the tie.")
        plans = yield from self._declarations()
        # A Dodge is rolled at once, since it holds for the whole round.
        if dodge := next((a for a in plans.get(HERO, ()) if a.step == costs.DODGE), None):
            yield from self._dodge(dodge)
        while self.scene.round == number and (who := self.scene.up) and not self.is_over():
            if who not in plans:  # one who declared nothing may take any legal round
                plans[who] = plain_plan(self.scene, who, HERO)
            yield from self._turn(who, plans[who])
            plans[who] = ()
            if self.scene.round == number and self.scene.up == who and not self.is_over():
                self._do(EndTurn(who=who))

    def _declarations(self) -> Telling[dict[int, Plan]]:
        """Have each fighter declare, the slowest first. Return their plans."""
        game, plans = self.game, {}
        others_declare = game.version > 1
        order = [each.id for each in turn_order.declaring(self.scene.fighters)]
        game.teach("ap", "declare" if len(self.scene.fighters) == 2 else "whole plan")
        able = [w for w in order if self.scene[w].can_act and self.scene[w].turn != "done"]
        self._tell_order(able)
        for who in able:
            if who == HERO:
                plans[who] = yield from self.readers_plan()
                self._do(Declare(who=who, actions=declared(plans[who])))
            elif others_declare:
                plans[who] = plan = self.plan_of(who)
                self._do(Declare(who=who, actions=declared(plan)))
                words = self.words_for(who, plan) or "wait"
                game.tell("story", f"{self.scene[who].name} declares a plan to {words}.")
        return plans

    def _tell_order(self, able: list[int]) -> None:
        """Say who acts when. `able` are those who have a turn, the slowest first."""
        scene = self.scene
        told = [
            f"{each.name} is {row.adjective}, and will lose this turn."
            for each in scene.fighters
            if each.fighting and each.turn != "done" and (row := each.disabled_by)
        ]
        first, *rest = able[::-1]
        if not rest:
            told.append("Only you act in this round.")
        else:
            then = ", then ".join(called(scene, who) for who in rest)
            told.append(f"{does(scene, first, 'act')} first, then {then}.")
        if FOE in able[able.index(HERO) :]:
            told.append(f"You must declare without knowing {scene[FOE].name}'s plan.")
        self.game.tell("story", " ".join(told))

    def _turn(self, who: int, plan: Plan) -> Telling[None]:
        for planned, same in groupby(each for each in plan if each.step != costs.DODGE):
            if self.is_over():
                return
            actions = tuple(same)
            if refusal := self._why_not_now(who, planned):
                self.game.tell("story", refusal)
            elif planned.foe:
                yield from self._attack(who, planned, planned.foe)
            elif planned.patient:
                yield from self._first_aid(who, planned, planned.patient)
            else:
                self._announce(who, actions)
                for each in actions:
                    self._do(TakeAction(who=who, step=each.step))
                self.after(who, actions)

    def _why_not_now(self, who: int, planned: Planned) -> str:
        """Return why a declared action is dropped, or "" if it goes ahead."""
        scene = self.scene
        dropped = f"so {called(scene, who)} cannot {in_words(scene, [planned])}."
        if planned.foe and not scene[planned.foe].fighting:
            return f"{does(scene, who, 'have')} no foe left to attack."
        if planned.patient and planned.aid not in aid_needed(scene[planned.patient]):
            return f"{scene[planned.patient].name} is {scene[planned.patient].health}, {dropped}"
        if planned.foe:
            refusal = attack_refusal(scene, who, planned.foe, planned.aim)
        else:
            refusal = costs.action_refusal(scene, who, planned.step)
        return f"{refusal.text.removesuffix('.')}, {dropped}" if refusal else ""

    def _announce(self, who: int, actions: Plan, more: str = "") -> None:
        """Say what a fighter does now, and what it costs."""
        scene = self.scene
        if (ap := cost(scene, actions)) > scene[who].ap:
            self.game.teach("long action")
        spends = f"{does(scene, who, 'spend')} {ap} AP to {self.words_for(who, actions)}."
        self.game.tell("story", f"{spends} {more}".strip())
        self.done += [(who, each) for each in actions]
        # A command takes the AP only with its roll, but the page shows them as spent already.
        self.game.scene = scene.with_fighter(scene[who].replace(ap=max(scene[who].ap - ap, 0)))

    # The actions that are rolled

    def _attack(self, who: int, planned: Planned, foe: int) -> Telling[None]:
        self.game.teach("attack")
        attack = attack_on(self.scene, who, foe, planned.aim)
        (_, usual), *changes = attack.defense_terms
        whose = "Your" if foe == HERO else f"{self.scene[foe].name}'s"
        why = listed([f"{signed(amount)} for the {name}" for name, amount in changes])
        reason = f": {usual}, and {why}" if changes else ""
        self._announce(who, (planned,), f"{whose} DEF is {attack.target}{reason}.")
        command = MakeAttack(who=who, foe=foe, aim=planned.aim)
        command, dice = yield from StoryAttack(self.game, self.scene, command).play()
        self._do(command, ReplayedDice(dice))

    def _dodge(self, planned: Planned) -> Telling[None]:
        game, combat = self.game, self.book.combat
        game.teach("save", "attack", "dodge")
        dodge = self.scene.validator(HERO).combat_modifiers().dodge()
        self._announce(HERO, (planned,), f"Your Dexterity Save adds {signed(dodge.bonus)}.")
        play = partial(dodge.play, whose="the Dodge's")
        roll, dice = yield AskRoll("Roll your Dodge", partial(with_dice, play))
        game.show_save("Your Dodge", roll)
        if roll.success:
            more = roll.defense_bonus - combat.dodge_defense
            game.tell(
                "story",
                f"Your DEF rises by {roll.defense_bonus}: {combat.dodge_defense} for the success, "
                f"and {more or 'nothing'} for the margin of {roll.margin}.",
            )
        else:
            game.tell("story", "Your DEF stays as it was.")
        self._do(RollDodge(who=HERO), ReplayedDice(dice))

    def _first_aid(self, who: int, planned: Planned, patient: int) -> Telling[None]:
        ap = cost(self.scene, (planned,))
        check = aid_check(self.scene, who, patient, planned.aid, ap)
        self._announce(who, (planned,), f"The TN is {check.target}.")
        play = partial(check.play, whose="First Aid's")
        roll, dice = yield AskRoll("Roll First Aid", partial(with_dice, play))
        self.game.show("Your First Aid", roll)
        self._do(GiveFirstAid(who=who, patient=patient, aid=planned.aid, ap=ap), ReplayedDice(dice))
        self.after(who, (planned,), roll)
