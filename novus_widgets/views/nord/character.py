"""The report on a character: the figures that the calculators take from it."""

from novus_widgets.core.modifiers import terms_text, total
from novus_widgets.core.wording import counted, listed, plain, signed
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.character import SAVES, Character
from novus_widgets.nord.d20 import ordinal
from novus_widgets.nord.tables import CLASSES, FEATS, TURN
from novus_widgets.views.blocks import Facts, Fold, Items, Text
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.nord.parts import feat_cards, range_around
from novus_widgets.views.nord.stat_block import CONVERSION_RULES, conversion
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes

SAVE_NAMES = {
    "fortitude": "Fortitude · Fortaleza",
    "reflex": "Reflex · Reflejos",
    "will": "Will · Voluntad",
}
RULES = (
    *(
        "pf1.modifier",
        "pf1.rounding",
        "pf1.stacking",
        "pf1.size",
        "nord.dex-attack",
        "pf1.str-damage",
        "pf1.natural-weapons",
    ),
    *("pf1.ac", "nord.cmb", "nord.cmd", "nord.static-saves", "nord.casting-ability"),
    *("pf1.hit-points", "pf1.disabled", "pf1.dying", "pf1.dead", "pf1.temporary-hp"),
    *("pf1.nonlethal", "pf1.rest", "pf1.fast-healing", "pf1.dr", "pf1.energy", "pf1.max-dex"),
    "nord.optional-rules",
)


def _working(who: Character) -> Content:
    sums = {"Attack": who.attack(), "AC": who.ac, "CMB": who.cmb(), "CMD": who.cmd()}
    sums |= {name.title(): who.save(name) for name in SAVES}
    lines = [f"{name} {plain(total(terms))}: {terms_text(terms)}." for name, terms in sums.items()]
    lines.append(f"Strength to damage: {signed(who.strength_damage)}.")
    lines.append(
        f"Casts as {CLASSES[who.caster_class].name}: {terms_text([who.casting_modifier()])}."
    )
    if extra := who.extra_opportunities:
        lines.append(f"{counted(extra, 'extra attack')} of opportunity a round.")
    if who.reactions > 1:
        lines.append(f"{who.reactions} reactions a round.")
    return Fold("Working", Items(lines))


@view(Character)
def _character(who: Character) -> Report:
    figures = who.figures()
    attack = Attack(attacks=TURN["actions"]).using(who)
    facts = {
        "attack": signed(attack.bonus) if who.weapon.count else "no",
        "damage": attack.damage_dice.replace("-", "−") or "no",
        "AC · CA": plain(int(figures["ac"])),
        "CMB · BMC": signed(int(figures["cmb"])),
        "CMD · DMC": plain(int(figures["cmd"])),
        **{label: plain(int(figures[name])) for name, label in SAVE_NAMES.items()},
    }
    feats = listed([FEATS[feat].label for feat in who.feats]) or "none"
    acs = range_around(attack.bonus + 8)
    series = [
        Series(ordinal(nth).title(), acs, [strike._replace(target=ac).chance for ac in acs])
        for nth, strike in enumerate(attack.volley.strikes, 1)
    ]
    return Report(
        [
            Facts(facts),
            bool(who.feats or not who.stat_block) and Text(f"Feats: {feats}.", quiet=True),
            warning_notes(who.warnings),
            list(conversion(who)),
        ],
        Chart("Each attack's chance to hit", series, "Target's AC"),
        _working(who),
        [*(CONVERSION_RULES if who.stat_block else ()), *RULES, *feat_cards(*who.feats)],
    )
