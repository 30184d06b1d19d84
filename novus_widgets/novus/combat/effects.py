"""What each effect of a Combat Boon or a Snag changes, for whom, and how it is worded.

What an effect adds to damage is summed in sets.py.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeVar

from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, signed
from novus_widgets.novus.combat.conditions import NOW, Boost, Boosted, Conditions
from novus_widgets.novus.rolls.roll_result import RollResult

BoonEffect = Literal[
    "add", "multiply", "die", "pierce",
    "bleed", "daze", "stun", "prone", "disarm", "death", "shuffle",
    "attack-boost", "defense-boost", "initiative-boost", "inspire", "reload",
    "second-attack", "second-foe", "note",
]  # fmt: skip
SnagEffect = Literal["drop", "break", "shatter", "strain", "slow", "hurt", "astray", "note"]
EffectName = BoonEffect | SnagEffect
Whom = Literal["damage", "blow", "foe", "self", "allies"]  # "blow" is a further attack
AnyConditions = TypeVar("AnyConditions", bound=Conditions)

# Clockwise from where the victim faces, by the faces of a die.
DIRECTIONS = (
    "ahead", "ahead and to the right", "to the right", "behind and to the right",
    "behind", "behind and to the left", "to the left", "ahead and to the left",
)  # fmt: skip


class EffectKind(NamedTuple):
    """One row of the table of effects."""

    on: Whom
    rule: str = ""  # for a boon's card
    told: str = ""  # the sentence for when it has happened
    change: Callable[[Conditions, int], dict[str, Any]] = lambda was, amount: {}
    amounts: Whole = Whole(0, 100)
    boosts: Boosted | None = None  # in the next round
    in_turns: bool = False  # its amount counts the victim's next turns
    needs_weapon: bool = False  # in its victim's hand
    hurts: bool = False  # its amount is damage
    # How it can bear on dropping or stopping the foe. An "opening" needs a second attack to use it.
    tactic: Literal["", "attack", "opening", "stop", "kill"] = ""


def _weapon_lost(how: str | None) -> Callable[[Conditions, int], dict[str, Any]]:
    return lambda was, _: {"disarmed": True, "weapon_lost": how, "to_defense": 0}


def _boost(on: Boosted, name: str) -> EffectKind:
    rule, told = f"{{signed}} to your {name} next round.", f"{{who}} gets {{signed}} {name}"
    return EffectKind("self", rule, f"{told} next round.", boosts=on)


EFFECTS: dict[EffectName, EffectKind] = {
    "add": EffectKind("damage", "Add {added} to the damage."),
    "multiply": EffectKind(
        "damage", "Add the margin to Base Damage, then multiply by {amount}.", amounts=Whole(1, 10)
    ),
    "die": EffectKind("damage", "Add 1d{amount} to the damage.", amounts=Whole(2, 100)),
    "pierce": EffectKind("damage", "The foe's AR {pierced}."),
    "bleed": EffectKind(
        "foe",
        "The foe bleeds for {hits} a round.",
        "{who} bleeds for {hits} more each round.",
        lambda was, hits: {"bleeding": was.bleeding + hits},
    ),
    "daze": EffectKind(
        "foe",
        "The foe acts at {dazed} for {turns}.",
        "{who} is dazed for {turns}.",
        lambda was, turns: {"dazed": max(was.dazed, turns)},
        Whole(1, 100),
        in_turns=True,
    ),
    "stun": EffectKind(
        "foe",
        "The foe cannot act for {turns}.",
        "{who} is stunned for {turns}.",
        lambda was, turns: {"stunned": max(was.stunned, turns)},
        Whole(1, 100),
        in_turns=True,
        tactic="stop",
    ),
    "prone": EffectKind(
        "foe",
        "The foe falls prone, so melee attacks on it get {prone}.",
        "{who} is prone.",
        lambda was, _: {"prone": True},
        tactic="opening",
    ),
    "disarm": EffectKind(
        "foe",
        "The foe's weapon flies 1 to {amount} ft in a random direction.",
        "{who}'s weapon lands {amount} ft away, {direction}.",
        _weapon_lost(None),
        Whole(2, 100),
        needs_weapon=True,
    ),
    "death": EffectKind(
        "foe", "The foe dies.", "{who} dies.", lambda was, _: {"health": "dead"}, tactic="kill"
    ),
    "shuffle": EffectKind(
        "foe", "You and the foe both shift {amount} ft.", "Both shift {amount} ft."
    ),
    "note": EffectKind("foe", "{text}", "{text}"),
    "attack-boost": _boost("attack", "AB"),
    "defense-boost": _boost("defense", "DEF"),
    "initiative-boost": _boost("initiative", "initiative"),
    "inspire": EffectKind(
        "allies",
        "{signed} to each ally's initiative next round.",
        "Every ally gets {signed} initiative next round.",
        boosts="initiative",
    ),
    "reload": EffectKind(
        "self",
        "Reload now, for no AP.",
        "The weapon is loaded again.",
        lambda was, _: {"unloaded": False},
        tactic="opening",
    ),
    "second-attack": EffectKind(
        "blow",
        "Make a second attack at {signed}, on this foe or on another that you can see and reach. "
        "In melee, that foe must be next to you. A ranged weapon must be loaded.",
        amounts=Whole(-100, 100),
        tactic="attack",
    ),
    "second-foe": EffectKind(
        "blow",
        "Use the same attack total against a second foe, for normal damage and no Boon Points. In "
        "melee, that foe must be next to you. At range, it must be within {amount} ft of the "
        "first.",
    ),
    "drop": EffectKind(
        "self",
        told="{who} drops the weapon, and needs a round to get it back.",
        change=_weapon_lost("dropped"),
        needs_weapon=True,
    ),
    "break": EffectKind(
        "self", told="{who}'s weapon breaks.", change=_weapon_lost("broken"), needs_weapon=True
    ),
    "shatter": EffectKind(
        "self",
        told="{who}'s weapon shatters, and deals its wielder {amount} damage.",
        change=_weapon_lost("broken"),
        needs_weapon=True,
        hurts=True,
    ),
    "strain": EffectKind(
        "self",
        told="{who} acts at −{amount} for the rest of the fight.",
        change=lambda was, amount: {"strain": was.strain + amount},
    ),
    "slow": EffectKind(
        "self",
        told="The attack is slow, and also uses up {who}'s next {amount} AP.",
        change=lambda was, ap: {"owed": was.owed + ap},
    ),
    "hurt": EffectKind(
        "self", told="{who} takes {amount} damage.", amounts=Whole(2, 100), hurts=True
    ),
    "astray": EffectKind(
        "blow",
        told="The attack is rolled again, against the nearest ally in range if there is one.",
    ),
}


def effects_on(*whom: Whom) -> tuple[EffectName, ...]:
    """Return the names of the effects that act on any of these."""
    return tuple(name for name, kind in EFFECTS.items() if kind.on in whom)


def worded(template: str, amount: int, **words: str) -> str:
    """Fill in a template of the table with an amount and other words."""
    counts = {f"{noun}s": counted(amount, noun) for noun in ("hit", "turn")}
    return template.format(amount=amount, signed=signed(amount), **counts, **words)


class Effect(Value):
    """What one boon or snag did, other than add damage. It does nothing if the foe made its Save.

    `amount` is the rolled result: the feet that a weapon flew, or the damage that a snag dealt.
    """

    boon: str
    effect: EffectName
    amount: int
    save: RollResult | None = None
    title: str = ""
    text: str = ""  # what a "note" does
    direction: str = ""
    finds_weapon: bool = True

    @property
    def kind(self) -> EffectKind:
        return EFFECTS[self.effect]

    @property
    def happens(self) -> bool:
        return self.finds_weapon and not (self.save and self.save.success)

    def applied(self, to: AnyConditions, in_round: int = NOW) -> AnyConditions:
        """Return a fighter's conditions after this effect."""
        if not self.happens:
            return to
        changes = self.kind.change(to, self.amount)
        if on := self.kind.boosts:
            boost = Boost(name=self.title, on=on, amount=self.amount, round=in_round + 1)
            changes["boosts"] = (*to.boosts, boost)
        return to.replace(**changes) if changes else to

    def told(self, who: str) -> str:
        """Return a sentence that says what happened to the fighter named `who`."""
        if not self.happens:
            return "It is resisted." if self.finds_weapon else f"{who} holds no weapon."
        text = self.text or "The GM says what it does."
        return worded(self.kind.told, self.amount, who=who, text=text, direction=self.direction)
