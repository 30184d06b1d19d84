"""What a Novus party carries from one fight to the next. `fight/party.py` does the carrying.

A row's `hits_left` counts only for someone who is new to the fight.
"""

from novus_widgets.fight.party import PartyRules
from novus_widgets.novus.combat.condition_table import ending
from novus_widgets.novus.combat.wounds import health
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.fighters import Fighters, party_and_foes
from novus_widgets.novus.ruleset.rulebook import Rulebook

LASTING = (
    "hits", "hits_withheld", "health", "stable", "wounds", "tended",
    *(row.id for row in ending("treated")),
)  # fmt: skip


def party_rows(roster: Fighters) -> Fighters:
    """Return the rows of a roster's party, without allies who belong to one encounter."""
    return tuple(each for each in party_and_foes(roster)[0] if not each.encounter)


def newcomer(book: Rulebook, who: int, sheet: Fighter) -> Combatant:
    """Return a fighter who has no past, at the sheet's present hits."""
    hits, unhurt = sheet.present_hits, sheet.replace(hits_left=None)
    return Combatant(
        id=who, sheet=unhurt, hits=hits, health=health(book, hits), ap=book.round.budget()
    )


def after_the_fight(book: Rulebook, each: Combatant, who: int) -> Combatant:
    """Return a fighter with their wounds and none of their conditions, under the id `who`."""
    lasting = {name: getattr(each, name) for name in LASTING}
    return Combatant(id=who, sheet=each.sheet, row=each.row, ap=book.round.budget(), **lasting)


def is_unhurt(each: Combatant) -> bool:
    fields = Combatant.model_fields
    rest = (name for name in LASTING if name != "hits")
    return each.hits == each.sheet.hits and all(getattr(each, n) == fields[n].default for n in rest)


def with_row(each: Combatant, row: Fighter) -> Combatant:
    """Return a member with a row's numbers, and as many hits lost as before.

    Lowering the full hits never drops anyone, and raising them never revives anyone. Lost hits that
    were withheld to keep someone standing apply again if the full hits go back up.
    """
    if each.row == row:
        return each
    sheet = row.replace(hits_left=None)
    if each.hits <= 0:
        return each.replace(row=row, sheet=sheet)
    hits = each.hits - each.hits_withheld + row.hits - each.sheet.hits
    return each.replace(row=row, sheet=sheet, hits=max(hits, 1), hits_withheld=max(1 - hits, 0))


RULES = PartyRules[Scene, Combatant, Fighter](
    LASTING,
    lambda scene, who, row: newcomer(scene.book, who, row),
    lambda scene, each, who: after_the_fight(scene.book, each, who),
    with_row,
    is_unhurt,
)
