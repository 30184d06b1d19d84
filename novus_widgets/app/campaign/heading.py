"""The heading above each page of a campaign, with its name, its pages and its party."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from novus_widgets.campaign.contents import Campaign
from novus_widgets.views.page import TEMPLATES


def heading(
    campaign: Campaign, home: str, pages: Sequence[str], more: Mapping[str, str], is_home: bool
) -> Markup:
    """Return the heading as HTML.

    `pages` has the address of each of the campaign's pages, and `more` has further links.
    """
    links = [*zip((page.title for page in campaign.pages), pages, strict=True), *more.items()]
    return Markup(
        TEMPLATES.get_template("app/campaign/templates/heading.html").render(
            campaign=campaign,
            home=home,
            links=links,
            is_home=is_home,
        )
    )
