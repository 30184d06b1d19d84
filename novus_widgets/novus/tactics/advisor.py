"""The tactics advisor: a round's options, ranked for a goal."""

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from novus_widgets.core.aliases import Aliased
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Flag
from novus_widgets.core.work import CachedWork, Progress, Work, in_turn, part
from novus_widgets.fight.forecast.workload import WithWorkload
from novus_widgets.novus.combat.any_fighter import AnyFighter
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions
from novus_widgets.novus.combat.keywords import both_sides_keywords
from novus_widgets.novus.combat.multiple import MOST_ATTACKS
from novus_widgets.novus.combat.weapons import LOADING
from novus_widgets.novus.combat.wounds import check_standing
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rules import Ruled
from novus_widgets.novus.tactics import caveats
from novus_widgets.novus.tactics.attack_table import IDLE_BYTES
from novus_widgets.novus.tactics.best_play import why_too_many_hits
from novus_widgets.novus.tactics.candidates import Round
from novus_widgets.novus.tactics.cost import Cost, cost_of
from novus_widgets.novus.tactics.moves import Move
from novus_widgets.novus.tactics.options import Option, RoundOptions
from novus_widgets.novus.tactics.reasons import FIGURES, game_plan, reason
from novus_widgets.novus.tactics.search import EXACT_UP_TO

if TYPE_CHECKING:
    import pandas as pd

RoundGoal = Literal["damage", "hits", "drop", "safety", "win"]
GOALS: dict[RoundGoal, str] = {
    "damage": "Deal the most damage",
    "hits": "Land the most blows",
    "drop": "Drop the foe this round",
    "safety": "Take the least damage",
    "win": "Win the duel",
}
SEARCHED_AGAIN = 3  # the leading options, where their splits were too many to try


class Tactics(Ruled, Aliased, WithWorkload):
    """What should `attacker` do this round, facing `defender`?

    Args:
        attacker: Whose turn it is, with the hits that are left.
        defender: The foe, with the hits that are left.
        goal: What the options are ranked by. "win" looks at the whole duel, and the others at this
            round alone.
        conditions: The attacker's conditions in this round. Keywords such as `dazed` read and
            change them.
        foe_conditions: The foe's conditions in this round, with keywords such as `foe_prone`.
        ap: What the attacker has left of this round's AP. Left out, all of them.
        foe_ap: The same for the foe. With 0, it has no answer in this round.
        leads: Whether the attacker comes before the foe, once this round's initiative is rolled.
    """

    kind: ClassVar[str] = "novus.tactics"

    attacker: AnyFighter = Fighter(
        name="Ash", attack_bonus=16, defense=18, base_damage=8, armor=6, strength_bonus=3, ranks=8,
        weapon_kind="slashing", training="combat-training-1", dexterity_save=7,
    )  # fmt: skip
    defender: AnyFighter = Fighter(
        name="Knight", attack_bonus=10, defense=18, base_damage=9, armor=12, head_armor=3,
        arm_armor=1, leg_armor=3, weapon_kind="bashing",
    )  # fmt: skip
    goal: RoundGoal = Field(default="damage", title="Goal")

    conditions: Conditions = UNHINDERED
    foe_conditions: Conditions = UNHINDERED
    ap: Amount | None = Field(default=None, title="AP left")
    foe_ap: Amount | None = Field(default=None, title="The foe's AP left")
    leads: Flag | None = Field(default=None, title="Acts before the foe")

    _aliases: ClassVar = both_sides_keywords()

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        check_standing(attacker=self.attacker, defender=self.defender)
        if self.goal == "win" and (why := why_too_many_hits(self.attacker, self.defender)):
            raise InputError(why, rule="best-play")
        if not self.foe_conditions.fighting:
            text = (
                f"{self.defender.name} is {self.foe_conditions.health}, and so is no longer a foe."
            )
            raise InputError(text, field="foe_conditions", rule="hits")
        if not self.conditions.fighting:
            text = f"{self.attacker.name} is {self.conditions.health}, and so is out of the fight."
            raise InputError(text, field="conditions", rule="hits")
        return self

    @property
    def attack(self) -> Attack:
        """The attacker's plain attack on the defender."""
        return Attack(
            attacker=self.attacker,
            defender=self.defender,
            conditions=self.conditions,
            foe_conditions=self.foe_conditions,
            rules=self.rules,
        )

    @property
    def options(self) -> tuple[Option, ...]:
        """Every option, the best first."""
        return _ranked(self)

    @property
    def best(self) -> Option:
        return self.options[0]

    @property
    def leaders(self) -> tuple[Option, ...]:
        """The best option of each set of actions, the best first."""
        found: dict[Move, Option] = {}
        for option in self.options:
            found.setdefault(option.move, option)
        return tuple(found.values())

    @property
    def plain(self) -> Option | None:
        """The plain attack among the options, unless the round has no room for it."""
        found = (option for option in self.options if option.move == Move(1))
        return min(found, key=lambda option: option.to_defense, default=None)

    @property
    def exact(self) -> bool:
        """Whether no option could beat `best`. If one might, it is only the best found."""
        attack, among = self.attack, self.best.among
        if self.goal == "win":
            return among.best_play().exact
        if self.goal == "safety":
            replies = (among.round.replies(first, False) for first in among.round.preparations)
            return attack.most_to_defense <= EXACT_UP_TO and all(each.exact for each in replies)
        if attack.own.most_attacks > MOST_ATTACKS:
            return False
        least = among.round.idle.moved
        return all(option.exact for option in self.options if option.to_defense == least)

    @property
    def why(self) -> str:
        """Why the best option is best, or for the goal "win", how to play the rest of the duel."""
        if self.goal == "win":
            return game_plan(self.best, self.plain)
        return reason(self.goal, self.leaders, self.plain)

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the ranking assumes because a fighter's sheet does not say."""
        return caveats.assumptions(self.best, self.goal)

    @property
    def leaves_out(self) -> tuple[str, ...]:
        return caveats.left_out(self.best.among.round, self.goal)

    @property
    def workload(self) -> Cost:
        return cost_of(self.attack, self.ap, self.goal == "win")

    def figures_work(self) -> Work[object]:
        return _ranked.work(self)

    def report_work(self) -> Work[object]:
        def weigh(option: Option) -> Work[object]:
            yield from option.among.threat(option.reply)
            return option.fall_chance, self.goal == "win" or option.drop_chance

        ranked = {"win": 0.95, "drop": 0.7}.get(self.goal, 0.3)
        options = yield from part(_ranked.work(self), 0, ranked)
        shown = [*self.leaders, *(option for option in options if option.move == Move(1))]
        yield from part(in_turn(list(map(weigh, shown))), ranked, 1)
        return self.why

    def to_frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each option, the best first."""
        import pandas as pd

        columns = ["ap", "to_defense", "dealt", "hits", "drop_chance", "taken", "fall_chance"]
        if self.goal == "win":
            columns.append("win_chance")
        rows = [[getattr(option, name) for name in columns] for option in self.options]
        names = pd.Index([option.name for option in self.options], name="option")
        return pd.DataFrame(rows, index=names, columns=columns)

    @property
    def warnings(self) -> tuple[str, ...]:
        best, foe = self.best, self.defender
        is_bare = caveats.finds_no_armor(best.move, foe)
        bare = [caveats.bare_spot(best, self.options, foe)] if is_bare else []
        return (*bare, *caveats.warnings(best, self.goal))

    def describe(self) -> str:
        return f"{self.attacker.name} faces {self.defender.name}: {GOALS[self.goal].lower()}"

    def figures(self) -> dict[str, float]:
        names = {
            "dealt": "mean_damage",
            "hits": "mean_hits",
            "drop_chance": "drop_chance",
            "taken": "mean_damage_taken",
            "fall_chance": "fall_chance",
        }
        best = self.best
        return {names.get(each, each): getattr(best, each) for each in (FIGURES[self.goal], *names)}


def _rank(tactics: Tactics) -> Work[tuple[Option, ...]]:
    goal, now = tactics.goal, Round(tactics.attack, tactics.ap, tactics.leads, tactics.foe_ap)
    options = RoundOptions(now, "damage" if goal == "safety" else goal)
    found = yield from part(options.every(), 0, 0.8)
    ranked = yield from part(_in_order(found, goal), 0.8, 0.95)
    if not all(option.exact for option in ranked[:SEARCHED_AGAIN]):
        searches = [options.improved(option) for option in ranked[:SEARCHED_AGAIN]]
        better = yield from part(in_turn(searches), 0.95, 0.99)
        ranked[:SEARCHED_AGAIN] = yield from part(_in_order(better, goal), 0.99, 1)
    for lethal in {candidate.lethal for candidate in now.candidates if candidate.lethal}:
        lethal.forget_transforms()
    return tuple(ranked)


_ranked = CachedWork(_rank, 8)


def _in_order(options: Sequence[Option], goal: RoundGoal) -> Work[list[Option]]:
    """Sort options by the goal, then by more dealt, less taken, loading, and the simpler option."""
    scores = (yield from _drop_scores(options)) if goal == "drop" else {}

    def rank(option: Option) -> tuple[float, ...]:
        dealt, taken = (float(f"{mean:.10g}") for mean in (option.dealt, option.taken))
        first = {
            "damage": dealt,
            "hits": round(option.hits, 10),
            "drop": scores.get(id(option), 0),
            "safety": -taken,
            "win": round(option.win_chance, 11) if goal == "win" else 0,
        }[goal]
        move = option.move
        stays_empty = not any(action in LOADING for action in move.first)
        effort = (len(move.first), move.attacks, move.fast, option.to_defense)
        return (-first, -dealt, taken, stays_empty, *effort)

    return sorted(options, key=rank)


def _drop_scores(options: Sequence[Option]) -> Work[dict[int, float]]:
    """Return the chance to drop the foe by the `id` of each option that attacks."""
    groups = defaultdict(list)
    for option in options:
        groups[option.candidate.lethal, option.move.attacks].append(option)
    scores: dict[int, float] = {}
    for done, ((table, _), group) in enumerate(groups.items(), 1):
        if table:
            found = table.drop_scores(np.array([option.bonuses for option in group]))
            scores.update(zip(map(id, group), found.tolist(), strict=True))
            table.forget_transforms(over=IDLE_BYTES)
        yield Progress(done / len(groups))
    return scores
