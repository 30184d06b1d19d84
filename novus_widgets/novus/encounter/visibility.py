"""What a player or a spectator may see of a fight.

Only what is listed here, or marked in `events.py`, reaches anyone but the GM. A new field is
therefore hidden until it is listed.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from novus_widgets.core.errors import InputError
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
    among,
    fighters_named,
    how_hurt,
    only,
    visible_and_known,
    with_places,
)
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.combat.moves import Played
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.attack_progress import AttackProgress, progress_of
from novus_widgets.novus.encounter.attacks import attack_refusal
from novus_widgets.novus.encounter.scene import Combatant, DeclaredAction, RollRequest, Scene
from novus_widgets.novus.encounter.turn_order import remaining_turns
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.round.steps import Step

PUBLIC_SCENE = ("rules", "round", "is_declaring", "has_started")
PUBLIC_REQUEST = ("number", "skill", "modifier", "is_action")
PUBLIC_FIGHTER = (
    "id", "health", "stable", *CONDITIONS, "weapon_lost", "count", "turn", "hold_until",
    "has_held", "cancel_at",
)  # fmt: skip
KNOWN_FIGHTER = (
    *PUBLIC_FIGHTER, "hits", "wounds", "boosts", "owed", "actions", "canceled_after", "to_defense",
    "dodge", "marks", "set_initiative", "ap", "carried", "unfinished", "shares", "shares_ap",
    "shares_foes", "attacked", "has_acted", "visibility", "tended",
)  # fmt: skip
PUBLIC_SHEET = ("name", "side")
# A sheet's `notes` are the roster's extra columns, which are the GM's own.
KNOWN_SHEET = (
    *PUBLIC_SHEET, "hits", "attack_bonus", "defense", "base_damage", "armor", "strength_bonus",
    "ranks", "initiative", "strength_save", "dexterity_save", "constitution_save", "constitution",
    "acrobatics", "weapon_kind", "training", "dexterity_bonus", "weapon_stat_bonus", "ambidextrous",
    "bracers", "martial_training", "head_armor", "arm_armor", "leg_armor", "listed_weapon",
    "combo_style", "skills",
)  # fmt: skip
# The GM's price for an unlisted action is left out, and so is its roll, which may name a TN.
PUBLIC_STEP = ("action", "name", "parts", "fast", "defensive")


class FightView(NamedTuple):
    """All that one viewer is given of a fight.

    Args:
        scene: The fight without its hidden fighters, and with stand-ins for secret numbers. The
            rules work on it, so a page can tell what its player may do.
        known: The ids of the fighters whose numbers in `scene` are the true ones.
        attack: How far the open attack has come, if the attacker is one of the party.
        recent: The last steps that had something to see, the latest first.
    """

    scene: Scene
    known: frozenset[int]
    attack: AttackProgress | None
    recent: tuple[SeenStep, ...]

    @property
    def fighters(self) -> list[Combatant]:
        """The fighters to show, which leaves out the stand-in for a hidden one."""
        return [each for each in self.scene.fighters if each.id != UNSEEN]


def view_for(steps: Sequence[Snapshot[Scene]], party_in: PartyIn[Scene]) -> FightView:
    """Return what players may see of a fight. `party_in` gives their fighters' ids in a scene."""
    scene = steps[-1].scene
    party = party_in(scene)
    visible, known = visible_and_known(scene, party)
    seen, progress = _seen_scene(scene, visible, known), None
    if (attack := scene.attack) and attack.who in party:
        # After some rulings the attack cannot go on, and can only be taken back.
        with suppress(InputError):
            if attack.free or not attack_refusal(scene, attack.who, attack.foe, attack.aim):
                progress = progress_of(scene, attack, seen, known)
    return FightView(seen, known, progress, MASK.recent(steps, party_in))


def rough_state(each: Combatant) -> RoughState:
    return how_hurt(each.hits, each.sheet.hits) if each.fighting else "down"


class NovusMask(Mask[Scene]):
    def scene(self, scene: Scene, visible: frozenset[int], known: frozenset[int]) -> Scene:
        return _seen_scene(scene, visible, known)

    def events(
        self, step: Snapshot[Scene], viewer: Viewer, visible: Collection[int]
    ) -> Iterator[Event]:
        after = step.scene
        sides = {each.side for each in after.fighters if each.id in visible and after.has_started}
        return _seen_events(step.events, viewer, visible, sides)


MASK = NovusMask()


# The scene


def _seen_scene(scene: Scene, visible: frozenset[int], known: frozenset[int]) -> Scene:
    shown = with_places(scene, visible)
    fighters = [_seen_fighter(f, f.id in known, visible, place) for f, place in shown]
    up, attack = scene.up, scene.attack
    if up is not None and up not in visible:
        up = UNSEEN
        count = max((moment.on or 0 for _, moment in remaining_turns(fighters)), default=0)
        # It is dead and its turn is done, so that no rule offers it as a target or as the next up.
        sheet = Fighter(name="the GM")
        fighters.append(
            Combatant(id=UNSEEN, sheet=sheet, hits=0, health="dead", turn="done", count=count)
        )
    if attack and attack.who in visible:
        foe = attack.foe if attack.foe in visible else attack.who
        attack = OpenAttack(
            who=attack.who, foe=foe, aim=AttackChoices(), free=False, played=Played()
        )
    else:
        attack = None
    requests = [
        RollRequest(**only(each, PUBLIC_REQUEST), waiting=waiting)
        for each in scene.requests
        if (waiting := among(each.waiting, known))
    ]
    public = only(scene, PUBLIC_SCENE)
    public["absent"] = [_seen_fighter(f, True, visible, 0) for f in scene.absent if f.id in known]
    return Scene(**public, up=up, fighters=tuple(fighters), attack=attack, requests=tuple(requests))


@lru_cache(maxsize=512)  # most fighters are unchanged by a step
def _seen_fighter(
    each: Combatant, is_known: bool, visible: frozenset[int], place: int
) -> Combatant:
    def seen(action: DeclaredAction) -> DeclaredAction:
        step = action.step
        if not is_known:
            step = Step(**only(step, PUBLIC_STEP), ap=None if step.ap is None else 0)
        return DeclaredAction(step=step, foes=among(action.foes, visible))

    fields = only(each, KNOWN_FIGHTER if is_known else PUBLIC_FIGHTER)
    if is_known:
        sheet = Fighter(**only(each.sheet, KNOWN_SHEET))
        spared = each.spared if each.spared in visible else None
        fields |= {"spared": spared, "struck": among(each.struck, visible)}
    else:
        sheet = Fighter(**only(each.sheet, PUBLIC_SHEET), hits=STAND_IN_HITS["unhurt"])
        fields["hits"] = STAND_IN_HITS[rough_state(each)]
    declared = each.declared and tuple(map(seen, each.declared))
    targets = among(each.targets, visible)
    return Combatant(**fields, sheet=sheet, place=place, declared=declared, targets=targets)


# The events


def _seen_events(
    happened: Sequence[Event], viewer: Viewer, visible: Collection[int], sides: Collection[str]
) -> Iterator[Event]:
    is_attacker_seen = True
    for event in happened:
        is_seen = fighters_named(event).issubset(visible)
        match event:
            case events.AttackRolled():
                is_attacker_seen = is_seen
            case events.DamageTaken(cause="attack") if not is_attacker_seen:
                event = event.replace(cause="other", boons=(), damage_dice=())
            case events.SpotWounded() | events.BlockRolled() | events.EffectResolved() if (
                not is_attacker_seen
            ):
                is_seen = False
            case events.EffectResolved(result="no allies") if event.who not in viewer.knows:
                event = event.replace(result="happened")  # or else its opposite betrays an ally
            case events.InitiativeRolled():
                event = event.replace(tie_breaks=())  # the tie may be with a hidden foe
            case events.Joined():
                event = event.replace(fighters=among(event.fighters, visible))
                is_seen = bool(event.fighters)
            case events.GroupActed():
                event = event.replace(others=among(event.others, visible))
                is_seen = is_seen and bool(event.others)
            case events.RollsRequested():
                event = event.replace(fighters=among(event.fighters, visible))
                is_seen = bool(event.fighters)
            case events.SurpriseRolled():
                is_seen = event.side in sides
        if is_seen and (seen := event.seen_by(viewer)):
            yield seen
