"""The report on a fighter worked out from stats."""

from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import counted, label, signed
from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.novus.fighter import Fighter
from novus_widgets.views.blocks import Answer, Columns, Facts, Fold, Sum
from novus_widgets.views.registry import Report, view

CARDS = ("stat-bonus", "starting-hits", "defense", "base-damage", "armor")


@view(FromStats)
def _from_stats(sheet: FromStats) -> Report:
    fighter, bonuses = sheet.fighter, sheet.bonuses
    signs = ("initiative", "strength_save", "dexterity_save", "constitution_save")
    titles = {name: field.title or name for name, field in Fighter.model_fields.items()}
    answer = [
        Answer(
            f"AB {signed(fighter.attack_bonus)}, DEF {fighter.defense}",
            f"{counted(fighter.hits, 'hit')}, Base Damage {fighter.base_damage}, AR "
            f"{fighter.armor}",
        ),
        Facts({titles[name]: signed(fighter.at(name)) for name in signs}),
    ]
    stats = Facts({f"{label(stat)} bonus": signed(bonus) for stat, bonus in bonuses.items()})
    sums = [Sum(terms, titles[name], total(terms)) for name, terms in sheet.sums.items()]
    return Report(answer, None, Fold("Working", [stats, Columns(sums)]), CARDS)
