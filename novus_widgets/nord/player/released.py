"""Reads a character's state of play as the second release stored it, in the page's settings."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Whole
from novus_widgets.core.modifiers import total
from novus_widgets.core.question import from_data
from novus_widgets.core.value import Value
from novus_widgets.nord import d20
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import Character
from novus_widgets.nord.counterspell import Counterspell
from novus_widgets.nord.defenses import SizeGap
from novus_widgets.nord.encounter.actions import READY, TAKE_STANCE
from novus_widgets.nord.encounter.scene import Readied
from novus_widgets.nord.fields import StanceId
from novus_widgets.nord.magic import MOST_TARGETS, MagicAttack
from novus_widgets.nord.player.state import DEFENSE, Foes, Incoming, Moment, PlayState
from novus_widgets.nord.steps import Steps
from novus_widgets.nord.turn import Turn
from novus_widgets.storage.kinds import fields_in


class _Standing(Value):
    """The stored fields. `stance` was either taken already, or chosen for the next attack."""

    damage: Annotated[int, Whole(0, 10**6)] = 0
    initiative_die: Annotated[int, Whole(1, d20.SIDES)] | None = None
    actions: Steps = ()
    weapon: Amount = 0
    stance: StanceId = "balanced"
    reactions_spent: Amount = 0
    opportunities_spent: Amount = 0
    surprise: Flag = False
    flat_footed: Flag = False
    off_balance: Flag = False
    target_ac: Bonus = 15
    target_cmd: Bonus = 15
    attack_total: Bonus = 15
    size_gap: SizeGap = 0


def _defense(number: int) -> int:
    return min(max(number, DEFENSE.low), DEFENSE.high)


def _readied(old: _Standing, sheet: Character) -> Readied | None:
    lines = Turn(actions=old.actions, character=sheet).lines
    if not (lines and lines[-1].readied):
        return None
    attacks = sum("attack" in each.subtypes for each in lines)
    is_counted = "attack" in lines[-1].subtypes and sheet.options.readied_step == "yes"
    return Readied(step=lines[-1].step, nth=attacks if is_counted else 1)


def play_state(data: Any, sheet: Character) -> PlayState:
    """Return the state of play that a character's stored "standing" describes."""
    old = _Standing(**fields_in(data))
    done, readied = {step.action for step in old.actions}, _readied(old, sheet)
    is_own_turn = not (old.flat_footed or readied)
    me = Moment().me.replace(
        wounds__damage=old.damage,
        weapon=old.weapon,
        # A Ready whose action was yet to be chosen had cost nothing.
        actions=old.actions[:-1] if old.actions[-1:] == (READY,) else old.actions,
        readied=readied,
        stance=old.stance if TAKE_STANCE in done else "balanced",
        has_charged="charge" in done,
        has_run="run" in done,
        dodges=int(old.off_balance),
        reactions_spent=old.reactions_spent,
        opportunities_spent=old.opportunities_spent,
        flat_footed=old.flat_footed,
        is_done=bool(done) and not is_own_turn,
    )
    die = old.initiative_die
    is_unanswered = old.attack_total != _Standing().attack_total and not old.reactions_spent
    return PlayState(
        now=Moment(
            me=me,
            initiative=die and die + total(sheet.initiative),
            is_own_turn=is_own_turn,
            is_surprise_round=old.surprise,
        ),
        foes=Foes(ac=_defense(old.target_ac), cmd=_defense(old.target_cmd), size_gap=old.size_gap),
        incoming=Incoming(total=old.attack_total if is_unanswered else None),
    ).replace(choices__stance=None if old.stance == me.stance else old.stance)


def _spell_fields(question: object) -> dict[str, Any]:
    match question:
        case MagicAttack():
            return {
                "choices.magic.spell.level": question.spell_level,
                "choices.magic.spell.damage_dice": question.damage_dice,
                "choices.magic.spell.on_save": question.on_save,
                "choices.magic.modifiers": question.modifiers,
                "foes.saves": tuple(map(_defense, question.saves[:MOST_TARGETS])),
            }
        case Attack():
            dice = "+".join(filter(None, (question.damage_dice, question.extra_dice)))
            return {
                "choices.ray.spell.level": question.spell_level or 0,
                "choices.ray.spell.damage_dice": dice,
                "choices.ray.spell.against": "ranged-touch" if question.touch else "ranged",
                "choices.ray.modifiers": question.modifiers,
                "foes.spell_ac": _defense(question.ac),
            }
        case Counterspell():
            own = ("spell_level", "slot_level", "match")
            chosen = {f"choices.counter.{name}": getattr(question, name) for name in own}
            return chosen | {"foes.caster_level": question.enemy_caster_level}
    return {}


def with_spells(state: PlayState, parts: Mapping[str, Any]) -> PlayState:
    """Return a state whose spells are those of the calculators that were on the Spells tab."""
    for data in filter(None, map(parts.get, ("magic", "ray", "counter"))):
        with suppress(InputError):  # the settings keep it
            state = state.replace(**_spell_fields(from_data(data)))
    return state
