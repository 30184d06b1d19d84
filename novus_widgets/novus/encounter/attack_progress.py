"""How far an open attack has come, in the terms that its player may know."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.exchange import ExchangeStep
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter.attack_choices import OpenAttack
from novus_widgets.novus.encounter.events import Roll
from novus_widgets.novus.encounter.remote_attacks import played_so_far
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.rolls.boon_choice import BoonChoice
from novus_widgets.novus.ruleset.rules import Rules


class SeenBlow(NamedTuple):
    """One roll of an attack, without the DEF and the margin. `damage` is None until it is dealt."""

    foe: str
    roll: Roll
    is_hit: bool
    is_blocked: bool
    points: int  # Boon Points for a hit, and Snag Points for a miss
    damage: int | None


class AttackProgress(NamedTuple):
    """An open attack's blows so far, and the choice that it waits for.

    Args:
        step: What comes next.
        moves: How many moves have been made.
        blows: The rolls so far.
        choice: The points to spend, if that is the step. It has a margin only for a known foe.
        targets: The ids of those whom a further blow can go to, if that is the step.
        rules: The fight's rules.
    """

    step: ExchangeStep
    moves: int
    blows: tuple[SeenBlow, ...]
    choice: BoonChoice | None
    targets: tuple[int, ...]
    rules: Rules

    def throw_own_dice(self, bought: Sequence[str], dice: Dice) -> None:
        """Throw those of the next move's dice that are the attacker's, and not the foe's Saves."""
        if self.choice is None:
            if self.step in ("roll", "second-attack", "astray"):
                Attack(rules=self.rules).thrown(dice, 0)
        elif self.step == "snags":
            for snag in (self.choice.book.snags[id] for id in bought):
                if snag.effect == "hurt":
                    dice.throw(snag.amount, snag.name)
        else:
            for boon in (self.choice.book.boons[id] for id in bought):
                if boon.effect == "die":
                    dice.throw(boon.amount, boon.title)


def progress_of(
    scene: Scene, attack: OpenAttack, seen: Scene, known: Collection[int]
) -> AttackProgress:
    """Return the progress of `scene`'s open attack. `seen` is the scene as its player sees it."""
    exchange, made = played_so_far(scene, attack)
    visible = {each.name: each.id for each in seen.fighters}
    blows = [each for each in exchange.results if each.attack.defender.name in visible]
    choice, targets = None, []
    if exchange.step in ("boons", "snags"):
        result = exchange.cause.result
        choice = _choice(result, seen, attack.who, visible.get(result.attack.defender.name), known)
    elif exchange.step not in ("roll", "done"):
        names = (exchange.foes[index].defender.name for index in exchange.targets)
        targets = [visible[name] for name in names if name in visible]
    seen_blows = tuple(map(_seen_blow, blows))
    return AttackProgress(exchange.step, made, seen_blows, choice, tuple(targets), scene.rules)


def _seen_blow(result: AttackResult) -> SeenBlow:
    return SeenBlow(
        foe=result.attack.defender.name,
        roll=Roll.of(result.roll),
        is_hit=result.success,
        is_blocked=result.blocked,
        points=result.earned if result.success else result.snag_points,
        damage=result.damage if result.success and result.stage != "boons" else None,
    )


def _choice(
    result: AttackResult, seen: Scene, who: int, foe: int | None, known: Collection[int]
) -> BoonChoice:
    choice = BoonChoice.after(result)
    if choice.attack is None:
        return choice
    attack = choice.attack.replace(attacker=seen[who].sheet)
    if foe in known:
        return choice.replace(attack=attack.replace(defender__notes=(), defender__encounter=""))
    # Which boons can be bought depends on the attacker alone.
    return choice.replace(attack=attack.against(Attack().defender), margin=None)
