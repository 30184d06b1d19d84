"""Las Tierras de Nord: house rules for Pathfinder 1e. This package is unofficial."""

from novus_widgets.core.loading import lazy_names

_HOMES = {
    "Attack": "attack",
    "BestStance": "attack_advice",
    "Character": "character",
    "Counterspell": "counterspell",
    "Distance": "distance",
    "Dodge": "defenses",
    "FullAttack": "attack_advice",
    "MagicAttack": "magic",
    "Maneuver": "maneuver",
    "Mishap": "mishap",
    "Parry": "defenses",
    "ShouldIReact": "reaction_advice",
    "Turn": "turn",
}

__all__ = list(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)


def __dir__() -> list[str]:
    return __all__
