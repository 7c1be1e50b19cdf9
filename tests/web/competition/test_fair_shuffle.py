"""The functions at the top follow docs/fair-shuffle.md, and use none of the project's code."""

import hashlib
import itertools
import json
from fractions import Fraction

import pytest

from tests.support.api import Api
from tests.support.commands import run
from tests.support.records import refusal

pytestmark = pytest.mark.django_db
LEVELS = [*(("spider", level) for level in (1, 2, 4)), *(("roma", level) for level in (1, 2, 3, 4))]


def shuffle(seed, *piles):
    draws = (hashlib.sha256(seed + k.to_bytes(4, "big")).hexdigest() for k in itertools.count())
    for pile in piles:
        for i in reversed(range(1, len(pile))):
            j = int(next(draws), 16) % (i + 1)
            pile[i], pile[j] = pile[j], pile[i]


def spider(seed, proof):
    suits = {1: "SSSS", 2: "SSHH", 4: "CSHD"}[proof["level"]] * 2
    pack = [rank + suit for suit in suits for rank in "A23456789TJQK"]
    shuffle(seed, pack)
    d, places = pack[::-1], [0, 3, 6, 9, 1, 2, 4, 5, 7, 8]
    return {
        "suits": proof["level"],
        "columns": [
            [d[p], d[10 + p], d[20 + p], d[30 + p], *([d[40 + c]] if c < 4 else []), d[44 + p]]
            for c, p in enumerate(places)
        ],
        "hidden": [5] * 4 + [4] * 6,
        "stock": [d[54 + 10 * row + p] for row in range(5) for p in places],
    }


def roma(seed, proof):
    def order(card):
        return card.startswith("{"), [Fraction(value) for value in card.strip("{}").split(",")]

    deal = proof["deal"]
    numbers, operations = sorted(deal["numbers"], key=order), sorted(deal["operations"])
    shuffle(seed, numbers, operations)
    return {**deal, "numbers": numbers, "operations": operations}


def committed(api, randomness="c0ffee"):
    return {**api.get("/me/commitment").json(), "randomness": randomness}


def proof_of(api, game):
    return api.get(f"/games/{game['id']}/proof").json()


def verify(text, *flags):
    return run("verify", "-", *flags, given=text)


@pytest.mark.parametrize(("name", "level"), LEVELS)
def test_a_stranger_can_check_a_shuffle(api, name, level):
    pledge = committed(api)
    game = api.start(name, level, **pledge)
    assert proof_of(api, game) == {
        "game": name,
        "level": level,
        **pledge,
        "secret": None,
        "deal": None,
    }
    proof = proof_of(api, api.play(game, "resign"))

    secret = bytes.fromhex(proof["secret"])
    assert hashlib.sha256(secret).hexdigest() == pledge["commitment"]
    deal = {"spider": spider, "roma": roma}[name](secret + b"\xc0\xff\xee", proof)
    assert deal == proof["deal"]
    assert api.start(name, level, position=deal)["table"] == game["table"]
    assert verify(json.dumps(proof)).exit_code == 0


def test_a_program_need_add_nothing_and_spends_no_commitment(api):
    pledge = committed(api)
    proof = proof_of(api, api.play(api.start(), "resign"))
    assert spider(bytes.fromhex(proof["secret"]), proof) == proof["deal"]
    assert committed(api) == pledge != {**pledge, "commitment": proof["commitment"]}


@pytest.mark.usefixtures("both_databases")
def test_a_secret_serves_once(api):
    pledge = committed(api)
    game = api.start(**pledge)
    assert api.start(**pledge)["id"] == game["id"]  # as if the reply had been lost
    assert api.get("/me/stats").json() == []
    api.play(game, "resign")
    for player in (api, Api()):
        reply = player.post("/games", {"game": "spider", "level": 1, **pledge})
        assert refusal(reply) == (409, "stale_commitment")


@pytest.mark.parametrize(
    "wrong",
    [
        {"randomness": None},
        {"randomness": ""},
        {"randomness": "abc"},
        {"randomness": "zz"},
        {"randomness": "00" * 65},
        {"commitment": None},
        {"number": 7},
    ],
)
def test_a_bad_pledge_changes_nothing(api, wrong):
    pledge = committed(api)
    assert refusal(api.post("/games", {"game": "spider", **pledge, **wrong}))[0] == 422
    assert committed(api) == pledge


def test_only_your_own_shuffled_games_have_a_proof(api):
    game = api.play(api.start(), "resign")
    assert refusal(Api().get(f"/games/{game['id']}/proof")) == (404, "unknown_game_id")
    assert refusal(api.get(f"/games/{api.start(number=1)['id']}/proof")) == (404, "no_proof")


def test_the_command_finds_each_kind_of_cheating(api):
    proof = proof_of(api, api.play(api.start(level=4, **committed(api)), "resign"))
    stacked = {**proof["deal"], "stock": sorted(proof["deal"]["stock"])}
    lies = [{}, {"secret": "00" * 32}, {"randomness": "00"}, {"deal": stacked}]
    result = verify("\n".join(json.dumps(proof | lie) for lie in lies), "--json")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [answer["fair"] for answer in answers] == [True, False, False, False]
    assert "committed" in answers[1]["detail"]
    assert result.exit_code == 1
    assert "válida" in verify(json.dumps(proof, indent=2), "--language", "es").stdout

    for broken in ({"secret": None}, {"secret": 7}, {"level": "x"}, {"game": []}, {"deal": 3}):
        result = verify(json.dumps(proof | broken))
        assert (result.exit_code, result.stdout) == (2, ""), broken
