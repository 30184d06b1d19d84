"""What one visitor may ask of the server. docs/table.md states each of these."""

from time import monotonic

MOST_PAGES = 64  # of players and TVs; the GM's do not count
MOST_PAGES_PER_ADDRESS = 32
MOST_PAGES_PER_DEVICE = 6
MOST_CONNECTIONS_PER_ADDRESS = 128
KEPT_SECONDS = 1800.0  # how long a page waits for its socket to come back
PING_SECONDS = 6.0  # between pings, and for the answer to one

MOST_BYTES = 6_000_000  # a page's first message reports the browser's storage, of up to 5 MB
MOST_BYTES_FROM_GM = 26_000_000  # the same, with a fight
MOST_FILE_BYTES = 1_000_000  # in a player's upload
MOST_BODY_BYTES = 100_000  # of a plain request
MOST_WAITING = 16  # unanswered messages; our own page sends one at a time

MESSAGES_PER_SECOND = 20.0
MESSAGES_AT_ONCE = 100.0
BYTES_PER_MESSAGE = 100_000  # a larger message counts as several
MOST_DELAY_SECONDS = 2.0


class Pace:
    """A token bucket for one device's messages and new sockets."""

    def __init__(self) -> None:
        self._paid_until = 0.0

    @property
    def is_rested(self) -> bool:
        """Whether the bucket is full, and so no different from a new one."""
        return self._paid_until <= monotonic()

    def take(self, size: int = 0) -> float | None:
        """Count a message, and return the seconds that it must wait, or None for a flood."""
        now = monotonic()
        cost = (1 + size // BYTES_PER_MESSAGE) / MESSAGES_PER_SECOND
        until = max(self._paid_until, now) + cost
        delay = until - now - MESSAGES_AT_ONCE / MESSAGES_PER_SECOND
        if delay > MOST_DELAY_SECONDS:
            return None
        self._paid_until = until
        return max(delay, 0.0)
