"""Takes a widget's screens and its user's messages between a kernel and a Jupyter page."""

import os
from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from anywidget import AnyWidget

from novus_widgets.hosts.transport import Transport

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class JupyterTransport(Transport, AnyWidget):
    """A transport that is also a Jupyter widget, and so can be shown by a cell."""

    def __init__(self, **options: Any) -> None:
        self._wanted = False
        super().__init__(model_id=uuid4().hex, **options)

    @property
    def is_shown(self) -> bool:
        return self.comm is not None or super().is_shown

    def show(self, screen: Mapping[str, Any], is_answer: bool = True) -> None:
        # The id is random, and of no use to a page that Jupyter does not serve.
        super().show({**screen, "model": self._model_id} if self._wanted else screen, is_answer)

    def send_file(self, message: Mapping[str, Any], data: bytes) -> None:
        super().send_file(message, data)
        self.send(message, [data])  # it does nothing unless a cell shows this widget

    def is_transport(self, trait: str) -> bool:
        return trait in ("comm", "keys", "log") or trait in self.keys

    # A widget gets its model in the browser only when it is first shown. One inside another
    # never does, so they can be made and dropped freely.
    def open(self) -> None:
        if self._wanted and self.comm is None:
            self.on_shown()
            super().open()

    @property
    def model_id(self) -> str:
        if not self._wanted:
            self._wanted = True
            self.open()
        return str(super().model_id)

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        Transport.close(self)
        AnyWidget.close(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        # By this the server tells, in a saved notebook, a widget whose kernel is gone.
        return data | {WIDGET_VIEW: data[WIDGET_VIEW] | {"process": os.getpid()}}, metadata

    def _handle_custom_msg(self, content: Any, buffers: Any) -> None:
        if "view" not in content:
            super()._handle_custom_msg(content, buffers)
        elif not self.receive(content, buffers):
            self.send_state("_screen")
