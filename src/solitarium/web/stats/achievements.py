"""What counts as an achievement. Each is earned by one unassisted game of the standard rules."""

from collections.abc import Callable
from dataclasses import dataclass

from solitarium.core.words import Phrase, phrase

_MINUTE = 60_000


@dataclass(frozen=True)
class Feat:
    """An unassisted game, and the runs of clean wins that end with it."""

    game: str
    level: int
    won: bool
    score: int
    moves: int
    milliseconds: int
    wins_in_a_row: int  #: of its level and kind. A loss, a skip or help ends the run.
    days_in_a_row: int  #: of daily deals of its level

    def wins(self, game: str, *levels: int) -> bool:
        return self.won and self.game == game and (not levels or self.level in levels)


@dataclass(frozen=True)
class Rule:
    name: str
    game: str | None  #: none if any game can earn it
    title: Phrase
    task: Phrase
    is_met: Callable[[Feat], bool]


RULES = (
    Rule(
        "spider_one_suit",
        "spider",
        phrase("First web"),
        phrase("Win at one suit."),
        lambda feat: feat.wins("spider", 1),
    ),
    Rule(
        "spider_two_suits",
        "spider",
        phrase("Red and black"),
        phrase("Win at two suits."),
        lambda feat: feat.wins("spider", 2),
    ),
    Rule(
        "spider_four_suits",
        "spider",
        phrase("The whole pack"),
        phrase("Win at four suits."),
        lambda feat: feat.wins("spider", 4),
    ),
    Rule(
        "spider_few_moves",
        "spider",
        phrase("No wasted move"),
        phrase("Win in {moves} moves or fewer.", moves=120),
        lambda feat: feat.wins("spider") and feat.moves <= 120,
    ),
    Rule(
        "spider_quick",
        "spider",
        phrase("Quick hands"),
        phrase("Win at two or four suits in under {minutes} minutes.", minutes=10),
        lambda feat: feat.wins("spider", 2, 4) and feat.milliseconds < 10 * _MINUTE,
    ),
    Rule(
        "spider_run",
        "spider",
        phrase("No fluke"),
        phrase("Win {count} deals in a row at two suits, or at four.", count=3),
        lambda feat: feat.wins("spider", 2, 4) and feat.wins_in_a_row >= 3,
    ),
    Rule(
        "roma_win",
        "roma",
        phrase("Ten equalities"),
        phrase("Win at any level."),
        lambda feat: feat.wins("roma"),
    ),
    Rule(
        "roma_fractions",
        "roma",
        phrase("Fractions and powers"),
        phrase("Win at level 4."),
        lambda feat: feat.wins("roma", 4),
    ),
    Rule(
        "roma_twelve",
        "roma",
        phrase("A round dozen"),
        phrase("Score {points} points.", points=12),
        lambda feat: feat.game == "roma" and feat.score >= 12,
    ),
    Rule(
        "roma_fifteen",
        "roma",
        phrase("Every equals sign"),
        phrase("Score {points} points.", points=15),
        lambda feat: feat.game == "roma" and feat.score >= 15,
    ),
    Rule(
        "roma_few_moves",
        "roma",
        phrase("Planned ahead"),
        phrase("Win in {moves} moves or fewer.", moves=15),
        lambda feat: feat.wins("roma") and feat.moves <= 15,
    ),
    Rule(
        "daily_week",
        None,
        phrase("A perfect week"),
        phrase("Win one level's daily deal {count} days in a row.", count=7),
        lambda feat: feat.days_in_a_row >= 7,
    ),
    Rule(
        "daily_month",
        None,
        phrase("A perfect month"),
        phrase("Win one level's daily deal {count} days in a row.", count=30),
        lambda feat: feat.days_in_a_row >= 30,
    ),
)
