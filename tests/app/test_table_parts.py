"""The parts of `novus-workbook play` that need no running server."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import pytest
from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders
from tornado.web import Application

from novus_widgets.app.table import limits
from novus_widgets.app.table.access import is_from_this_computer
from novus_widgets.app.table.handlers import SocketHandler
from novus_widgets.app.table.keys import kept_keys
from novus_widgets.app.table.messages import Closing, Refused
from novus_widgets.app.table.open_pages import OpenPages, PageKey
from novus_widgets.app.table.served_page import ServedPage
from novus_widgets.app.table.server import LimitedServer
from novus_widgets.app.table.turns import Turns
from novus_widgets.core.errors import InputError
from novus_widgets.core.result_cache import own_caches
from novus_widgets.core.work import CachedWork, for_each


def in_a_loop(function):
    """After a browser test, Playwright's loop is running in the main thread."""

    async def call():
        return function()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, call()).result()


@pytest.fixture
def pages(monkeypatch):
    """Open pages without threads. `connect` returns a page's key and its socket."""
    monkeypatch.setattr("novus_widgets.app.table.open_pages.ServedPage", mock.Mock())
    seats = mock.Mock()
    opened = OpenPages(seats)

    def connect(device, id="a", address="phone", role="player", build=mock.sentinel.build):
        key, socket = PageKey(role, device, id), mock.Mock()
        in_a_loop(lambda: opened.connect(key, address, socket, build))
        return key, socket

    return SimpleNamespace(open=opened, connect=connect, seats=seats)


def test_one_address_cannot_fill_the_table_and_a_full_table_keeps_out_no_gm(pages):
    for number in range(limits.MOST_PAGES):
        if number == limits.MOST_PAGES_PER_ADDRESS:
            with pytest.raises(Refused, match="FULL"):
                pages.connect("one more", address="0")
        last = pages.connect(str(number), address=str(number // limits.MOST_PAGES_PER_ADDRESS))
    with pytest.raises(Refused, match="FULL"):
        pages.connect("late", address="another")
    for number in range(limits.MOST_PAGES + 1):
        pages.connect("gm", str(number), address="0", role="gm")

    pages.open.disconnect(*last)
    pages.connect("late", address="another")
    with pytest.raises(Refused, match="GONE"):
        pages.connect(last[0].device, build=None)


def test_only_a_page_without_a_socket_expires(pages, monkeypatch):
    pages.connect("stays")
    pages.open.disconnect(*pages.connect("leaves"))
    pages.open.expire()
    pages.open.disconnect(*pages.connect("leaves", build=None))
    monkeypatch.setattr(limits, "KEPT_SECONDS", -1)
    pages.open.expire()
    pages.connect("stays", build=None)
    with pytest.raises(Refused, match="GONE"):
        pages.connect("leaves", build=None)


def test_the_seats_hear_of_a_players_page_once_however_its_sockets_overlap(pages):
    pages.connect("the GM's", role="tv")
    first, second = pages.connect("phone"), pages.connect("phone")
    first[1].close.assert_called_once_with(Closing.REPLACED)
    for each in (first, second, second):
        pages.open.disconnect(*each)
    pages.open._reporter.shutdown()
    assert pages.seats.mock_calls == [mock.call.connect("phone"), mock.call.disconnect("phone")]


def test_updates_that_pile_up_behind_a_busy_page_count_as_one():
    may_start, has_updated, has_closed = (threading.Event() for _ in range(3))
    panel = mock.Mock(
        update=mock.Mock(side_effect=has_updated.set),
        open_on=lambda post: may_start.wait(60),
        close=has_closed.set,
    )
    page = ServedPage(lambda: panel, mock.Mock(), mock.Mock(), 0)
    for _ in range(10):
        page.update()
    may_start.set()
    assert has_updated.wait(60)
    page.end()
    assert has_closed.wait(60) and panel.update.call_count == 1


def test_turns_go_in_the_order_of_asking_and_lapse(monkeypatch):
    turns, order = Turns(), []

    def take(name):
        with turns.take():
            order.append(name)

    with ThreadPoolExecutor(3) as threads:
        with turns.take():  # it is held until the other has had its turn
            threads.submit(take, "beside long work").result(60)
        monkeypatch.setattr("novus_widgets.app.table.turns.TURN_SECONDS", 60)
        with turns.take():
            for number in range(3):
                threads.submit(take, number)
                while len(turns._line) <= number:
                    time.sleep(0.001)
        take("the first again")
    assert order == ["beside long work", 0, 1, 2, "the first again"]


def test_a_device_that_keeps_tapping_is_slowed_and_then_refused(monkeypatch):
    monkeypatch.setattr(limits, "monotonic", lambda: 1000.0)
    pace = limits.Pace()
    delays = [pace.take() for _ in range(150)]
    assert delays[:99] == [0] * 99 and delays[119] == pytest.approx(1) and delays[-1] is None
    monkeypatch.setattr(limits, "monotonic", lambda: 1008.0)
    assert pace.is_rested and pace.take(limits.MOST_BYTES) == 0


def test_a_socket_that_takes_nothing_is_dropped_before_screens_pile_up():
    socket = SocketHandler.__new__(SocketHandler)
    socket.initialize(mock.Mock())
    socket._key, socket.write_message, socket.close = None, mock.Mock(), mock.Mock()
    for _ in range(10):
        socket.send("x" * (limits.MOST_BYTES // 4))
    assert socket.write_message.call_count == 5
    socket.close.assert_called_with(Closing.FLOOD)


def test_another_computer_gets_only_so_many_connections_and_this_one_any_number(monkeypatch):
    monkeypatch.setattr(HTTPServer, "handle_stream", accept := mock.Mock())
    server, most = LimitedServer(Application()), limits.MOST_CONNECTIONS_PER_ADDRESS

    def accepted(address, is_closed=False):
        accept.reset_mock()
        for _ in range(most + 1):
            server.handle_stream(mock.Mock(closed=lambda: is_closed), (address, 1))
        return accept.call_count

    assert accepted("192.168.1.8") == most
    assert accepted("192.168.1.9", is_closed=True) == accepted("127.0.0.1") == most + 1


@pytest.mark.parametrize(("peer", "is_own"), [("127.0.0.1", True), ("192.168.1.8", False)])
def test_a_phone_that_names_this_computer_as_its_host_is_still_a_phone(peer, is_own):
    request = SimpleNamespace(remote_ip=peer, host_name="127.0.0.1", headers=HTTPHeaders())
    assert is_from_this_computer(request) == is_own


@pytest.mark.parametrize(
    ("change", "told"),
    [
        (lambda text: text[:40], "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"gm": "', '"gm": "", "was": "'), "is damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "is from a newer release"),
    ],
)
def test_secrets_that_cannot_be_read_are_reported_and_left_alone(tmp_path, change, told):
    keys = kept_keys(tmp_path, "marsh")
    (path,) = tmp_path.iterdir()
    assert kept_keys(tmp_path, "marsh") == keys != kept_keys(tmp_path, "mill")
    path.write_text(text := change(path.read_text()))
    with pytest.raises(InputError, match=f"{path.name}.*{told}.*--new-secrets"):
        kept_keys(tmp_path, "marsh")
    assert path.read_text() == text
    assert kept_keys(tmp_path, "marsh", renew=True) == kept_keys(tmp_path, "marsh") != keys


def test_another_pages_work_pushes_out_no_answer_of_ones_own():
    work = CachedWork(lambda key: for_each([key], lambda _: object()), 1)
    with own_caches(), ThreadPoolExecutor(1) as other_page:
        mine = work("mine")
        other_page.submit(work, "theirs").result()
        assert work("mine") is mine
