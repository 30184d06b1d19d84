"""An attack from a player's phone, which sends one move at a time and never the foe's dice."""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.moves import Played, PlayedMove, points_to_spend, replay
from novus_widgets.novus.encounter import actions
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.attacks import attack_on, attack_refusal, block_refusal
from novus_widgets.novus.encounter.blows import exchange_for, play_moves
from novus_widgets.novus.encounter.costs import BLOCK, DODGE, action_refusal, refuse
from novus_widgets.novus.encounter.declarations import matching
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Scene


def with_declared_defenses(scene: Scene, who: int, foe: int, aim: AttackChoices) -> Attack:
    """Return an attack whose target uses any Dodge or Block that it has declared and still can."""
    attack = attack_on(scene, who, foe, aim)
    dodges = bool(matching(scene, foe, DODGE)) and not action_refusal(scene, foe, DODGE)
    blocks = bool(matching(scene, foe, BLOCK)) and not block_refusal(scene, foe, attack)
    return attack.replace(foe_dodges=dodges, foe_blocks=blocks or aim.foe_blocks)


def roll_attack(draft: Draft, who: int, foe: int, aim: AttackChoices, dice: Dice) -> None:
    """Make an attack's first roll. The target uses a Dodge or a Block that it has declared."""
    refuse(attack_refusal(draft.scene, who, foe, aim))
    defended = with_declared_defenses(draft.scene, who, foe, aim)
    if defended.foe_dodges:
        actions.dodge(draft, foe, dice)
    aim = aim.replace(foe_blocks=defended.foe_blocks)
    played = Played(moves=(PlayedMove(step="roll"),))
    play_moves(draft, OpenAttack(who=who, foe=foe, aim=aim, free=False, played=played), dice)


def played_so_far(scene: Scene, attack: OpenAttack) -> tuple[Exchange, int]:
    """Return an open attack's exchange, and how many of its moves still fit the fight."""
    return replay(exchange_for(scene, attack.who, attack.foe, attack.aim), attack.played.moves)


def continue_attack(
    draft: Draft, who: int, after: int, bought: Sequence[str], foe: int | None, dice: Dice
) -> None:
    """Add a move to the open attack, which must have had `after` moves so far."""
    attack = draft.attack
    if attack is None or attack.who != who:
        raise InputError(f"{draft[who].name} has no unfinished attack.")
    exchange, made = played_so_far(draft.scene, attack)
    if made != after:
        raise InputError("The attack has moved on since you chose this.")
    # A ruling can make a move need other dice than it had. Those that were thrown still count.
    unfit = attack.played.moves[made : made + 1]
    move = PlayedMove(
        step=exchange.step,
        dice=unfit[0].dice if unfit else (),
        points=points_to_spend(exchange),
        bought=tuple(bought),
        foe=None if foe is None else draft[foe].name,
    )
    played = Played(moves=(*attack.played.moves[:made], move))
    play_moves(draft, attack.replace(played=played), dice)
