"""The form for an attack: a handful of fields, and a chip for each kind of special situation."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from novus_widgets.core.documented import all_fields
from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.condition_terms import rows_modifying
from novus_widgets.views.blocks import Chips, Columns, Fold, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Toggle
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
# The keywords of the conditions that change an attack's odds. The others go in a fold.
_OWN_ROWS = rows_modifying("actions", "attacks")
_FOE_ROWS = rows_modifying("attacks_on", "melee_attacks_on", "defense", "actions")
OWN_CONDITIONS = [row.id for row in _OWN_ROWS if not row.most]
FOE_CONDITIONS = [f"foe_{row.id}" for row in _FOE_ROWS if not row.most]
OTHER_OWN_CONDITIONS = [id for id in CONDITIONS if id not in OWN_CONDITIONS]
OTHER_FOE_CONDITIONS = [f"foe_{id}" for id in CONDITIONS if f"foe_{id}" not in FOE_CONDITIONS]
OWN = ("fast", "canceled", "running", *OWN_CONDITIONS)


def yielding(value: Edited, name: str, on: Callable[[Edited], object]) -> Fields[Edited]:
    """Fields whose changes empty the list `name`, if they cannot stand beside it."""

    def change(new: Edited) -> None:
        with suppress(InputError):
            new = new.replace(**{name: value.at(name)})
        on(new)

    return Fields(value.replace(**{name: ()}), change)


def _in_use(attack: Attack, *names: str) -> list[str]:
    """Those of these fields that are not as usual, in a word or two each."""
    said, declared = [], all_fields(Attack)
    for name in names:
        field, now = declared[name], getattr(attack, name)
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


def _other_conditions(fields: Fields[Attack], keywords: list[str], key: str) -> Fold:
    """Return a fold with the conditions that are seldom needed for one attack."""
    controls = [fields(name) for name in keywords]
    switches = [each for each in controls if isinstance(each, Toggle)]
    numbers = [each for each in controls if not isinstance(each, Toggle)]
    in_use = _in_use(fields.value, *keywords)
    return Fold("Other conditions", [Chips(switches), Row(numbers)], on=in_use, key=key)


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
        _other_conditions(fields, OTHER_OWN_CONDITIONS, "Your other conditions"),
    ]
    reactions = [
        fields("foe_dodges", disabled="" if attack.foe_dodges else attack.why_no_dodge),
        fields("foe_blocks", disabled="" if attack.foe_blocks else attack.why_no_block),
    ]
    foes = [
        Chips([*map(fields, FOE_CONDITIONS), *reactions]),
        Section("Added to the foe's DEF", fields.offers(named("defense"), "defense_modifiers")),
        fields.row("foe_to_defense"),
        _other_conditions(fields, OTHER_FOE_CONDITIONS, "The foe's other conditions"),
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
    about_you = ("style", "grip", "to_defense", "limb_wounds", *OWN, *OTHER_OWN_CONDITIONS)
    about_foe = (
        *FOE_CONDITIONS,
        "foe_dodges",
        "foe_blocks",
        "foe_to_defense",
        *OTHER_FOE_CONDITIONS,
    )
    yield Chips(
        [
            fields.switches(named("attack")),
            Fold("Called Shot", Row(aiming), on=_in_use(attack, "called_shot")),
            Fold("You", own, on=_in_use(attack, *about_you)),
            Fold("The foe", foes, on=_in_use(attack, *about_foe)),
            Fold("Modifiers", modifiers, on=modified),
            more,
        ]
    )
