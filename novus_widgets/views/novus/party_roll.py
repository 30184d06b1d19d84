"""Reports on the whole party's roll."""

from novus_widgets.core.wording import decimal, listed, percent, signed
from novus_widgets.novus.roster.party_roll import PartyResult, PartyRoll, save_title
from novus_widgets.views.blocks import Answer, Facts, Fold, Note, Table, chance_answer
from novus_widgets.views.charts import Chart
from novus_widgets.views.charts.distributions import distribution_series
from novus_widgets.views.novus.check import points
from novus_widgets.views.novus.roll_text import dice_text
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view


def _assumed(roll: PartyRoll) -> Content:
    unknown = [each for each in roll.party if each.bonus is None]
    if not unknown:
        return None
    ranks = ", with no ranks" if not save_title(roll.skill) and unknown[0].unskilled else ""
    names = [f"{each.name} {signed(each.adds)}" for each in unknown[:6]]
    assumed = listed(names + (["so on"] if len(unknown) > 6 else []))
    return Note(
        f"Some sheets give no {roll.skill} bonus, so these bonuses are assumed{ranks}: {assumed}."
    )


@view(PartyRoll)
def _party_roll(roll: PartyRoll) -> Report:
    facts = {
        "that everyone succeeds": percent(roll.all_chance),
        "successes on average": decimal(sum(roll.chances)),
    }
    answer = [chance_answer(roll.any_chance, "that someone succeeds"), Facts(facts), _assumed(roll)]
    rows = [
        [each.name, signed(each.bonus), str(each.target), percent(each.chance)]
        for each in roll.rolls
    ]
    return Report(
        answer,
        Chart("How many succeed", [distribution_series("", roll.successes)], "Successes"),
        Fold("Each fighter's chance", Table(["Fighter", "Bonus", "TN", "Chance"], rows)),
        ["save" if save_title(roll.skill) else "skill-roll"],
    )


@view(PartyResult)
def _party_result(result: PartyResult) -> Report:
    rows = [
        [
            each.name,
            ", ".join(filter(None, ["✓ Success" if each.success else "✕ Failure", points(each)])),
            f"{each.total} ({dice_text(each.dice)}) against TN {each.tn}",
        ]
        for each in result.rolls
    ]
    answer = Answer(
        f"{result.successes} of {len(rows)}",
        "succeeds" if result.successes == 1 else "succeed",
        "good" if result.successes else "bad",
    )
    return Report(answer, working=Table(["Fighter", "Result", "Roll"], rows, stacks=True))
