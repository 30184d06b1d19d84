"""The report on house rules: the settings that they change, and the effect on the odds."""

from functools import lru_cache

from novus_widgets.core.fields import BONUS
from novus_widgets.core.wording import counted, decimal, figure, gain_text, percent, signed
from novus_widgets.novus.cards import cards
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.house_rules.effect import (
    TRIAL_FIGHTS,
    TRIAL_SIDE,
    BoonChanges,
    BoonResult,
    Trial,
    effect,
)
from novus_widgets.novus.house_rules.settings import changes
from novus_widgets.novus.ruleset.rules import HouseRules, Rules, as_written, rulebook
from novus_widgets.views.blocks import Answer, Fold, Note, RuleCard, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view
from novus_widgets.whatif.compare import overlap

BeforeAndAfter = dict[Boon, tuple[BoonResult, BoonResult]]

BONUS_SPAN = range(-10, 16)
LABELS = {
    "chance": "Success",
    "boon_chance": "Boon",
    "snag_chance": "Snag",
    "mean_damage": "Damage",
    "duel_chance": "Duel",
}
MEANINGS = {
    "chance": "to succeed at the base TN",
    "boon_chance": "to earn a Boon Point",
    "snag_chance": "to earn a Snag Point",
    "mean_damage": "average damage of an attack",
    "duel_chance": "to win the duel",
}


def _difference(name: str, difference: float) -> str:
    if abs(difference) < 1e-12:
        return "none"
    size = (
        decimal(abs(difference) * 100) if name.endswith("chance") else decimal(abs(difference), 2)
    )
    if not size.strip("0."):
        return "tiny"
    return f"{'+' if difference > 0 else '−'}{size}"


def _chart(rules: HouseRules, bonus: int, titles: list[str]) -> Chart:
    bonuses = [bonus + step for step in BONUS_SPAN if BONUS.low <= bonus + step <= BONUS.high]
    sides: list[Rules] = [rules.extends, rules]
    series = [
        Series(f"{LABELS[name]}: {title}", bonuses, [_roll(b, side)[name] for b in bonuses])
        for name in ("chance", "boon_chance")
        for title, side in zip(titles, sides, strict=True)
    ]
    return Chart("A roll at the base TN", series, "Skill bonus")


@lru_cache(maxsize=256)
def _roll(bonus: int, rules: Rules) -> dict[str, float]:
    check = Check(bonus=bonus, rules=rules)
    return {"chance": check.chance, "boon_chance": check.boon_points.at_least(1)}


def _worth(tried: BoonResult) -> str:
    return gain_text(tried.worth.gain, tried.worth.error_margin) if tried.worth else tried.why_not


def _is_close(was: BoonResult, now: BoonResult) -> bool:
    """Return whether the confidence intervals of a boon's old and new worth overlap."""
    if not (was.worth and now.worth):
        return False
    return overlap(*((each.gain, each.error_margin) for each in (was.worth, now.worth)))


def _boon_headline(effects: BeforeAndAfter) -> Answer | None:
    for boon, (was, now) in effects.items():
        if (was.worth or now.worth) and not _is_close(was, now):
            before, after = (_worth(each) if each.worth else "none" for each in (was, now))
            return Answer(
                f"{before} → {after}",
                f"percentage points that {boon.title} adds to the chance to win",
            )
    for boon, (was, now) in effects.items():
        before, after = percent(was.afforded, 1), percent(now.afforded, 1)
        if before != after:
            return Answer(f"{before} → {after}", f"of attacks can buy {boon.title}")
    return None


def _boons(effects: BeforeAndAfter, trial: Trial) -> Content:
    rows = [
        [
            boon.title,
            f"{percent(was.afforded, 1)} → {percent(now.afforded, 1)}",
            _worth(was),
            _worth(now) + (", too close to call" if _is_close(was, now) else ""),
        ]
        for boon, (was, now) in effects.items()
    ]
    head = ["Boon", "Attacks that can buy it", "Worth before", "Worth now"]
    key = (
        "A boon's worth is how many percentage points a side adds to its chance to win by buying "
        "that boon first, compared with always buying the most damage. A boon that already gives "
        "the most damage is therefore worth about 0 here, however strong it is. The figures come "
        f"from {TRIAL_FIGHTS:,} simulated fights of {trial.first.name} × {TRIAL_SIDE} against "
        f"{trial.second.name} × {TRIAL_SIDE}. ± is a 95% confidence interval."
    )
    return [Table(head, rows, "The boons that changed", stacks=True), Text(key, quiet=True)]


def _headline(
    rules: HouseRules, before: dict[str, float], after: dict[str, float], effects: BeforeAndAfter
) -> Answer:
    """Return an answer that shows the first figure that the house rules change."""
    if not changes(rules):
        return Answer("No change yet", f"from the {rulebook(rules.extends).title} rules")
    for name in LABELS:
        was, now = figure(name, before[name]), figure(name, after[name])
        if was != now:
            return Answer(f"{was} → {now}", MEANINGS[name])
    count = counted(len(changes(rules)), "change")
    return _boon_headline(effects) or Answer(count, "with no visible effect on the figures below")


def _working(rules: HouseRules) -> Blocks:
    rows = [
        [
            change.key,
            "new" if change.was is None else as_written(change.was),
            as_written(change.now),
        ]
        for change in changes(rules)
    ]
    marked = [RuleCard(card, folded=True) for card in cards(rules) if card.house]
    table = bool(rows) and Table(["Setting", "Was", "Is"], rows)
    yield Fold(f"The changed settings ({len(rows)})", table, key="Settings")
    yield Fold(f"The changed rule cards ({len(marked)})", marked, key="Cards")


@view(HouseRules)
def _house_rules(rules: HouseRules) -> Report:
    changed = BoonChanges(trial=Trial(), rules=rules)
    later = changed.is_costly and Note(
        f"Finding the worth of so many changed boons takes {changed.describe_work()}. To see it, "
        "open these rules in nw.HouseRulesEditor."
    )
    return house_report(rules, Trial(), later)


def house_report(rules: HouseRules, trial: Trial, waiting: Content = None) -> Report:
    """Return the report on house rules, with figures for the roll and fighters in `trial`.

    If `waiting` is given, it is shown in place of the changed boons' worth, which is slow to
    simulate.
    """
    changed = BoonChanges(trial=trial, rules=rules)
    effects = changed.effects() if changed.boons and not waiting else {}
    before, after = effect(trial, rules.extends), effect(trial, rules)
    titles = [rulebook(rules.extends).title, rules.title]
    roll, first, second = signed(trial.bonus), trial.first.name, trial.second.name
    rows = [
        [
            text,
            *(figure(name, side[name]) for side in (before, after)),
            _difference(name, after[name] - before[name]),
        ]
        for name, text in LABELS.items()
    ]
    answer = _headline(rules, before, after, effects)
    table = Table(["", *titles, "Change"], rows, "What the change does")
    key = Text(
        f"Success, Boon and Snag are the chances for a roll of {roll} against the base TN. Damage "
        f"is the average when {first} attacks {second}. Duel is the chance that {first} wins a "
        "duel between them.",
        quiet=True,
    )
    boons = waiting or (bool(effects) and _boons(effects, trial))
    return Report([answer, table, key, boons], _chart(rules, trial.bonus, titles), _working(rules))
