"""The report on a choice of boons or snags to spend points on."""

from collections.abc import Callable

from novus_widgets.core.wording import counted, decimal, label, listed, percent
from novus_widgets.novus.combat.suggest import GOALS
from novus_widgets.novus.rolls.boon_choice import CARDS, TABLES, BoonChoice, BoonOption, Suggestion
from novus_widgets.views.blocks import Answer, Facts, Fold, Table, Text
from novus_widgets.views.charts import Chart, bars_chart
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report, view


def suggestions(
    choice: BoonChoice, action: Callable[[Suggestion], Content] | None = None
) -> Content:
    """Return a table of the best purchase for each goal. `action` adds a control to a row."""
    if choice.strike is None or not choice.points:
        return None
    rows: list[list[Content]] = []
    for each in choice.suggestions:
        if choice.strike.foe_hits_unknown and each.goal != "damage":
            continue
        if not each.value:
            rows.append([GOALS[each.goal], "No boon can do it this time", None])
            continue
        buy = listed(choice.names(each.bought)) or "Nothing"
        waits = choice.strike.called_shot == "head" and choice.dealt is None
        if waits and each.goal != "damage" and choice.replace(bought=each.bought).points_left:
            buy += ". Keep the other points, to add them to the head shot's extra points"
        worth = f"{decimal(each.value)} damage" if each.goal == "damage" else percent(each.value)
        rows.append([GOALS[each.goal], f"{buy} ({worth})", action and action(each)])
    return Table(["Goal", "Best buy", ""], rows)


def effects(choice: BoonChoice) -> list[tuple[BoonOption, str]]:
    """Return each option with the text of its effect, and its Save's odds if the foe is known."""
    saves, described = choice.saves, []
    for option in choice.options:
        text = option.text
        if save := saves.get(option.id):
            plain = choice.book.boons[option.id].replace(save="none").describe(choice.book)
            fails = percent(save.margin.at_most(-1))
            text = f"{plain} {save.name} at TN {save.tn}: the foe fails it {fails} of the time."
        described.append((option, text))
    return described


def points_left(choice: BoonChoice) -> Answer:
    return Answer(f"{choice.points_left} left", f"of {counted(choice.points, choice.currency)}")


def headline(choice: BoonChoice) -> Answer:
    left = f"{choice.points_left} of {counted(choice.points, choice.currency)} left"
    if choice.strike is None:
        return points_left(choice)
    damage = choice.damage
    span = str(damage.low) + (f" to {damage.high}" if damage.high > damage.low else "")
    bought = listed(choice.names(choice.bought))
    return Answer(f"{span} damage", f"with {bought}; {left}" if bought else left)


def answer(choice: BoonChoice) -> Content:
    if (attack := choice.strike) is None:
        return headline(choice)
    damage, figures, foe = choice.damage, choice.figures(), attack.defender.name
    facts = {
        f"to drop {foe}": percent(figures["drop_chance"]),
        f"to keep {foe} from acting": percent(figures["stop_chance"]),
    }
    if attack.foe_hits_unknown:  # both chances depend on the foe's hits
        facts = {}
    if figures["mean_damage"] > damage.mean + 1e-9:
        facts["damage on average, with the second attack"] = decimal(figures["mean_damage"])
    return [headline(choice), Facts(facts)]


def footnotes(choice: BoonChoice) -> Blocks:
    """Yield the assumptions behind the figures, and what they leave out."""
    if choice.table == "skill":
        yield Text("Bonuses marked ★ do not combine. Only one can be active at a time.", quiet=True)
    if choice.strike is not None:
        yield Text(" ".join(choice.assumptions), quiet=True) if choice.assumptions else None
        yield Fold(
            "What these figures include",
            Text(
                "They include this blow, and the foe's Saves against stuns and death. If you buy a "
                "Lightning Attack, they assume that it goes to the same foe and spends its own "
                "points on damage. They also assume that you make the best use of a head shot's "
                "extra points, which raise the TN of the foe's Saves. Bleeding, a second foe and "
                "later rounds are left out."
            ),
        )


def chart(choice: BoonChoice) -> Chart | None:
    if choice.strike is None:
        return None
    unspent = choice.replace(bought=())
    picks = {"None": unspent, "Yours": choice}
    picks |= {label(s.goal): unspent.replace(bought=s.bought) for s in choice.suggestions}
    return bars_chart(
        "The average damage with each choice of boons",
        "No boons, your boons, and the best boons for each goal",
        {name: pick.mean_damage for name, pick in picks.items()},
        y_title="Damage",
        chance=False,
    )


def cards(choice: BoonChoice) -> list[str]:
    return [CARDS[choice.table], *(choice.bought if choice.table == "combat" else ())]


@view(BoonChoice)
def _choice(choice: BoonChoice) -> Report:
    described = effects(choice)
    table = Table(
        ["Name", "Points", "Effect"],
        [[option.name, str(option.cost), text] for option, text in described],
        marked=[index for index, (option, _) in enumerate(described) if option.times],
        cards=[option.id for option, _ in described] if choice.table == "combat" else (),
        stacks=True,
    )
    whole = Fold(f"All {len(described)} {TABLES[choice.table]}", table, open=choice.strike is None)
    working = [suggestions(choice), footnotes(choice), whole]
    return Report(answer(choice), chart(choice), working, cards(choice))
