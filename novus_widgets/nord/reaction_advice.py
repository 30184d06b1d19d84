"""Should I react? Dodging, parrying and doing nothing, over all attacks until your next turn."""

from functools import lru_cache, partial
from itertools import groupby
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Loose, Whole
from novus_widgets.core.modifiers import Term
from novus_widgets.core.wording import capital, counted, listed, plain
from novus_widgets.dice.distribution import Distribution
from novus_widgets.nord import d20
from novus_widgets.nord.attack_line import PrintedAttack
from novus_widgets.nord.character import Character
from novus_widgets.nord.damage import DamageText, EffectsText, HitDamage
from novus_widgets.nord.damage_entry import AS_READ, WithDamageEntry
from novus_widgets.nord.defenses import Dodge, Missile, Parry, SizeGap, parry_fields
from novus_widgets.nord.fields import DodgePenaltyWhen, Multiplier, NthAttack, ThreatRange
from novus_widgets.nord.incoming_attacks import Defense, IncomingAttacks
from novus_widgets.nord.protection import (
    PROTECTION_FIELDS,
    AgainstProtection,
    Dr,
    Immune,
    Overcomes,
    Resist,
    Vulnerable,
)
from novus_widgets.nord.reaction_plans import Planner, State, Threat
from novus_widgets.nord.strike import Strike
from novus_widgets.nord.tables import ACTIONS, FEATS

MOST_OTHERS = 4
MOST_REACTIONS = 6


class Course(NamedTuple):
    """A course of action: one way to use the reaction, and the hits that then get through.

    `defense` is the same course as a `Dodge` or a `Parry`, if one of those can express it.
    """

    name: str
    hits: Distribution
    defense: Defense | None = None
    damage: float | None = None  # on average, if every enemy's damage is given
    noun: str = ""  # "dodge", "parry", "best" or none

    @property
    def harm(self) -> float:
        """The mean damage, or the mean number of attacks that land if damage is not given."""
        return self.hits.mean if self.damage is None else self.damage


class Enemy(WithDamageEntry):
    """An enemy who attacks you before your next turn."""

    _stored_if_set: ClassVar[tuple[str, ...]] = ("overcomes",)

    attack_bonus: Bonus = Field(default=0, title="Enemy's attack bonus")
    attacks: NthAttack = Field(default=1, title="Enemy's attacks this turn")
    size_gap: SizeGap = 0
    ranged: Flag = Field(default=False, title="The attacks are ranged")
    missile: Missile = "ordinary"
    damage_dice: Annotated[DamageText, AS_READ] = Field(
        default="", title="Enemy's damage, such as 1d8+3/19-20"
    )
    threat: ThreatRange = 20
    multiplier: Multiplier = 2
    extra_dice: DamageText = Field(default="", title="Extra dice, never multiplied")
    effects: EffectsText = ""

    @classmethod
    def _from_attack(cls, attack: PrintedAttack) -> dict[str, Any]:
        return {"attack_bonus": attack.bonuses[0]}

    overcomes: Overcomes = ""


class ShouldIReact(IncomingAttacks, Enemy, AgainstProtection):
    """The best use of your reaction, compared with each single dodge or parry and with none.

    They are ranked by damage if every enemy's is given, or else by how many attacks land.

    Args:
        improved_dodge: Whether you have Improved Dodge.
        improved_parry: Whether you have Improved Parry.
        deflect_arrows: Whether you have Deflect Arrows.
        dodge_penalty_when: When a dodge lowers your AC against later attacks.
        others: Enemies who attack after this one, such as [{"attack_bonus": 9, "attacks": 2}].
        dr: Your own damage reduction, such as "5/magic".
        resist: Your energy resistance, such as {"fire": 10}.
        overcomes: What the enemy's weapon is, for damage reduction, such as "magic".
    """

    kind: ClassVar[str] = "nord.should-i-react"
    _stored_if_set: ClassVar[tuple[str, ...]] = ("stances", "overcomes", *PROTECTION_FIELDS)

    attacks: NthAttack = Field(default=3, title="Enemy's attacks this turn")
    acrobatics: Bonus = Field(default=0, title="Your Acrobatics · Acrobacias")
    parry_bonus: Bonus = Field(default=0, title="Your attack bonus")
    parry_trait: Flag = Field(default=True, title="Your weapon or shield has the parry trait")
    improved_dodge: Flag = Field(default=False, title=FEATS["improved-dodge"].label)
    improved_parry: Flag = Field(default=False, title=FEATS["improved-parry"].label)
    deflect_arrows: Flag = Field(default=False, title=FEATS["deflect-arrows"].label)
    dodge_penalty_when: DodgePenaltyWhen = "success"
    others: Loose[tuple[Enemy, ...]] = Field(default=(), max_length=MOST_OTHERS)
    reactions: Annotated[int, Whole(1, MOST_REACTIONS)] = Field(default=1, title="Your reactions")
    dr: Dr = ""
    resist: Resist = ""
    immune: Immune = ""
    vulnerable: Vulnerable = ""

    def _character_fields(self, character: Character) -> dict[str, Any]:
        return {
            **super()._character_fields(character),
            **parry_fields(character),
            **dict(character.protection),
            "acrobatics": character.skill("acrobatics"),
            "improved_dodge": character.has("improved-dodge"),
            "improved_parry": character.improved_parry,
            "reactions": min(character.reactions, MOST_REACTIONS),
        }

    @property
    def enemies(self) -> tuple[Enemy, ...]:
        return (self, *self.others)

    @property
    def weighs_damage(self) -> bool:
        return all(each.damage_dice or each.extra_dice for each in self.enemies)

    def _defense(self, reaction: type[Defense], enemy: Enemy, **timing: Any) -> Defense:
        fields = {k: v for k, v in (dict(self) | dict(enemy)).items() if k in reaction.model_fields}
        return reaction(**fields, **timing, **{"improved": self.at(f"improved_{reaction.noun}")})

    def _defenses_against(self, enemy: Enemy) -> dict[str, Defense | InputError]:
        """Return the dodge and the parry against an enemy, or the error that forbids each."""
        found: dict[str, Defense | InputError] = {}
        for reaction in (Dodge, Parry):
            try:
                found[reaction.noun] = self._defense(reaction, enemy)
            except InputError as error:
                found[reaction.noun] = error
        return found

    @property
    def refusals(self) -> dict[str, InputError]:
        """The error that forbids a reaction against some enemy, by "dodge" or "parry"."""
        every = (
            pair for each in reversed(self.enemies) for pair in self._defenses_against(each).items()
        )
        return {noun: found for noun, found in every if isinstance(found, InputError)}

    def _threats(self) -> list[Threat]:
        threats = []
        for number, enemy in enumerate(self.enemies, 1):
            defenses = {
                k: v for k, v in self._defenses_against(enemy).items() if isinstance(v, Defense)
            }
            blow = HitDamage(
                enemy.damage_dice,
                Term("", 0),
                enemy.extra_dice,
                overcomes=enemy.overcomes,
                protection=self.protection,
            )
            for nth in range(1, enemy.attacks + 1):
                whose = f"enemy {number}'s" if self.others else "the"
                name = (
                    f"{whose} {d20.ordinal(nth)} attack" if enemy.attacks > 1 else f"{whose} attack"
                )
                terms = (Term("Attack bonus", enemy.attack_bonus), d20.attack_step(nth))
                strike = Strike(terms, self.unopposed_ac, enemy.threat, enemy.multiplier)
                threats.append(
                    Threat(
                        name, strike._replace(blow=blow if self.weighs_damage else None), defenses
                    )
                )
        return threats

    @property
    def courses(self) -> list[Course]:
        """Every course of action, the best first. Among equals, the simpler comes first."""
        return list(_courses(self))

    @property
    def best(self) -> Course:
        return _courses(self)[0]

    @property
    def advice(self) -> str:
        """The best plan in a sentence."""
        planner, rules = _planner(self), []
        for number, threat in enumerate(planner.threats):
            choices = [planner.best(planner.start._replace(attack=number), f) for f in d20.FACES]
            rules += _instructions_for(threat, choices)
            if all(choices):  # the first reaction is gone by now
                break
        if not rules:
            return "Keep your reaction: no dodge or parry helps here."
        more = " The figure assumes that each further reaction is used in the best way."
        whole = "; ".join(rules) + (", whichever comes first." if len(rules) > 1 else ".")
        return capital(whole) + (more if self.reactions > 1 else "")

    @property
    def warnings(self) -> tuple[str, ...]:
        found = [
            f"{ACTIONS[noun].label}: {why.problems[0].text}" for noun, why in self.refusals.items()
        ]
        if not self.weighs_damage and any(each.damage_dice for each in self.enemies):
            found.append(
                "Some enemies have no damage entered, so this advice goes by how many attacks land."
            )
        return tuple(found)

    def describe(self) -> str:
        others = f", and {counted(len(self.others), 'more enemy', 'more enemies')}"
        return f"Should I react to {self._described()}{others if self.others else ''}?"

    def figures(self) -> dict[str, float]:
        courses = [each for each in reversed(_courses(self)) if each.noun != "best"]
        best_of = {f"mean_hits_{each.noun or 'without'}": each.hits.mean for each in courses}
        damage = {} if self.best.damage is None else {"mean_damage": self.best.damage}
        return {"mean_hits": self.best.hits.mean} | dict(sorted(best_of.items())) | damage


def _instructions_for(threat: Threat, choices: list[str]) -> list[str]:
    """Return instructions such as "dodge the first attack", from the choice for each face."""
    bonus, rules = threat.strike.bonus, []
    for noun in threat.defenses:
        runs = [list(run) for it, run in groupby(d20.FACES, lambda f: choices[f - 1]) if it == noun]
        spans = [
            plain(run[0] + bonus) + (f" to {plain(run[-1] + bonus)}" if len(run) > 1 else "")
            for run in runs
        ]
        when = "" if choices.count(noun) == d20.SIDES else f" if its total is {listed(spans, 'or')}"
        if runs:
            rules.append(f"{noun} {threat.name}{when}")
    return rules


@lru_cache(maxsize=16)
def _planner(question: ShouldIReact) -> Planner:
    sees_roll = question.defense_declared == "after"
    return Planner(question._threats(), question.reactions, sees_roll, question.weighs_damage)


def _react_once(planner: Planner, noun: str, attacks: range, state: State, face: int) -> str:
    """Return the choice of a plan that reacts only once, to one of `attacks`.

    If the roll is seen first, the plan waits for an attack that the reaction could stop.
    """
    threat = planner.threats[state.attack]
    defense = threat.defenses.get(noun)
    if defense is None or state.attack not in attacks or state.reactions < planner.start.reactions:
        return ""
    return noun if not planner.sees_roll or defense.could_stop(face, threat.strike.bonus) else ""


@lru_cache(maxsize=16)
def _courses(question: ShouldIReact) -> tuple[Course, ...]:
    planner = _planner(question)
    count = len(planner.threats)

    def course(name: str, plan: Any, noun: str = "", defense: Defense | None = None) -> Course:
        hits, damage = planner.follow(plan)
        return Course(name, hits, defense, damage if question.weighs_damage else None, noun)

    found = [course("Do not react", lambda state, face: "")]
    timings: list[tuple[str, range, dict[str, Any]]] = [
        (threat.name, range(n, n + 1), {"react_to": n + 1})
        for n, threat in enumerate(planner.threats)
    ]
    if count > 1 and planner.sees_roll:
        timings.append(("the first blow that you can stop", range(count), {"or_later": True}))
    for reaction in (Dodge, Parry):
        noun, row = reaction.noun, ACTIONS[reaction.noun]
        for which, attacks, timing in timings:
            if any(noun in planner.threats[n].defenses for n in attacks):
                alone = None if question.others else question._defense(reaction, question, **timing)
                plan = partial(_react_once, planner, noun, attacks)
                found.append(course(f"{row.name} ({row.spanish}) {which}", plan, noun, alone))

    def harm(each: Course) -> float:
        return round(each.harm, 10)

    best = course(
        "Decide roll by roll" if planner.sees_roll else "React more than once", planner.best, "best"
    )
    if harm(best) < min(map(harm, found)):
        found.append(best)
    return tuple(sorted(found, key=harm))
