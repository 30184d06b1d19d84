"""What is stored of a character in play: a private fight, the last rolls and the TNs.

These fields are the saved format. A new one needs a default that leaves older characters as they
were.
"""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Whole
from novus_widgets.core.modifiers import Modifier, Modifiers
from novus_widgets.core.value import Value
from novus_widgets.dice.replay import ThrownDie
from novus_widgets.novus.check import TN
from novus_widgets.novus.combat.conditions import NOW, UNHINDERED, Conditions
from novus_widgets.novus.combat.defenses import DefenseResult
from novus_widgets.novus.encounter.attack_choices import OpenAttack
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.ruleset.house_rows import Modified
from novus_widgets.novus.ruleset.rules import Rules, rulebook

ME, FOE = 1, 2  # the two fighters' ids
MOST_HITS = 10_000  # stands in for hits that are not known, so that no blow drops the fighter
MOST_DAMAGE = 100_000
MOST_TAKEN = 100  # actions in a round; house rules can make some of them free

FoeNumber = Literal["defense", "armor", "hits"]
Unknown = Annotated[tuple[FoeNumber, ...], Field(max_length=3)]


class Wounds(Value):
    """The character's own damage and conditions, which are what a personal link carries."""

    damage: Annotated[int, Whole(0, MOST_DAMAGE)] = 0
    conditions: Conditions = UNHINDERED

    def as_state(self) -> "PlayState":
        """Return the state of a character with these wounds and no foe."""
        hits, sheet = MOST_HITS - self.damage, Fighter(hits=MOST_HITS)
        me = Combatant(id=ME, sheet=sheet, hits=hits, **dict(self.conditions))
        return PlayState(scene=Scene(round=NOW, fighters=(me,)))


class LastAttack(Value):
    """The last attack, kept so that a correction can work it out again with the same dice.

    Args:
        weapon: The entry of the character's `attacks` that it was made with.
        before: The fight just before it, with the dice and choices in `Scene.attack`.
        unknown: The foe's numbers that it was worked out without.
    """

    weapon: Fighter
    before: Scene
    unknown: Unknown

    @model_validator(mode="after")
    def _is_on_the_foe(self) -> Self:
        attack = self.before.attack
        if not attack or (attack.who, attack.foe) != (ME, FOE) or _ids(self.before) != [ME, FOE]:
            raise InputError("must hold an attack of the character on the foe.", field="before")
        return self

    @property
    def choices(self) -> OpenAttack:
        assert self.before.attack
        return self.before.attack

    @property
    def has_target(self) -> bool:
        """Whether the foe's DEF is known. Without it, there is only a total to call out."""
        return "defense" not in self.unknown


class PlayState(Value):
    """Everything about a character that changes in play. `PrivateFight` reads and changes it.

    Args:
        scene: The character, and the foe once there is one. None until anything happens to them.
        unknown: The foe's numbers that the player does not know. Its sheet has stand-ins there.
        taken: This round's actions. The AP left are worked out from them, and so follow Haste and
            a change of rules.
        owed: The AP that an action of an earlier round still needed when this one began.
        weapon: Which of the character's `attacks` is in hand.
        fast: Whether this round's attacks are to be Fast Attacks.
        skill_tn: The TN of skill rolls, or None for the rules' usual one. `save_tn` is the same.
        on_skill: The house rules' named modifiers that are switched on for skills, and so on.
    """

    scene: Scene | None = None
    unknown: Unknown = ()
    last_attack: LastAttack | None = None
    initiative_dice: tuple[ThrownDie, ...] = Field(default=(), max_length=1000)
    dodged: DefenseResult | None = None
    taken: tuple[Step, ...] = Field(default=(), max_length=MOST_TAKEN)
    owed: Amount = 0
    weapon: Amount = 0
    fast: Flag = Field(default=False, title="Fast Attack")

    skill_tn: Annotated[int, TN] | None = None
    save_tn: Annotated[int, TN] | None = None
    modifier: Bonus = Field(default=0, title="Modifier on every roll")
    on_skill: Modifiers = ()
    on_save: Modifiers = ()
    on_attack: Modifiers = ()
    on_dodge_block: Modifiers = ()
    on_defense: Modifiers = ()  # the foe's

    @model_validator(mode="after")
    def _is_private(self) -> Self:
        allowed = [[ME, FOE]] if self.last_attack else [[ME], [ME, FOE]]
        if (_ids(self.scene) if self.scene else [ME]) not in allowed:
            raise InputError("must hold the character, and one foe at most.", field="scene")
        return self

    @property
    def has_foe(self) -> bool:
        return self.scene is not None and FOE in _ids(self.scene)

    @property
    def wounds(self) -> Wounds:
        if self.scene is None:
            return Wounds()
        me = self.scene[ME]
        # The hits decide the health, so that it follows an edit of the full hits.
        conditions = me.conditions_in(self.scene.round).replace(health="fighting")
        conditions = conditions.replace(actions=(), owed=0, to_defense=0)  # these need `taken`
        return Wounds(damage=damage_of(me), conditions=conditions)

    def modifiers(self, what: Modified, rules: Rules) -> Modifiers:
        """Return the modifiers on one sort of roll, without any that these rules do not offer."""
        offered = rulebook(rules).modifiers_for(what)
        named = tuple(each for each in self.at(switches(what)) if each in offered)
        applies = self.modifier and what != "defense"
        return (*named, Modifier(value=self.modifier)) if applies else named


def switches(what: Modified) -> str:
    """Return the field of `PlayState` that holds the named modifiers for one sort of roll."""
    return f"on_{what.replace('-', '_')}"


def damage_of(each: Combatant) -> int:
    """Return how many hits a fighter has lost."""
    return min(max(each.sheet.hits - each.hits, 0), MOST_DAMAGE)


def _ids(scene: Scene) -> list[int]:
    return [each.id for each in scene.fighters]
