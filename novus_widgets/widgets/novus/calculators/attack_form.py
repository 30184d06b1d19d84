"""The form for an attack: a handful of fields, and a chip for each kind of special situation."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from novus_widgets.core.documented import all_fields
from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.condition_terms import rows_modifying
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.views.blocks import Chips, Columns, Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fields import Edited, Fields, in_force
from novus_widgets.widgets.novus.condition_controls import conditions_fold
from novus_widgets.widgets.novus.fighter_form import (
    ATTACKER,
    DEFENDER,
    TO_ATTACK,
    TO_DEFEND,
    fighter_form,
    hits_field,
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
# The conditions that change an attack's odds get a switch each. The others go in a fold.
OWN_SWITCHES = [row.id for row in rows_modifying("actions", "attacks") if not row.most]
FOE_SWITCHES = [
    row.id
    for row in rows_modifying("attacks_on", "melee_attacks_on", "defense", "actions")
    if not row.most
]
OWN = ("fast", "canceled", "running")


def fields_resetting(value: Edited, name: str, on: Callable[[Edited], object]) -> Fields[Edited]:
    """Return Fields whose changes empty the list `name` if it is no longer valid after them."""

    def change(new: Edited) -> None:
        with suppress(InputError):
            new = new.replace(**{name: value.at(name)})
        on(new)

    return Fields(value.replace(**{name: ()}), change)


def _in_use(attack: Attack, *names: str) -> list[str]:
    """Return a short label for each of these fields that differs from its default."""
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


def _other_conditions(fields: Fields[Attack], field: str, shown: Sequence[str]) -> Fold:
    """Return a fold with the conditions in `field`, other than those with the ids `shown`."""
    rows = [row for id, row in CONDITIONS.items() if id not in shown]
    return conditions_fold("Other conditions", fields.inside(field), rows, count_turns=False)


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
    """Return the five main numbers of an attack in one row that fits a phone."""

    def box(side: str, name: str) -> Content:
        own = fields.inside(side)
        if name == "armor" and isinstance(own.value, FromStats):
            return Text(f"AR {own.value.fighter.armor}")
        return own(hits_field(own.value) if name == "hits" else name, short=SHORT[name])

    return Row(
        Section("", Row(box(side, name) for name in shown), key=side) for side, _, shown, _ in SIDES
    )


def attack_form(
    fields: Fields[Attack],
    roster: object = None,
    more: Content = None,
    single: bool = True,
    is_tight: bool = False,
) -> Blocks:
    """Yield the form for an attack.

    `more` is added to its chips. `single` is False for multiple attacks, which cannot follow a
    cancel. `is_tight` gives the compact form of the play page.
    """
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
                [fields(id) for id in OWN_SWITCHES],
                not attack.melee and fields("loaded"),
            ]
        ),
        Row([fields("style", options=STYLES), grip_choice(fields, attack)]),
        Row(
            [
                fields("to_defense", hint=f"At most {attack.most_to_defense}"),
                fields("limb_wounds", "Blows taken on the arm in use"),
                fields("boost", "Attack Boost from last round"),
            ]
        ),
        _other_conditions(fields, "conditions", OWN_SWITCHES),
    ]
    reactions = [
        fields("foe_dodges", disabled="" if attack.foe_dodges else attack.why_no_dodge),
        fields("foe_blocks", disabled="" if attack.foe_blocks else attack.why_no_block),
    ]
    has_dodged = attack.foe_conditions.dodge is not None
    foes = [
        Chips([*(fields(f"foe_{id}") for id in FOE_SWITCHES), *reactions]),
        Section("Added to the foe's DEF", fields.offers(named("defense"), "defense_modifiers")),
        Row([fields("foe_to_defense"), has_dodged and fields("foe_conditions.dodge")]),
        _other_conditions(fields, "foe_conditions", FOE_SWITCHES),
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
    about_you = ("style", "grip", "to_defense", "limb_wounds", "boost", *OWN, *CONDITIONS)
    about_foe = [f"foe_{name}" for name in (*CONDITIONS, "dodges", "blocks", "to_defense")]
    foes_in_use = _in_use(attack, *about_foe) + (["has dodged"] if has_dodged else [])
    yield Chips(
        [
            fields.switches(named("attack")),
            Fold("Called Shot", Row(aiming), on=_in_use(attack, "called_shot")),
            Fold("You", own, on=_in_use(attack, *about_you)),
            Fold("The foe", foes, on=foes_in_use),
            Fold("Modifiers", modifiers, on=modified),
            more,
        ]
    )
