"""What a round allows, one action at a time. The planner, tracker and advisor all ask here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from novus_widgets.core.errors import Remark
from novus_widgets.core.modifiers import Term, terms_that_apply
from novus_widgets.core.wording import capital, counted, listed
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition
from novus_widgets.novus.combat.conditions import ARMS, LEGS, Conditions, Spot, cleared
from novus_widgets.novus.combat.limits import why_no_pool
from novus_widgets.novus.combat.modifiers import CombatModifiers, Grip, Style
from novus_widgets.novus.combat.weapons import HANDLING, LOADING
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.round.numbers import RoundNumbers
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.rules import Rules, rulebook

MULTIPLE = "multiple-attacks"
WEAPON_ACTIONS = {each.action for each in HANDLING.values()}
SOMEONE = Fighter(name="The fighter")
# By an action's `limbs`: which they are, and how many of them may be useless.
LIMBS: dict[str, tuple[tuple[Spot, ...], int]] = {
    "none": ((), 0),
    "a leg": (LEGS, 1),
    "both legs": (LEGS, 0),
    "an arm": (ARMS, 1),
    "both arms": (ARMS, 0),
}
# The changes to a fighter's conditions, by the id of each action that ends some.
RESULTS: dict[str, dict[str, object]] = {
    key: cleared(*(row for row in CONDITIONS.values() if key in row.recovery))
    for each in CONDITIONS.values()
    for key in each.recovery
}


@dataclass(frozen=True)
class ActionValidator:
    """One fighter's round so far. With no `fighter`, whatever rests on a weapon is allowed."""

    rules: Rules
    conditions: Conditions
    left: int  # AP
    fighter: Fighter | None = None
    has_lost_round: bool = False

    @property
    def numbers(self) -> RoundNumbers:
        return rulebook(self.rules).round

    @property
    def name(self) -> str:
        return (self.fighter or SOMEONE).name

    def combat_modifiers(
        self, step: Step | None = None, style: Style = "weapon", grip: Grip = "usual"
    ) -> CombatModifiers:
        """Return the modifiers for a step. An armed fighter's unarmed attack counts as brawling."""
        combat_modifiers = CombatModifiers(
            self.rules, self.fighter or SOMEONE, self.conditions, style, grip
        )
        is_bare = step and "unarmed-attack" in step.ids and combat_modifiers.handling.held
        return replace(combat_modifiers, style="brawling") if is_bare else combat_modifiers

    @property
    def loading(self) -> tuple[str, ...]:
        """The actions that could load the weapon in hand."""
        combat_modifiers = self.combat_modifiers()
        row = stats.listed_weapon(combat_modifiers.book, combat_modifiers.fighter)
        usual = combat_modifiers.handling.loading
        return tuple(key for key in usual if row and key == row.loading) or usual

    def recoveries(self, row: Condition) -> list[Step]:
        """Return the actions that end this condition and suit the weapon in hand."""
        suitable = (key for key in row.recovery if key not in LOADING or key in self.loading)
        return [Step(action=key) for key in suitable]

    # Going on

    def after(self, step: Step) -> "ActionValidator":
        """Return the round after this step is paid for and done, whether or not it is legal."""
        cost, was = step.cost(self.numbers), self.conditions
        changes = self.results_of(step) | {
            "actions": (*was.actions, step.action, *step.parts),
            "owed": min(was.owed + max(cost - self.left, 0), 1000),
        }
        return replace(self, conditions=was.replace(**changes), left=max(self.left - cost, 0))

    def results_of(self, step: Step) -> dict[str, object]:
        changes = {name: new for key in step.ids for name, new in RESULTS.get(key, {}).items()}
        if "missile-attack" in step.ids and self.combat_modifiers().handling.loading:
            changes["unloaded"] = True
        return changes

    def terms(self, step: Step) -> list[Term]:
        """The modifiers on a step's roll. Half of a melee attack's AB is not among them."""
        conditions, numbers = self.conditions, self.numbers
        is_hurried = conditions.is_hurried and step.cancel_choice(numbers) == "other"
        combat_modifiers = self.combat_modifiers(step)
        if self._attacks(step.ids):
            hindrances = combat_modifiers.attack_terms
        elif self._uses_weapon(step):
            hindrances = combat_modifiers.hand_terms
        else:
            limbs = [limb for each in step.actions(numbers) for limb in LIMBS[each.limbs][0]]
            hindrances = combat_modifiers.hindrances(limbs, step.ids)
        return [
            *terms_that_apply((step.fast, "Fast Attack", combat_modifiers.book.combat.fast_attack)),
            *hindrances,
            *terms_that_apply((is_hurried, conditions.hurried_by, numbers.cancel_penalty)),
        ]

    # What forbids a step

    def refusals(
        self, step: Step, style: Style = "weapon", grip: Grip = "usual", same_foe: bool = False
    ) -> dict[str, Remark]:
        """Return each reason to refuse a step, by the name of the check that found it.

        `same_foe` is True if the step's target was also the target of a canceled melee attack.
        """
        if fault := self.inability:
            return {"inability": fault}
        combat_modifiers = self.combat_modifiers(step, style, grip)
        found = {
            "limbs": self._limbs(step, combat_modifiers),
            "fast": self._fast(step),
            "price": self._price(step),
            "spells": self._spells(step),
            "points": self._points(step),
            "melee": self._second_melee(step),
            "weapon": self._weapon(step, combat_modifiers) if self.fighter else None,
            "dodge": self._second_dodge(step),
            "condition": self._forbidden(step),
            "target": self._same_foe(step) if same_foe else None,
            "choice": self._one_choice(step) if self.conditions.is_hurried else None,
        }
        return {check: fault for check, fault in found.items() if fault}

    def refusal(
        self, step: Step, style: Style = "weapon", grip: Grip = "usual", same_foe: bool = False
    ) -> Remark | None:
        return next(iter(self.refusals(step, style, grip, same_foe).values()), None)

    @property
    def inability(self) -> Remark | None:
        """Why the fighter can do nothing at all, if that is so."""
        if not self.conditions.fighting:
            return Remark(f"{self.name} is {self.conditions.health}.", "hits")
        if row := self.conditions.disabled_by:
            return Remark(f"{self.name} is {row.adjective}.", row.card)
        if self.has_lost_round:
            return Remark(f"{self.name} has lost this round to surprise.", "surprise")
        return None

    def cancel_refusal(self, dropped: Sequence[Step] = ()) -> Remark | None:
        """Return why the declared steps that are still to come cannot be canceled, or None."""
        done = self.conditions.actions
        if self.inability or not self._attacks(done):
            return self.inability
        if MULTIPLE in done or self._attacks([key for step in dropped for key in step.ids]):
            text = "Once the first of several attacks is made, the rest cannot be canceled."
            return Remark(text, "attack-order")
        text = "It is too late to cancel an attack that has been made."
        return None if dropped else Remark(text, "cancel-action")

    def limb_refusal(self, limbs: tuple[Spot, ...], spare: int = 0) -> Remark | None:
        useless = self.conditions.useless(limbs)
        if len(useless) <= spare:
            return None
        are = "is" if len(useless) == 1 else "are"
        return Remark(f"{self.name}'s {listed(useless)} {are} useless.", "called-shot-limb")

    def _attacks(self, ids: Sequence[str]) -> bool:
        return any(self.numbers.actions[key].attack for key in ids if key in self.numbers.actions)

    def _uses_weapon(self, step: Step) -> bool:
        return "block" in step.ids or self._attacks(step.ids)

    def _limbs(self, step: Step, combat_modifiers: CombatModifiers) -> Remark | None:
        needs = [LIMBS[action.limbs] for action in step.actions(self.numbers)]
        if self._uses_weapon(step):
            needs.append((combat_modifiers.arms, 0))
        return next(filter(None, (self.limb_refusal(*need) for need in needs)), None)

    def _fast(self, step: Step) -> Remark | None:
        if not step.fast or step.can_be_fast(self.numbers):
            return None
        allowed = listed([a.name.lower() for a in self.numbers.actions.values() if a.fast])
        return Remark(f"Only these can be a Fast Attack: {allowed}.", "fast-attack")

    def _price(self, step: Step) -> Remark | None:
        least, most = self.numbers.own_costs(step.action)
        if step.ap is None or least <= step.ap <= most:
            return None
        text = f"A {step.action.title()} action costs {least} to {most} AP, not {step.ap}."
        return Remark(text, "simple-complex")

    def _spells(self, step: Step) -> Remark | None:
        numbers = self.numbers
        spells = {key for key, action in numbers.actions.items() if action.spell}
        cast = sum(key in spells for key in (*self.conditions.actions, *step.ids))
        if cast <= numbers.spells or spells.isdisjoint(step.ids):
            return None
        most = counted(numbers.spells, "spell")
        return Remark(
            f"A round allows {most}, even with the extra AP of Haste, and this round would have "
            f"{cast}.",
            "haste",
        )

    def _points(self, step: Step) -> Remark | None:
        numbers, cost = self.numbers, step.cost(self.numbers)
        # An action that takes all of this round may run into the next.
        if cost <= self.left or self.left >= numbers.budget(self.conditions.hasted):
            return None
        text = f"{step.title(numbers)} takes {cost} AP, and {self.name} has {self.left} left."
        return Remark(text, "action-points")

    def _second_melee(self, step: Step) -> Remark | None:
        is_melee = self.numbers.is_melee
        new, old = sum(map(is_melee, step.ids)), sum(map(is_melee, self.conditions.actions))
        if self.conditions.hasted or not new or new + old < 2:
            return None
        text = (
            "A round allows only one melee, unarmed or natural attack action, unless Haste gives "
            "you extra AP."
        )
        return Remark(f"{text} To strike more often, make multiple attacks.", MULTIPLE)

    def _weapon(self, step: Step, combat_modifiers: CombatModifiers) -> Remark | None:
        if "block" in step.ids and combat_modifiers.why_no_block:
            return Remark(combat_modifiers.why_no_block, "block")
        if self.loading and LOADING.intersection(step.ids).difference(self.loading):
            ways = listed([self.numbers.action(key).name for key in self.loading], "or")
            return Remark(
                f"{self.name}'s weapon is loaded with another action: {ways}.", "action-points"
            )
        if MULTIPLE in step.ids:
            why = combat_modifiers.why_not_attacks(2) or why_no_pool(
                combat_modifiers.pool(2, fast=step.fast)
            )
            return Remark(capital(why), MULTIPLE) if why else None
        if not (asked := WEAPON_ACTIONS.intersection(step.ids)):
            return None
        if asked != {combat_modifiers.handling.action}:
            name = self.numbers.action(min(asked - {combat_modifiers.handling.action})).name.lower()
            return Remark(f"{self.name} holds no weapon for a {name}.", "action-points")
        if self.conditions.unloaded and (loading := combat_modifiers.handling.loading):
            return Remark(f"{self.name} must reload first.", f"action-{loading[0]}")
        if combat_modifiers.to_defense < self.combat_modifiers().to_defense:
            text = f"{self.name} moved the weapon's AB to DEF, and must attack with that weapon."
            return Remark(text, "fight-defensively")
        return None

    def _second_dodge(self, step: Step) -> Remark | None:
        has_dodged = "dodge" in self.conditions.actions or self.conditions.dodge is not None
        text = "One Dodge lasts the whole round."
        return Remark(text, "dodge") if has_dodged and "dodge" in step.ids else None

    def _forbidden(self, step: Step) -> Remark | None:
        for key in step.ids:
            if row := self.conditions.forbidding(key):
                action = self.numbers.action(key).name
                return Remark(f"{action} is not allowed while {row.adjective}.", row.card)
        return None

    def _same_foe(self, step: Step) -> Remark | None:
        text = "A melee attack that replaces a melee attack must have another target."
        return Remark(text, "cancel-action") if any(map(self.numbers.is_melee, step.ids)) else None

    def _one_choice(self, step: Step) -> Remark | None:
        numbers, conditions = self.numbers, self.conditions
        has_canceled = conditions.cancel_at is not None
        when, rule = (
            ("After canceling", "cancel-action")
            if has_canceled
            else ("While surprised", "surprise")
        )
        if "hold" in step.ids:
            return Remark(
                f"{when}, you get only one action, so holding would leave you none.", rule
            )
        if conditions.to_defense and not any(map(numbers.is_melee, step.ids)):
            text = (
                f"{when}, you get only one action. You moved AB to DEF, so it must be a melee "
                "attack."
            )
            return Remark(text, rule)
        moves = {key for key, action in numbers.actions.items() if action.on_cancel == "move"}
        # Canceling starts the choice afresh, but gives the surprised no second one.
        chosen = conditions.actions[0 if conditions.surprised else conditions.canceled_after :]
        if moves.issuperset((*chosen, step.action)):
            moved = sum(numbers.cost(k) for k in (*conditions.actions, step.action) if k in moves)
            text = f"{when}, you can move with up to {numbers.cancel_move} AP, not {moved}."
            return Remark(text, rule) if moved > numbers.cancel_move else None
        if chosen:
            choices = listed(list(numbers.cancel_choices().values()), "or")
            return Remark(f"{when}, you get just one of these: {choices}.", rule)
        text = f"{when}, you get only one melee attack, so multiple attacks are not allowed."
        return Remark(text, rule) if MULTIPLE in step.ids else None


def hold_refusal(count: int, until: int) -> Remark | None:
    text = f"You can hold only until an initiative count below your own {count}, not until {until}."
    return Remark(text, "hold-action") if until >= count else None
