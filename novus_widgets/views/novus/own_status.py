"""What a player sees of their own fighter: hits, AP, DEF and AR, and what each condition does."""

from collections.abc import Collection, Iterator

from novus_widgets.core.card_text import render_card_text
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import capital, listed, plain, signed
from novus_widgets.novus.combat.condition_table import Condition, ModifierTarget
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.round.validator import ActionValidator
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.views.blocks import Bar, Facts, Note, Section, Tone
from novus_widgets.views.novus.conditions import condition_text, other_states
from novus_widgets.views.page import Blocks, Content

MODIFIED: dict[ModifierTarget, str] = {
    "actions": "your actions",
    "attacks": "your attacks",
    "defense": "your DEF",
    "attacks_on": "attacks against you",
    "melee_attacks_on": "melee attacks against you",
}


def own_status(scene: Scene, who: int, unknown: Collection[str] = ()) -> Content:
    """Return a fighter's numbers and conditions, addressed to their player.

    `unknown` names those of "hits", "defense" and "armor" that are stand-ins, and so left out.
    """
    tone: Tone = "info" if scene[who].fighting else "bad"
    lines = [Note(line, tone) for line in condition_lines(scene, who)]
    return Section("", [_numbers(scene, who, unknown), lines], key="Own status")


def _numbers(scene: Scene, who: int, unknown: Collection[str]) -> Blocks:
    each = scene[who]
    defense = total(scene.validator(who).combat_modifiers().defense_terms(foe_armed=True))
    facts = {
        "hits": ("hits", f"{plain(each.hits)} / {each.sheet.hits}"),
        "ap": ("AP", str(each.ap if each.can_act else 0)),
        "defense": ("DEF", plain(defense)),
        "armor": ("AR", str(each.sheet.armor)),
    }
    yield Facts(dict(fact for name, fact in facts.items() if name not in unknown))
    yield "hits" not in unknown and Bar([("", max(each.hits, 0))], each.sheet.hits, "")


def condition_lines(scene: Scene, who: int) -> Iterator[str]:
    """Yield a sentence for each thing that affects a fighter, under the scene's rules."""
    each, book, validator = scene[who], scene.book, scene.validator(who)
    if each.health == "dead":
        yield "Dead."
        return
    if each.health == "helpless":
        yield _helpless(each, book)
    for row in each.active:
        effects = "; ".join(_effects(row, validator, book))
        yield capital(condition_text(each, row)) + (f": {effects}." if effects else ".")
    table = book.round.actions
    for action in (
        table[key] for key in dict.fromkeys(validator.conditions.actions) if key in table
    ):
        if action.others:
            yield f"{action.name}: {signed(action.others)} on your other actions this round."
    if states := ", ".join(other_states(each, scene.round)):
        limbs = any(wound.blows and wound.spot != "head" for wound in each.wounds)
        penalty = (
            f" Each blow to a limb gives {signed(book.combat.wounded_limb)} on rolls that use it."
        )
        yield f"{capital(states)}.{penalty if limbs else ''}"


def _helpless(each: Combatant, book: Rulebook) -> str:
    numbers = book.combat
    does = f"you cannot act, and below {signed(numbers.dead_below)} hits you die."
    if each.stable:
        return f"Helpless, and stabilized: {does}"
    return (
        f"Helpless: {does} A friend can stabilize you with First Aid at TN {numbers.stabilize_tn}."
    )


def _effects(row: Condition, validator: ActionValidator, book: Rulebook) -> Iterator[str]:
    """Yield a clause for each column of the row that does something."""
    amount, numbers = getattr(validator.conditions, row.id), book.round
    if row.effect:
        yield render_card_text(row.effect, dict(book) | {"amount": amount})
    for on in row.modifiers:
        if modifier := row.modifier(on, book, amount):
            yield f"{signed(modifier)} on {MODIFIED[on]}"
    if row.forbids == "everything":
        yield "you cannot act"
    elif row.forbids:
        yield f"no {listed([numbers.action(key).name for key in row.forbids], 'or')}"
    if steps := validator.recoveries(row):
        ways = [step.label(numbers) for step in steps]
        yield f"{listed(ways, 'or')} ends it"
