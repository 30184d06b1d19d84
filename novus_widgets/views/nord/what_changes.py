"""The report on what Nord's rules change for one of our example builds or monsters."""

from collections.abc import Iterator

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import decimal, listed, percent, signed
from novus_widgets.nord import builds
from novus_widgets.nord.fields import option_title
from novus_widgets.nord.stat_block.conversion import damage_text
from novus_widgets.nord.strike import Volley
from novus_widgets.nord.tables import FEATS
from novus_widgets.nord.what_changes import WhatChanges
from novus_widgets.views.blocks import Answer, Fold, Items, Table, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.nord.parts import STANDARD
from novus_widgets.views.registry import Report, view

HEADS = {
    "mean_damage": "Damage",
    "chance": "Succeeds",
    "mishap_chance": "Mishap",
    "provoke_chance": "Provokes",
}
ATTACK_CARDS = (
    *("nord.dex-attack", "nord.attack-step", "nord.no-iteratives", "pf1.iteratives"),
    *("nord.stance-offensive", "pf1.power-attack"),
)
CARDS = {
    "strength-fighter": (*ATTACK_CARDS, "nord.weapon-brutality"),
    "dexterity-fighter": ATTACK_CARDS,
    "spell": ("nord.magic-attack", "pf1.save", "nord.magic-critical", "nord.magic-fumble"),
    "grapple": ("nord.cmb", "nord.cmd", "pf1.cmb", "pf1.cmd", "nord.maneuver-provoke"),
    "monster": (*ATTACK_CARDS, "nord.natural-attacks"),
    "biting-monster": ATTACK_CARDS,
}


def _written(name: str, number: float) -> str:
    if name == "mishap_chance":
        return percent(number, 1)
    return percent(number) if name.endswith("chance") else decimal(number)


def _share(asked: WhatChanges) -> str:
    return f"{decimal(100 * asked.share, 0)}%"  # `percent` is for chances, and stops at 100


def _result(asked: WhatChanges) -> str:
    return f"{_share(asked)} of standard" if asked.attacker else percent(asked.main.nord)


def _answer(asked: WhatChanges) -> Answer:
    nord, standard = asked.main
    if asked.attacker:
        detail = f"damage: {decimal(nord)} a turn in Nord, against {decimal(standard)}"
    else:
        detail = f"to succeed in Nord, against {percent(standard)} in standard Pathfinder"
    return Answer(_result(asked), detail)


def _cause(asked: WhatChanges) -> str:
    """Return which optional rule moves the main figure most, and what is left without any."""
    bare = asked.without()
    if _share(bare) == "100%":
        left = "the two games give the same result"
    else:
        why = "of Nord's three actions" if asked.attacker else "in Nord the caster rolls"
        left = f"the result is {_result(bare)}, because {why}"
    if not asked.rules_on:
        return f"With all five optional rules off, {left}."
    moving = [rule for rule in asked.causes if _result(asked.without(rule)) != _result(asked)]
    if not moving:
        return f"None of the optional rules that are on changes this. With all five off, {left}."
    most = max(moving, key=lambda rule: abs(asked.without(rule).share - asked.share))
    return (
        f"The optional rule that matters most here is “{option_title(most)}”. Without it, the "
        f"result is {_result(asked.without(most))}. With all five off, {left}."
    )


def _by_rule(asked: WhatChanges) -> Table:
    cases = {"Nord, as set here": asked}
    cases |= {f"Without “{option_title(rule)}”": asked.without(rule) for rule in asked.causes}
    if asked.rules_on:
        cases["With all five off"] = asked.without()
    rows = [
        [title, *(_written(name, pair.nord) for name, pair in case.pairs.items())]
        for title, case in cases.items()
    ]
    rows.append([STANDARD, *(_written(name, x.standard) for name, x in asked.pairs.items())])
    caption = "What makes the difference"
    return Table(["Rules", *map(HEADS.__getitem__, asked.pairs)], rows, caption, marked=[0])


def _step_title(asked: WhatChanges) -> str:
    return "Size" if asked.is_monster else "Level"


def _both_games(asked: WhatChanges, title: str, y_title: str) -> Chart:
    steps = asked.by_step()
    nord, standard = zip(*(each.main for each in steps.values()), strict=True)
    return Chart(
        title,
        [Series("Nord", list(steps), nord), Series(STANDARD, list(steps), standard)],
        _step_title(asked),
        y_title,
        chance=not asked.attacker,
        marks=_marks(asked),
    )


def _marks(asked: WhatChanges) -> list[tuple[float, str]]:
    return [] if asked.is_monster else [(asked.level, f"Level {asked.level}")]


def _chart(asked: WhatChanges) -> Chart:
    if not asked.attacker:
        return _both_games(asked, "The chance to succeed, by level", "Chance")
    steps = asked.by_step()
    shares = [round(100 * each.share) for each in steps.values()]
    return Chart(
        f"Damage in Nord, as a share of standard, by {_step_title(asked).lower()}",
        [Series("Nord", list(steps), shares), Series(STANDARD, list(steps), [100] * len(steps))],
        _step_title(asked),
        "Percent of standard",
        chance=False,
        marks=_marks(asked),
    )


def _bonuses(volley: Volley) -> str:
    return "/".join(signed(each.bonus) for each in volley.strikes)


def _numbers(asked: WhatChanges) -> dict[str, str]:
    """Return what one level or size assumes, by the heading of its column."""
    if (who := asked.attacker) and (turns := asked.turns):
        weapons = (damage_text(who.wielding(index)) for index in range(len(who.weapons)))
        return {
            "BAB": signed(who.bab),
            "Str, Dex": f"{who.strength}, {who.dexterity}",
            "Weapon": ", ".join(weapons),
            **({} if asked.is_monster else {"Other bonuses": signed(total(who.weapon_terms))}),
            "Target's AC": str(asked.target_ac),
            "Attacks in Nord": _bonuses(turns.nord),
            "In standard": _bonuses(turns.standard),
        }
    now = builds.LEVELS[asked.level]
    if asked.subject == "spell":
        cast = builds.spell(asked.level)
        return {
            "Int": str(now.main_score),
            "Spell level": str(cast.spell_level),
            "Magic attack": signed(total(cast.terms)),
            "Target's save": str(cast.save),
            "Standard DC": str(cast.standard_dc),
        }
    made = builds.maneuver(asked.level).replace(dexterity_attacks=asked.dexterity_attacks)
    nord, standard = made.strike(), made.strike(standard=True)
    return {
        "Str, Dex": f"{made.attacker.strength}, {made.attacker.dexterity}",
        "Target's Str, Dex": f"{made.target.strength}, {made.target.dexterity}",
        "CMB and CMD in Nord": f"{signed(nord.bonus)} against {nord.target}",
        "In standard": f"{signed(standard.bonus)} against {standard.target}",
    }


def _by_step(asked: WhatChanges) -> Table:
    steps = asked.by_step()
    rows = [[str(step), *_numbers(each).values()] for step, each in steps.items()]
    marked = [list(steps.values()).index(asked)]
    return Table([_step_title(asked), *_numbers(asked)], rows, marked=marked, stacks=True)


def _assumptions(asked: WhatChanges) -> Iterator[str]:
    if asked.subject == "spell":
        yield (
            "The wizard has no feats, and casts a spell of the highest level available. It deals "
            f"1d{builds.EVERYONE['spell_die']} damage for each of the wizard's levels, or half if "
            "the target saves. The target has no spell resistance."
        )
        yield "A magic attack has to beat the save. What a mishap does is not counted as damage."
        return
    if not (who := asked.attacker):
        yield (
            "The fighter and the target each have a BAB equal to their level, and neither has a "
            "feat for maneuvers."
        )
        yield "The damage from the attack that a grapple provokes is left out."
        return
    if asked.is_monster:
        agile = [size.title() for size, row in builds.MONSTERS.items() if row.get("finesse")]
        yield f"The {listed(agile)} monsters have Weapon Finesse. None has Weapon Brutality."
    else:
        feats = [FEATS[feat].name for feat in who.feats] + ["Weapon Finesse"] * who.weapon.finesse
        yield (
            f"The fighter has a {who.weapon.name.lower()}. They take {listed(feats)} as early as "
            "possible, and Improved Critical at level "
            f"{builds.EVERYONE['improved_critical_from']}."
        )
        yield (
            "Magic gear, weapon training and feats are the same in both games. They give the "
            "“Other bonuses” to hit in the table below, and any bonus to damage that does not "
            "come from Strength."
        )
    yield "The whole turn is spent on attacks. In standard Pathfinder that is a full attack."
    yield (
        "The attacker takes the offensive stance for the whole turn if that raises the damage. "
        "In standard Pathfinder, or with stances off, an attacker who is strong enough uses "
        "Power Attack instead. The attack bonuses below include the penalty for either."
    )
    yield "The target has no damage reduction, and does not dodge or parry."


@view(WhatChanges)
def _what_changes(asked: WhatChanges) -> Report:
    title = f"Damage a turn, by {_step_title(asked).lower()}"
    return Report(
        [_answer(asked), Text(_cause(asked))],
        _chart(asked),
        [
            _by_rule(asked),
            bool(asked.attacker) and Fold("Damage a turn", _both_games(asked, title, "Damage")),
            Fold("What we assume", [Items(list(_assumptions(asked))), _by_step(asked)]),
        ],
        ["nord.optional-rules", *CARDS[asked.subject]],
    )
