"""The stretches of time that boards cover. All are in UTC, and weeks begin on Monday."""

from datetime import date
from enum import StrEnum


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


def period_key(period: Period, day: date) -> str:
    """The stored name of the period that holds a day."""
    year, week, _ = day.isocalendar()
    return {
        Period.DAY: day.isoformat(),
        Period.WEEK: f"{year}-W{week:02}",
        Period.MONTH: f"{day.year}-{day.month:02}",
        Period.ALL: "all",
    }[period]


def daily_key(day: date) -> str:
    """The stored name of a daily deal's own board."""
    return f"daily {day.isoformat()}"
