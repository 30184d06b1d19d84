"""The form for an attack: a handful of fields, and a chip for each kind of special situation."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.views.blocks import Chips, Columns, Fold, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fields import Edited, Fields, in_force
from novus_widgets.widgets.novus.fighter_form import (
    ATTACKER,
    DEFENDER,
    TO_ATTACK,
    TO_DEFEND,
    fighter_form,
)

SIDES = (("attacker", "attacks", ATTACKER, TO_ATTACK), ("defender", "defends", DEFENDER, TO_DEFEND))
SPOTS = {None: "None", "arm": "Arm", "leg": "Leg", "head": "Head"}
STYLES = {"weapon": "Own weapon", "brawling": "Brawling", "improvised": "Improvised"}
GRIPS = {"usual": "Usual", "off-hand": "Off hand", "two-hands": "Two hands"}
POLICIES = {"damage": "Most damage", "none": "None"}
SHORT = {
    "attack_bonus": "AB",
    "base_damage": "Damage",
    "defense": "DEF",
    "armor": "AR",
    "hits": "Hits",
}
OWN = ("fast", "canceled", "running", "dazed")
FOES = ("foe_surprised", "foe_prone", "foe_dazed", "foe_dodges", "foe_blocks")


def yielding(value: Edited, name: str, on: Callable[[Edited], object]) -> Fields[Edited]:
    """Fields whose changes empty the list `name`, if they cannot stand beside it."""

    def change(new: Edited) -> None:
        with suppress(InputError):
            new = new.replace(**{name: value.at(name)})
        on(new)

    return Fields(value.replace(**{name: ()}), change)


def _in_use(attack: Attack, *names: str) -> list[str]:
    """Those of these fields that are not as usual, in a word or two each."""
    said = []
    for name in names:
        field, now = Attack.model_fields[name], getattr(attack, name)
        if now == field.default:
            continue
        if isinstance(now, tuple):
            said += in_force(now)
        elif isinstance(now, str):
            said.append((SPOTS | STYLES | GRIPS).get(now, f"boons: {now}"))
        else:
            title = re.sub(r"^Foe('s| is)? ", "", field.title or name)  # its chip says whose
            said.append(title if now is True else f"{title} {now}")
    return said


def grip_choice(fields: Fields[Any], attack: Attack) -> Content:
    if why := attack.why_no_grip:
        return fields("grip", options=GRIPS, forbidden={"off-hand": why, "two-hands": why})
    return fields("grip", options=GRIPS)


def fighters_form(fields: Fields[Attack], roster: object = None) -> Content:
    attack = fields.value
    return Columns(
        Section(
            f"{attack.at(side).name} {verb}",
            fighter_form(fields.inside(side), shown, roster, attack.rules, rest),
            boxed=True,
            key=side,
        )
        for side, verb, shown, rest in SIDES
    )


def _strip(fields: Fields[Attack]) -> Content:
    """The five numbers of an attack on one line of a phone."""
    return Row(
        Section("", Row(fields.inside(side)(x, short=SHORT[x]) for x in shown), key=side)
        for side, _, shown, _ in SIDES
    )


def attack_form(
    fields: Fields[Attack],
    roster: object = None,
    more: Content = None,
    single: bool = True,
    is_tight: bool = False,
) -> Blocks:
    """`more` joins its chips. It is not `single` for multiple attacks, which follow no cancel."""
    attack = fields.value
    spot, named = attack.called_shot, attack.book.modifiers_for
    yield _strip(fields) if is_tight else fighters_form(fields, roster)
    aiming = [
        fields("called_shot", options=SPOTS, style="buttons"),
        spot and fields(f"defender.{spot}_armor", f"AR worn on the {spot}"),
        spot and fields("defender.constitution", "Foe's Con value"),
        spot and fields("spot_damage", f"Damage already to the {spot}"),
    ]
    own = [
        Chips(
            [
                [fields(name) for name in OWN if single or name != "canceled"],
                not attack.melee and fields("loaded"),
            ]
        ),
        Row([fields("style", options=STYLES), grip_choice(fields, attack)]),
        Row(
            [
                fields("to_defense", hint=f"At most {attack.most_to_defense}"),
                fields("limb_wounds", "Blows taken on the arm in use"),
            ]
        ),
    ]
    no_block = "" if attack.foe_blocks else attack.why_no_block
    foes = [
        Chips([*map(fields, FOES[:-1]), fields("foe_blocks", disabled=no_block)]),
        Section("Added to the foe's DEF", fields.offers(named("defense"), "defense_modifiers")),
        fields.row("foe_to_defense"),
    ]
    if is_tight:
        for part, (side, _, shown, rest) in zip((own, foes), SIDES, strict=True):
            others = fighter_form(fields.inside(side), (), roster, attack.rules, rest, but=shown)
            part.append(Section("", others, key=side))
    reacts = attack.foe_dodges or attack.foe_blocks or bool(attack.foe_roll_modifiers)
    theirs = "foe_roll_modifiers"
    reacting = [fields.offers(named("dodge-block"), theirs), fields.modifiers(theirs)]
    modifiers = [
        Section("On the attack roll", fields.modifiers()),
        Section("On the foe's DEF", fields.modifiers("defense_modifiers")),
        reacts and Section("On the foe's Dodge and Block", reacting),
        Row([fields("extra_damage"), fields("boons", options=POLICIES)]),
    ]
    modified = _in_use(attack, "modifiers", "defense_modifiers", theirs, "extra_damage", "boons")
    yield Chips(
        [
            fields.switches(named("attack")),
            Fold("Called Shot", Row(aiming), on=_in_use(attack, "called_shot")),
            Fold(
                "You", own, on=_in_use(attack, "style", "grip", "to_defense", "limb_wounds", *OWN)
            ),
            Fold("The foe", foes, on=_in_use(attack, *FOES, "foe_to_defense")),
            Fold("Modifiers", modifiers, on=modified),
            more,
        ]
    )
