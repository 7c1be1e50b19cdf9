"""The daily deal: the same winnable cards for everyone, and one try each."""

import logging
import time
from datetime import date, timedelta
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from solitarium.core.errors import UnreadableError
from solitarium.core.fairness import fair_deal, new_secret
from solitarium.core.game import Game
from solitarium.core.shuffling import draws_from
from solitarium.core.words import phrase, quoted
from solitarium.solvers.advice import Outcome, advisor_for
from solitarium.web.accounts.models import Player
from solitarium.web.advice import executor
from solitarium.web.competition.models import DailyDeal
from solitarium.web.http.refusals import BusyError, ConflictError
from solitarium.web.play import store
from solitarium.web.play.models import Kind, StoredGame
from solitarium.web.play.rules import games

MAX_CANDIDATES = 10
_SECONDS_FOR_A_CANDIDATE = 1.5
_SECONDS_BETWEEN_ROUNDS = 900

_log = logging.getLogger(__name__)


def today() -> date:
    """The day, which begins at midnight UTC for everyone."""
    return timezone.now().date()


def start_daily(new: StoredGame) -> StoredGame:
    """Start the player's try at today's deal, or return it if it is still open."""
    daily = deal_of(today(), new.rules, new.level)
    with transaction.atomic():
        Player.objects.lock(new.player)
        earlier = new.player.games.filter(
            day=daily.day, game=new.game, level=new.level, kind=Kind.DAILY
        ).first()
        if earlier is None:
            new.kind, new.day, new.deal = Kind.DAILY, daily.day, daily.deal
            new.secret, new.randomness = daily.secret, daily.randomness
            return store.start(new)
    if earlier.is_over:
        reason = phrase("You have had your try at today's deal. A new one comes at midnight UTC.")
        raise ConflictError("daily_played", reason)
    return earlier


def start_past_day(new: StoredGame, day: date) -> StoredGame:
    """Start an unranked game with an earlier day's deal.

    If the site dealt nothing that day, the date picks a numbered deal that is known to be winnable.
    So no search is made and no deal is stored, however many days are asked for.
    """
    rules, level = new.rules, new.level
    new.kind, new.day = Kind.CHOSEN, day
    if day > today():
        raise UnreadableError("future_day", phrase("That day has not come yet."))
    new.check_unsealed()
    if daily := DailyDeal.objects.filter(day=day, game=rules.name, level=level).first():
        new.deal = daily.deal
        return store.start(new)
    marks = advisor_for(rules.name).winnable_marks(level, rules)
    numbers = [number for number, mark in enumerate(marks, 1) if mark != "?"]
    if not numbers:
        reason = phrase("No deal that can be won was found at level {level}.", level=level)
        raise UnreadableError("no_winnable_deal", reason)
    number = numbers[draws_from(f"daily {day}".encode())(len(numbers))]
    new.number, new.deal = str(number), rules.pack(rules.deal(level, number))
    return store.start(new)


def read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        reason = phrase("{day} is not a date. Write it as 2027-03-16.", day=quoted(text))
        raise UnreadableError("bad_day", reason) from None


def deal_of(day: date, rules: Game[Any], level: int) -> DailyDeal:
    """The day's deal: the first candidate from a new secret that the solver can win."""
    which = {"day": day, "game": rules.name, "level": level}
    if stored := DailyDeal.objects.filter(**which).first():
        return stored
    secret = new_secret()
    for candidate in range(MAX_CANDIDATES):
        randomness = f"{candidate:08x}"
        position = fair_deal(rules, level, secret, randomness)
        found = executor.ask(rules.name, "outlook", position, _SECONDS_FOR_A_CANDIDATE)
        if found.outcome == Outcome.WINNABLE:
            dealt = {"secret": secret, "randomness": randomness, "deal": rules.pack(position)}
            return DailyDeal.objects.get_or_create(**which, defaults=dealt)[0]
    raise BusyError(
        "no_daily_deal", phrase("No winnable deal has been found for today yet. Try again soon.")
    )


def deal_ahead() -> None:
    """Store whichever of today's and tomorrow's deals are missing, so that no player waits."""
    for day in (today(), today() + timedelta(days=1)):
        for rules in games():
            for level in rules.levels:
                try:
                    deal_of(day, rules, level)
                except BusyError as error:
                    if executor.stopping.is_set():
                        return
                    _log.warning("No deal yet for %s %s on %s: %s", rules.name, level, day, error)


def keep_dealing_ahead() -> None:
    """Run for as long as the server does, in a thread of its own."""
    while True:
        try:
            deal_ahead()
        except Exception:
            _log.exception("The daily deals could not be prepared")
        connection.close()
        time.sleep(_SECONDS_BETWEEN_ROUNDS)
