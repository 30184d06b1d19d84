"""The `novus-workbook` command. Each job imports what it needs, so that `--help` is quick."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from novus_widgets import __version__
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.spelling import match_known_name

if TYPE_CHECKING:
    from novus_widgets.campaign.contents import Campaign
    from novus_widgets.novus.ruleset.rules import Rules

PROGRAM = "novus-workbook"
COMMANDS = ("new", "play", "link", "export")
# Any other flag may take the next word as its value, as in `--dir play`.
SWITCHES = ("--network", "--no-browser", "--live", "--new-secrets")
ABOUT_CAMPAIGN = "a campaign's folder, with its rules, party and pages"


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments))
    except (InputError, OSError) as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(given: list[str]) -> None:
    flags, command = _split_at_command(given)
    options, for_jupyter = _own_flags().parse_known_args(flags)
    if options.help:
        _parser().print_help()
        raise SystemExit(0)
    if options.version:
        print(PROGRAM, __version__)
    elif command:
        options = _parser().parse_args([command[0], *flags, *command[1:]])
        options.job(options)
    else:
        _lab(options, for_jupyter)


def _split_at_command(given: list[str]) -> tuple[list[str], list[str]]:
    """Split the arguments into those before the command and the rest. argparse cannot do this,
    because it would take the value of a Jupyter flag for the command.
    """
    if given and not given[0].startswith("-") and given[0] not in COMMANDS:
        hint = did_you_mean(given[0], COMMANDS)
        raise InputError(f"there is no command {quoted(given[0])}. {hint}")
    for place, (before, word) in enumerate(pairwise(["", *given])):
        is_value = before.startswith("-") and "=" not in before and before not in SWITCHES
        if word in COMMANDS and not is_value:
            return given[:place], given[place:]
    return given, []


def _own_flags() -> ArgumentParser:
    parser = ArgumentParser(PROGRAM, add_help=False, allow_abbrev=False)
    parser.add_argument("-h", "--help", action="store_true", help="show this help and exit")
    parser.add_argument("--dir", type=Path, help="your folder (default: ~/novus-workbook)")
    parser.add_argument("--campaign", type=_folder, metavar="DIR", help=ABOUT_CAMPAIGN)
    parser.add_argument("--version", action="store_true", help="show the release and exit")
    return parser


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        PROGRAM,
        description="With no command, copy the chapters to your folder and open them in JupyterLab."
        "\nA file that you have changed is never overwritten.\n"
        "Other flags, such as --no-browser and --port, are passed on to JupyterLab.",
        parents=[_own_flags()],
        formatter_class=RawDescriptionHelpFormatter,
        add_help=False,
        allow_abbrev=False,
    )
    commands = parser.add_subparsers(title="commands, each with its own --help")

    new = commands.add_parser(
        "new",
        help="write a campaign folder to start from",
        description="Write a working campaign: house rules, a party, foes and a handout.",
    )
    new.add_argument("folder", type=_folder, metavar="DIR")
    new.add_argument("--game", type=str.lower, choices=("novus", "nord"), default="novus")
    new.set_defaults(job=_new)

    play = commands.add_parser(
        "play",
        help="run a game for the phones at your table, from this computer",
        description="Serve the players' pages from this computer. Their address holds a secret "
        "key, so only people who have it can open them. With a campaign, the GM's page and every "
        "phone share one fight.",
    )
    play.add_argument(
        "--network",
        action="store_true",
        help="let phones on this computer's network join, and print a QR code for them",
    )
    play.add_argument("--port", type=_port, default=8866, help="default: %(default)s")
    play.add_argument("--no-browser", action="store_true", help="only print the addresses")
    play.add_argument(
        "--new-secrets",
        action="store_true",
        help="make new secret keys for a campaign's addresses, so that the old addresses stop "
        "working",
    )

    link = commands.add_parser(
        "link",
        help="write the players' copy for git, and print Binder links",
        description="Write the players' copy of the campaign, say what to commit, and print Binder "
        "links and a badge. No link is printed if git tracks any file that only the GM should see.",
    )
    link.add_argument(
        "--chapter",
        metavar="NAME",
        help="a chapter, such as 01-the-roll, the-roll or 1, or a campaign's handout",
    )

    export = commands.add_parser(
        "export",
        help="write a site that needs no server, with the GM screen",
        description="Write the reference as a site that needs no server, with the GM screen.",
    )
    export.add_argument("folder", type=Path, metavar="DIR")
    export.add_argument(
        "--rules",
        metavar="FILE",
        help="a house-rules file, or the name of a built-in ruleset (default: standard)",
    )
    export.add_argument(
        "--live",
        action="store_true",
        help="make every widget work in the browser, even offline (needs Node.js)",
    )
    export.add_argument(
        "--encoding", metavar="NAME", help="the house-rules file's encoding, such as cp1250"
    )

    for command, job in ((play, _play), (link, _link), (export, _export)):
        command.add_argument(
            "--repo", metavar="OWNER/NAME", help="the workbook on GitHub (default: the git remote)"
        )
        command.add_argument("--campaign", type=_folder, metavar="DIR", help=ABOUT_CAMPAIGN)
        command.set_defaults(job=job)
    return parser


def _folder(text: str) -> Path:
    return Path(text).expanduser()


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= 65535):
        raise ArgumentTypeError(f"must be a number from 1 to 65535, not {quoted(text)}")
    return int(text)


def _warn(text: object) -> None:
    print(text, file=sys.stderr)


def _read(folder: Path, with_foes: bool = True) -> "Campaign":
    """Read the whole campaign, so that the GM learns of an error in any of its files."""
    from novus_widgets.campaign.reading import read_campaign

    campaign = read_campaign(folder, with_foes)
    for note in campaign.assumed:
        _warn(note)
    return campaign


@contextmanager
def _for_players(folder: Path | None, with_foes: bool = True) -> Iterator[Path | None]:
    """Yield the players' copy of the campaign, or None if there is no campaign.

    `with_foes` is False for a public repository, which does not have the foes' file.
    """
    if folder is None:
        yield None
        return
    from novus_widgets.app.campaign.players_copy import players_copy

    _read(folder, with_foes)
    with players_copy(folder) as copy:
        yield copy


def _new(options: Namespace) -> None:
    from novus_widgets.app.campaign.new import new_campaign

    new_campaign(options.folder, options.game)


def _lab(options: Namespace, for_jupyter: list[str]) -> None:
    from novus_widgets.app.lab import launch

    if options.campaign:
        from novus_widgets.app.campaign.players_copy import players_copy

        campaign = _read(options.campaign)
        try:
            with players_copy(options.campaign):
                pass
        # only a warning, since the GM needs JupyterLab to fix the page
        except InputError as error:
            _warn(f"Players cannot get this campaign yet:\n{error}")
        if campaign.rules != "standard":
            print(
                "The campaign's house rules are in force. The chapters mark each rule that they "
                "change, and their examples use the standard rules."
            )
    launch(options.dir, for_jupyter, options.campaign)


def _play(options: Namespace) -> None:
    from novus_widgets.app.table.server import serve

    with _for_players(options.campaign) as copy:
        where = options.port, options.network, not options.no_browser, options.repo
        serve(*where, options.campaign, copy, options.new_secrets)


def _link(options: Namespace) -> None:
    from novus_widgets.app.campaign import copy_folder, publishing
    from novus_widgets.app.links import links_text

    folder = options.campaign or publishing.found_by_binder()
    published = publishing.Publication(folder)
    source = published.folder and copy_folder.files_to_read(published.folder)
    try:
        with _for_players(source, with_foes=bool(options.campaign)) as copy:
            links = links_text(options.chapter, options.repo, copy, published.served_from())
            if copy and published.folder and source == published.folder:
                _warn(copy_folder.write_copy(copy, published.folder))
    except InputError as error:  # what git has does not depend on whether the files can be read
        raise InputError(*error.problems, *published.refusal(has_copy=False)) from None
    if refusal := published.refusal():
        raise InputError(*refusal)
    print(links)
    for note in published.notes():
        _warn(f"\n{note}")


def _export(options: Namespace) -> None:
    from novus_widgets.app.campaign.copy_folder import NOT_PUBLISHED, files_to_read
    from novus_widgets.app.campaign.publishing import found_by_binder
    from novus_widgets.app.export.site import export
    from novus_widgets.reference.chapters import CAMPAIGN_FOLDER

    site, folder = options.folder.expanduser(), options.campaign
    if folder and (options.rules or options.encoding):
        raise InputError("a campaign has its own rules, so leave out --rules and --encoding.")
    if options.live and not (folder or options.rules) and (folder := found_by_binder()):
        print(f"Using this repository's campaign, {folder}")
    elif options.live and not (folder or options.rules) and Path(CAMPAIGN_FOLDER).is_dir():
        _warn(f"The site will have no campaign. {NOT_PUBLISHED}")
    if folder and folder.resolve().is_relative_to(site.resolve()):
        raise InputError(
            f"{site} holds the campaign, with its secrets. Give the site its own folder."
        )
    rules = _rules(options.rules or "standard", options.encoding)
    with _for_players(folder and files_to_read(folder), with_foes=bool(options.campaign)) as copy:
        export(site, rules, options.repo, copy, options.live)


def _rules(named: str, encoding: str | None) -> "Rules":
    from novus_widgets.core.text_files import guessed_encoding_note, read_bytes
    from novus_widgets.novus.house_rules.reading import MOST_BYTES, parse_rules
    from novus_widgets.novus.ruleset.rules import BUILT_IN

    file = Path(named)
    if (name := named if file.is_file() else match_known_name(named, BUILT_IN)) in BUILT_IN:
        return name
    rules, guessed = parse_rules(read_bytes(name, MOST_BYTES), file.name, encoding)
    if guessed:
        note = guessed_encoding_note(guessed, "name its encoding, as in --encoding cp1250")
        _warn(f"{file.name}: {note}")
    return rules
