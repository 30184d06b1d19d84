"""How a player's own character stands, and the totals that they call out."""

from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.wording import capital, plain, signed
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import NOW
from novus_widgets.novus.player.saved import SavedCharacter
from novus_widgets.novus.player.standing import Playing
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.round.order import InitiativeRoll
from novus_widgets.views.blocks import Answer, Bar, Facts, Note, Sum, Text
from novus_widgets.views.differences import differences
from novus_widgets.views.novus.check import faces, itemized
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.page import Blocks


def standing(playing: Playing) -> Blocks:
    each, known = playing.combatant, playing.character.totals
    facts = {
        "hits": ("hits", f"{plain(each.hits)} / {each.sheet.hits}"),
        "defense": ("DEF", plain(total(playing.defense_terms))),
        "armor": ("AR", str(each.sheet.armor)),
    }
    shown = dict(fact for name, fact in facts.items() if name in known)
    yield bool(shown) and Facts(shown)
    yield "hits" in known and Bar([("", max(each.hits, 0))], each.sheet.hits, "")
    states = ", ".join(conditions(each, NOW))
    yield states and Note(f"{capital(states)}.", "info" if each.fighting else "bad")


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
    playing = character.play.playing(character.sheet)
    return ", ".join([f"{playing.standing.damage} damage", *conditions(playing.combatant, NOW)])


def initiative(roll: InitiativeRoll) -> Blocks:
    if roll.loses_round:
        yield Answer(plain(roll.count), "for initiative: surprised, you lose this round", "bad")
    else:
        yield Answer(plain(roll.count), "for initiative: call it out")
    if roll.dice:
        yield faces(roll.dice)
        yield Sum([Term("Dice", roll.dice.total), *roll.terms], "Initiative", roll.count)


def called_out(attack: Attack, roll: RollResult) -> Blocks:
    """An attack on a DEF that only the GM knows."""
    aimed = f", as a Called Shot to the {attack.called_shot}" if attack.called_shot else ""
    yield Answer(plain(roll.total), f"to call out{aimed}")
    openings = [term for term in roll.terms if term not in attack.against(attack.defender).terms]
    yield [Note(f"Tell the GM that it counts {signed(n)} for: {name}.") for name, n in openings]
    yield itemized(roll)
    yield Text(
        f"Your Base Damage is {plain(attack.base_damage)}. If the GM tells you the DEF, type it "
        "above: these dice then give the damage, and any boons or snags.",
        quiet=True,
    )
