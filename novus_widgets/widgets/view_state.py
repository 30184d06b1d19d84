"""What a panel shows, as data from which a link, a bookmark or a restart can bring it back."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from novus_widgets.core.errors import InputError
from novus_widgets.storage.link_payload import MOST_CHARACTERS, pack


@dataclass(frozen=True)
class ViewState:
    """A panel's state as JSON data. When the live site restarts Python, `restore` gets `parts`.

    Args:
        parts: The data by key, with the most important first. None stands for nothing.
        page: The notebook that can open those parts from a link. "" is the panel's own.
        in_link: The keys that the link which wakes a sleeping page carries.
        in_address: The keys that the page's own address follows, so that a bookmark has them.
    """

    parts: Mapping[str, Any] = field(default_factory=dict)
    page: str = ""
    in_link: Collection[str] = ()
    in_address: Collection[str] = ()

    def query(self, keys: Collection[str]) -> dict[str, str]:
        """Return those parts as the words of an address, as many as an address has room for."""
        words: dict[str, str] = {}
        for key, part in self.parts.items():
            if key in keys and part is not None:
                with suppress(InputError):  # too much for a link
                    word = part if isinstance(part, str) else pack(part)
                    if len(word) + sum(map(len, words.values())) <= MOST_CHARACTERS:
                        words[key] = word
        return words

    def addresses(self) -> dict[str, Any]:
        """Return the wake-up link and the page's address, as a screen tells them to the page."""
        wake = self.query(self.in_link)
        return {
            "wake": {"stem": self.page if wake else "", "query": urlencode(wake)},
            "address": dict.fromkeys(self.in_address, "") | self.query(self.in_address),
        }
