"""An export replaces what the last one listed, and nothing else."""

import pytest

from novus_widgets.app.export.folder import MARKER, write_site
from novus_widgets.core.errors import InputError
from tests.app.test_campaign import contents

FIRST = {"index.html": b"1", "assets/site.js": b"1"}
SECOND = dict.fromkeys(
    ("index.html", "play.html", "manifest.json", "assets/icon.png", "py/a"), b"2"
)


@pytest.mark.parametrize("own", ["play.html", "manifest.json", "assets/icon.png", "py"])
def test_a_second_export_refuses_to_replace_the_users_own_file(tmp_path, own):
    write_site(tmp_path, FIRST)
    (tmp_path / own).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"already has {own}, which no export wrote"):
        write_site(tmp_path, SECOND)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("replacement", [{"play.html": b"2"}, {"index.html": b"2"}])
def test_a_file_behind_a_link_is_left_alone(tmp_path, replacement):
    write_site(tmp_path, FIRST)
    (tmp_path / "mine.html").write_text("mine")
    (tmp_path / "index.html").unlink()
    (tmp_path / "index.html").symlink_to("mine.html")
    write_site(tmp_path, replacement)
    assert (tmp_path / "mine.html").read_text() == "mine"


def test_the_first_releases_export_is_replaced_though_its_marker_lists_nothing(tmp_path):
    write_site(tmp_path, FIRST)
    (tmp_path / MARKER).write_text('{"format": 1}')
    write_site(tmp_path, SECOND)
    assert (tmp_path / "index.html").read_text() == "2"


def test_a_chapter_that_the_first_release_lacked_is_not_taken_for_its_file(tmp_path):
    write_site(tmp_path, FIRST | {"14-rules-index.html": b"1"})
    (tmp_path / MARKER).write_text('{"format": 1}')
    (tmp_path / "15-nord-what-changes.html").write_text("mine")
    write_site(tmp_path, {"14-rules-index.html": b"2"})
    assert (tmp_path / "15-nord-what-changes.html").read_text() == "mine"
