"""What the GM, a player or a spectator may see of a fight.

Only what is listed here, or marked in `events.py`, reaches anyone but the GM. A new field is
therefore hidden until it is listed.
"""

from collections.abc import Iterable
from typing import Any, Literal

from novus_widgets.core.value import Value, spelled_out
from novus_widgets.fight.events import Event, visible_events
from novus_widgets.fight.viewers import Viewer
from novus_widgets.novus.combat.condition_table import CONDITIONS
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.round.steps import Step

PUBLIC_SCENE = ("rules", "round", "up", "is_declaring")
PUBLIC_ATTACK = ("who", "foe")
# `aim` has the GM's modifiers on the foe's DEF, and `played` the dice of its Block and Saves.
OWN_ATTACK = (*PUBLIC_ATTACK, "free")
PUBLIC_FIGHTER = (
    "id", "health", "stable", *CONDITIONS, "weapon_lost", "count", "place", "turn", "hold_until",
    "has_held", "cancel_at", "targets",
)  # fmt: skip
OWN_FIGHTER = (
    *PUBLIC_FIGHTER, "hits", "wounds", "boosts", "owed", "actions", "canceled_after", "to_defense",
    "dodge", "marks", "set_initiative", "ap", "carried", "unfinished", "spared", "shares",
    "shares_ap", "shares_foes", "struck", "attacked", "has_acted",
)  # fmt: skip
# The GM's price for an unlisted action is left out, and so is its roll, which may name a TN.
PUBLIC_STEP = ("action", "name", "parts", "fast", "defensive")
PUBLIC_SHEET = ("name", "side")
# A sheet's `notes` are the roster's extra columns, which are the GM's own.
OWN_SHEET = (
    *PUBLIC_SHEET, "hits", "attack_bonus", "defense", "base_damage", "armor", "strength_bonus",
    "ranks", "initiative", "strength_save", "dexterity_save", "constitution_save", "constitution",
    "acrobatics", "weapon_kind", "training", "dexterity_bonus", "weapon_stat_bonus", "ambidextrous",
    "bracers", "martial_training", "head_armor", "arm_armor", "leg_armor", "listed_weapon",
    "combo_style", "skills",
)  # fmt: skip

RoughState = Literal["unhurt", "hurt", "badly hurt", "down"]


def view_for(viewer: Viewer, scene: Scene, events: Iterable[Event] = ()) -> dict[str, Any]:
    """Return the scene and the events that a viewer may see, as JSON data.

    The scene has the shape of a `Scene` without the hidden fields, and each fighter also has a
    `rough_state`. `Event.from_data` reads the events.
    """

    def visible(value: Value, who: int | None, public: Iterable[str], own: Iterable[str]) -> Any:
        names = (
            type(value).model_fields if viewer.is_gm else own if viewer.controls(who) else public
        )
        return {name: spelled_out(getattr(value, name)) for name in names}

    def declared(each: Combatant) -> Any:
        return (
            None
            if each.declared is None
            else [
                {
                    "step": visible(a.step, each.id, PUBLIC_STEP, Step.model_fields),
                    "foes": list(a.foes),
                }
                for a in each.declared
            ]
        )

    fighters = [
        visible(each, each.id, PUBLIC_FIGHTER, OWN_FIGHTER)
        | {"sheet": visible(each.sheet, each.id, PUBLIC_SHEET, OWN_SHEET)}
        | {"declared": declared(each), "rough_state": rough_state(each)}
        for each in scene.fighters
    ]
    attack = scene.attack and visible(scene.attack, scene.attack.who, PUBLIC_ATTACK, OWN_ATTACK)
    return {
        "scene": visible(scene, None, PUBLIC_SCENE, ()) | {"fighters": fighters, "attack": attack},
        "events": [event.to_data() for event in visible_events(events, viewer)],
    }


def rough_state(each: Combatant) -> RoughState:
    """Return how hurt a fighter looks. At half their hits or fewer, they are badly hurt."""
    if not each.fighting:
        return "down"
    if each.hits >= each.sheet.hits:
        return "unhurt"
    return "hurt" if 2 * each.hits > each.sheet.hits else "badly hurt"
