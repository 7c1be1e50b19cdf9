"""A device deals and reads the same cards as the server."""

import hashlib
import json
import random

import pytest
from django.test import RequestFactory

from solitarium import SolitariumError
from solitarium.games.roma.game import create as create_roma
from solitarium.games.spider.game import Spider
from solitarium.games.spider.printing import write_text
from solitarium.solvers.advice import Outcome
from solitarium.solvers.roma.advisor import outlook
from solitarium.solvers.spider.winnable import GRADES, graded_deals
from solitarium.web.site import views
from tests.support.node import in_node
from tests.support.roma import GAME
from tests.support.samples import records, spider_deal

OWN_DECK = """
level = 7
name = "Halves"
numbers = { "1/2" = 8, 1 = 12, 2 = 12, 3 = 8, 4 = 6, "{1/2,3,4}" = 6, 10 = 1 }
operations = { "+" = 8, "-" = 8, "*" = 4, "/" = 4 }
equals = 15
"""

DEAL = """async (wish) => (await load("table/dealer.js")).dealOnDevice(wish).then(
  ({ number, deal }) => ({ number, deal }),
  ({ code, message }) => ({ code, message }),
)"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    decks = tmp_path_factory.mktemp("site") / "decks"
    decks.mkdir()
    (decks / "halves.toml").write_text(OWN_DECK)
    return {"spider": Spider(), "roma": create_roma(decks.parent)}


@pytest.fixture(scope="module")
def on_device(games):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(views, "games", lambda: games)
        request = RequestFactory().get("/")
        replies = {
            f"/{game}/deals.json": json.loads(views.deals(request, game).content) for game in games
        }
    return lambda wishes: zip(wishes, in_node(DEAL, wishes, replies), strict=True)


def every_level(games):
    return [{"game": name, "level": level} for name in games for level in games[name].levels]


def test_a_number_deals_the_same_cards(games, on_device):
    dice = random.Random(1)
    numbers = [0, 1, 31_999, 32_000, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1, 2**64, 10**20 - 1]
    numbers += [dice.randrange(10**digits) for digits in range(2, 21, 2)]
    wishes = [{**level, "number": f"{n:03}"} for level in every_level(games) for n in numbers]
    for wish, dealt in on_device(wishes):
        rules, number = games[wish["game"]], int(wish["number"])
        deal = rules.write(rules.deal(wish["level"], number))
        assert dealt == {"number": str(number), "deal": deal}


def test_a_short_game_has_the_same_cards_and_its_goal(games, on_device):
    wishes = [{"game": "roma", "level": 2, "number": "7", "goal": goal} for goal in (3, 5, 7)]
    usual = games["roma"].write(games["roma"].deal(2, 7))
    for wish, dealt in on_device(wishes):
        assert dealt["deal"] == {**usual, "goal": wish["goal"]}


def test_a_practice_deal_has_a_number_that_deals_it_again(games, on_device):
    dealt = list(on_device(every_level(games)))
    assert len({answer["number"] for _, answer in dealt}) > 1
    for wish, answer in dealt:
        rules = games[wish["game"]]
        assert answer["deal"] == rules.write(rules.deal(wish["level"], int(answer["number"])))


def test_winnable_deals_are_winnable_at_every_level_and_grade(games, on_device):
    wishes = [{**level, "winnable": True} for level in every_level(games)]
    wishes += [{**wish, "grade": grade} for wish in wishes[:3] for grade in GRADES] * 5
    for wish, dealt in on_device(wishes):
        level, number = wish["level"], int(dealt["number"])
        if wish["game"] == "spider":
            assert number in graded_deals(level, wish.get("grade"))
        else:
            assert outlook(games["roma"].deal(level, number), 60).outcome is Outcome.WINNABLE


def test_a_bad_number_or_level_is_refused_in_the_servers_words(games, on_device):
    asked = [(1, "7.5"), (1, "1" * 21), (1, "-1"), (1, ""), (9, "1")]
    wishes = [{"game": game, "level": level, "number": n} for game in games for level, n in asked]
    for wish, dealt in on_device(wishes):
        with pytest.raises(SolitariumError) as raised:
            games[wish["game"]].deal(wish["level"], wish["number"])
        assert dealt == {"code": raised.value.code, "message": raised.value.words()}


def documented_positions():
    """Each as the game, its level and its text."""
    for record in (*records("spider-edges.jsonl"), spider_deal(4, 1)):
        suits, table = record["suits"], Spider().read(record["suits"], record)
        yield "spider", suits, json.dumps(record)
        yield from (("spider", suits, write_text(table, language)) for language in ("en", "it"))
    yield "spider", 4, write_text(table).translate(str.maketrans("♠♥♦♣", "shdc")) + " # a note"
    yield "roma", 1, json.dumps(GAME)
    deal = {"numbers": [16, "{4, 5,6}", "2/4"], "operations": ["−", "×", "^"], "equals": 15}
    yield "roma", 2, json.dumps(deal)


def test_the_documented_forms_are_read_with_no_server(games, on_device):
    wishes = [
        {"game": game, "level": level, "position": text}
        for game, level, text in documented_positions()
    ]
    for wish, dealt in on_device(wishes):
        rules = games[wish["game"]]
        deal = rules.write(rules.read(wish["level"], wish["position"]))
        assert dealt == {"number": None, "deal": deal}


def test_a_mistyped_position_is_read_as_the_server_reads_it_or_left_to_the_server(games, on_device):
    dice = random.Random(2)
    wishes = []
    for game, level, text in list(documented_positions())[-8:] * 100:
        at = dice.randrange(len(text))
        typed = dice.choice(["", *"0145AKSHCD♠♥|,:/{\n #"])
        changed = text[:at] + typed + text[at + dice.randrange(2) :]
        stated = dice.choice([level] * 9 + [1])
        wishes.append({"game": game, "level": stated, "position": changed})
    codes = set()
    for wish, dealt in on_device(wishes):
        rules = games[wish["game"]]
        codes.add(dealt.get("code"))
        if dealt.get("code") == "needs_server":
            continue
        try:
            deal = rules.write(rules.read(wish["level"], wish["position"], "es"))
        except SolitariumError:
            assert "code" in dealt, wish
        else:
            assert dealt == {"number": None, "deal": deal}, wish
    assert codes >= {None, "needs_server", "wrong_level", "too_many_of_a_card"}


def test_sha256_is_right_at_every_length_of_padding():
    messages = [random.Random(length).randbytes(length) for length in range(130)]
    function = """async (bytes) => (await load("site/sha256.js")).sha256(bytes)"""
    digests = in_node(function, list(map(list, messages)))
    assert digests == [hashlib.sha256(message).hexdigest() for message in messages]
