"""Reports that compare an attack with the other stances, and with standard Pathfinder."""

from itertools import groupby

from novus_widgets.core.wording import counted, decimal, percent, plain, signed
from novus_widgets.nord.attack_advice import BestStance, FullAttack
from novus_widgets.nord.stances import stance_effect
from novus_widgets.nord.tables import STANCE, STANCES
from novus_widgets.views.blocks import Answer, Columns, Facts, Fold, Note, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.nord.attack import target_notes, volley_table
from novus_widgets.views.nord.parts import STANDARD, range_around
from novus_widgets.views.nord.protection import protection_cards, turns_text
from novus_widgets.views.registry import Report, view

USUAL_GRIPS = {"light": "Light", "one-handed": "One hand", "two-handed": "Two hands"}


def _best_by_ac_text(advice: BestStance, acs: range) -> str:
    """Return a phrase that names the best stance for each range of AC."""
    runs = groupby(zip(acs, advice.best_by_ac(acs), strict=True), key=lambda pair: pair[1])
    spans = [(stance, [plain(ac) for ac, _ in run]) for stance, run in runs]
    return "; ".join(
        f"{stance} against AC {run[0]}" + (f" to {run[-1]}" if len(run) > 1 else "")
        for stance, run in spans
    )


def _by_bab(bab: int) -> Table:
    step, rows = STANCE["bab_per_tier"], []
    starts = range(0, step * STANCE["top_tier"], step)
    for start in starts:
        guard = stance_effect("defensive", start)
        damage = (stance_effect("offensive", start, grip).damage for grip in USUAL_GRIPS)
        span = f"{start}+" if start == starts[-1] else f"{start}–{start + step - 1}"
        rows.append([span, *map(signed, (guard.attack, *damage, guard.ac))])
    caption = (
        "Both stances take the attack penalty. Offensive adds the damage for your grip, and "
        "defensive adds the AC"
    )
    head = ["BAB", "Attack", *USUAL_GRIPS.values(), "AC"]
    return Table(head, rows, caption, marked=[sum(bab >= start for start in starts) - 1])


@view(BestStance)
def _best_stance(advice: BestStance) -> Report:
    ac, best = advice.attack.ac, advice.best
    acs = range_around(ac, 12)
    means = advice.damage_by_ac(acs)
    here = {stance: each[acs.index(ac)] for stance, each in means.items()}
    rows = []
    for stance, row in STANCES.items():
        effect = advice.under(stance).effect
        changes = {"attack": effect.attack, "damage": effect.damage, "AC": effect.ac}
        words = ", ".join(f"{signed(by)} {name}" for name, by in changes.items() if by)
        enemy = percent(advice.enemy_chance(stance))
        rows.append([row.label, words or "none", decimal(here[stance]), enemy])
    head = ["Stance", "Changes", "Mean damage", "Enemy's chance to hit"]
    other = "balanced" if best == "offensive" else "offensive"
    detail = (
        f"deals the most damage: {decimal(here[best])} on average, against {decimal(here[other])} "
        f"in the {other} stance"
    )
    if not advice.attack.stances:
        detail = f"deals {decimal(here[best])} damage on average. Stances are switched off"
    series = [Series(STANCES[stance].name, acs, each) for stance, each in means.items()]
    return Report(
        [Answer(STANCES[best].label, detail), target_notes(advice.attack)],
        Chart(
            "Mean damage by stance, against each AC",
            series,
            "Target's AC",
            "Damage in the turn",
            chance=False,
            marks=[(ac, f"AC {ac}")],
        ),
        [
            Text(f"Best for damage: {_best_by_ac_text(advice, acs)}."),
            Table(head, rows, marked=[list(STANCES).index(best)], stacks=True),
            Fold("The stances by BAB and grip", _by_bab(advice.attack.bab)),
        ],
        [
            "nord.stance",
            *(f"nord.stance-{stance}" for stance in STANCES),
            "nord.stance-removals",
            *protection_cards(advice.attack.protection),
        ],
    )


@view(FullAttack)
def _full_attack(both: FullAttack) -> Report:
    attack = both.attack
    sides = {"Nord": attack.volley, STANDARD: both.standard}
    nord, standard = sides.values()
    answer = Answer(
        f"{decimal(nord.hits.mean, 2)} attacks",
        f"land on average in Nord, against {decimal(standard.hits.mean, 2)} in a standard full "
        f"attack of {counted(len(standard.strikes), 'roll')}",
    )
    facts = {
        "damage in Nord": decimal(nord.mean_damage),
        "damage in standard Pathfinder": decimal(standard.mean_damage),
    }
    if attack.counts_turns:
        facts["turns to drop it in Nord"] = turns_text(attack.dropping())
        facts["turns in standard Pathfinder"] = turns_text(attack.dropping(standard))
    acs = range_around(attack.ac)
    series = [
        Series(name, acs, [volley.against(ac).hits.mean for ac in acs])
        for name, volley in sides.items()
    ]
    stand_in = (
        f"For standard Pathfinder, the feat {both.feat.name} is used in place of the stance."
        if both.feat.name
        else "You qualify for no standard feat like this stance, so the standard figures use none."
    )
    return Report(
        [answer, attack.deals_damage and Facts(facts), target_notes(attack)],
        Chart(
            "How many attacks land on average, against each AC",
            series,
            "Target's AC",
            "Attacks that land",
            chance=False,
            marks=[(attack.ac, f"AC {attack.ac}")],
        ),
        [
            Columns([volley_table(volley, name) for name, volley in sides.items()]),
            attack.stance != "balanced" and Note(stand_in),
        ],
        [
            *("nord.no-iteratives", "pf1.iteratives", "pf1.melee-attack"),
            *("pf1.power-attack", "pf1.deadly-aim", "pf1.combat-expertise"),
            *("pf1.piranha-strike", "pf1.defensive-actions"),
            *protection_cards(attack.protection),
        ],
    )
