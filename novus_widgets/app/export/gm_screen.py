"""The GM screen: two pages of tables, with every number from the rulebook."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import get_args

from novus_widgets.core.wording import counted, percent, signed
from novus_widgets.novus.combat.boon import NEEDS, Boon
from novus_widgets.novus.combat.tables import Buyable
from novus_widgets.novus.rolls.odds_table import chances
from novus_widgets.novus.rolls.target import Weight, weight_title
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules, rulebook
from novus_widgets.reference.cards import rule
from novus_widgets.views.blocks import Columns, Section, Table, Text
from novus_widgets.views.page import Blocks, Content

BONUSES = range(-1, 19)
# Around the base TN, at the places where the standard Complications and Advantages land.
TN_OFFSETS = (-10, -8, -5, -3, 0, 3, 5, 6, 8, 10, 13, 15, 20, 25)


def sheets(rules: Rules) -> list[Content]:
    book = rulebook(rules)
    rolling: list[Content] = [
        _odds(rules),
        side_by_side([_target_numbers(book), _dice(rules)], [_margins(book), _help(book)]),
        side_by_side(_entries("Skill Boons", book.skill_boons), _entries("Snags", book.snags)),
    ]
    named = {each.name: each.describe() for each in book.modifiers.values()}
    rolling.append(bool(named) and pairs("House modifiers", named))
    return [rolling, [side_by_side(actions(book), _modifiers(book)), _combat_boons(book)]]


def side_by_side(*columns: Content) -> Columns:
    return Columns([Section("", column) for column in columns])


def pairs(caption: str, rows: Mapping[str, int | str]) -> Table:
    shown = [[name, x if isinstance(x, str) else signed(x)] for name, x in rows.items()]
    return Table((), shown, caption)


def _dice(rules: Rules) -> Content:
    ids = ["dice", *(["nova-roll"] if rulebook(rules).dice.nova else [])]
    return Text(" ".join(rule(each, rules).text for each in ids))


def _odds(rules: Rules) -> Table:
    numbers = rulebook(rules).rolls
    tns = sorted({numbers.save_tn, *(numbers.base_tn + offset for offset in TN_OFFSETS)})
    rows = zip(BONUSES, chances(BONUSES, tns, rules), strict=True)
    return Table(
        ["Bonus", *(f"TN {tn}" for tn in tns)],
        [[signed(bonus), *map(percent, row)] for bonus, row in rows],
        "The chance to succeed",
    )


def _target_numbers(book: Rulebook) -> Table:
    numbers = book.rolls
    steps = {weight_title(weight): getattr(numbers, weight) for weight in get_args(Weight)}
    bases = {
        "A skill roll starts at": str(numbers.base_tn),
        "A Save starts at": str(numbers.save_tn),
    }
    return pairs("TN steps", bases | steps | {"No ranks in the skill": numbers.major_complication})


def _margins(book: Rulebook) -> Table:
    numbers = book.rolls
    return pairs(
        "Margins",
        {
            "A Boon Point (not on Saves)": f"each full {numbers.boon_step} over",
            "A Snag Point (not on Saves)": f"each full {numbers.snag_step} under",
            "Amount done": f"{numbers.percentage_base}% + {numbers.percentage_step}% a point over",
            "A tied opposed roll": f"reroll at TN {signed(numbers.tie_step)}",
        },
    )


def _help(book: Rulebook) -> Table:
    numbers = book.help
    return pairs(
        "A helper's roll moves the TN",
        {
            f"Success by {book.rolls.boon_step} or more": numbers.boon,
            "Any other success": numbers.success,
            f"Failure by less than {numbers.failure_by}": numbers.near_miss,
            f"Failure by {numbers.failure_by} to {numbers.bad_failure_by - 1}": numbers.failure,
            f"Failure by {numbers.bad_failure_by} or more": numbers.bad_failure,
        },
    )


def _priced(caption: str, rows: Iterable[tuple[int, str, str]]) -> Table:
    ordered = sorted(rows, key=lambda row: row[0])
    return Table((), [[name, str(cost), text] for cost, name, text in ordered], caption)


def _entries(caption: str, entries: Mapping[str, Buyable]) -> Blocks:
    def limits(entry: Buyable) -> str:
        most = f" Up to {entry.most} times." if entry.most > 1 else ""
        return most + ("" if entry.only == "any" else f" ({entry.only.title()} only.)")

    used = [entry for entry in entries.values() if entry.enabled]
    rows = [
        (each.cost, each.name + ("*" if each.starred else ""), each.text + limits(each))
        for each in used
    ]
    yield _priced(f"{caption}, with their cost in points", rows)
    if any(entry.starred for entry in used):
        yield Text("* Starred bonuses do not combine.", quiet=True)


def actions(book: Rulebook) -> Blocks:
    numbers = book.round
    by_cost = groupby(sorted(numbers.actions.values(), key=lambda x: x.ap), lambda x: x.ap)
    rows = [
        [f"{ap}\xa0AP", "; ".join(action.name + ("†" if action.fast else "") for action in group)]
        for ap, group in by_cost
    ]
    for kind in ("simple", "complex"):
        rows.append(["{}\xa0to\xa0{}".format(*numbers.own_costs(kind)), f"Any other {kind} action"])
    budget = f"{numbers.action_points} a round, or {numbers.hasted_action_points} with Haste"
    yield Table((), rows, f"Action Points: {budget}")
    fast = f"{numbers.fast_attack_saves} AP less, at {signed(book.combat.fast_attack)}"
    yield Text(f"† As a Fast Attack: {fast}. At most {counted(numbers.spells, 'spell')} a round.")
    yield Text(f"Instead of a canceled action: {'; '.join(numbers.cancel_choices().values())}.")


def _modifiers(book: Rulebook) -> Table:
    numbers = book.combat
    run = book.round.actions["run"].others
    return pairs(
        "Combat modifiers",
        {
            "Called Shot: arm or leg / head": _both(numbers.called_limb, numbers.called_head),
            "Off hand / improvised weapon": _both(numbers.off_hand, numbers.improvised),
            "Each extra attack / each extra foe": _both(numbers.extra_attack, numbers.extra_foe),
            "Dazed / ran this round": _both(numbers.dazed, run),
            "Each wound on the limb in use": numbers.wounded_limb,
            "Foe prone (melee) / surprised": _both(numbers.prone_foe, numbers.surprised_foe),
            "Damage with two hands": numbers.two_hands_damage,
            "Initiative when surprised": book.round.surprise_initiative,
            "DEF after a successful Dodge": numbers.dodge_defense,
            f"DEF for each full {numbers.dodge_step} of its margin": 1,
            "TN of a Block": f"{numbers.block_tn} + foe's AB",
            "Damage of a hit": "Base\xa0+\xa0margin\xa0−\xa0AR",
        },
    )


def _both(first: int, second: int) -> str:
    return f"{signed(first)} / {signed(second)}"


def _combat_boons(book: Rulebook) -> Blocks:
    used = [boon for boon in book.boons.values() if boon.enabled]
    groups = list(dict.fromkeys(boon.group for boon in used if boon.group))

    def row(boon: Boon) -> tuple[int, str, str]:
        mark = f"\xa0({chr(ord('a') + groups.index(boon.group))})" if boon.group else ""
        needs = f" Needs {NEEDS[boon.needs]}." if boon.needs in NEEDS else ""
        return boon.cost, boon.title + mark, boon.describe(book) + needs + _exclusions(boon, used)

    yield _priced("Combat Boons, with their cost in Boon Points", map(row, used))
    yield bool(groups) and Text("An attack can buy only one boon with each letter.", quiet=True)


def _exclusions(boon: Boon, boons: Sequence[Boon]) -> str:
    """Return a sentence naming the boons that this one excludes, outside its own group."""
    outside = (each for each in boons if not boon.group or each.group != boon.group)
    rivals = [each.title for each in outside if boon.clashes_with(each)]
    return f" Not with {', '.join(rivals)}." if rivals else ""
