"""Spells in a fight: magic attacks, mishaps, casting defensively and counterspells."""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Modifier, Term, total
from novus_widgets.dice.sources import Dice
from novus_widgets.nord import d20
from novus_widgets.nord.counterspell import Counterspell
from novus_widgets.nord.encounter import actions, events, harm
from novus_widgets.nord.encounter.attack_setup import Spell, Timing
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.magic import MagicAttack, TargetRoll
from novus_widgets.nord.mishap import MishapResult
from novus_widgets.nord.steps import Step
from novus_widgets.nord.tables import COUNTERSPELL, PF1

UNKNOWN_SAVE = -1000  # every roll but a natural 1 beats it


def begin(
    draft: Draft, who: int, spell: Spell, step: Step, timing: Timing, defensively: bool, dice: Dice
) -> bool:
    """Start to cast a spell that is paid for. Return False if the caster loses it."""
    draft.emit(
        events.SpellCast(
            who=who,
            name=spell.name,
            level=spell.level,
            timing=timing,
            is_ability=step.action.startswith("ability-"),
        )
    )
    if not defensively:
        return True
    caster = draft.scene.character(who)
    terms = (Term("Caster level", caster.caster_level), caster.casting_modifier())
    needs = PF1["defensive_casting_dc"] + PF1["defensive_casting_per_level"] * spell.level
    roll = d20.throw(dice, "casting defensively", terms, needs, d20.passes)
    draft.emit(
        events.ConcentrationRolled(
            who=who, success=roll.success, face=roll.face, terms=terms, needs=needs
        )
    )
    if not roll.success:
        harm.strain(draft, who)
    return roll.success


def _save_of(scene: Scene, who: int, foe: int, save: str) -> int:
    target = scene[foe]
    if "saves" in target.unknown:
        return UNKNOWN_SAVE
    penalty = COUNTERSPELL["save_penalty"] * (target.exposed_to == who)
    return total(scene.character(foe).save(save)) - penalty


def magic_attack(
    scene: Scene,
    who: int,
    foes: Sequence[int],
    spell: Spell,
    modifiers: Sequence[Modifier] = (),
    dc: int | None = None,
) -> MagicAttack:
    """Return a spell's attack on these targets. A stat block's `dc` replaces the caster's own."""
    first, *others = (_save_of(scene, who, foe, spell.against) for foe in foes)
    question = MagicAttack(
        spell_level=spell.level,
        save=first,
        other_saves=others,
        damage_dice=spell.damage_dice,
        on_save=spell.on_save,
        instantaneous=spell.rounds is None,
        modifiers=modifiers,
    ).using(scene.character(who))
    if dc is None:
        return question
    return question.replace(casting_modifier=dc - PF1["defense_base"] - spell.level)


def attack_with(
    draft: Draft, who: int, foes: Sequence[int], spell: Spell, question: MagicAttack, dice: Dice
) -> None:
    """Roll a magic attack on each target, and apply what it does."""
    result = question.play_on(dice, [draft[foe].sheet.protection for foe in foes])
    for foe, roll in zip(foes, result.targets, strict=True):
        _report(draft, who, foe, spell, roll)
    if result.damage:
        draft.emit(events.SpellDamageRolled(who=who, roll=result.damage))
    for foe, roll in zip(foes, result.targets, strict=True):
        if roll.doubling:
            draft.emit(
                events.SpellDamageRolled(who=who, roll=roll.doubling, is_doubling=True, foe=foe)
            )
        if roll.save != UNKNOWN_SAVE:
            _affect(draft, foe, spell, roll)
        if roll.mishap:
            suffer(draft, who, roll.mishap)
        if draft[foe].exposed_to == who:
            draft.change(foe, exposed_to=None)


def _report(draft: Draft, who: int, foe: int, spell: Spell, roll: TargetRoll) -> None:
    known, attack = roll.save != UNKNOWN_SAVE, roll.attack
    draft.emit(
        events.MagicRolled(
            who=who,
            foe=foe,
            save=spell.against,  # type: ignore[arg-type]
            total=attack.total,
            success=roll.success if known or attack.face in (1, d20.SIDES) else None,
            critical=known and roll.critical,
            face=attack.face,
            terms=attack.terms,
            confirmation=roll.confirmation.total if roll.confirmation else None,
            score=roll.save if known else None,
        )
    )


def _affect(draft: Draft, foe: int, spell: Spell, roll: TargetRoll) -> None:
    if roll.damage is not None and (roll.success or spell.on_save == "half"):
        harm.hurt(draft, foe, roll.damage, "spell", stopped=roll.adjustments)
    if roll.success and spell.condition:
        # A critical doubles one numeric effect, which is the length if there is no damage.
        times = 2 if roll.critical and not spell.damage_dice else 1
        harm.inflict(draft, foe, spell.condition, spell.rounds and spell.rounds * times)


def suffer(draft: Draft, who: int, mishap: MishapResult) -> None:
    """Report a mishap, and apply it if it leaves the GM nothing to choose."""
    draft.emit(events.MishapRolled(who=who, mishap=mishap))
    if mishap.row.id == "overload" and mishap.amount and mishap.amount.total:
        harm.hurt(draft, who, mishap.amount.total, "mishap")
    elif mishap.row.id == "stunned":
        harm.inflict(draft, who, "stunned", 1)


def counterspell(scene: Scene, who: int, foe: int, **choices: object) -> Counterspell:
    """Return a fighter's counterspell, or raise an InputError that says why they have none."""
    if who == foe:
        raise InputError("Choose the enemy who is casting.")
    actions.refuse(actions.why_no_reaction(scene, who, "counterspell"))
    question = Counterspell(enemy_caster_level=scene[foe].sheet.caster_level).replace(**choices)
    return question.using(scene.character(who))


def counter(draft: Draft, who: int, foe: int, question: Counterspell, dice: Dice) -> None:
    result = question.play(dice)
    actions.spend_reaction(draft, who, "counterspell")
    draft.emit(
        events.Provoked(who=who),
        events.CounterspellRolled(
            who=who,
            foe=foe,
            countered=result.countered if result.slot_spent else None,
            identification=result.identification.total,
            total=result.check.total if result.check else None,
            enemy_total=result.enemy_total,
            save_penalty=result.save_penalty,
        ),
    )
    if result.save_penalty:
        draft.change(who, exposed_to=foe)
    harm.strain(draft, who)
