"""Keeping players' decks, and dealing from them."""

import secrets
import threading
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from solitarium.core.errors import SolitariumError, UnreadableError
from solitarium.core.fairness import new_secret
from solitarium.core.game import OWN_DECK
from solitarium.core.words import phrase, quoted
from solitarium.games.roma.decks import Deck
from solitarium.games.roma.game import Roma
from solitarium.games.roma.goals import SHEET_GOAL, read_goal
from solitarium.games.roma.packing import pack
from solitarium.solvers.roma import trials
from solitarium.web.accounts.models import Player
from solitarium.web.advice import executor
from solitarium.web.http.refusals import BusyError, ConflictError, NotFoundError
from solitarium.web.roma.models import StoredDeck

MAX_DECKS = 20
DEALS_TRIED = 20

_SECONDS_FOR_A_TRIAL = 30
_SECONDS_FOR_A_NEW_DEAL = 4
#: Takes the place of a trial's seed once that may have been seen, and so keeps the count of wins.
_SPENT = ""

_solving = threading.Lock()


def owned_by(player: Player) -> QuerySet[StoredDeck]:
    return StoredDeck.objects.filter(player=player).order_by("created")


def find(player: Player, deck_id: str) -> StoredDeck:
    """One of the player's decks. Another's is as unknown as one that does not exist."""
    with suppress(ValueError, StoredDeck.DoesNotExist):
        return owned_by(player).get(pk=UUID(deck_id))
    raise NotFoundError("unknown_deck", phrase("You have no such deck."))


def add(player: Player, deck: Deck) -> StoredDeck:
    with transaction.atomic():
        Player.objects.lock(player)
        if owned_by(player).count() >= MAX_DECKS:
            reason = phrase("You have {limit} decks. Delete one to make room.", limit=MAX_DECKS)
            raise ConflictError("too_many_decks", reason)
        return StoredDeck.objects.create(
            player=player, name=str(deck.name), contents=contents_of(deck)
        )


def change(stored: StoredDeck, deck: Deck) -> StoredDeck:
    """Games that were dealt from it keep their cards."""
    contents = contents_of(deck)
    same = StoredDeck.objects.filter(pk=stored.pk)
    if contents == stored.contents:
        same.update(name=str(deck.name))
    else:
        # The new secret also keeps a trial of the old cards, if one is running, from being stored.
        same.update(name=str(deck.name), contents=contents, secret=new_secret(), trials={})
    return find(stored.player, str(stored.pk))


def contents_of(deck: Deck) -> dict[str, Any]:
    return {
        "level": deck.level,
        "numbers": list(map(str, deck.numbers)),
        "operations": list(map(str, deck.operations)),
        "equals": deck.equals,
    }


def try_out(stored: StoredDeck, goal: int) -> list[str]:
    """Wait for the solver to try the deck's twenty deals, and return the seeds of those won."""
    _check_enough_cards(stored, goal)
    seeds = [f"{stored.secret} {number}" for number in range(DEALS_TRIED)]
    with executor.one_at_a_time(_solving, seconds=1):
        won = executor.run(
            Roma.name, trials.all_won, stored.deck, goal, seeds, _SECONDS_FOR_A_TRIAL
        )
    if won is None:
        reason = phrase(
            "The solver could not try this deck in {seconds} seconds. Try again later, or with "
            "simpler cards.",
            seconds=_SECONDS_FOR_A_TRIAL,
        )
        raise SolitariumError("too_long_to_play", reason)
    stored.trials[str(goal)] = won
    StoredDeck.objects.filter(pk=stored.pk, secret=stored.secret).update(trials=stored.trials)
    return won


def won_deal(stored: StoredDeck, goal: int | None) -> str:
    """A secret shuffle that the solver has won, packed. It waits for the solver.

    If no new one is won in time, it is one of the trial's that has not been dealt yet.
    """
    goal, deck = read_goal(SHEET_GOAL if goal is None else goal), stored.deck
    _check_enough_cards(stored, goal)
    seeds = [new_secret() for _ in range(DEALS_TRIED)]
    with executor.one_at_a_time(_solving, seconds=1):
        seed = executor.run(Roma.name, trials.first_won, deck, goal, seeds, _SECONDS_FOR_A_NEW_DEAL)
    seed = seed or _take_from_trial(stored, goal)
    return pack(replace(trials.dealt(deck, goal, seed), level=OWN_DECK))


def spend(stored: StoredDeck, seeds: Collection[str]) -> bool:
    """Never deal these seeds of its trials again, at any goal. False if it has changed meanwhile.

    The new secret gives later trials other deals.
    """
    left = {
        goal: [_SPENT if seed in seeds else seed for seed in won]
        for goal, won in stored.trials.items()
    }
    same = StoredDeck.objects.using(stored._state.db).filter(pk=stored.pk, secret=stored.secret)
    return bool(same.update(secret=new_secret(), trials=left))


def _take_from_trial(stored: StoredDeck, goal: int) -> str:
    won = stored.trials.get(str(goal))
    if won is None or set(won) == {_SPENT}:
        won = try_out(stored, goal)
    if not won:
        reason = phrase(
            "The solver could not win with the deck {name}. Add small numbers, multi-value "
            "cards, or + and − signs.",
            name=quoted(stored.name),
        )
        raise UnreadableError("no_winnable_deal", reason)
    seed: str = secrets.choice([each for each in won if each != _SPENT])
    if not spend(stored, {seed}):  # another request may have taken the same one
        raise BusyError("busy", phrase("The solver is busy. Try again in a moment."))
    return seed


def _check_enough_cards(stored: StoredDeck, goal: int) -> None:
    """The solver's first line takes three numbers, and each later one two."""
    deck, numbers = stored.deck, 2 * read_goal(goal) + 1
    if len(deck.numbers) < numbers or min(len(deck.operations), deck.equals) < goal:
        reason = phrase(
            "This deck is too small for {goal} equalities. The solver needs at least {numbers} "
            "numbers, {goal} operations and {goal} equals signs.",
            goal=goal,
            numbers=numbers,
        )
        raise UnreadableError("no_winnable_deal", reason)
