"""The `novus-workbook` command. Each job imports what it needs, so that `--help` is quick."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.reference.binder import launch_address, page_link
from novus_widgets.reference.chapters import CHAPTERS, CONTENTS, PLAY, Chapter

PROGRAM = "novus-workbook"
OTHER_JOBS = """Other flags, such as --no-browser and --port, go on to JupyterLab.

other commands, each with its own --help:
  novus-workbook play         serve the players' view from this computer
  novus-workbook link         print Binder links and a README badge
  novus-workbook export DIR   write a site that needs no server, with the GM screen
"""


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if given and not given[0].startswith("-"):
            if given[0] not in JOBS:
                hint = did_you_mean(given[0], JOBS)
                raise InputError(f"there is no command {quoted(given[0])}. {hint}")
            JOBS[given[0]](given[1:])
        else:
            _lab(given)
    except (InputError, OSError) as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _lab(given: list[str]) -> None:
    parser = ArgumentParser(
        PROGRAM,
        description="Copy the chapters to your folder, and open them in JupyterLab.\n"
        "A file that you have changed is never overwritten.",
        epilog=OTHER_JOBS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--dir", type=Path, default="~/novus-workbook", help="your folder (default: %(default)s)"
    )
    parser.add_argument("--version", action="store_true", help="show the release and exit")
    options, rest = parser.parse_known_args(given)
    if options.version:
        print(PROGRAM, version("novus-widgets"))
        return
    from novus_widgets.app.lab import launch

    launch(options.dir, rest)


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"must be a number from 1 to 65535, not {quoted(text)}")
    return int(text)


def _play(given: list[str]) -> None:
    parser = ArgumentParser(
        f"{PROGRAM} play", description="Serve the players' view, always behind a token."
    )
    parser.add_argument(
        "--network",
        action="store_true",
        help="open it to phones on this computer's network, and print a QR code for them",
    )
    parser.add_argument("--port", type=_port, default=8866, help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = _with_repo(parser, given)
    from novus_widgets.app.table_server import serve

    serve(options.port, options.network, not options.no_browser, options.repo)


def _with_repo(parser: ArgumentParser, given: list[str]) -> Namespace:
    parser.add_argument(
        "--repo", metavar="OWNER/NAME", help="the workbook on GitHub (default: the git remote)"
    )
    return parser.parse_args(given)


def find_chapter(name: str) -> Chapter:
    """A chapter by its file name, its number, or its name without the number."""
    wanted = Path(name).name.lower().removesuffix(".ipynb").replace(" ", "-")
    for chapter in (*CHAPTERS, PLAY):
        number, _, words = chapter.stem.partition("-")
        if wanted and (wanted in (chapter.stem, words) or wanted.zfill(2) == number):
            return chapter
    hint = did_you_mean(wanted, [each.stem for each in (*CHAPTERS, PLAY)], len(CHAPTERS) + 1)
    raise InputError(f"there is no chapter {quoted(name)}. {hint}", field="--chapter")


def _link(given: list[str]) -> None:
    parser = ArgumentParser(f"{PROGRAM} link", description="Print Binder links and a badge.")
    parser.add_argument("--chapter", metavar="NAME", help="such as 01-the-roll, the-roll or 1")
    options = _with_repo(parser, given)
    chapters = [PLAY, CONTENTS] if options.chapter is None else [find_chapter(options.chapter)]
    links = [page_link(chapter.stem, repo=options.repo) for chapter in chapters]
    for chapter, link in zip(chapters, links, strict=True):
        print(f"{chapter.title}, for players:\n  {link}\n")
    in_lab = f"lab%2Ftree%2Fworkbooks%2F{chapters[-1].stem}.ipynb"
    print(f"In JupyterLab, with the code:\n  {launch_address(options.repo)}?urlpath={in_lab}\n")
    badge = "![Open in Binder](https://mybinder.org/badge_logo.svg)"
    print(f"A badge for your README:\n  [{badge}]({links[0]})")


def _export(given: list[str]) -> None:
    parser = ArgumentParser(
        f"{PROGRAM} export",
        description="Write the reference as a site that needs no server, with the GM screen.",
    )
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--rules",
        default="standard",
        metavar="FILE",
        help="a house-rules file, or the name of a built-in ruleset (default: %(default)s)",
    )
    options = _with_repo(parser, given)
    from novus_widgets.app.export.site import export
    from novus_widgets.novus.house import load_rules
    from novus_widgets.novus.rules import BUILT_IN

    rules = options.rules if options.rules in BUILT_IN else load_rules(options.rules)
    export(options.folder.expanduser(), rules, options.repo)


JOBS: dict[str, Callable[[list[str]], None]] = {"play": _play, "link": _link, "export": _export}
