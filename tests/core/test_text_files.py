import os

import pytest

from novus_widgets.core.errors import InputError
from novus_widgets.core.text_files import decode, read_bytes

TEXT = "Ñandú;Ángela\nZoë;José Müller\n"


@pytest.mark.parametrize(
    "encoding",
    [f"utf-{kind}" for kind in ("8", "8-sig", "16", "16-le", "16-be", "32")]
    + ["cp1252", "mac_roman", "cp850"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_usual_encodings_and_line_ends(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


def test_a_windows_dash_is_not_taken_for_a_mac_letter():
    assert decode("Ash;–2".encode("cp1252")) == "Ash;–2"


def test_accents_are_composed():
    assert decode("Zoe\u0308".encode()) == "Zoë"


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\x00\x00\x01\x02" * 9, "not a text"), (b"\xef\xbb\xbfa\xff", "damaged")],
)
def test_what_is_not_text_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        decode(data)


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
