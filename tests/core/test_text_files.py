import os
from random import Random

import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import ENCODINGS, UnknownEncoding, decode, read_bytes

TEXT = "Ñandú;Ángela\nZoë;José Müller\n"


@pytest.mark.parametrize("kind", ["8", "8-sig", "16", "32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_unicode_with_any_line_end_is_no_guess(kind, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(f"utf-{kind}")) == (TEXT, None)


@pytest.mark.parametrize("text", ["", "Name,Hits\nAsh,40\n", "# coding: cp1252\nZoë"])
def test_plain_text_is_no_guess(text):
    assert decode(text.encode()) == (text, None)


@pytest.mark.parametrize("name", ["Àlex", "Šárka", "Íñigo", "Søren", "D’Arc", "Ash –2"])
def test_windows_1252_is_read_and_owned_up_to(name):
    text = f"name,side,hits\n{name},party,44\n"
    assert decode(text.encode("cp1252")) == (text, "cp1252")


@pytest.mark.parametrize("encoding", [*ENCODINGS, "Windows-1250", "shift_jis"])
def test_a_named_encoding_is_followed(encoding):
    data = "Àlex Łukasz Иван Ελένη 太郎".encode(encoding, "ignore")
    assert decode(data, encoding) == (data.decode(encoding), None)


@pytest.mark.parametrize("kind", ["16-le", "16-be"])
def test_utf_16_is_read_by_its_mark_or_by_its_name(kind):
    assert decode(f"\ufeff{TEXT}".encode(f"utf-{kind}")) == (TEXT, None)
    assert decode(TEXT.encode(f"utf-{kind}"), f"utf-{kind}") == (TEXT, None)
    with pytest.raises(UnknownEncoding, match="Name the encoding"):
        decode(TEXT.encode(f"utf-{kind}"))


@pytest.mark.parametrize("name", ["Ivy", "ليلى", "דוד", "李明", "★"])
def test_valid_utf_8_is_never_taken_for_a_code_page(name):
    random = Random(name)
    for _ in range(200):
        numbers = (f"{random.choice('+−')}{random.randint(0, 9)}" for _ in range(4))
        text = "Name\tHits\tAB\tStr\tInit\n" + "\t".join([name, *numbers])
        assert decode(text.encode()) == (text, None)


def test_accents_are_composed():
    assert decode("Zoe\u0308".encode()).text == "Zoë"


def test_an_encoding_that_cannot_be_told_is_asked_for():
    data = "name,side,hits\nJürgen,party,44\n".encode("cp850")  # Windows-1252 lacks this byte
    with pytest.raises(UnknownEncoding, match="Name the encoding"):
        decode(data)
    assert "Jürgen" in decode(data, "cp850").text


@pytest.mark.parametrize("encoding", ["klingon", "", "hex", "undefined", "a\x00", 1252, ["utf-8"]])
def test_a_bad_name_is_refused(encoding):
    with pytest.raises(InputError, match=r"encoding: .* is not a text encoding\. Usual ones"):
        decode(b"", encoding)


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"\x89PNG\x00\x00\x01\x02" * 9, None, "not a text"),
        ("Zoë,1".encode("cp1252"), "utf-8", "not in UTF-8: byte 3 does not fit"),
        ("Zoë,1".encode("utf-8-sig"), "cp1250", "not in Windows-1250 .* marked as UTF-8"),
        ("Zoë,1".encode("utf-16"), "mac_roman", "not a text file in Mac Roman"),
    ],
)
def test_bytes_that_do_not_fit_are_refused(data, encoding, cause):
    with pytest.raises(InputError, match=cause):
        decode(data, encoding)


def test_the_size_limit_is_exact(tmp_path):
    (tmp_path / "a").write_bytes(b"x" * 2000)
    assert len(read_bytes(tmp_path / "a", 2000)) == 2000
    with pytest.raises(InputError, match=r"limit is 1\.999 kB"):
        read_bytes(tmp_path / "a", 1999)


def test_only_a_file_is_read(tmp_path):
    for path, cause in [(tmp_path, "not a file"), (tmp_path / "a", "no file"), (3, "path of a")]:
        with pytest.raises(InputError, match=cause):
            read_bytes(path, 10)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_does_not_block(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="not a file"):
        read_bytes(tmp_path / "pipe", 10)
