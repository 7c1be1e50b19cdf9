"""Rooms as their owners and players use them, through the API."""

import csv
import io
import json
from pathlib import Path

from tests.support.api import Api

_DATA = Path(__file__).resolve().parents[1] / "data"


class Room:
    def __init__(self, owner=None, game="spider", level=1, **choices):
        self.owner = owner or Api()
        reply = self.owner.post("/rooms", {"game": game, "level": level, **choices})
        assert reply.status_code == 201, reply.content
        self.code = reply.json()["code"]
        self.path = f"/rooms/{self.code}"

    def knock(self, player, nickname):
        return player.post(f"{self.path}/players", {"nickname": nickname})

    def join(self, nickname, player=None):
        """The player, and their game."""
        player = player or Api()
        reply = self.knock(player, nickname)
        assert reply.status_code in (200, 201), reply.content
        return player, reply.json()

    def ask(self, method, route="", body=None):
        """Call one of the room's routes as its owner, who must be answered."""
        reply = self.owner.send(method, self.path + route, body or {})
        assert reply.status_code in (200, 201), reply.content
        return reply.json()

    def board(self, query=""):
        return self.ask("get", query)

    def standing(self, nickname):
        return next(each for each in self.board()["players"] if each["nickname"] == nickname)

    def results(self, query=""):
        reply = self.owner.get(f"{self.path}/results.csv{query}")
        assert reply.status_code == 200, reply.content
        return read_table(reply.getvalue())


def read_table(content):
    """The rows of either form of download."""
    is_for_excel = content.startswith(b"\xff\xfe")
    text = content.decode("utf-16" if is_for_excel else "utf-8-sig")
    return list(csv.DictReader(io.StringIO(text), delimiter="\t" if is_for_excel else ","))


def won_deal(game):
    """The level, the position and the winning moves of a recorded game."""
    name = "spider-deals.jsonl" if game == "spider" else "roma/game.jsonl"
    deals = map(json.loads, (_DATA / name).read_text("utf-8").splitlines())
    deal = next(each for each in deals if "moves" in each)
    return deal.get("suits", deal.get("level")), deal, deal.pop("moves")


def refusal(reply):
    return reply.status_code, reply.json()["code"]
