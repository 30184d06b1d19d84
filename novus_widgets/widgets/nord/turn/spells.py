"""The forms for a magic attack, a spell against AC and a counterspell."""

from dataclasses import replace
from typing import Literal

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, percent, signed
from novus_widgets.dice.replay import ReplayedDice, ThrownDie
from novus_widgets.dice.sources import Dice
from novus_widgets.nord import d20
from novus_widgets.nord.character import SAVES
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.counterspell import ENEMY_CHECK
from novus_widgets.nord.encounter import actions, commands
from novus_widgets.nord.encounter.attack_rolls import is_known, strike_of
from novus_widgets.nord.encounter.attack_setup import AIMS
from novus_widgets.nord.encounter.attacks import planned, why_wait
from novus_widgets.nord.encounter.choices import SpellChoices
from novus_widgets.nord.encounter.spells import magic_attack
from novus_widgets.nord.tables import ACTIONS
from novus_widgets.views.blocks import Fold, Row, Section
from novus_widgets.views.nord.spell_odds import spell_odds
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fields import in_force
from novus_widgets.widgets.nord.turn.actions import (
    chosen_stance,
    is_free,
    odds_text,
    reason,
    stance_control,
    why_no_stance,
    with_stance,
)
from novus_widgets.widgets.nord.turn.actor import Actor, Offer

Kind = Literal["magic", "ray"]  # each is a field of `Choices`
SpellTab = Literal["magic", "ray", "counter"]
CASTING_TIMES = {
    f"cast-{time}": f"{time.capitalize()}: {counted(ACTIONS[f'cast-{time}'].cost, 'action')}"
    for time in ("swift", "standard", "full-round")
}
AIMS_BY_KIND = {
    kind: {k: name for k, name in AIMS.items() if (k in SAVES) == (kind == "magic")}
    for kind in ("magic", "ray")
}
CAUSED = {None: "None"} | {key: row.name for key, row in CONDITIONS.items()}


def _cast_offer(actor: Actor, chosen: SpellChoices) -> Offer:
    scene, me, spell = actor.scene, actor.me, chosen.spell
    targets = actor.spell_targets(spell.is_against_ac)
    is_readied = me.readied is not None and me.readied.step.action == chosen.action
    try:
        if scene.attack:
            raise InputError(why_wait(scene))
        cast = commands.Cast(
            who=me.id,
            foes=[each.id for each in targets],
            stance=chosen_stance(actor) if spell.is_against_ac else None,
            timing="readied" if is_readied else "turn",
            **dict(chosen),
        )
        free, odds = is_free(actor, cast), "with no target"
        if spell.is_against_ac:
            _, rolls = planned(scene, cast.setup, cast.stance, (), free, cast.defensively)
            odds = odds_text(scene, rolls, cast.stance)
        else:
            actions.check(scene, me.id, cast.step, timing=cast.timing, free=free)
        if targets and not spell.is_against_ac:
            dc = getattr(actor.adjusted(cast), "dc", None)
            attack = magic_attack(scene, me.id, cast.foes, spell, cast.modifiers, dc)
            has_odds = len(set(attack.saves)) == 1 and "saves" not in targets[0].unknown
            odds = signed(total(attack.terms)) + f" · {percent(attack.chance)}" * has_odds
    except InputError as error:
        return Offer("cast", "Cast", why_not=reason(error))
    return Offer("cast", f"Cast {odds}", cast, is_primary=True)


def spell_form(actor: Actor, kind: Kind) -> Blocks:
    """Yield a spell's main numbers, its targets and its button. `spell_options` has the rest."""
    fields = actor.fields.inside(kind)
    against = fields("spell.against", options=AIMS_BY_KIND[kind])
    damage = fields("spell.damage_dice")
    yield Row([fields("spell.level"), against])
    if kind == "ray":
        yield Row([damage, actor.target_control("spell_ac")])
        yield not why_no_stance(actor) and Row(stance_control(actor))
    else:
        yield [Row(damage), actor.spell_target_controls()]
    names = tuple(each.name for each in actor.spell_targets(kind == "ray"))
    yield actor.buttons([_cast_offer(actor, fields.value)], names)


def _odds(actor: Actor, chosen: SpellChoices) -> Content:
    """Return a spell's odds, also while it cannot be cast."""
    scene, who, spell = actor.scene, actor.who, chosen.spell
    if not (targets := actor.spell_targets(spell.is_against_ac)):
        return None
    cast = commands.Cast(who=who, foes=[each.id for each in targets], **dict(chosen))
    if not spell.is_against_ac:
        dc = getattr(actor.adjusted(cast), "dc", None)
        attack = magic_attack(scene, who, cast.foes, spell, cast.modifiers, dc)
        saves = zip(attack.saves, targets, strict=True)
        known = [save for save, each in saves if "saves" not in each.unknown]
        return spell_odds(total(attack.terms), attack.chance_against, False, known)
    stance = chosen_stance(actor)
    try:
        [roll] = planned(scene, cast.setup, stance)[1]
    except InputError:
        roll = cast.setup  # as a turn's first attack
    strike = strike_of(with_stance(scene, who, stance), roll)
    known = [strike.target] if is_known(scene, roll) else []
    return spell_odds(strike.bonus, lambda ac: strike._replace(target=ac).chance, True, known)


def spell_options(actor: Actor, kind: Kind) -> Content:
    """Return the folds with a spell's odds, and with its casting time, condition and modifiers."""
    fields = actor.fields.inside(kind)
    chosen: SpellChoices = fields.value
    spell = chosen.spell
    is_halved = kind == "magic" and bool(spell.damage_dice)
    form: Content = [
        Row(
            [fields("action", "Casting time", CASTING_TIMES), is_halved and fields("spell.on_save")]
        ),
        Row(
            [
                fields("spell.condition", options=CAUSED),
                spell.condition is not None and fields("spell.rounds"),
                fields("spell.name"),
            ]
        ),
        fields("defensively"),
        fields.modifiers(),
    ]
    on = [
        counted(ACTIONS[chosen.action].cost, "action"),
        *["defensively"] * chosen.defensively,
        *([spell.condition] if spell.condition else []),
        *in_force(chosen.modifiers),
    ]
    try:
        odds = _odds(actor, chosen)
    except InputError:
        odds = None  # the spell's button gives the reason
    return [
        odds and Fold("Odds", odds, key="The spell's odds"),
        Fold("More", Section("", form), key="About the spell", on=on),
    ]


def _counter_offer(actor: Actor, has_odds: bool) -> Offer:
    try:
        if actor.scene.attack:
            raise InputError(why_wait(actor.scene))
        if (caster := actor.caster) is None:
            raise InputError("No enemy is casting.")
        counter = commands.Counter(who=actor.who, foe=caster.id, **dict(actor.choices.counter))
        question = counter.question(actor.scene)
    except InputError as error:
        return Offer("counter", "Counterspell", why_not=reason(error))

    def own_dice(dice: Dice) -> object:
        return question.play(ReplayedDice([ThrownDie(d20.SIDES, ENEMY_CHECK, 1)], dice))

    odds = f" · {percent(question.chance)}" * has_odds
    label = f"Counterspell {signed(total(question.terms))}{odds}"
    return Offer("counter", label, counter, is_primary=True, own_dice=own_dice)


def counterspell(actor: Actor, knows_the_caster: bool) -> Blocks:
    """Yield a counterspell's form. The caster's own check is always rolled at random."""
    fields = actor.fields.inside("counter")

    def set_level(level: int) -> None:
        fields.edit({"spell_level": level, "slot_level": max(level, fields.value.slot_level)})

    level = replace(fields("spell_level"), on=set_level)  # type: ignore[call-arg]
    yield Row([level, fields("slot_level"), fields("match"), actor.caster_control()])
    caster = actor.caster
    yield actor.buttons([_counter_offer(actor, knows_the_caster)], caster and caster.name)
