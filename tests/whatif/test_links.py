import subprocess
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import unquote

import pytest

import novus_widgets as nw
from novus_widgets import novus
from novus_widgets.hosts.host import host_from_environment
from novus_widgets.storage.link_payload import pack
from novus_widgets.whatif.links import read_question

CHECK = novus.Check(bonus=5, tn=18, modifiers={"Ñ <b> & ?": -2}, rules="first-edition-dice")
LINK = nw.to_link(CHECK, repo="owner/name")


@pytest.fixture(autouse=True)
def nowhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BINDER_LAUNCH_HOST", raising=False)


def test_a_link_opens_the_players_view_and_round_trips():
    start = "https://mybinder.org/v2/gh/owner/name/HEAD?urlpath="
    assert LINK.startswith(f"{start}voila%2Frender%2Fworkbooks%2Fplay.ipynb%3Fq%3D1.")
    assert nw.from_link(LINK) == nw.from_link(unquote(LINK.removeprefix(start))) == CHECK


def test_every_cut_and_every_altered_letter_is_noticed():
    start = LINK.index("%3Fq%3D") + 7
    for end in range(start, len(LINK)):
        swapped = LINK[:end] + ("A" if LINK[end] != "A" else "B") + LINK[end + 1 :]
        for damaged in (LINK[:end], swapped):
            with pytest.raises(ValueError, match="cut short"):
                nw.from_link(damaged)


def squeezed(text):
    return f"1.{urlsafe_b64encode(zlib.compress(text)).decode().rstrip('=')}z"


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("2.abcz", "newer release"),
        ("1." + "a" * 8000, "too long"),
        (squeezed(b" " * 10**6), "unpacks to more"),
        (squeezed(b"[" * 50_000), "altered"),
        (pack([1]), "altered"),
        (pack({"kind": "os.system"}), "not a question"),
        (pack({"kind": ["novus.check"]}), "not a question"),
        (pack({"kind": "novus.check", "bonus": 10**9}), "bonus: must be"),
        (pack({"kind": "novus.check", "rules": "/etc/rules.toml"}), "not a ruleset"),
    ],
    ids=range(9),
)
def test_bad_payloads(word, message):
    with pytest.raises(ValueError, match=message):
        read_question(word)


@pytest.mark.parametrize(
    "remote",
    [
        "https://github.com/owner/name.git",
        "https://user:secret@github.com/owner/name/",
        "git@github.com:owner/name.git",
        "ssh://git@github.com/owner/name",
    ],
)
def test_the_repository_comes_from_the_git_remote(remote):
    subprocess.run(["git", "init", "-q"], check=True)
    subprocess.run(["git", "remote", "add", "origin", remote], check=True)
    assert nw.to_link(CHECK) == LINK


def test_the_repository_comes_from_binder(monkeypatch):
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "https://binder.example/")
    monkeypatch.setenv("BINDER_PERSISTENT_REQUEST", "v2/gh/a/b/123")
    assert nw.to_link(CHECK).startswith("https://binder.example/v2/gh/a/b/123?urlpath=voila")


def test_no_address_is_invented():
    with pytest.raises(ValueError, match="Publish the workbook"):
        nw.to_link(CHECK)
    for bad in ("name", "a/b/c", "a/b?x=1", "a/..", 5):
        with pytest.raises(ValueError, match="OWNER/NAME"):
            nw.to_link(CHECK, repo=bad)


def test_a_page_reads_only_the_key_that_it_asks_for(monkeypatch):
    monkeypatch.setenv("QUERY_STRING", "token=secret&q=1.abc")
    host = host_from_environment()
    assert (host.setting("q"), host.setting("other")) == ("1.abc", None)
    assert "secret" not in repr(host)
