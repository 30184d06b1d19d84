"""Loads the JavaScript and CSS that a widget sends to its page."""

import gzip
import json
from base64 import b64encode
from functools import cache
from importlib import resources
from importlib.util import find_spec
from pathlib import Path

_JOINING = tuple(f"hosts/static/{name}.js" for name in ("storage", "queue", "join"))
_DRAWING = tuple(
    f"widgets/static/{name}.js" for name in ("language", "chart", "morph", "reveal", "panel")
)
_IN_JUPYTER = ("hosts/static/kernel.js", "hosts/static/jupyter.js", "widgets/static/plotly.js")
# The order matters, since a later rule overrides an earlier one.
_STYLES = ("blocks", "controls", "player", "tracker", "table", "connection")


def _packaged(path: str) -> str:
    return resources.files("novus_widgets").joinpath(path).read_text("utf-8")


def static_file(name: str) -> str:
    return _packaged(f"widgets/static/{name}")


def styles() -> str:
    """Return the style sheets of all widgets, joined into one."""
    return "\n".join(static_file(f"styles/{name}.css") for name in _STYLES)


def script(*of_host: str) -> str:
    """Return the shared scripts and the host's own, joined into one JavaScript module.

    A widget's code reaches the page as text, so one file cannot import another.
    """
    return "\n".join(map(_packaged, (*_JOINING, *of_host, *_DRAWING)))


@cache
def jupyter_script() -> str:
    """Return a widget's code for Jupyter. It is compressed, since each widget sends it again."""
    both = json.dumps({"script": script(*_IN_JUPYTER), "styles": styles()})
    packed = b64encode(gzip.compress(both.encode(), mtime=0)).decode()
    return f'const PACKED = "{packed}";\n{_packaged("hosts/static/unpack.js")}'


def plotly_js() -> bytes:
    """Return plotly.js from the plotly package, without the cost of importing plotly."""
    spec = find_spec("plotly")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("Charts need the plotly package.")
    return (Path(spec.origin).parent / "package_data" / "plotly.min.js").read_bytes()


@cache
def packed_plotly_js() -> bytes:
    return gzip.compress(plotly_js(), compresslevel=5, mtime=0)
