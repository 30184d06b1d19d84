"""The report on an attack that has been rolled."""

from novus_widgets.core.modifiers import Term, terms_that_apply, total
from novus_widgets.core.wording import capital, counted, listed, signed
from novus_widgets.novus.combat.effects import Effect
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.views.blocks import Answer, Columns, Fold, Items, Note, Section, Sum, Text
from novus_widgets.views.novus.check import itemized, points
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view


def _rolled(roll: RollResult) -> str:
    faces = " ".join(map(str, roll.dice.faces)) + (", a Nova Roll" if roll.nova else "")
    return f"{roll.total} against TN {roll.tn} (dice {faces})"


def effect_line(result: AttackResult, effect: Effect) -> str:
    """Return a sentence that says what one boon or snag did, with its Save if it had one."""
    attack = result.attack
    does = effect.told(attack.at("defender" if effect.kind.on == "foe" else "attacker").name)
    does = capital(does) or attack.book.boons[effect.boon].describe(attack.book)
    if effect.save is None:
        return f"{effect.title}: {does}"
    verdict = f"fails. {does}" if effect.happens else "succeeds, so nothing happens."
    return f"{effect.title}: the {effect.save.name}, {_rolled(effect.save)}, {verdict}"


def headline(result: AttackResult) -> Answer:
    parts = [f"{result.total} against DEF {result.roll.tn}", f"margin {signed(result.margin)}"]
    detail = ", ".join(filter(None, [*parts, points(result.roll)]))
    if not result.success:
        return Answer("Blocked" if result.blocked else "Miss", detail, "bad")
    return Answer("Hit" if result.stage == "boons" else f"Hit for {result.damage}", detail, "good")


def _aftermath(result: AttackResult) -> Blocks:
    """Yield what a hit did to the foe: the wound, the boons' effects and the hits left."""
    foe, spot = result.attack.defender.name, result.attack.called_shot
    if spot == "head":
        extra = counted(result.head_points, "extra Boon Point")
        yield Text(
            f"The head has taken {result.spot_damage} damage in all. This blow earns {extra}."
        )
    elif spot:
        penalty = signed(result.attack.book.combat.wounded_limb)
        state = "is useless" if result.limb_useless else f"gives a further {penalty} when used"
        yield Text(f"The {spot} has taken {result.spot_damage} damage in all, and {state}.")
    yield Items([effect_line(result, effect) for effect in result.effects])
    if result.health == "fighting":
        left = f"{capital(foe)} has {counted(result.hits_left, 'hit')} left."
        yield not result.attack.foe_hits_unknown and Text(left)
    else:
        state = "dead" if result.health == "dead" else "helpless and out of the fight"
        yield Note(f"{capital(foe)} is {state}.", "good")


def floored(result: AttackResult) -> list[Term]:
    """Return the damage terms, with one more that raises their total to the least damage."""
    short = result.damage - total(result.damage_terms)
    return [*result.damage_terms, *terms_that_apply((short, f"Never below {result.damage}", short))]


def _working(result: AttackResult) -> Blocks:
    is_dealt = result.success and result.stage != "boons"
    if dodge := result.dodge:
        yield Text(f"Dodge: {_rolled(dodge)}, for {signed(dodge.defense_bonus)} DEF.")
    damage: list[Content] = [
        bool(result.bought) and Text(f"Bought: {listed([b.title for b in result.boons])}."),
        is_dealt and Sum(floored(result), "Damage", result.damage),
    ]
    yield Columns([not result.dual and Section("", itemized(result.roll)), Section("", damage)])
    if block := result.block:
        yield Text(f"Block: {_rolled(block)}, which {'succeeds' if block.success else 'fails'}.")
    yield is_dealt and _aftermath(result)
    yield bool(result.snags) and Items([effect_line(result, each) for each in result.effects])


def brief(result: AttackResult) -> Content:
    """Return an attack's headline, with its dice and sums in a fold."""
    return [headline(result), Fold("The dice and the sums", _working(result))]


def blow_title(result: AttackResult) -> str:
    attack = result.attack
    name = "Attack" if attack.follow_up is None else "Second attack"
    name = "The same blow" if result.dual else "A stray attack" if result.astray else name
    return f"{name} on {attack.defender.name}"


@view(AttackResult)
def _result(result: AttackResult) -> Report:
    return Report(headline(result), working=_working(result))
