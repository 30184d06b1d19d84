"""The forms for a reaction: a dodge, a parry, an attack of opportunity and a readied action."""

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, percent, signed
from novus_widgets.dice.sources import TypedDice
from novus_widgets.nord import d20
from novus_widgets.nord.encounter import actions, commands
from novus_widgets.nord.encounter.attack_rolls import REACTIONS, Reaction, defense_of
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.nord.incoming_attacks import Defense
from novus_widgets.nord.steps import Step
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.nord.turn.actions import ATTACK, offer, reason
from novus_widgets.widgets.nord.turn.actor import Actor, Offer


def _chance_of_a_miss(defense: Defense, attack_total: int) -> float:
    """Return the chance that an attack with this total misses, if the defense is tried."""
    passed = (defense.throw(TypedDice([face]), attack_total).success for face in d20.FACES)
    is_parry = defense.noun == "parry"
    misses = ((ok and is_parry) or attack_total < defense.ac_after(ok) for ok in passed)
    return sum(misses) / d20.SIDES


def _defense_offer(actor: Actor, attack: OpenAttack, reaction: Reaction) -> Offer:
    name = reaction.title() + f" for {actor.scene[attack.foe].name}" * (attack.foe != actor.who)
    try:
        defense = defense_of(actor.scene, attack, actor.who, reaction)
    except InputError as error:
        return Offer(reaction, name, why_not=reason(error))
    label = f"{name}: roll at {signed(total(defense.terms))}"
    if attack.total is not None:
        label += f" · {percent(_chance_of_a_miss(defense, attack.total))} to be missed"
    can_help = attack.total is None or attack.total >= defense.unopposed_ac
    command = commands.React(who=actor.who, reaction=reaction)
    return Offer(reaction, label, command, "", can_help, lambda dice: defense.throw(dice, 0))


def defense_offers(actor: Actor, attack: OpenAttack) -> list[Offer]:
    """Return a fighter's dodge and parry of an attack on them, or their parry for an ally."""
    reactions: tuple[Reaction, ...] = REACTIONS if attack.foe == actor.who else ("parry",)
    return [_defense_offer(actor, attack, each) for each in reactions]


def opportunities(actor: Actor) -> Blocks:
    """Yield a button for an attack of opportunity with each melee weapon."""
    sheet = actor.me.sheet
    offers = [
        offer(
            actor,
            f"opportunity {index}",
            f"Opportunity: {sheet.weapons[index].title}",
            ATTACK.replace(weapon=index),
            "opportunity",
        )
        for index in actions.usable_weapons(sheet, melee_only=True)
    ]
    yield actor.buttons(offers, actor.target and actor.target.name)
    if any(each.command for each in offers) and (
        extra := actions.opportunities_left(actor.scene, actor.who)
    ):
        yield Text(f"{counted(extra, 'extra attack')} of opportunity left.", quiet=True)


def something_else(actor: Actor) -> Blocks:
    """Yield the button that spends the reaction on an immediate ability."""
    step = Step(action="ability-immediate")
    yield actor.buttons([offer(actor, "other", "Spend it on something else", step)])


def readied(actor: Actor) -> Blocks:
    """Yield the button for the action that the fighter has readied, if they have one."""
    if not (waiting := actor.me.readied):
        return
    if waiting.step.row.spell:
        yield Text("A spell is readied. Cast it under Spells.")
        return
    taken = offer(actor, "readied", f"Readied: {waiting.step.name}", waiting.step, "readied", True)
    yield actor.buttons([taken], actor.target and actor.target.name)
