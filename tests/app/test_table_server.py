"""A running `novus-workbook play`, used over HTTP and websockets, well and badly."""

import json
import re
import socket
import stat
import time
from contextlib import contextmanager, suppress
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from tornado.httpclient import HTTPClientError
from tornado.websocket import WebSocketClosedError

from novus_widgets import novus
from novus_widgets.app.table import limits
from novus_widgets.app.table.messages import Closing
from novus_widgets.whatif.links import question_query
from novus_widgets.widgets.controls import File
from tests.campaigns import campaign_without_handouts
from tests.heaviest import HEAVIEST
from tests.serving import playing
from tests.socket_driver import PATIENCE, Device

ROLL = urlencode(question_query(novus.Check(bonus=5, tn=15)))
# It takes minutes.
COSTLY = urlencode(question_query(HEAVIEST["Battle, 100,000 fights at 10,000 hits"]()))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    home = tmp_path_factory.mktemp("table")
    with playing(home, "--campaign", campaign_without_handouts(home / "campaign")) as running:
        yield running


@pytest.fixture(scope="module")
def gm(table):
    return Device(table.gm_address).open()


@pytest.fixture
def phone(table):
    page = Device(table.address).open(ROLL)
    yield page
    page.close()


def status(address, device=None, **headers):
    opener = device.opener if device else build_opener(ProxyHandler({}))
    try:
        with opener.open(Request(address, headers=headers)) as reply:
            return reply.status
    except HTTPError as error:
        return error.code


def secret(address):
    return address.partition("token=")[2]


def hits(gm, name):
    return int(re.search(rf"{name}\D+(\d+) / \d+", gm.text)[1])


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def works(page):
    return "+7 against" in page.set("Bonus", 7).text


@contextmanager
def never_reading(device):
    """Yield a function that sends a short frame on a socket of which nothing is ever read."""
    parts = urlsplit(device.url)
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        line.connect((parts.hostname, parts.port))
        line.sendall(
            f"GET {parts.path}/open/deaf HTTP/1.1\r\nHost: {parts.netloc}\r\n"
            f"Cookie: {device.cookies}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        yield lambda data, kind=1: line.sendall(
            bytes([0x80 | kind, 0x80 | len(data), 0, 0, 0, 0]) + data
        )


def is_closed(send):
    try:
        return send(b"ping") or time.sleep(0.1)
    except OSError:
        return True


def test_the_gms_address_comes_last_on_the_first_line_that_says_gm(table):
    lines = [line for line in table.output.splitlines() if "http://" in line or "GM" in line]
    assert [line.split()[-1] for line in lines] == [
        table.address,
        table.tv_address,
        table.gm_address,
    ]
    assert ["GM" in line for line in lines] == [False, False, True]
    assert secret(table.address) == secret(table.tv_address) != secret(table.gm_address)


def test_each_page_needs_its_own_secret(table):
    base, player = f"http://127.0.0.1:{table.port}", Device(table.address)
    for path in ("/", "/tv", "/gm"):
        for query in ("", "?token=", "?token=wrong", "?token=%C3%A9"):
            assert status(base + path + query) == 403, path + query
    assert status(f"{base}/gm?token={secret(table.address)}", player) == 403
    assert status(f"{base}/tv", player) == 200
    with pytest.raises(HTTPClientError, match="403"):
        player.socket(path="/gm")
    for cookies in ("", re.search(r"novus-device=\w+", player.cookies)[0]):
        with pytest.raises(HTTPClientError, match="403"):
            player.socket(Cookie=cookies, query=f"token={secret(table.gm_address)}")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "192.168.1.7:8866"},
        {"Host": "rebound.example"},
        {"X-Forwarded-For": "192.168.1.8"},
        {"Forwarded": "for=192.168.1.8"},
        {"X-Real-IP": "192.168.1.8"},
        {"Via": "1.1 tunnel"},
    ],
    ids=str,
)
def test_the_gms_page_refuses_what_did_not_come_straight_from_this_computer(table, gm, headers):
    assert status(table.gm_address, Device(table.address), **headers) == 403
    assert status(gm.device.url, gm.device, **headers) == 403
    origin = {"Origin": f"http://{headers['Host']}"} if "Host" in headers else {}
    with pytest.raises(HTTPClientError, match="403"):
        gm.device.socket(**headers, **origin)


def test_the_gms_secret_leaves_the_address_and_reaches_no_kernel(table, gm):
    assert gm.device.url.endswith("/gm")
    base = gm.device.url.removesuffix("/gm")
    assert status(f"{base}/tv", gm.device) == 200
    assert status(f"{base}/voila/render/workbooks/00-start-here.ipynb", gm.device) == 200
    (kernel,) = table.process.children()
    known = repr([kernel.environ(), kernel.cmdline(), gm.device.cookies, gm.frames])
    assert secret(table.gm_address) not in known and str(table.saves) not in repr(kernel.environ())


def test_a_link_keeps_its_question_and_loses_the_secret(table):
    device = Device(f"{table.address}&{ROLL}")
    assert urlsplit(device.url).query == ROLL
    link = re.search(r'"Table link" value="([^"]+)', device.open(ROLL).press("Share").html)[1]
    assert link == device.url


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", "//["]
)
def test_another_origin_gets_no_socket(gm, phone, origin):
    for device in (gm.device, phone.device):
        with pytest.raises(HTTPClientError, match="403"):
            device.socket(Origin=origin)


def test_a_step_reaches_the_other_pages_unasked(table, gm):
    tv, second = Device(table.tv_address).open(), gm.device.open()
    left = hits(gm, "Quill") - 3
    gm.set("Damage to Quill", 3)
    second.wait_for(f"{left} / 39")
    tv.wait_for(f"{left} / 39")


def test_a_tap_that_is_sent_again_after_a_dropped_socket_counts_once(gm):
    before = hits(gm, "Tobiah")
    frame = gm.frame(gm.aim("Damage to Tobiah", 2))
    gm.socket.write(frame)
    gm.drop()
    gm.resume().socket.write(frame)
    gm.socket.write(frame)
    assert hits(gm.answered().return_to_it(), "Tobiah") == before - 2


def test_a_page_outlives_its_socket_for_its_own_device_alone(table, phone):
    phone.set("Bonus", 9).drop()
    other = Device(table.address)
    assert other.socket(phone.id, "resume").closing() == Closing.GONE
    theirs = other.socket(phone.id, query=ROLL)
    assert theirs.wait(lambda: theirs.frames) and "+9 against" not in theirs.frames[0]
    assert "+9 against" in phone.resume().text
    phone.close()
    phone.socket.closing()
    assert phone.device.socket(phone.id, "resume").closing() == Closing.GONE


def test_the_gm_sees_a_seated_phone_go_and_come_back(table, gm):
    seats = gm.device.open().set("Tracker", "Table")
    phone = Device(table.address).open().press("Quill")
    seats.wait_for("Quill ● connected")
    phone.drop()
    seats.wait_for("Quill ○ away")
    phone.resume()
    seats.wait_for("Quill ● connected").close()
    phone.close()


def test_two_phones_that_do_the_same_are_sent_the_same_bytes(table):
    first, second = (Device(table.address).open().set("Play page", "Rules") for _ in range(2))
    assert first.frames == second.frames


def test_the_gm_downloads_a_fight_and_uploads_one_that_a_phone_could_not(gm):
    before = hits(gm, "Maren")
    file = gm.set("Tracker", "Files").press("Download the fight").wait_for_download()
    gm.set("Damage to Maren", 1)
    padded = File(file.name, file.data + b" " * limits.MOST_BYTES)
    gm.upload("Upload a fight", *padded).press("Open it as it was")
    assert hits(gm, "Maren") == before and not gm.error


MALFORMED = [
    *("", "{", "[]", "null", "7", "{}", "[" * 100_000, '{"view": "\\ud800", "number": 1}'),
    *(b"", b"\xff\n\xff", b"{}\nfile"),
    *(
        json.dumps({"view": "view", "number": 99} | fields)
        for fields in (
            {"number": "1"},
            {"number": 1e400},
            {"view": "another"},
            {"seen": None},
            {"control": ["Roll"]},
            {"value": {"a": 1}},
            {"value": "x" * 200_000},
            {"want": "plotly"},
            {"storage": []},
            {"storage": {"found": {"character": 1}}},
            {"storage": {"refused": [None]}},
            {"viewStates": [1]},
        )
    ),
]


def test_a_malformed_message_ends_its_own_page_and_no_other(table, phone):
    device = Device(table.address)
    for frame in MALFORMED:
        page = device.open(ROLL)
        page.socket.write(frame)
        assert page.socket.closing() == Closing.MALFORMED, frame[:80]
    assert works(phone)


@pytest.mark.parametrize("junk", [None, "x", [[], {}, []]], ids=repr)
@pytest.mark.parametrize("query", [ROLL, "tab=rules", "game=nord"], ids=["roll", "rules", "nord"])
def test_a_forged_view_state_prints_no_traceback(table, query, junk):
    real = (device := Device(table.address)).open(query)
    real.close()
    states = real.screen["viewStates"]
    for place, (name, parts) in enumerate(states):
        for key in parts:
            forged = [*states[:place], [name, parts | {key: junk}]]
            line = device.socket(query=query)
            line.write(json.dumps({"view": "v", "number": 1, "viewStates": forged}))
            assert line.wait(lambda line=line: line.is_closed or '"v":1' in "".join(line.frames))
            line.close(Closing.LEFT)
    assert "Traceback" not in table.output


@pytest.mark.parametrize("kind", [1, 3, 8], ids=["text", "unknown", "closing"])
def test_a_frame_that_breaks_the_protocol_prints_no_traceback(table, kind):
    with never_reading(Device(table.address)) as send:
        send(b"\x03\xe8\xff", kind)
        assert eventually(lambda: is_closed(send))
    assert "Traceback" not in table.output


def test_an_oversized_message_or_file_is_refused(table, phone):
    page = Device(table.address).open()
    with suppress(WebSocketClosedError):
        page.socket.write("x" * (limits.MOST_BYTES + 1))
    page.socket.closing()
    page = page.device.open()
    page.socket.write(page.frame({"value": File("a", bytes(limits.MOST_FILE_BYTES + 1))}))
    assert page.socket.closing() == Closing.TOO_LARGE
    assert works(phone)


def test_a_page_cannot_be_filled_with_more_than_a_browser_stores(table):
    page = Device(table.address).open()
    page.storage["one"] = "x" * (limits.MOST_BYTES // 2)
    page.return_to_it()
    page.storage["two"] = page.storage["one"]
    page.socket.write(page.frame({}))
    assert page.socket.closing() == Closing.TOO_LARGE


@pytest.mark.parametrize("is_pings", [False, True])
def test_a_flood_closes_its_socket(table, phone, is_pings):
    flooder = Device(table.address).open(ROLL)
    tap = flooder.aim("Roll")
    with suppress(WebSocketClosedError):
        for _ in range(5000):
            flooder.socket.write("ping" if is_pings else flooder.frame(tap))
    assert flooder.socket.closing() == Closing.FLOOD
    assert works(phone)


def test_a_flood_of_pages_leaves_room_for_others(table, phone):
    device = Device(table.address)
    pages = [device.open() for _ in range(limits.MOST_PAGES_PER_DEVICE)]
    assert device.socket().closing() == Closing.FULL
    assert works(phone) and works(Device(table.address).open(ROLL))
    for page in pages:
        page.close()


def test_costly_work_holds_up_no_other_page_and_stops_when_its_page_is_left(table, gm, phone):
    busy = Device(table.address).open(COSTLY)
    busy.waits_for_work = False
    assert "% done" in busy.press("Simulate").text
    busy.socket.write(busy.frame({}))
    assert works(phone) and gm.return_to_it()
    assert "Stopped" in busy.answered().press("Stop").text and not busy.screen["isWorking"]
    busy.press("Go on").socket.write(busy.frame({}))

    def is_idle():
        before = table.process.cpu_times().user
        time.sleep(0.3)
        return table.process.cpu_times().user - before < 0.02

    busy.close()
    assert eventually(is_idle)


@pytest.mark.slow
def test_without_a_campaign_there_is_only_the_play_page_and_a_dead_socket_is_noticed(tmp_path):
    with playing(tmp_path, constants={"limits.PING_SECONDS": 0.2}) as table:
        device = Device(table.address)
        assert "GM" not in table.output and "TV" not in table.output and not table.saves.exists()
        for path in ("/gm", "/tv"):
            assert status(table.address.replace("/?", f"{path}?"), device) == 404
        with never_reading(device) as send:
            assert eventually(lambda: is_closed(send))


@pytest.mark.slow
def test_a_killed_server_comes_back_with_its_secrets_and_its_fight(tmp_path):
    folder = campaign_without_handouts(tmp_path / "campaign")
    with playing(tmp_path, "--campaign", folder) as table:
        addresses = table.address, table.gm_address
        player, gm = map(Device, addresses)
        page = gm.open().set("Damage to Maren", 7)
        (file,) = table.saves.glob(".secrets-*")
        assert stat.S_IMODE(file.stat().st_mode) == 0o600

        table.kill()
        table.start()
        assert (table.address, table.gm_address) == addresses
        assert gm.socket(page.id, "resume").closing() == Closing.GONE
        assert hits(gm.open(), "Maren") == 43 and works(player.open(ROLL))

        table.stop()
        table.start("--new-secrets")
        for address, device in zip(addresses, (player, gm), strict=True):
            assert status(address, device) == 403
            with pytest.raises(HTTPClientError, match="403"):
                device.socket()
        assert hits(Device(table.gm_address).open(), "Maren") == 43
