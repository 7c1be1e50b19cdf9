"""Template filters that write figures and names as the reader would."""

from typing import Any

from django import template
from django.template.defaultfilters import floatformat

from solitarium.core.session import Status
from solitarium.web.http.api import say
from solitarium.web.play import titles
from solitarium.web.play.models import Kind
from solitarium.web.play.rules import games

register = template.Library()
register.filter("say", say)

_NOTHING = "–"


@register.filter
def figure(number: int | None) -> str:
    return _NOTHING if number is None else floatformat(number, "0g")


@register.filter
def percent(rate: float | None) -> str:
    return _NOTHING if rate is None else f"{floatformat(rate, '-1')}%"


@register.filter
def clock(seconds: float | None, tenths: bool = False) -> str:
    """Such as 4:07 or 1:04:07. A board adds tenths, which may be all that parts two players."""
    if seconds is None:
        return _NOTHING
    minutes, whole = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    shown = f"{hours}:{minutes:02}:{whole:02}" if hours else f"{minutes}:{whole:02}"
    return shown + floatformat(round(seconds * 1000) % 1000 // 100 / 10, 1)[1:] if tenths else shown


@register.filter
def game_title(row: Any) -> str:
    return say(games()[row.game].title)


@register.filter
def level_title(row: Any) -> str:
    return say(titles.level_title(row.game, row.level))


@register.filter
def kind_title(kind: Kind) -> str:
    return say(titles.KINDS[kind])


@register.filter
def result(status: Status) -> str:
    return say(titles.RESULTS[status])
