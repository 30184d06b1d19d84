"""A private fight's foe, the end of its round, and the totals to call out."""

from collections.abc import Sequence

from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import capital, listed, plain, signed
from novus_widgets.fight.events import Event
from novus_widgets.fight.scene import names_in
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.encounter.events import ConditionEnded, InitiativeRolled, RoundEnded
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.player.private_fight import PrivateFight
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.player.state import FOE, damage_of
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.views.blocks import Answer, Note, Sum, Text
from novus_widgets.views.differences import differences
from novus_widgets.views.novus.check import faces, itemized
from novus_widgets.views.novus.conditions import adjective, conditions
from novus_widgets.views.novus.events import event_lines
from novus_widgets.views.page import Blocks


def foe_status(fight: PrivateFight) -> Blocks:
    """Return what the character's attacks have done to the foe."""
    foe = fight.scene[FOE]
    if not foe.fighting:
        yield Note(
            f"The foe is {foe.health}. Your next attack goes to a new foe with the same numbers."
        )
        return
    states = list(conditions(foe, fight.scene.round))
    if "hits" in fight.unknown and (damage := damage_of(foe)):
        states.insert(0, f"{damage} damage so far")
    yield bool(states) and Note(f"The foe: {', '.join(states)}.")


def round_end(events: Sequence[Event], scene: Scene) -> Blocks:
    """Return what the end of a round did. The page does not number its rounds.

    Only the foe's conditions count down, and without its initiative that may be a round early.
    """
    lines = event_lines((e for e in events if not isinstance(e, RoundEnded)), names_in(scene))
    yield bool(lines) and Text(" ".join(map(capital, lines)))
    ended = [adjective(e.condition) for e in events if isinstance(e, ConditionEnded)]
    yield bool(ended) and Text(
        f"If the foe had already acted when it became {listed(ended)}, it stays so for one more "
        "round.",
        quiet=True,
    )


def character_differences(
    one: SavedCharacter, other: SavedCharacter, where_one: str, where_other: str
) -> list[str]:
    """Return a line for each difference in the sheets, and one for the wounds and conditions."""
    lines = differences(one.sheet, other.sheet, where_one, where_other)
    if one.wounds != other.wounds:
        lines.insert(0, f"Wounds: {_wounds(one)} {where_one}; {_wounds(other)} {where_other}")
    elif one.play != other.play:
        lines.append("The foe, the TNs or the last rolls differ")
    return lines


def _wounds(character: SavedCharacter) -> str:
    if character.play is None or not character.wounds:
        return "none"
    fight = PrivateFight(character.sheet, character.play)
    return ", ".join([f"{damage_of(fight.me)} damage", *conditions(fight.me, fight.scene.round)])


def initiative(roll: InitiativeRolled, with_dice: bool = True) -> Blocks:
    if roll.loses_round:
        yield Answer(
            plain(roll.count), "for initiative: you are surprised, and lose this round", "bad"
        )
    else:
        yield Answer(plain(roll.count), "for initiative: call it out")
    if roll.dice and with_dice:
        yield faces(roll.dice)
        yield Sum([Term("Dice", roll.dice.total), *roll.terms], "Initiative", roll.count)


def called_out(attack: Attack, roll: RollResult) -> Blocks:
    """Return the total of an attack on a DEF that only the GM knows."""
    aimed = f", as a Called Shot to the {attack.called_shot}" if attack.called_shot else ""
    yield Answer(plain(roll.total), f"to call out{aimed}")
    openings = [term for term in roll.terms if term not in attack.against(attack.defender).terms]
    yield [
        Note(f"Tell the GM that this total includes {name} {signed(n)}.") for name, n in openings
    ]
    yield itemized(roll)
    yield Text(
        f"Your Base Damage is {plain(attack.base_damage)}. If the GM tells you the DEF, type it "
        "above. The page then works out the damage, and any boons or snags, from these dice.",
        quiet=True,
    )
