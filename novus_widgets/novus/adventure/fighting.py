"""The adventure's fight. It asks and explains, and the tracker's commands do the rest."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.core.wording import counted, percent, signed
from novus_widgets.dice.replay import ReplayedDice, ThrownDie
from novus_widgets.dice.sources import Dice, NeedsDie, TypedDice
from novus_widgets.fight.commands import Outcome, apply
from novus_widgets.fight.viewers import GM
from novus_widgets.novus.adventure.game import AskChoice, AskRoll, Playthrough, StoryOption, Telling
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.moves import Played, PlayedMove, make, points_to_spend
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter import costs, events, turn_order
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import attack_on, attack_refusal
from novus_widgets.novus.encounter.blows import exchange_for
from novus_widgets.novus.encounter.commands import (
    Command,
    Declare,
    EndTurn,
    GetReady,
    MakeAttack,
    RollDodge,
    StartRound,
)
from novus_widgets.novus.encounter.plain_turns import plain_aim
from novus_widgets.novus.encounter.scene import DeclaredAction, Scene
from novus_widgets.novus.rolls.boon_choice import BoonChoice
from novus_widgets.novus.rolls.roll_result import RollResult, Throw
from novus_widgets.novus.round.steps import Step

HERO, FOE = 1, 2  # a fight numbers them in the order that they join
MOST_ROUNDS = 10  # then the story steps in, so that no dice make it endless
AIMS = {
    "attack": AttackChoices(),
    "dodge": AttackChoices(fast=True),
    "aim": AttackChoices(spot="weapon arm"),
}
# A newcomer is offered a few, the dearest first.
OFFERED = (
    "mortal-blow", "dire-blow", "severe-blow", "stunning-blow", "strong-attack", "daze-foe",
    "knock-prone", "bleeder", "hurt-yourself", "pulled-muscle", "butterfingers",
)  # fmt: skip
MOST_OFFERED = 4
NO_MORE = "no-more"


def _teach_chains(game: Playthrough, dice: Throw) -> None:
    top = game.book.dice.sides
    if any(chain.more and not chain.downward for chain in dice.chains):
        game.teach("explode", f"A die that shows {top} explodes: add one more die.")
    if any(chain.more and chain.downward for chain in dice.chains):
        game.teach("implode", "A die that opens on 1 implodes: take off one more die.")


def teach_the_dice(game: Playthrough, roll: RollResult) -> None:
    book = game.book
    game.teach("margin", "Your total less the TN is your margin: how well or badly it went.")
    _teach_chains(game, roll.dice)
    if roll.boon_points:
        step = book.rolls.boon_step
        game.teach(
            "boon", f"Each full {step} of margin earns a Boon Point, to buy something extra."
        )
    if roll.snag_points:
        step = book.rolls.snag_step
        game.teach("snag", f"Each full {step} below the TN is a Snag Point: something goes wrong.")


def _outcome(scene: Scene, command: Command, dice: Dice | None = None) -> Outcome[Scene]:
    return apply(scene, command, GM, dice or TypedDice([]))


def _go_on(game: Playthrough, outcome: Outcome[Scene]) -> Scene:
    """Tell a command's events, except those that the story shows in its own way."""
    shown = (events.RoundStarted, events.AttackRolled, events.TurnEnded)
    news = [
        event
        for event in outcome.events
        if not isinstance(event, shown)
        and not (isinstance(event, events.AttackMissed) and not event.snag_points)
    ]
    if news:
        game.tell("events", (outcome.scene, news))
    game.scene = outcome.scene
    return game.scene


def fight(game: Playthrough, scene: Scene) -> Telling[Scene]:
    game.scene = scene
    while all(each.fighting for each in scene.fighters) and scene.round <= MOST_ROUNDS:
        scene = yield from _round(game, scene)
    if not all(each.fighting for each in scene.fighters):
        dead = signed(game.book.combat.dead_below)
        game.teach("fall", f"At 0 hits a fighter falls, helpless. Below {dead}, they are dead.")
    return scene


def _round(game: Playthrough, scene: Scene) -> Telling[Scene]:
    number, foe = scene.round, scene[FOE].name
    game.tell("heading", f"Round {number}")
    game.teach(
        "initiative",
        "A fight goes in rounds, in which everyone gets one turn. Each round starts with a roll "
        f"for initiative, to see who is quicker. You add {signed(scene[HERO].sheet.initiative)}.",
    )
    started = yield AskRoll("Roll initiative for both", partial(_outcome, scene, StartRound()))
    scene = _go_on(game, started)
    rolls = [event for event in started.events if isinstance(event, events.InitiativeRolled)]
    for roll in sorted(rolls, key=lambda roll: roll.who):
        for thrown in filter(None, [roll.dice, *roll.tie_breaks]):
            _teach_chains(game, thrown)
    game.teach(
        "declare",
        "The slower one declares first, saying what they mean to do. The quicker one hears that "
        "before choosing, and then acts first.",
    )
    is_quicker = turn_order.declaring(scene.fighters)[-1].id == HERO
    if not scene[FOE].can_act or scene[FOE].turn == "done":  # if quicker, he is skipped already
        game.tell("story", f"{foe} loses his turn, so only you act in this round.")
    elif is_quicker:
        game.tell("story", f"You are quicker. {foe} declares first: he is going to attack you.")
    else:
        game.tell("story", f"{foe} is quicker, so you declare first, and he acts first.")
    plan = yield from _declare(game, scene)
    if plan == "dodge":
        scene = yield from _dodge(game, scene)
    while scene.round == number and scene.up is not None and scene.last_side is None:
        who = scene.up
        if who == HERO or not scene[who].attacked:
            scene = yield from _turn(
                game, scene, who, AIMS[plan] if who == HERO else AttackChoices()
            )
        if scene.round == number and scene.up == who and scene.last_side is None:
            scene = _go_on(game, _outcome(scene, EndTurn(who=who)))
    return scene


def _declare(game: Playthrough, scene: Scene) -> Telling[str]:
    book, cost = game.book, game.book.round.cost
    game.teach(
        "ap", f"You have {book.round.action_points} Action Points (AP) to spend in each round."
    )
    if scene[HERO].disarmed:
        game.tell("story", "You have lost your sword, and must make do.")
        return "attack"
    chance = {key: percent(attack_on(scene, HERO, FOE, aim).chance) for key, aim in AIMS.items()}
    swing, both = cost("melee-attack"), cost("dodge") + cost("melee-attack", fast=True)
    fast, limb = signed(book.combat.fast_attack), signed(book.combat.called_limb)
    options = {
        "attack": StoryOption("Attack", f"{swing} AP. {chance['attack']} to hit."),
        "dodge": StoryOption(
            "Dodge, and make a Fast Attack",
            f"{both} AP. A Dodge makes you harder to hit. A Fast Attack is cheap enough to go "
            f"with it, but rolls at {fast}: {chance['dodge']} to hit.",
            f"That takes {both} AP." if both > scene[HERO].ap else "",
        ),
        "aim": StoryOption(
            "Aim at his bare arm",
            f"{swing} AP. This Called Shot gets around his armor, but rolls at {limb}: "
            f"{chance['aim']} to hit.",
        ),
    }
    plan: str = yield AskChoice("What do you declare?", options)
    return plan


def _dodge(game: Playthrough, scene: Scene) -> Telling[Scene]:
    if refusal := costs.action_refusal(scene, HERO, costs.DODGE):
        game.tell("story", refusal.text)
        return scene
    game.teach(
        "dodge",
        "A Dodge is a Dexterity Save. If it succeeds, the total that it takes to hit you, your "
        f"Defense (DEF), is at least {game.book.combat.dodge_defense} higher for the whole round.",
    )
    attack = DeclaredAction(step=Step(action="melee-attack", fast=True), foes=(FOE,))
    plan = Declare(who=HERO, actions=(DeclaredAction(step=costs.DODGE), attack))
    scene = _outcome(scene, plan).scene  # or the Dodge would cancel the attack
    dodge = partial(_outcome, scene, RollDodge(who=HERO))
    return _go_on(game, (yield AskRoll("Roll the Dodge", dodge)))


def _turn(game: Playthrough, scene: Scene, who: int, aim: AttackChoices) -> Telling[Scene]:
    foe = FOE if who == HERO else HERO
    scene = _go_on(game, _outcome(scene, GetReady(who=who)))
    if (plain := plain_aim(scene, who)) and plain.fast:
        aim = aim.replace(fast=True)
    if refusal := attack_refusal(scene, who, foe, aim):
        game.tell("story", f"{scene[who].name} cannot attack. {refusal.text}")
        return scene
    attack = attack_on(scene, who, foe, aim)
    game.teach(
        "attack",
        "An attack is the same roll again. The attacker adds their Attack Bonus (AB), and the TN "
        "is the other's Defense (DEF).",
    )
    whose = "your" if who == HERO else f"{attack.attacker.name}'s"
    sums = f"{signed(attack.total_bonus)} against DEF {attack.target}"
    game.tell("story", f"It is {whose} turn to attack: {sums}.")
    command = MakeAttack(who=who, foe=foe, aim=aim)
    blow: AttackResult
    if who == HERO:
        blow, played = yield from _own_attack(game, exchange_for(scene, who, foe, aim))
        outcome = _outcome(scene, command.replace(played=played))
    else:
        blow, dice = yield AskRoll(f"Roll {whose} attack", partial(_with_dice, attack.play))
        outcome = _outcome(scene, command, ReplayedDice(dice))
    game.tell("roll", blow)
    teach_the_dice(game, blow.roll)
    if blow.success:
        game.teach(
            "damage",
            "There is no damage roll. A hit deals the weapon's Base Damage plus the margin, less "
            "the armor rating (AR) of the one who is hit. That comes off their hits.",
        )
    return _go_on(game, outcome)


def _with_dice(play: Callable[[Dice], Any], dice: Dice) -> tuple[Any, list[ThrownDie]]:
    """Return the result of a roll, and the dice that it used."""
    table = ReplayedDice(more=dice)
    return play(table), table.used


def _own_attack(game: Playthrough, exchange: Exchange) -> Telling[tuple[AttackResult, Played]]:
    move = PlayedMove(step="roll")
    play = partial(_with_dice, partial(make, exchange, move))
    exchange, dice = yield AskRoll("Roll your attack", play)
    moves = [move.replace(dice=dice)]
    while exchange.step in ("boons", "snags"):
        game.tell("roll", exchange.cause.result)
        teach_the_dice(game, exchange.cause.result.roll)
        bought = yield from _buy(BoonChoice.after(exchange.cause.result))
        move = PlayedMove(step=exchange.step, points=points_to_spend(exchange), bought=bought)
        play = partial(_with_dice, partial(make, exchange, move))
        try:
            exchange, dice = play(TypedDice([]))
        except NeedsDie:
            exchange, dice = yield AskRoll("Roll for what you chose", play)
        moves.append(move.replace(dice=dice))
    return exchange.results[0], Played(moves=tuple(moves))


def _buy(choice: BoonChoice) -> Telling[tuple[str, ...]]:
    while True:
        open_to = {each.id: each for each in choice.options if not (each.refusal or each.times)}
        offered = [open_to[id] for id in OFFERED if id in open_to][:MOST_OFFERED]
        if not offered:
            return choice.bought
        options = {
            x.id: StoryOption(f"{x.name} · {counted(x.cost, 'point')}", x.text) for x in offered
        }
        if choice.bought and choice.table == "combat":
            options[NO_MORE] = StoryOption("Nothing more", "Points that you do not spend are lost.")
        left = counted(choice.points_left, choice.currency)
        if (id := (yield AskChoice(f"You have {left}. What will it be?", options))) == NO_MORE:
            return choice.bought
        choice = choice.plus(id)
