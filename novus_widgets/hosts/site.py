"""The live site as a host: Python runs in a worker of the page itself, with no Jupyter."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from novus_widgets.hosts.transport import Transport

Post = Callable[[Mapping[str, Any], bytes | None], object]


class SiteTransport(Transport):
    restarts = True
    _post: Post | None = None

    def open_on(self, post: Post) -> None:
        """From now on, `post` gets each screen and each file."""
        self._post = post
        self.on_shown()

    @property
    def is_shown(self) -> bool:
        return self._post is not None

    def show(self, screen: Mapping[str, Any], is_answer: bool = True) -> None:
        super().show(screen, is_answer)
        if self._post:
            self._post({"screen": self._screen}, None)

    def send(self, message: Mapping[str, Any], buffers: Sequence[bytes]) -> None:
        if self._post:
            self._post({"message": message}, buffers[0])

    def is_transport(self, trait: str) -> bool:
        return trait == "_screen"

    def close(self) -> None:
        self._post = None
