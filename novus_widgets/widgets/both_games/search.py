"""The widget that searches the rule cards of both games."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import traitlets

from novus_widgets.core.card import Card
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.novus.ruleset.rules import Rules, check_rules, rules_or_default
from novus_widgets.reference.cards import NOT_COVERED, all_cards, rule
from novus_widgets.reference.chapters import CHAPTERS, NORD_CHAPTERS
from novus_widgets.reference.glossary import glossary
from novus_widgets.reference.search import QUERY, Game, find_cards, game_of
from novus_widgets.rule_search import game_or_default
from novus_widgets.views.blocks import Fold, Row, RuleCard, Section, Text, chapter_link
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import report
from novus_widgets.views.search import NEAR_MISSES, NOTHING, where_to_try
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, TextBox, setter
from novus_widgets.widgets.novus.rules_choice import RulesChoice
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.view_state import ViewState

VIEWS = {"search": "Search", "index": "All rules", "glossary": "Glossary"}
EXAMPLES = {
    "Novus": ("Can I help a friend?", "When do I die?", "Called Shot", "TN"),
    "Nord": ("¿Cuántas acciones tengo?", "Can I attack twice?", "parada", "CMB"),
}
MOST_HITS = 6


class RuleSearch(Panel):
    """Searches and lists the rule cards of both games, with those of `game` first.

    `value` is the search text. `view` is the tab to open on: "search", "index" or "glossary".
    `game` is by default that of the campaign, if there is one.
    """

    value = traitlets.Any("")

    def __init__(
        self,
        value: str = "",
        rules: Rules | None = None,
        view: str = "search",
        game: Game | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(view, str) or view not in VIEWS:
            hint = did_you_mean(view, VIEWS)
            raise InputError(f"there is no view {quoted(view)}. {hint}", field="view")
        self._view, self._game = view, game_or_default(game)
        self._rules = rules_or_default(rules)
        self._rules_choice = RulesChoice(self)
        self._opened = ""  # the card that the reader picked, in place of the best hit
        self.shortcuts: Mapping[str, Button] = {}  # by card, to where the page around it uses it
        super().__init__(value=value, **options)

    @traitlets.validate("value")
    def _is_text(self, proposal: Any) -> str:
        return QUERY.check(proposal["value"], "value")

    @traitlets.observe("value")
    def _close_card(self, _: object) -> None:
        self._opened = ""

    def use_rules(self, rules: Rules) -> None:
        """Show the Novus cards with the numbers of these rules."""
        self._rules, self._opened = check_rules(rules), ""
        self.refresh()

    def view_state(self) -> ViewState:
        return ViewState({"search": (self._view, self.value, self._opened)})

    def restore(self, parts: Mapping[str, Any]) -> None:
        self._view, self.value, self._opened = parts["search"]

    def compose(self) -> Blocks:
        yield Choice("Look up", VIEWS, self._view, setter(self, "_view"), "tabs")
        if self._view == "glossary":
            yield report(glossary()).answer
        else:
            yield self._search() if self._view == "search" else self._index()
            yield Row(self._rules_choice.controls(self._rules, self.use_rules))

    def _search(self) -> Blocks:
        find = setter(self, "value")
        yield TextBox("Find a rule", self.value, find, "A name or a question", eager=True)
        if not self.value.strip():
            examples = Row(
                [Button(each, partial(find, each)) for each in EXAMPLES[self._game or "Novus"]]
            )
            yield Text(
                "Search the rules in this workbook, which cover rolls and fights.", quiet=True
            )
            yield LiveOnly(Section("For example", examples))
            yield self._house_cards()
        elif hits := find_cards(self.value, self._rules, MOST_HITS, self._game):
            card = rule(self._opened, self._rules) if self._opened else hits[0]
            related = [rule(each, self._rules) for each in card.related]
            yield Row(self.shortcuts.get(card.id))
            yield [RuleCard(card, game=game_of(card)), where_to_try(card)]
            shown = [*hits, *hits.near_misses]
            others = (each for each in hits if each.id not in (card.id, NOT_COVERED))
            yield Section("Also found", self._buttons(others))
            yield Section("Related rules", self._buttons(x for x in related if x not in shown))
            if hits.near_misses:
                yield Fold(NEAR_MISSES, self._buttons(hits.near_misses), key="near")
        else:
            yield Text(NOTHING, quiet=True)

    def _buttons(self, cards: Iterable[Card]) -> Content:
        buttons = [
            Button(
                f"{card.title} · {game_of(card)}",
                partial(setattr, self, "_opened", card.id),
                key=card.id,
            )
            for card in cards
        ]
        return Row(buttons)

    def _house_cards(self) -> Content:
        """Return a fold of the cards that the house rules add, then those that they change."""
        if isinstance(self._rules, str):
            return None
        own = sorted((c for c in all_cards(self._rules) if c.house), key=lambda c: bool(c.chapter))
        cards = [RuleCard(card, folded=True) for card in own]
        return Fold(f"House rules: {self._rules.title} ({len(own)})", cards, key="house")

    def _index(self) -> Blocks:
        cards = sorted(all_cards(self._rules), key=lambda card: card.title.casefold())
        yield self._house_cards()
        for chapter in dict.fromkeys((*(NORD_CHAPTERS if self._game == "Nord" else ()), *CHAPTERS)):
            if own := [RuleCard(c, folded=True) for c in cards if c.chapter == chapter.stem]:
                link = Text(chapter_link("Try these in their chapter", chapter.stem))
                yield Fold(f"{chapter.title} ({len(own)})", [link, own], key=chapter.stem)
