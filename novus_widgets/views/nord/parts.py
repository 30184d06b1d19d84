"""Helpers that Nord's reports share, to describe rolls and to pick rule cards."""

from novus_widgets.core.modifiers import Term, terms_text, total
from novus_widgets.core.wording import capital, plain
from novus_widgets.dice.notation import FormulaRoll
from novus_widgets.nord.d20 import D20, SIDES
from novus_widgets.nord.tables import FEATS
from novus_widgets.views.blocks import Note, Sum

STANDARD = "Standard Pathfinder"


def sum_block(name: str, terms: tuple[Term, ...]) -> Sum:
    return Sum(terms, name, total(terms))


def roll_note(roll: D20, verdict: str, good: bool | None = None, more: str = "") -> Note:
    """Return a note that describes a d20 roll. Its tone follows `good`, or else the success."""
    decided = roll.success != (roll.total >= roll.target)
    does = "succeeds" if roll.face == SIDES else "fails"
    natural = f" A natural {roll.face} always {does}." if decided else ""
    text = (
        f"{capital(roll.name)}: {verdict}. Die {roll.face}, {terms_text(roll.terms)}: "
        f"total {plain(roll.total)}, needed {plain(roll.target)}.{natural} {more}"
    )
    return Note(text.strip(), "good" if (roll.success if good is None else good) else "bad")


def roll_text(roll: FormulaRoll) -> str:
    """Return a rolled formula with its dice, as in "2d6+3 (dice 4, 1) = 8"."""
    faces = [
        f"{face}{'' if die.kept else ' dropped'}"
        for pool in roll.pools
        for die in pool.dice
        for face in die.faces
    ]
    faces += [f"{face} rerolled" for pool in roll.pools for face in pool.rerolled]
    if not faces:
        return plain(roll.total)
    noun = "die" if len(faces) == 1 else "dice"
    return f"{roll.text} ({noun} {', '.join(faces)}) = {plain(roll.total)}"


def range_around(middle: int, span: int = 10) -> range:
    return range(middle - span, middle + span + 1)


def feat_cards(*feats: str | bool) -> list[str]:
    """Return the card ids of feats. False is skipped, as in `improved and "improved-dodge"`."""
    return [FEATS[feat].card for feat in feats if isinstance(feat, str)]


def stance_cards(stance: str) -> list[str]:
    return [] if stance == "balanced" else ["nord.stance", f"nord.stance-{stance}"]
