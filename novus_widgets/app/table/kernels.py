"""The chapters' kernels under `novus-workbook play`: how many there are, and when they end."""

import asyncio
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError, authenticated
from voila.shutdown_kernel_handler import VoilaShutdownKernelHandler
from voila.tornado.handler import TornadoVoilaHandler

MOST_KERNELS = 16  # about 2 GB
ABANDONED_AFTER = 180  # seconds with no page connected
TIME_TO_LOAD = timedelta(seconds=60)

# Voila does not tell a request's handler which kernel it started.
_started: ContextVar[str | None] = ContextVar("started", default=None)


class TableKernels(AsyncMappingKernelManager):
    """Limits the number of kernels, and ends those that no page is connected to.

    A phone often disconnects without notice, and its kernel would otherwise run forever.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(  # type: ignore[no-untyped-call]
            cull_idle_timeout=ABANDONED_AFTER, cull_interval=20, cull_busy=True, **options
        )
        self._start_lock = asyncio.Lock()
        self._loading: set[str] = set()
        self.running_cells: set[str | None] = set()

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        async with self._start_lock:
            if len(self) >= MOST_KERNELS:
                oldest = self._longest_abandoned()
                await self.shutdown_kernel(oldest, now=True)  # type: ignore[no-untyped-call]
            kernel_id: str = await super().start_kernel(**options)
        self._loading = {kernel_id, *filter(self.__contains__, self._loading)}
        self.running_cells.add(kernel_id)
        _started.set(kernel_id)
        return kernel_id

    def _longest_abandoned(self) -> str:
        now = datetime.now(UTC)
        left = {
            each["id"]: datetime.fromisoformat(each["last_activity"])
            for each in self.list_kernels()  # type: ignore[no-untyped-call]
            if not each["connections"]
        }
        for kernel_id in sorted(left, key=left.__getitem__):
            if kernel_id not in self._loading or now - left[kernel_id] > TIME_TO_LOAD:
                return str(kernel_id)
        raise HTTPError(HTTPStatus.SERVICE_UNAVAILABLE)

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        self._loading.discard(kernel_id)
        if kernel_id in self:
            # Jupyter counts from the last tap, which leaves a quiet page no time to reconnect.
            self.get_kernel(kernel_id).last_activity = datetime.now(UTC)  # type: ignore[attr-defined]


class PageHandler(TornadoVoilaHandler):
    """Sends a page, and ends its kernel if the visitor left before the page was complete."""

    _was_left = False

    def on_connection_close(self) -> None:
        self._was_left = True
        super().on_connection_close()

    @authenticated
    async def get(self, path: str | None = None) -> None:
        _started.set(None)
        try:
            await super().get(path)
        finally:
            self.kernel_manager.running_cells.discard(kernel_id := _started.get())
        if self._was_left and kernel_id in self.kernel_manager:
            await self.kernel_manager.shutdown_kernel(kernel_id, now=True)


class ShutdownHandler(VoilaShutdownKernelHandler):
    """Ends a kernel when its page is left, unless the kernel is still running cells.

    Ending it then would print a traceback, so `PageHandler` ends it afterwards.
    """

    @authenticated
    async def post(self, kernel_id: str) -> None:
        if kernel_id not in self.kernel_manager.running_cells:
            await super().post(kernel_id)


HANDLER_OVERRIDES = {TornadoVoilaHandler: PageHandler, VoilaShutdownKernelHandler: ShutdownHandler}
