"""Draws a Nord fight: who is up, the order of acting and the log."""

from collections.abc import Callable

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, plain, signed
from novus_widgets.fight.history import FightHistory, Snapshot
from novus_widgets.fight.scene import side_name
from novus_widgets.nord.character import SAVES
from novus_widgets.nord.encounter import actions
from novus_widgets.nord.encounter import events as ev
from novus_widgets.nord.encounter.scene import Combatant, Effect, Scene
from novus_widgets.nord.tables import DODGE
from novus_widgets.views.blocks import Answer, Fold, Items, Note, Text
from novus_widgets.views.fight_log import FightLog
from novus_widgets.views.fight_order import SHOWN_AS, fighters_table
from novus_widgets.views.nord.events import briefly, event_lines
from novus_widgets.views.nord.party import PARTY_VIEW, effect_name, wound_states
from novus_widgets.views.page import Blocks, Content

_STEP_NOUNS: dict[type, str] = {
    ev.InitiativeRolled: "initiative",
    ev.Reacted: "reaction",
    ev.CounterspellRolled: "counterspell",
    ev.SpellCast: "spell",
    ev.AttackRolled: "attack",
    ev.ActionTaken: "action",
    ev.ActionReadied: "readying",
    ev.Delayed: "delay",
    ev.DelayEnded: "end of delaying",
    ev.DyingRolled: "dying roll",
    ev.TurnEnded: "end of turn",
}


def headline(scene: Scene) -> Blocks:
    """Yield the round's number and who is up, and say if only one side is left."""
    detail = "Waiting for initiative" if scene.last_side is None else "The fight is over"
    if scene.up is not None:
        up = scene[scene.up]
        left = counted(actions.actions_left(scene, up.id), "action")
        detail = f"{up.name} is up, with {left} left" if up.can_act else f"{up.name} is up"
    yield Answer("Surprise round" if scene.is_surprise_round else f"Round {scene.round}", detail)
    if (side := scene.last_side) is not None:
        yield Note(f"Only one side is still standing: {side_name(side)}.", "good")


def _effect_text(effect: Effect) -> str:
    name = effect_name(effect)
    if effect.until is None:
        return name
    count = "" if effect.count is None else f", initiative count {plain(effect.count)}"
    return f"{name} (until round {effect.until}{count})"


def states(scene: Scene, each: Combatant) -> list[str]:
    """Return the words for all that affects a fighter now."""
    if each.health == "dead":
        return ["dead"]
    held = next((f.name for f in scene.fighters if f.id == each.holds), "someone")
    long, readied = each.unfinished, each.readied
    now = {
        "not regenerating": each.wounds.regeneration_off,
        "surprised": each.surprised,
        "flat-footed": each.flat_footed and not each.surprised,
        f"grappling {held}": each.holds is not None,
        "grappled": each.is_held,
        f"{each.stance} stance": each.stance != "balanced",
        "charged": each.has_charged,
        "ran": each.has_run,
        f"dodged ({signed(-DODGE['later_penalty'] * each.dodges)} AC)": each.dodges,
        "delaying": each.is_delaying,
        f"readied: {readied and readied.step.name.lower()}": readied,
        f"{long and long.step.name.lower()} ({long and counted(long.paid, 'action')} paid)": long,
        "reaction spent": each.reactions_spent >= scene.character(each.id).reactions,
    }
    present = (text for text, is_so in now.items() if is_so)
    return [*wound_states(each), *map(_effect_text, each.effects), *present]


def _cells(scene: Scene, each: Combatant) -> dict[str, Content]:
    melee, ranged = (plain(total(scene.ac(each.id, is_ranged))) for is_ranged in (False, True))
    cells: dict[str, Content] = {
        "Fighter": each.name,
        "Side": side_name(each.side),
        "Count": "–" if each.count is None else plain(each.count),
        "Hit points": PARTY_VIEW.hits_bar(each),
        "AC": melee if melee == ranged else [melee, Text(f"{ranged} at range", quiet=True)],
        "CMD": plain(total(scene.cmd(each.id))),
    }
    return cells | {"AC": "–", "CMD": "–"} if each.health == "dead" else cells


def order_table(scene: Scene, controls: Callable[[Combatant], dict[str, Content]]) -> Content:
    """Return the fighters' table in acting order. `controls` replaces or adds cells by heading."""
    rows = [
        (
            each.id,
            _cells(scene, each) | controls(each),
            [*SHOWN_AS[each.visibility], *states(scene, each)],
        )
        for each in scene.in_order
    ]
    return fighters_table(rows, scene.up)


def creature_notes(scene: Scene, who: int) -> Content:
    """Return a fold with a fighter's saves, protection and special abilities."""
    sheet = scene.character(who)
    saves = ", ".join(f"{name.title()} {total(sheet.save(name))}" for name in SAVES)
    touch = plain(total(scene.ac(who, touch=True)))
    healing = {"Fast healing": sheet.fast_healing, "Regeneration": sheet.regeneration}
    special = sheet.stat_block.special if sheet.stat_block else ()
    lines = [
        *special,
        f"{saves}. Touch AC {touch}. Speed {sheet.present_speed} ft., reach {sheet.reach} ft.",
        *filter(None, [sheet.protection.describe()]),
        *(f"{name} {amount}" for name, amount in healing.items() if amount),
    ]
    abilities = sheet.stat_block.abilities if sheet.stat_block else ()
    title = f"{sheet.name}'s {'abilities and saves' if special else 'saves'}"
    return Fold(title, Items(lines), key="Abilities", on=abilities[:3])


def step_title(step: Snapshot[Scene]) -> str:
    """Return a few words for a step in which one of the party acted, or else ""."""
    deeds = ((getattr(e, "who", None), _STEP_NOUNS.get(type(e))) for e in step.events)
    who, noun = next((deed for deed in deeds if deed[1]), (None, ""))
    is_the_gms = noun == "initiative" and step.scene.up is not None
    names = (each.name for each in step.scene.party if each.id == who and not is_the_gms)
    return next((f"{name}'s {noun}" for name in names), "")


def fight_log(fight: FightHistory[Scene]) -> FightLog:
    """Return the log of a Nord fight."""
    shown = (ev.InitiativeRolled, ev.TurnEnded)
    opening = (ev.Reacted, ev.ActionTaken, ev.StanceTaken, ev.RoundStarted)
    return FightLog(fight, event_lines, shown, (ev.AttackRolled,), opening, briefly)
