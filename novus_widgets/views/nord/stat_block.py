"""Shows a creature that was read from a stat block, in standard Pathfinder and in Nord."""

from collections.abc import Sequence

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, plain, signed
from novus_widgets.nord.character import Character
from novus_widgets.nord.stat_block.conversion import changes, replaced_feats, strength_feats
from novus_widgets.views.blocks import Fold, Items, Note, Section, Table, Text
from novus_widgets.views.page import Blocks

CONVERSION_RULES = ("nord.stat-block",)


def _unchanged(who: Character) -> str:
    touch, flat_footed = who.ac_against(False, touch=True), who.ac_against(False, denied_dex=True)
    parts = [
        f"AC {plain(total(who.ac))}, touch {plain(total(touch))}, "
        f"flat-footed {plain(total(flat_footed))}",
        who.hit_points and counted(who.hit_points, "hit point"),
        f"initiative {signed(total(who.initiative))}",
        who.protection.describe(),
        who.fast_healing and f"fast healing {who.fast_healing}",
        who.regeneration and f"regeneration {who.regeneration}",
    ]
    return (
        f"These are the same in both games: {'; '.join(str(each) for each in parts if each)}; and "
        "all damage."
    )


def conversion(who: Character) -> Blocks:
    """Yield what was not understood, the figures side by side, the feats and the special lines."""
    if not (notes := who.stat_block):
        return
    if notes.not_understood:
        yield Note(
            [
                Text("Check these parts, which could not be read for certain:"),
                Items(notes.not_understood),
            ],
            "warn",
        )
    yield Fold("Beside standard Pathfinder", list(_comparison(who, notes.special)), open=True)


def _comparison(who: Character, special: Sequence[str]) -> Blocks:
    yield Table(["Figure", "Standard", "Nord", "Why"], list(changes(who)), stacks=True)
    yield Text(_unchanged(who))
    feats = [*replaced_feats(who), *strength_feats(who)]
    yield bool(feats) and Section("Feats in Nord", Items(feats))
    yield bool(special) and Section("For the GM to apply: no figure includes these", Items(special))
