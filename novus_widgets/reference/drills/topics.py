"""Which exercises practice which chapter."""

from functools import cache
from importlib import import_module

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.reference.chapters import CHAPTERS
from novus_widgets.reference.drills.exercise import ExerciseFactory

# The functions are named and not imported, so that a Novus chapter does not wait for Nord to load.
_FACTORIES = {
    "the-roll": "rolls.read_the_dice rolls.count_the_points",
    "target-numbers": "rolls.build_the_tn rolls.save_or_skill",
    "contests-and-help": "rolls.who_wins rolls.how_much_is_done rolls.with_help",
    "attacks-and-boons": "combat.what_damage combat.legal_boons",
    "special-situations": "combat.total_the_modifiers combat.dodge combat.called_shot_damage "
    "combat.share_the_pool",
    "the-round": "combat.does_the_round_fit combat.who_is_first",
    "tactics": "combat.aim_or_not combat.best_boon",
    "at-the-table": "combat.state_after_damage combat.who_is_first combat.stop_the_bleeding",
    "what-ifs-and-house-rules": "rolls.read_the_notation rolls.under_house_rules",
    "nord-turns-and-distance": "nord.does_the_turn_fit nord.close_the_distance",
    "nord-attacks": "nord.attack_bonus nord.does_it_hit",
    "nord-reactions": "nord.dodge nord.parry nord.counterspell",
    "nord-magic": "nord.magic_attack nord.critical_or_mishap",
}

# A topic is a chapter's file stem without its number.
TOPICS = {c.stem[3:]: c.title for c in CHAPTERS if c.stem[3:] in _FACTORIES}


def check_topic(topic: object) -> str:
    if not isinstance(topic, str) or topic not in TOPICS:
        hint = did_you_mean(topic, TOPICS, len(TOPICS))
        raise InputError(f"there is no drill {quoted(topic)}. {hint}", field="topic")
    return topic


@cache
def exercise_factories(topic: str) -> tuple[ExerciseFactory, ...]:
    """Return the functions that make the exercises of a topic."""
    named = (name.split(".") for name in _FACTORIES[topic].split())
    return tuple(getattr(import_module(f"{__package__}.{module}"), name) for module, name in named)
