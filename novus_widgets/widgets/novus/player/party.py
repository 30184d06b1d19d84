"""What a campaign adds to the play page: its party to pick from, and its rules."""

from collections.abc import Callable

from novus_widgets.campaign.current import current_campaign
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Button, Choice

DIFFERS = "Yours differ from the GM's. They stay among your earlier characters."


def other_rules_notice(rules: Rules, on: Callable[[], object]) -> Blocks:
    """A link or the Rules menu can put the page under other rules than the table's."""
    if (campaign := current_campaign()) and rules != campaign.rules:
        yield Note(f"This page is not under the present rules of {campaign.name}.", "warn")
        yield Row(Button("Use the campaign's rules", on))


def who_are_you(character: Character, on: Callable[[Character], object]) -> Content:
    campaign = current_campaign()
    if campaign is None or not campaign.party:
        return None
    rows = {each.name: each for each in campaign.party}

    def as_listed(name: str) -> Character:
        from novus_widgets.novus.player.party_member import character_of  # the page opens sooner

        return character_of(rows[name], campaign.rules)

    def pick(name: str) -> None:
        on(as_listed(name))

    choice = Choice("Who are you?", {name: name for name in rows}, character.name, pick)
    differs = character.name in rows and character != as_listed(character.name)
    anew = Button("Take the GM's numbers", lambda: pick(character.name), hint=DIFFERS)
    return Row([choice, differs and anew])
