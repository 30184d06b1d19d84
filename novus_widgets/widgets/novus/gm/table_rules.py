"""The rules that the table plays by now, which may differ from those of a fight under way."""

from collections.abc import Callable

from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.ruleset.rules import Rules, check_rules, rulebook
from novus_widgets.page_context import PageContext
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Button


class TableRules:
    """Follows the campaign's rules as they are edited, unless the tracker was given its own."""

    def __init__(self, context: PageContext, given: Rules | None) -> None:
        self._context = context
        self._given = None if given is None else check_rules(given)
        self._declined: tuple[Rules, Rules] | None = None  # a fight's rules, and those offered

    @property
    def present(self) -> Rules:
        return self._given or self._context.rules

    def in_place_of(self, rules: Rules) -> Rules:
        """Return the rules for the fight that follows one under `rules`.

        Without a campaign, what the GM chose in the menu stays, unless it has a newer version.
        """
        is_campaigns = self._context.campaign and self._given is None
        is_namesake = rulebook(rules).title == rulebook(self.present).title
        return self.present if is_campaigns or is_namesake else rules

    def targets(self, last: Targets = DEFAULT_TARGETS) -> Targets:
        """Return the targets of a new fight: the campaign's, or else those of the last fight."""
        campaign = self._context.campaign
        return campaign.targets if campaign else last

    def notice(self, rules: Rules, use: Callable[[Rules], object]) -> Blocks:
        """Yield a warning if `rules` are not the table's present ones, and a button to switch."""
        wanted = self.in_place_of(rules)
        if wanted == rules or self._declined == (rules, wanted):
            return
        old, new = rulebook(rules).title, rulebook(wanted).title
        told = (
            f"The rules have changed. This fight still follows an earlier version of {new}."
            if old == new
            else f"The campaign's rules are {new}, and this fight follows {old}."
        )
        yield Note(f"{told} Switching does not change what has already been rolled.", "warn")
        decline = Button("Keep the old rules", lambda: setattr(self, "_declined", (rules, wanted)))
        yield Row([Button("Use the present rules", lambda: use(wanted)), decline])
