"""The player's aid: one page, with every number from the rulebook."""

from novus_widgets.app.export.gm_screen import actions, pairs, side_by_side
from novus_widgets.core.wording import signed
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.reference.cards import rule
from novus_widgets.views.blocks import Items, Section, Table, Text
from novus_widgets.views.both_games.diagrams import diagram
from novus_widgets.views.page import Content

MOST_COST = 2  # of the boons listed: few attacks earn more points


def aid(rules: Rules) -> Content:
    book = rulebook(rules)
    pictures = [
        Section(each.title, each.image) for each in (diagram(x, rules) for x in ("round", "attack"))
    ]
    boons = sorted(
        (x for x in book.boons.values() if x.enabled and x.cost <= MOST_COST), key=lambda x: x.cost
    )
    rows = [[boon.title, str(boon.cost), boon.describe(book)] for boon in boons]
    return side_by_side(
        [_any_roll(book, rules), pictures, Text(rule("hits", rules).text)],
        [
            actions(book),
            _choices(book),
            Table((), rows, f"Combat Boons for up to {MOST_COST} points"),
        ],
    )


def _any_roll(book: Rulebook, rules: Rules) -> Content:
    rolls = book.rolls
    lines = [
        f"{rule('dice', rules).text} Add your bonus.",
        f"Reach the Target Number (TN) to succeed. It starts at {rolls.base_tn}.",
        f"Each full {rolls.boon_step} over it earns a Boon Point, and each full {rolls.snag_step} "
        "under it earns a Snag Point. A Save earns neither.",
    ]
    return Section("Any roll", Items(lines))


def _choices(book: Rulebook) -> Table:
    numbers = book.combat
    called = f"{signed(numbers.called_limb)} / {signed(numbers.called_head)}"
    return pairs(
        "In a fight",
        {
            "Called Shot: limb / head": called,
            "Dodge: a Dex Save": f"{signed(numbers.dodge_defense)} DEF or more",
            "Block: your AB against": f"{numbers.block_tn} + the foe's AB",
        },
    )
