"""The recap for players, as one HTML file that needs nothing else."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from novus_widgets.core.wording import counted, decimal
from novus_widgets.fight.recap.archive import DatedLedger
from novus_widgets.fight.recap.evenings import date_text, evenings_of
from novus_widgets.fight.recap.ledger import Ledger
from novus_widgets.fight.recap.luck import Luck
from novus_widgets.fight.recap.totals import totals_of
from novus_widgets.views.page import TEMPLATES
from novus_widgets.views.recap import words

TEMPLATE = "views/templates/players_recap.html"


class _Scale(NamedTuple):
    """An axis that holds every character's average and usual range."""

    low: float
    high: float

    def place(self, value: float) -> str:
        return f"{100 * (value - self.low) / (self.high - self.low):.1f}%"


def players_page(seen: Iterable[DatedLedger], title: str, terms: words.Terms) -> str:
    """Return the page for the players' ledgers. It is given nothing else of the fights.

    A fight in which the players saw no roll and no blow is left out.
    """
    fights = sorted((f for f in seen if f.ledger.first_step is not None), key=lambda f: f.time)
    ledgers = [each.ledger for each in fights]
    evenings = evenings_of(each.time for each in fights)
    by_evening: dict[str, list[str]] = {}
    for ledger, time in fights:
        by_evening.setdefault(date_text(evenings[time]), []).append(_fight_text(ledger))
    dates, rows = list(by_evening), totals_of(ledgers)
    lucks = {row.name: luck for row in rows if (luck := row.luck)}
    return TEMPLATES.get_template(TEMPLATE).render(
        title=title,
        dates=" to ".join(dict.fromkeys(dates[:1] + dates[-1:])),
        summary=f"{counted(len(ledgers), 'fight')}, {words.summary_text(ledgers)}",
        note=words.text_steps_note(ledgers) or terms.for_players,
        bars=words.damage_of(rows),
        characters={row.name: words.facts_of(row, terms) for row in rows},
        lucks=lucks,
        scale=_scale(lucks.values()),
        fights=by_evening,
        words=words,
        decimal=decimal,
    )


def _fight_text(ledger: Ledger) -> str:
    foes = words.tally_text(Counter(each.name for each in ledger.people if each.is_foe))
    rounds = f", {counted(ledger.rounds, 'round')}" if ledger.rounds else ""
    return (f"Against {foes}" if foes else "No foe in sight") + rounds


def _scale(lucks: Iterable[Luck]) -> _Scale:
    values = [value for luck in lucks for value in (luck.mean, *luck.usual)] or [0]
    return _Scale(min(values) - 1, max(values) + 1)
