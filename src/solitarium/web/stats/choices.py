"""The rows of tabs by which a page's reader chooses a game, a level, a period and so on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.http import urlencode

from solitarium.core.game import Game
from solitarium.core.words import Phrase, phrase
from solitarium.web.accounts.models import Player
from solitarium.web.play.models import StoredGame
from solitarium.web.play.rules import games
from solitarium.web.play.titles import level_title

_Option = TypeVar("_Option")


@dataclass(frozen=True)
class Tab:
    title: Phrase
    link: str
    is_current: bool


class Choices:
    """Each choice is read from the address. One that is not on offer gives the usual one."""

    def __init__(self, request: HttpRequest) -> None:
        self._asked = request.GET
        self._rows: list[tuple[str, Phrase, Mapping[Any, Phrase]]] = []
        self.chosen: dict[str, Any] = {}

    def choose(
        self, name: str, title: Phrase, options: Mapping[_Option, Phrase], usual: _Option
    ) -> _Option:
        asked = self._asked.get(name)
        value = next((option for option in options if str(option) == asked), usual)
        self._rows.append((name, title, options))
        self.chosen[name] = value
        return value

    def choose_level(
        self, latest: StoredGame | None, also: Iterable[tuple[str, int]] = ()
    ) -> tuple[Game[Any], int]:
        """A game and a level: unless the address says, those that were played last.

        ``also`` has games and levels to offer even if the site does not, as for a player's deck.
        """
        usual = latest.game if latest else settings.FRONT_GAME
        rules = games()[self.choose("game", phrase("Game"), game_titles(), usual)]
        more = {level: level_title(game, level) for game, level in also if game == rules.name}
        levels = {**rules.levels, **more}
        is_latest = latest and latest.game == rules.name and latest.level in levels
        level = latest.level if latest and is_latest else rules.default_level
        return rules, self.choose("level", phrase("Level"), levels, level)

    @property
    def rows(self) -> list[tuple[Phrase, list[Tab]]]:
        return [
            (title, [self._tab(name, *option) for option in options.items()])
            for name, title, options in self._rows
        ]

    @property
    def query(self) -> str:
        return urlencode(self.chosen)

    def _tab(self, name: str, value: object, title: Phrase) -> Tab:
        chosen = {**self.chosen, name: value}
        if name == "game" and value != self.chosen[name]:
            chosen.pop("level", None)  # each game has its own
        return Tab(title, f"?{urlencode(chosen)}", value == self.chosen[name])


def game_titles() -> dict[str, Phrase]:
    offered = sorted(games(), key=lambda rules: rules.name != settings.FRONT_GAME)
    return {rules.name: rules.title for rules in offered}


def latest_game(player: Player | None) -> StoredGame | None:
    return player.games.filter(ended__isnull=False).order_by("-ended").first() if player else None
