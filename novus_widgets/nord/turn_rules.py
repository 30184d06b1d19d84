"""Applies the rules to a planned turn, step by step."""

from collections.abc import Iterator
from typing import NamedTuple

from novus_widgets.core.errors import Remark
from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import counted, signed
from novus_widgets.nord import conditions, d20
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import ReadiedStep, StanceTiming
from novus_widgets.nord.maneuver import why_not_at_range
from novus_widgets.nord.protection import UNPROTECTED, Protection
from novus_widgets.nord.stances import StanceEffect, stance_effect
from novus_widgets.nord.steps import Line, Step, Unfinished
from novus_widgets.nord.strike import Strike
from novus_widgets.nord.tables import GRIPS, PF1, TURN, RollKind, filled

NEARBY = "enemies who can reach you"
PROVOKES_ON_FAILURE, PROVOKES_FIRST = "nord.maneuver-provoke", "pf1.maneuver-provoke"
NO_STANCES = "Your table plays without stances."
AID_AC = PF1["defense_base"]


def roll_of(step: Step) -> RollKind:
    """Return what a step's attack roll is made with, or "" if it has none."""
    return "" if step.variant.ends_it_for else step.variant.roll or step.row.roll


def omits_damage(step: Step, strike: Strike | None) -> bool:
    """Whether a step can deal damage that the plan has no dice for."""
    can_hurt = step.variant.deals_damage or roll_of(step) not in ("", "cmd", "aid")
    return can_hurt and not (strike and strike.blow)


class TurnInputs(NamedTuple):
    """The fields of a `Turn` that its evaluation needs."""

    actions: tuple[Step, ...]
    character: Character
    budget: int
    surprise: bool
    hindered: bool
    target_ac: int
    target_cmd: int
    unfinished: Unfinished | None
    stance_timing: StanceTiming
    readied_step: ReadiedStep
    protection: Protection = UNPROTECTED


class TurnEvaluator:
    """Applies the rules to each step of a turn. Its attributes then hold the results."""

    def __init__(self, turn: TurnInputs) -> None:
        self.turn, self.character = turn, turn.character
        self.spent = 0
        self.attacks = 0
        self.unfinished = turn.unfinished
        self.stance: str | None = None
        self.lines: list[Line] = []
        for index, step in enumerate(turn.actions):
            self.add(step, turn.actions[index + 1 :])

    def add(self, step: Step, rest: tuple[Step, ...] = ()) -> Line:
        """Apply the rules to one more step. `rest` are the steps that are planned after it."""
        sheet = self.character
        self.character = sheet.wielding(step.weapon or 0)
        self.lines.append(self._evaluate(step, rest))
        left = conditions.after_action(sheet.conditions, step.action)
        self.character = sheet if left == sheet.conditions else sheet.replace(conditions=left)
        return self.lines[-1]

    @property
    def carried_over(self) -> Unfinished | None:
        """The long action that goes on. A turn that pays nothing toward one interrupts it."""
        return self.unfinished if self.spent else None

    @property
    def effect(self) -> StanceEffect:
        return stance_effect(self.stance or "balanced", self.character.bab, self._grip)

    @property
    def _grip(self) -> str:
        return self.character.weapon.grip

    def _evaluate(self, step: Step, rest: tuple[Step, ...]) -> Line:
        readied = bool(self.lines) and self.lines[-1].step.action == "ready-action"
        refusals = list(self._refusals(step, rest, readied))
        notes = [Remark(filled(step.row.note), f"nord.{step.action}")] if step.row.note else []
        cost = self._pay(step, readied, notes, refusals)
        subtypes = self._subtypes(step)
        self.attacks += "attack" in subtypes
        if step.variant.note:
            notes[:1] = [Remark(filled(step.variant.note), f"nord.{step.action}")]
        if step.action == "change-stance" and self.character.options.stances:
            self.stance = step.way
            notes = [self._stance_note()]
        is_spared = readied and self.turn.readied_step == "no"
        penalty = d20.attack_step(self.attacks if "attack" in subtypes and not is_spared else 1)
        rolls = self._natural_attacks(step, penalty) or [self._strike(step, penalty)]
        strike, *further = (each and each.against(self.turn.protection) for each in rolls)
        notes += self._left_out(step, strike)
        return Line(
            step=step,
            cost=cost,
            subtypes=subtypes,
            penalty=penalty.value if roll_of(step) else None,
            strike=strike,
            provokes=tuple(self._provokes(step, subtypes)),
            notes=tuple(notes),
            refusals=tuple(refusals),
            readied=readied,
            further=tuple(filter(None, further)),
        )

    def _uses_own_weapon(self, step: Step) -> bool:
        roll, grip = roll_of(step), GRIPS[self._grip]
        bare_handed = step.variant.unarmed and grip.unarmed
        return roll == "weapon" or bare_handed or (roll == "charge" and not grip.ranged)

    def _left_out(self, step: Step, strike: Strike | None) -> Iterator[Remark]:
        """Yield notes on what the player must add by hand, since the sheet does not have it."""
        if step.action == "natural-attacks" and strike is None:
            text = "The sheet lists no natural weapon, so these attacks are left out here."
            yield Remark(text, "pf1.natural-weapons")
        elif omits_damage(step, strike):
            text = (
                "The sheet has no damage for this attack, so its damage and criticals are left "
                "out here."
            )
            yield Remark(text, "pf1.critical")
        if roll_of(step) and strike is None and self.effect.attack:
            spell = " It adds nothing to a spell's damage." if step.row.spell else ""
            text = f"The stance gives {signed(self.effect.attack)} on this attack roll.{spell}"
            yield Remark(text, f"nord.stance-{self.stance}")

    def _stance_note(self) -> Remark:
        effect = self.effect
        changes = {"to attack": effect.attack, "weapon damage": effect.damage, "AC": effect.ac}
        text = ", ".join(f"{signed(by)} {what}" for what, by in changes.items() if by)
        text = f"{text}, until your next turn." if text else "No modifiers."
        return Remark(text, f"nord.stance-{self.stance}")

    def _subtypes(self, step: Step) -> tuple[str, ...]:
        clumsy = self.character.bab < step.row.complex_below_bab
        own = "complex" if clumsy else step.variant.subtype or step.row.subtype
        return (own, "attack") if step.variant.attack else (own,)

    def _price(self, step: Step) -> int:
        if step.action == "ready-action":  # the readied action's own cost is all there is to pay
            return 0
        least_bab = step.row.free_after_move_from_bab
        taken = [line for line in self.lines if line.step.row.group != "free"]
        moved = bool(taken) and "move" in taken[-1].subtypes
        free = moved and least_bab is not None and self.character.bab >= least_bab
        return 0 if free else step.price

    def _pay(self, step: Step, readied: bool, notes: list[Remark], refusals: list[Remark]) -> int:
        """Spend the step's cost from this turn, and track a long action.

        Return the cost. Remarks are added to `notes` and `refusals`.
        """
        rule, price, paid = "nord.advanced-action", self._price(step), 0
        if not price:
            return 0
        if (begun := self.unfinished) and begun.step.action == step.action and not readied:
            step, price, paid = begun.step, begun.step.price, begun.paid
        elif begun:
            lost = f"You lose the {counted(begun.paid, 'action')} that you paid for it."
            notes.append(Remark(f"This interrupts “{begun.step.name}”. {lost}", rule))
        self.unfinished = None
        left, cost = max(0, self.turn.budget - self.spent), price - paid
        if price > TURN["actions"] and 0 < left < cost and not readied:
            cost, self.unfinished = left, Unfinished(step=step, paid=paid + left)
            notes[:] = [
                *(note for note in notes if note.rule == rule),
                Remark(
                    f"{paid + left} of {price} actions paid. Any roll is made once you have paid "
                    "them all.",
                    rule,
                ),
            ]
        elif cost > left:
            kind = "A surprise round" if self.turn.surprise else "The turn"
            remaining = f"only {left} {'is' if left == 1 else 'are'}" if left else "none is"
            text = (
                f"{step.name} costs {counted(cost, 'action')}. "
                f"{kind} has {counted(self.turn.budget, 'action')}, and {remaining} left."
            )
            refusals.append(Remark(text, "nord.surprise" if self.turn.surprise else "nord.turn"))
        elif paid:
            notes[:] = [Remark(f"All {price} actions are now paid.", rule)]
        self.spent += cost
        return cost

    def _refusals(self, step: Step, rest: tuple[Step, ...], readied: bool) -> Iterator[Remark]:
        row = step.row
        grip = self._grip if self._uses_own_weapon(step) else "thrown" * step.variant.ranged
        if forbidden := conditions.why_not(self.character.conditions, row, grip):
            yield forbidden
        if any(line.readied for line in self.lines):
            yield Remark(f"Readying ends your turn, so {row.name} cannot follow.", "nord.ready")
        if readied and (row.group not in ("basic", "advanced") or row.id == "ready-action"):
            text = f"{row.name} cannot be readied: name another basic or advanced action."
            yield Remark(text, "nord.ready")
        elif row.group == "reaction":
            text = f"{row.name} is a reaction, and you have none during your own turn."
            yield Remark(text, "nord.reaction")
        if row.id == "ready-action" and not rest:
            yield Remark("Add the action that you are readying.", "nord.ready")
        if row.needs_clear_ground and self.turn.hindered:
            text = f"You cannot {row.id} through obstacles, tight spaces or difficult terrain."
            yield Remark(text, "nord.terrain")
        if row.maneuver and step.variant.ranged:
            why = why_not_at_range(self.character, row.maneuver)
            yield from [Remark(why, "nord.ranged-maneuvers")] if why else []
        if row.id == "change-stance" and not self.character.options.stances:
            yield Remark(NO_STANCES, "nord.optional-rules")
        elif row.id == "change-stance" and (why := self._why_no_stance(rest)):
            yield Remark(why, "nord.stance")

    def _why_no_stance(self, rest: tuple[Step, ...]) -> str:
        following = next((step for step in rest if step.row.group != "free"), None)
        if self.stance:
            return "You can take a stance only once a turn."
        if following is None or not roll_of(following):
            return "A stance must come just before an attack roll. Add an attack after the stance."
        if self.turn.stance_timing == "first" and any(roll_of(ln.step) for ln in self.lines):
            return (
                "Under your table's options, a stance must come before the turn's first attack "
                "roll."
            )
        return ""

    def _provokes(self, step: Step, subtypes: tuple[str, ...]) -> Iterator[Remark]:
        row, variant, grip = step.row, step.variant, GRIPS[self._grip]
        own_weapon = self._uses_own_weapon(step)
        if row.never_provokes or (row.spell and self._casts_defensively()):
            return
        if subtypes[0] in ("move", "complex"):
            yield Remark(NEARBY, f"nord.subtype-{subtypes[0]}")
        if variant.ranged or (own_weapon and grip.ranged):
            yield Remark(NEARBY, "nord.subtype-attack")
        if variant.unarmed or (own_weapon and grip.unarmed):
            yield Remark("the target", "nord.subtype-attack")
        if row.maneuver == row.id and roll_of(step) and not self.character.covers(row.id):
            if self.character.options.safe_maneuvers:
                yield Remark("the target, if you fail", PROVOKES_ON_FAILURE)
            else:
                yield Remark("the target", PROVOKES_FIRST)

    def _casts_defensively(self) -> bool:
        """Whether casting defensively was declared since the last spell."""
        for line in reversed(self.lines):
            if line.step.action == "cast-defensively" or line.step.row.spell:
                return not line.step.row.spell
        return False

    def _natural_attacks(self, step: Step, penalty: Term) -> list[Strike | None]:
        """Return a roll for each natural weapon on the sheet, all at the one action's penalty."""
        who, stance = self.character, self.stance or "balanced"
        armed = map(who.wielding, who.natural_attacks)
        return [
            Attack(ac=self.turn.target_ac)
            .using(each)
            .strike(
                each.attack() + d20.nonzero(penalty),
                stance_effect(stance, who.bab, each.weapon.grip),
            )
            for each in (armed if step.action == "natural-attacks" else ())
        ]

    def _strike(self, step: Step, penalty: Term) -> Strike | None:
        """Return the step's attack roll, or None if it has none or the plan lacks its numbers."""
        roll, who, turn = roll_of(step), self.character, self.turn
        charge = Term("Charge", PF1["charge_bonus"] * (roll == "charge"))
        if self._uses_own_weapon(step):
            terms = who.attack() + d20.nonzero(charge, penalty)
            return Attack(ac=turn.target_ac).using(who).strike(terms, self.effect)
        extra = d20.nonzero(charge, penalty, self.effect.to_hit)
        ranged, missing = step.variant.ranged, who.miss_chance
        if roll == "cmd":
            own = who.cmb(step.row.maneuver, ranged=ranged) + (who.weapon_terms if ranged else ())
            blow = None
            if step.variant.deals_damage and GRIPS[self._grip].works_in_grapple:
                blow = Attack().using(who).strike((), self.effect).blow
            return Strike(own + extra, turn.target_cmd, blow=blow, miss_chance=missing)
        if roll == "aid":
            return Strike(who.attack() + extra, AID_AC)
        if roll in ("other", "charge") and step.action != "natural-attacks":
            return Strike(who.plain_attack(ranged) + extra, turn.target_ac, miss_chance=missing)
        return None
