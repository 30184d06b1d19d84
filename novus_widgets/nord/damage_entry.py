"""Parses damage as stat blocks write it, such as "1d8+3/19–20/×3 plus 1d6 fire and grab"."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NamedTuple

from pydantic import model_validator

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS, ReadBack
from novus_widgets.core.value import Value
from novus_widgets.dice.grammar import DROP_SUFFIX, unlabeled
from novus_widgets.nord.attack_line import PrintedAttack, split_attacks

MOST_CHARACTERS = 200

_HEADING = re.compile(
    r"^\s*(?:melee|ranged|cuerpo a cuerpo|a distancia):?\s+(?!touch)", re.IGNORECASE
)

_WEAPON_KINDS = (
    "bludgeoning|piercing|slashing|non-?lethal|subdual|contundente|perforante|cortante|no letal"
)
_EXTRA_KINDS = (  # a critical hit does not multiply these
    "acid|cold|electricity|electrical|electric|lightning|fire|force|sonic|holy|unholy|precision"
    "|sneak attack|sneak|(?:negative |positive )?energy"
    "|[aá]cido|fr[ií]o|electricidad|el[eé]ctrico|fuego|fuerza|s[oó]nico|(?:ataque )?furtivo"
    "|precisi[oó]n|sagrado|sacr[ií]lego|energ[ií]a(?: negativa| positiva)?"
)
# These kinds remove no hit points when the attack hits. After "plus", neither does any kind that is
# not listed above.
_OTHER_KINDS = "bleed|sangrado|str|dex|con|int|wis|cha|strength|dexterity|constitution|wisdom"
_KIND = f"(?:{_EXTRA_KINDS}|{_WEAPON_KINDS})"
_KINDS = rf"{_KIND}(?:(?:\s*[,/]\s*|,?\s+(?:or|and|o|y)\s+){_KIND})*\b"
_DIVIDED = r"(?:\s*[/÷]\s*\d\b)?"
_DICE = rf"\d*d(?:\d+|f\b)(?:\s*{DROP_SUFFIX})?{_DIVIDED}(?:\s*[+-]\s*\d+)?"
# Matches words such as " points of fire damage" or " de daño por fuego", after dice or a number.
_KIND_IN_WORDS = re.compile(
    r"(?:(?<=\d)|(?<=-[lh])\b)\s*(?:(?:points?|puntos?|extra|of|de|por)\s+)*"
    rf"(?:(?:(?:damage|daño)\s+(?:(?:de|por)\s+)?)?"
    rf"(?P<open>\()?(?P<kind>{_KINDS})(?(open)\))(?:\s+damage)?|damage|daño)"
    r"(?![^\[]*\])",
    re.IGNORECASE,
)
_HIT_POINTS = re.compile(
    rf"(?P<first>(?P<dice>{_DICE}|\({_DICE}\)\s*[/÷]\s*\d|\d+)\s*"
    rf"(?:\[{_KINDS}(?: damage)?\]{_DIVIDED}(?:\s*[+-]\s*\d+)?)?)"
    rf"(?:\s+(?:or|o)\s+(?P=dice)\s*\[{_KINDS}\])*",
    re.IGNORECASE,
)
# Matches added, labelled dice that are not the weapon's own, unless they are in round brackets or
# are multiplied.
_ADDED_DICE = re.compile(
    rf"\s*\+\s*({_DICE}\s*\[(?:(?={_EXTRA_KINDS}){_KINDS}(?: damage)?|{_OTHER_KINDS})\]"
    rf"{_DIVIDED})"
    r"(?=\s*(?:[+-]|$))(?![^(]*\))",
    re.IGNORECASE,
)
_AND = re.compile(r"\s*(?:,\s*)?(?<![^\W\d])(?:plus|and|m[aá]s|y)\b\s*(?![^\[]*\])", re.IGNORECASE)
_TIMES = r"[x×*]\s*(?P<times>\d+)"
_THREAT = r"(?P<threat>\d\d?)\s*-\s*20"
_CRITICAL_IN_BRACKETS = re.compile(r"\s*\(\s*((?:\d\d?\s*-\s*20|20\s*/|[x×]\s*\d)[\d\s/,x×-]*)\)")
_CRITICALS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\s*[/,]\s*{_TIMES}\s*[/,]\s*{_THREAT}$",
        rf"(?:\s*[/,]\s*|(?<=[\w\]])\s+){_THREAT}(?:\s*[/,]?\s*{_TIMES})?$",
        rf"\s*[/,]\s*(?:(?P<threat>20)\s*/\s*)?{_TIMES}$",
        r"\s*/\s*(?P<threat>20)$",
        rf"(?<=[+-])\s*(?P<kept>\d+(?:\[[^\]]*\])?)\s*{_TIMES}$",
    )
]
# Stat blocks always give the number of dice, so "d6x3" stays a product, as do "1d6*3" and "1d6×10".
_BARE_MULTIPLIER = re.compile(
    r"^(?P<kept>\d+d\d+(?:\[[^\]]*\])?)\s*[x×]\s*(?P<times>[2-6])(?P<bonus>\s*[+-]\s*\d+)?$",
    re.IGNORECASE,
)


class DamageEntry(NamedTuple):
    """The parts of a damage entry. `effects` is what a hit does besides damage to hit points."""

    dice: str
    threat: int | None = None
    multiplier: int | None = None
    extra_dice: str = ""
    effects: str = ""


def read_entry(text: object, is_weapon: bool = True) -> DamageEntry | None:
    """Return the parts of a stat block's entry, or None for plain dice notation or other input."""
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        return None
    plain = text.translate(MINUS_SIGNS).strip()
    if attack := _first_attack(plain):
        return read_entry(attack.damage, is_weapon) or DamageEntry(attack.damage)
    if re.fullmatch(r"\((?:[^()]|\([^()]*\))*\)", plain):
        plain = plain[1:-1].strip()
    criticals = [*_CRITICALS, _BARE_MULTIPLIER] if is_weapon else _CRITICALS
    labelled = _labelled(plain)
    first, *parts = _AND.split(_CRITICAL_IN_BRACKETS.sub(r"/\1", labelled))
    first, critical = _without_critical(first, criticals)
    if parts and not critical:  # some stat blocks write the critical last
        parts[-1], critical = _without_critical(parts[-1], criticals)
    if is_weapon:
        parts = [*_ADDED_DICE.findall(first), *parts]
        first = _ADDED_DICE.sub("", first)
    if not (parts or critical or labelled != plain):
        return None
    extra, effects = [], []
    for part in _split_further(parts):
        if found := _HIT_POINTS.fullmatch(part):
            extra.append(found["first"])
        else:
            effects.append(re.sub(r"\s*\[([^\]]*)\]", r" \1", part))
    return DamageEntry(first, extra_dice=_summed(extra), effects=", ".join(effects), **critical)


def _summed(amounts: Iterable[str]) -> str:
    """Return amounts of damage as one formula, in which each keeps its own type.

    A plain number goes first where it would be read with the dice before it: "1d6 + 1[fire]" is
    all fire.
    """
    terms: list[str] = []
    for amount in filter(None, amounts):
        is_number = re.match(r"\d+(?![\dd])", amount, re.IGNORECASE)
        is_mixed = terms and ("[" in amount) != ("[" in terms[-1])
        terms.insert(0 if is_number and is_mixed else len(terms), amount)
    return " + ".join(terms)


def _first_attack(text: object) -> PrintedAttack | None:
    """Return the first attack of a whole line such as "maul +9 (2d6+7/×3)", if the text is one."""
    if not isinstance(text, str) or len(text) > MOST_CHARACTERS:
        return None
    attacks, _ = split_attacks(_HEADING.sub("", text.translate(MINUS_SIGNS)))
    if not (attacks and attacks[0].bonuses and re.match(r"\d", attacks[0].damage)):
        return None
    # In "1d8+3 (19-20)" and the like, what stands where a name would is dice.
    is_dice = re.search(r"(?i)(?<![a-z])d\d|\d$", re.sub(r" \+\d$", "", attacks[0].name))
    return None if is_dice else attacks[0]


def _labelled(text: str) -> str:
    """Turn each kind of damage into a label of dice notation: "1d6 fire" into "1d6[fire]"."""
    return _KIND_IN_WORDS.sub(lambda found: f"[{found['kind']}]" if found["kind"] else "", text)


def _split_further(parts: list[str]) -> list[str]:
    """Split the parts further, at commas and before more dice."""
    pieces = re.split(r",(?![^\[]*\])|\+(?=\s*\d*d\d)", ",".join(parts))
    return [re.sub(r"^\(([^()]*)\)$", r"\1", each.strip()) for each in pieces if each.strip()]


def _without_critical(text: str, patterns: list[re.Pattern[str]]) -> tuple[str, dict[str, Any]]:
    """Return the text without its threat range and multiplier, and those two by field name."""
    for pattern in patterns:
        if match := pattern.search(text):
            parts = match.groupdict()
            rest = text[: match.start()] + (parts.get("kept") or "") + (parts.get("bonus") or "")
            if rest and rest[-1] not in "+-":
                stated = {"threat": parts.get("threat"), "multiplier": parts.get("times")}
                rest, more = _without_critical(rest, patterns)  # as in "1d12×3/19-20"
                return rest, more | {name: int(number) for name, number in stated.items() if number}
    return text, {}


class WithDamageEntry(Value):
    """A value whose `entry_field` accepts a whole damage entry and fills other fields from it."""

    entry_field: ClassVar[str] = "damage_dice"

    @model_validator(mode="before")
    @classmethod
    def _from_a_stat_block(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        if isinstance(extra := given.get("extra_dice"), str) and len(extra) <= MOST_CHARACTERS:
            given = given | {"extra_dice": _labelled(extra)}
        if (entry := read_entry(given.get(cls.entry_field))) is None:
            return given
        stated = {name: part for name, part in entry._asdict().items() if part and name != "dice"}
        for name, joined in (("extra_dice", _summed), ("effects", ", ".join)):
            if name in stated and given.get(name):  # given beside the entry, so both count
                stated[name] = joined([stated[name], str(given[name])])
        if attack := _first_attack(given[cls.entry_field]):
            given = cls._from_attack(attack) | given
        return given | stated | {cls.entry_field: entry.dice}

    @classmethod
    def _from_attack(cls, attack: PrintedAttack) -> dict[str, Any]:
        """Return the fields that a whole attack line fills in, unless they are given."""
        return {}

    @classmethod
    def _implied_by(cls, changes: Mapping[str, Any]) -> dict[str, Any]:
        """A new entry replaces all of the previous one, and an attack line its bonus too."""
        if not read_entry(text := changes.get(cls.entry_field)):
            return {}
        usual = {name: cls.model_fields[name].default for name in DamageEntry._fields[1:]}
        attack = _first_attack(str(text))
        return usual | (cls._from_attack(attack) if attack else {})


def summed_entry(given: Any, field: str) -> Any:
    """Return a spell's fields with its entry as one sum, since the rules treat all of it alike."""
    entry = read_entry(given.get(field), is_weapon=False) if isinstance(given, dict) else None
    if entry is None:
        return given
    if entry.threat or entry.multiplier:
        why = "a magic attack has no threat range or multiplier. For a product, write (1d6+1) × 3."
        raise InputError(why, field=field, rule="nord.magic-critical")
    if entry.effects:
        why = f"{quoted(entry.effects)} is not damage to hit points. Leave it out."
        raise InputError(why, field=field)
    return given | {field: _summed((entry.dice, entry.extra_dice))}


def _read_back(dice: str, rest: Any) -> str:
    """Return how a damage entry was understood. `rest` has the fields that the entry fills in."""
    threat = "20" if rest.threat == 20 else f"{rest.threat}–20"
    divided = " (divided, and rounded down)" if re.search("[/÷]", unlabeled(dice)) else ""
    parts = [
        f"{dice}{divided}, critical {threat}/×{rest.multiplier}",
        rest.extra_dice and f"plus {rest.extra_dice}",
        rest.effects and f"and {rest.effects}, which the figures leave out",
    ]
    return f"Read as {', '.join(filter(None, parts))}." if dice else ""


AS_READ = ReadBack(_read_back)
