"""What a player or a spectator may see of a Nord fight.

Only what is listed here, or marked in `events.py`, reaches anyone but the GM. A new field is
therefore hidden until it is listed.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.viewers import Viewer
from novus_widgets.fight.visibility import (
    STAND_IN_HITS,
    UNSEEN,
    Mask,
    PartyIn,
    RoughState,
    SeenStep,
    fighters_named,
    how_hurt,
    only,
    visible_and_known,
    with_places,
)
from novus_widgets.nord.character import Character
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.encounter import events
from novus_widgets.nord.encounter.attack_setup import OpenAttack, Spell
from novus_widgets.nord.encounter.maneuvers import MARKS
from novus_widgets.nord.encounter.scene import Combatant, Effect, Scene
from novus_widgets.nord.hit_points import Wounds

PUBLIC_SCENE = ("options", "round", "has_started", "is_surprise_round")
PUBLIC_FIGHTER = (
    "id", "side", "count", "is_done", "is_delaying", "flat_footed", "stance", "has_charged",
    "has_run", "dodges", "surprised",
)  # fmt: skip
KNOWN_FIGHTER = (
    *PUBLIC_FIGHTER, "wounds", "visibility", "weapon", "has_kept_hold", "has_begun",
    "owes_dying_roll", "actions", "unfinished", "reactions_spent", "opportunities_spent",
    "declines",
)  # fmt: skip
PUBLIC_SHEET = ("name", "size")
PUBLIC_ATTACK = ("timing", "is_ranged", "is_touch", "is_called", "total")
# Any other effect is one of the GM's own words.
PUBLIC_EFFECTS = (*CONDITIONS, *MARKS.values())


class FightView(NamedTuple):
    """All that players are given of a fight.

    Args:
        scene: The fight without its hidden fighters, and with stand-ins for secret numbers. The
            rules work on it, so a page can tell what its player may do.
        known: The ids of the fighters whose numbers in `scene` are the true ones.
        recent: The last steps that had something to see, the latest first.
    """

    scene: Scene
    known: frozenset[int]
    recent: tuple[SeenStep, ...]


def view_for(steps: Sequence[Snapshot[Scene]], party_in: PartyIn[Scene]) -> FightView:
    """Return what players may see of a fight. `party_in` gives their fighters' ids in a scene."""
    scene = steps[-1].scene
    visible, known = visible_and_known(scene, party_in(scene))
    return FightView(MASK.scene(scene, visible, known), known, MASK.recent(steps, party_in))


def rough_state(each: Combatant) -> RoughState:
    """Return how hurt a fighter looks. Nonlethal damage shows as much as any other."""
    if not each.fighting:
        return "down"
    return how_hurt(each.hits - each.wounds.nonlethal, each.sheet.hit_points or 0)


class NordMask(Mask[Scene]):
    def scene(self, scene: Scene, visible: frozenset[int], known: frozenset[int]) -> Scene:
        shown = with_places(scene, visible)
        fighters = [_seen_fighter(f, f.id in known, visible, place) for f, place in shown]
        up = scene.up if scene.up is None or scene.up in visible else UNSEEN
        attack = scene.attack and _seen_attack(scene.attack, visible)
        if up == UNSEEN or (attack and UNSEEN in (attack.who, attack.foe)):
            # Whoever is offered a parry needs the attacker's size.
            size = scene[scene.attack.who].sheet.size if attack and scene.attack else "medium"
            fighters.append(_stand_in(size))
        absent = [_seen_fighter(f, True, visible, 0) for f in scene.absent if f.id in known]
        public = only(scene, PUBLIC_SCENE)
        return Scene(**public, up=up, fighters=tuple(fighters), absent=tuple(absent), attack=attack)

    def events(
        self, step: Snapshot[Scene], viewer: Viewer, visible: Collection[int]
    ) -> Iterator[Event]:
        is_attacker_seen = True
        for event in step.events:
            is_seen = fighters_named(event).issubset(visible)
            match event:
                case events.AttackRolled() | events.MagicRolled():
                    is_attacker_seen = event.who in visible
                case events.DamageTaken(cause="attack" | "spell") if not is_attacker_seen:
                    event = event.replace(cause="other")
                case events.DamageTaken(cause="strain" | "dying"):  # they tell the hit points
                    is_seen = is_seen and viewer.sees_numbers_of(event.who)
            if is_seen and (seen := event.seen_by(viewer)):
                yield seen


MASK = NordMask()


def _stand_in(size: str) -> Combatant:
    """Return the placeholder that players' views have in place of any hidden fighter.

    It is dead and of the party, so that it is no target and does not count as a fallen foe.
    """
    sheet, wounds = Character(name="the GM", size=size), Wounds(killed=True)
    return Combatant(id=UNSEEN, sheet=sheet, side="party", wounds=wounds, count=0, is_done=True)


def _seen_attack(attack: OpenAttack, visible: Collection[int]) -> OpenAttack | None:
    who, foe = (each if each in visible else UNSEEN for each in (attack.who, attack.foe))
    if who == foe:
        return None
    spell = attack.spell and Spell(against=attack.spell.against)
    step = attack.step.replace(weapon=None)
    return OpenAttack(who=who, foe=foe, step=step, spell=spell, **only(attack, PUBLIC_ATTACK))


@lru_cache(maxsize=512)  # most fighters are unchanged by a step
def _seen_fighter(
    each: Combatant, is_known: bool, visible: frozenset[int], place: int
) -> Combatant:
    def if_visible(who: int | None) -> int | None:
        return who if who in visible else None

    effects = [effect for effect in each.effects if effect.name in PUBLIC_EFFECTS]
    fields = only(each, KNOWN_FIGHTER if is_known else PUBLIC_FIGHTER)
    if is_known:
        # A stat block's text is the GM's own, and so is what a foe has readied.
        fields["sheet"] = each.sheet.replace(stat_block=None)
        fields["readied"] = each.readied if each.side == "party" else None
        fields["exposed_to"] = if_visible(each.exposed_to)
        effects = [effect.replace(by=if_visible(effect.by)) for effect in effects]
    else:
        most, state = STAND_IN_HITS["unhurt"], rough_state(each)
        fields["sheet"] = Character(**only(each.sheet, PUBLIC_SHEET), hit_points=most)
        # A point of nonlethal damage knocks out the stand-in of a foe who is down in any way.
        fields["wounds"] = Wounds(
            damage=most - STAND_IN_HITS[state], nonlethal=int(state == "down")
        )
        fields["unknown"] = ("ac", "cmd", "saves")
        effects = [Effect(name=effect.name) for effect in effects]
    holds = if_visible(each.holds)
    is_held = each.is_held or holds != each.holds
    return Combatant(**fields, effects=effects, place=place, holds=holds, is_held=is_held)
