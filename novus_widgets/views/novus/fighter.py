"""The report on a fighter."""

from novus_widgets.core.wording import label, plain, signed
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.columns import NEEDED, Column, columns, skills_text
from novus_widgets.views.blocks import Answer, Facts, Text
from novus_widgets.views.registry import Report, view

ROLLED = ("_bonus", "_save", "initiative", "acrobatics")  # added to dice, so shown with a sign


def _written(fighter: Fighter, column: Column) -> str:
    value = column.write(fighter)
    if isinstance(value, int):
        return signed(value) if column.field.endswith(ROLLED) else plain(value)
    return fighter.encounter if column.field == "encounter" else label(str(value))


@view(Fighter)
def _fighter(fighter: Fighter) -> Report:
    """Return a report with the main totals, and every other field that is not at its default."""
    given = {*NEEDED, *dict(fighter.__repr_args__())} - {"name", "side", "skills"}
    facts = {c.title: _written(fighter, c) for name, c in columns().items() if name in given}
    lines = [("Skills", skills_text(fighter.skills)), *fighter.notes]
    more = [Text(f"{heading}: {text}", quiet=True) for heading, text in lines if text]
    return Report([Answer(fighter.name, fighter.side), Facts(facts), more])
