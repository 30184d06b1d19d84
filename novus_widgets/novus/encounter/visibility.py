"""What a player or a spectator may see of a fight.

Only what is listed here, or marked in `events.py`, reaches anyone but the GM. A new field is
therefore hidden until it is listed.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, NamedTuple

from novus_widgets.core.errors import InputError
from novus_widgets.core.value import Value
from novus_widgets.fight.events import Event
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.messages import Message
from novus_widgets.fight.scene import names_in
from novus_widgets.fight.viewers import SPECTATOR, Viewer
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

RoughState = Literal["unhurt", "hurt", "badly hurt", "down"]
# A foe's hits out of 100, in place of the true ones. They give the same rough state.
STAND_IN_HITS: dict[RoughState, int] = {"unhurt": 100, "hurt": 75, "badly hurt": 25, "down": 0}
UNSEEN = 0  # the id of the stand-in who is up during a hidden fighter's turn
RECENT_STEPS = 8


class SeenStep(NamedTuple):
    """What a viewer may see of one step, with the names that its events need."""

    events: tuple[Event, ...]
    names: dict[int, str]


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


def view_for(
    steps: Sequence[Snapshot[Scene]], party_in: Callable[[Scene], Collection[int]]
) -> FightView:
    """Return what players may see of a fight. `party_in` gives their fighters' ids in a scene."""
    scene = steps[-1].scene
    party = party_in(scene)
    visible, known = _visible_and_known(scene, party)
    seen, progress = _seen_scene(scene, visible, known), None
    if (attack := scene.attack) and attack.who in party:
        # After some rulings the attack cannot go on, and can only be taken back.
        with suppress(InputError):
            if attack.free or not attack_refusal(scene, attack.who, attack.foe, attack.aim):
                progress = progress_of(scene, attack, seen, known)
    eventful = (step for step in _seen_steps(steps, party_in, visible, known) if step.events)
    return FightView(seen, known, progress, tuple(islice(eventful, RECENT_STEPS)))


def seen_history(
    steps: Sequence[Snapshot[Scene]], party_in: Callable[[Scene], Collection[int]]
) -> list[Snapshot[Scene]]:
    """Return every step as players may see it. It has no title, since that may name a foe."""
    now, history = steps[-1].scene, []
    # Ending a fight takes its foes off the players' screens, but does not make them a secret.
    shown = _visible_and_known(now.replace(has_started=True), party_in(now))
    for step, seen in zip(reversed(steps), _seen_steps(steps, party_in, *shown), strict=True):
        visible = frozenset(seen.names)
        scene = _seen_scene(step.scene, visible, visible.intersection(party_in(step.scene)))
        history.append(Snapshot("", scene, seen.events, step.notice))
    return history[::-1]


def rough_state(each: Combatant) -> RoughState:
    """Return how hurt a fighter looks. At half their hits or fewer, they are badly hurt."""
    if not each.fighting:
        return "down"
    if each.hits >= each.sheet.hits:
        return "unhurt"
    return "hurt" if 2 * each.hits > each.sheet.hits else "badly hurt"


def fighters_named(message: Message) -> set[int]:
    """Return the ids of the fighters that a command or an event is about."""
    single = (getattr(message, name, None) for name in ("who", "foe", "patient"))
    targets = (foe for action in getattr(message, "actions", ()) for foe in action.foes)
    return {who for who in single if who is not None}.union(targets)


def _visible_and_known(
    scene: Scene, party: Collection[int]
) -> tuple[frozenset[int], frozenset[int]]:
    """No foe is visible until the fight has started, or after it has been ended."""
    others = {each.id: each.visibility for each in scene.fighters if scene.has_started}
    visible = (who for who, visibility in others.items() if visibility != "hidden")
    revealed = (who for who, visibility in others.items() if visibility == "revealed")
    return frozenset((*party, *visible)), frozenset((*party, *revealed))


# The scene


def _only(value: Value, names: Collection[str]) -> dict[str, Any]:
    return {name: getattr(value, name) for name in names}


def _among(ids: Sequence[int], visible: Collection[int]) -> tuple[int, ...]:
    return tuple(who for who in ids if who in visible)


def _seen_scene(scene: Scene, visible: frozenset[int], known: frozenset[int]) -> Scene:
    shown = [each for each in scene.fighters if each.id in visible]
    if not scene.has_started:  # or else an ambush would show before the GM springs it
        shown = [each.replace(surprised=False) if each.surprised else each for each in shown]
    places = sorted(each.place for each in shown)  # a gap in them would betray a hidden fighter
    fighters = [_seen_fighter(f, f.id in known, visible, places.index(f.place)) for f in shown]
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
        RollRequest(**_only(each, PUBLIC_REQUEST), waiting=waiting)
        for each in scene.requests
        if (waiting := _among(each.waiting, known))
    ]
    public = _only(scene, PUBLIC_SCENE)
    public["absent"] = [_seen_fighter(f, True, visible, 0) for f in scene.absent if f.id in known]
    return Scene(**public, up=up, fighters=tuple(fighters), attack=attack, requests=tuple(requests))


@lru_cache(maxsize=512)  # most fighters are unchanged by a step
def _seen_fighter(
    each: Combatant, is_known: bool, visible: frozenset[int], place: int
) -> Combatant:
    def seen(action: DeclaredAction) -> DeclaredAction:
        step = action.step
        if not is_known:
            step = Step(**_only(step, PUBLIC_STEP), ap=None if step.ap is None else 0)
        return DeclaredAction(step=step, foes=_among(action.foes, visible))

    fields = _only(each, KNOWN_FIGHTER if is_known else PUBLIC_FIGHTER)
    if is_known:
        sheet = Fighter(**_only(each.sheet, KNOWN_SHEET))
        spared = each.spared if each.spared in visible else None
        fields |= {"spared": spared, "struck": _among(each.struck, visible)}
    else:
        sheet = Fighter(**_only(each.sheet, PUBLIC_SHEET), hits=STAND_IN_HITS["unhurt"])
        fields["hits"] = STAND_IN_HITS[rough_state(each)]
    declared = each.declared and tuple(map(seen, each.declared))
    targets = _among(each.targets, visible)
    return Combatant(**fields, sheet=sheet, place=place, declared=declared, targets=targets)


# The events


def _seen_steps(
    steps: Sequence[Snapshot[Scene]],
    party_in: Callable[[Scene], Collection[int]],
    visible_now: Collection[int],
    known_now: Collection[int],
) -> Iterator[SeenStep]:
    """Yield the steps from the last, with only what could be seen both then and now.

    A newcomer may get the id of a fighter who left, so then and now are matched by name.
    """
    now = steps[-1].scene
    hidden = {each.name for each in now.fighters if each.id not in visible_now}
    secret = {each.name for each in now.fighters if each.id not in known_now}
    for number in reversed(range(len(steps))):
        before, (_, after, happened, _) = steps[max(number - 1, 0)].scene, steps[number]
        visible, known = _visible_and_known(after, party_in(after))
        left = {each.id for each in before.fighters} - {each.id for each in after.fighters}
        if left:
            visible |= left & _visible_and_known(before, party_in(before))[0]
        names = {
            who: name
            for who, name in names_in(after, before).items()
            if who in visible and name not in hidden
        }
        knows = frozenset(who for who in names if who in known and names[who] not in secret)
        viewer = SPECTATOR._replace(knows=knows)
        sides = {each.side for each in after.fighters if each.id in names and after.has_started}
        yield SeenStep(tuple(_seen_events(happened, viewer, names.keys(), sides)), names)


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
                event = event.replace(fighters=_among(event.fighters, visible))
                is_seen = bool(event.fighters)
            case events.GroupActed():
                event = event.replace(others=_among(event.others, visible))
                is_seen = is_seen and bool(event.others)
            case events.RollsRequested():
                event = event.replace(fighters=_among(event.fighters, visible))
                is_seen = bool(event.fighters)
            case events.SurpriseRolled():
                is_seen = event.side in sides
        if is_seen and (seen := event.seen_by(viewer)):
            yield seen
