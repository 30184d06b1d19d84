"""The error for a mistake in a campaign's files."""

from novus_widgets.core.errors import InputError


class CampaignError(InputError):
    """It says which file to correct, so a notebook shows it without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return ["The campaign cannot be read.", *str(self).splitlines()]
