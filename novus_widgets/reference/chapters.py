"""The chapters, in reading order."""

from typing import NamedTuple


class Chapter(NamedTuple):
    stem: str
    title: str
    about: str


# The campaign's folder sits beside workbooks/, both in a Binder repository and in the folder that
# `novus-workbook play` serves.
CAMPAIGN_FOLDER = "campaign"
COPY_FOLDER = "players-copy"  # inside a campaign's folder: the part of it that is published
LAB_ONLY = "lab-only"  # the tag of a cell that players are not shown

CONTENTS = Chapter("00-start-here", "Start here", "your first fight, and the contents")
INDEX = Chapter("14-rules-index", "Rules index", "a search of both games' rules, and the glossary")
PLAY = Chapter("play", "The play page", "roll, TN, attack and boons on one page, for the table")
GM = Chapter("gm", "The GM's page", "the fight and the roster on one screen")  # never for players

CHAPTERS = (
    CONTENTS,
    Chapter("01-the-roll", "The roll", "exploding dice, margins, boons and snags"),
    Chapter("02-target-numbers", "Target numbers, skills and Saves", "how hard a task is"),
    Chapter("03-contests-and-help", "Contests and help", "rivals, progress and helpers"),
    Chapter("04-attacks-and-boons", "Attacks and boons", "attack rolls, damage and Combat Boons"),
    Chapter("05-special-situations", "Special situations", "Called Shots, dodging and the rest"),
    Chapter("06-the-round", "The round", "Action Points, initiative and surprise"),
    Chapter("07-tactics", "Tactics", "what to do on your turn, and who wins a duel"),
    Chapter("08-at-the-table", "At the table", "for the GM: run and forecast a fight"),
    Chapter(
        "09-what-ifs-and-house-rules",
        "What-ifs and house rules",
        "the odds of anything, and rules of your own",
    ),
    Chapter("10-nord-turns-and-distance", "Nord: turns and distance", "three actions a turn"),
    Chapter("11-nord-attacks", "Nord: attacks", "stances, maneuvers and feats"),
    Chapter("12-nord-reactions", "Nord: reactions", "dodge, parry and counterspell"),
    Chapter("13-nord-magic", "Nord: magic", "magic attacks, criticals and mishaps"),
    INDEX,
    Chapter(
        "15-nord-what-changes",
        "Nord: what the house rules change",
        "a comparison with standard Pathfinder, and monsters and fights for the GM",
    ),
)
NORD_CHAPTERS = tuple(chapter for chapter in CHAPTERS if "nord" in chapter.stem)
