"""The limits of `novus-workbook play`, on real kernels."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from tornado.web import HTTPError

from novus_widgets.app.table import kernels as table_kernels
from novus_widgets.app.table.kernels import ABANDONED_AFTER, TIME_TO_LOAD, TableKernels

A_WHILE = timedelta(seconds=ABANDONED_AFTER + 1)


@pytest.fixture
def at_a_table_for_three(monkeypatch, tmp_path):
    monkeypatch.setattr(table_kernels, "MOST_KERNELS", 3)

    async def play(story):
        kernels = TableKernels(root_dir=str(tmp_path), connection_dir=str(tmp_path))
        try:
            await story(kernels, *[await kernels.start_kernel() for _ in range(3)])
        finally:
            await kernels.shutdown_all(now=True)

    # After a browser test, Playwright's loop is running in the main thread.
    with ThreadPoolExecutor(1) as thread:
        yield lambda story: thread.submit(asyncio.run, play(story)).result()


def test_a_newcomer_takes_the_place_of_the_longest_abandoned(at_a_table_for_three):
    async def story(kernels, staying, left_last, left_first):
        for each in (staying, left_last, left_first):
            kernels.notify_connect(each)
        kernels.notify_disconnect(left_first)
        kernels.get_kernel(left_first).last_activity -= timedelta(seconds=1)
        kernels.notify_disconnect(left_last)
        newcomer = await kernels.start_kernel()
        assert set(kernels.list_kernel_ids()) == {staying, left_last, newcomer}

    at_a_table_for_three(story)


def test_a_connected_or_loading_page_keeps_its_place(at_a_table_for_three):
    async def story(kernels, quiet, busy, loading):
        kernels.notify_connect(quiet)
        kernels.notify_connect(busy)
        kernels.get_kernel(quiet).last_activity -= A_WHILE
        with pytest.raises(HTTPError, match="503"):
            await kernels.start_kernel()

        kernels.get_kernel(loading).last_activity -= 2 * TIME_TO_LOAD
        both = [kernels.start_kernel(), kernels.start_kernel()]
        newcomer, refused = await asyncio.gather(*both, return_exceptions=True)
        assert refused.status_code == 503
        assert set(kernels.list_kernel_ids()) == {quiet, busy, newcomer}

    at_a_table_for_three(story)


def test_a_kernel_ends_minutes_after_its_page_left_and_not_after_its_last_tap(at_a_table_for_three):
    async def story(kernels, quiet, just_dropped, long_gone):
        for each in (quiet, just_dropped, long_gone):
            kernels.notify_connect(each)
        kernels.notify_disconnect(long_gone)
        for each in (quiet, just_dropped, long_gone):
            kernels.get_kernel(each).last_activity -= A_WHILE
        kernels.notify_disconnect(just_dropped)
        await kernels.cull_kernels()
        assert set(kernels.list_kernel_ids()) == {quiet, just_dropped}

    at_a_table_for_three(story)
