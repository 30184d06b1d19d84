"""Who may open which page, and the cookies by which a browser is known again."""

import re
import secrets
from hmac import compare_digest
from ipaddress import ip_address

from jupyter_server.auth.identity import IdentityProvider
from tornado.httputil import HTTPServerRequest
from tornado.web import RequestHandler

from novus_widgets.app.table.keys import Keys
from novus_widgets.app.table.open_pages import Role

GM_PATH = "/gm"
OWN_NAMES = ("127.0.0.1", "localhost")
DEVICE_COOKIE = "novus-device"
DEVICE_DAYS = 400  # the longest that browsers allow
_FORWARDING = re.compile(r"forwarded|^via$|(real|client|connecting)-ip$", re.IGNORECASE)


def is_from_this_computer(request: HTTPServerRequest) -> bool:
    """Return whether a request came straight from this computer, and under its own name.

    A proxy's requests come from this computer too, and so do those of a web page whose domain was
    pointed at it.
    """
    return (
        ip_address(request.remote_ip or "0.0.0.0").is_loopback
        and request.host_name in OWN_NAMES
        and not any(map(_FORWARDING.search, request.headers))
    )


def device_of(handler: RequestHandler) -> str | None:
    cookie = handler.get_cookie(DEVICE_COOKIE) or ""
    return cookie if re.fullmatch("[0-9a-f]{32}", cookie) else None


def keep_device(handler: RequestHandler) -> None:
    """Give the browser a device cookie, or renew the one that it has."""
    device = device_of(handler) or secrets.token_hex(16)
    handler.set_cookie(
        DEVICE_COOKIE, device, expires_days=DEVICE_DAYS, httponly=True, samesite="Lax"
    )


class Access:
    """Exchanges a secret for cookies. The players' cookie is Jupyter's, which chapters ask for."""

    def __init__(self, keys: Keys, identity: IdentityProvider) -> None:
        self._keys, self._identity = keys, identity

    def sign_in(self, handler: RequestHandler, role: Role, secret: str) -> bool:
        """Set a role's cookies if `secret` is its own, and return whether it is."""
        wanted = self._keys.gm if role == "gm" else self._keys.players
        if not compare_digest(secret.encode(), wanted.encode()):
            return False
        if role == "gm":
            if not is_from_this_computer(handler.request):
                return False
            name = _gm_cookie(handler)
            handler.set_signed_cookie(name, "gm", path=GM_PATH, httponly=True, samesite="Lax")
        self._identity.set_login_cookie(handler, self._identity.generate_anonymous_user(handler))
        return True

    def allows(self, handler: RequestHandler, role: Role) -> bool:
        """Return whether a request has a role's cookie."""
        if role != "gm":
            return self._identity.get_user_cookie(handler) is not None
        is_signed_in = handler.get_signed_cookie(_gm_cookie(handler)) == b"gm"
        return is_signed_in and is_from_this_computer(handler.request)


def _gm_cookie(handler: RequestHandler) -> str:
    """Name the cookie after the port, since a browser shares cookies between ports."""
    return "novus-gm-" + re.sub(r"\W", "-", handler.request.host, flags=re.ASCII)
