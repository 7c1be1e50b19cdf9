import html
import json
import re
from collections import Counter

import pytest

from solitarium import roma
from solitarium.web.play.rules import games
from tests.support.samples import DATA, records

pytestmark = pytest.mark.django_db

TABLES = sorted((DATA / "roma").glob("*.txt"))


def check(client, table, **headers):
    return client.post("/api/v1/roma/check", {"table": table}, "application/json", headers=headers)


def cutouts(page):
    """The values on each card of a printable deck."""
    cards = re.findall(r"<li data-kind.*?</li>", page, re.DOTALL)
    return Counter(" ".join(re.sub("<[^>]+>", " ", card).split()) for card in cards)


@pytest.mark.parametrize("path", TABLES, ids=lambda path: path.stem)
def test_a_pasted_table_gets_the_verdict_of_the_library(client, path):
    text = path.read_text("utf-8")
    verdict = check(client, text, **{"Accept-Language": "es"}).json()
    assert len(verdict.pop("cards")) == len(roma.read_table(text))
    assert verdict == roma.check(text).to_dict("es")


def test_a_table_may_be_pasted_from_a_spreadsheet(client):
    verdict = check(client, "Mi mesa\r\n0,5\t×\t8\t=\t4\r\n").json()
    assert verdict["equalities"] == 1
    assert [card["value"] for card in verdict["cards"]] == ["1/2", "*", "8", "=", "4"]


@pytest.mark.parametrize(
    ("table", "status", "code"),
    [
        ("", 422, "no_table"),
        ("2 + 3 = 5\n. ? . . .", 422, "unreadable_card"),
        ("9" * 500 + " + 1 = 2", 422, "number_too_long"),
        ("1 + " * 100, 422, "table_too_large"),
        (["2 + 3 = 5"], 422, "bad_field"),
        (". " * 100_000, 413, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(client, table, status, code):
    reply = check(client, table)
    assert (reply.status_code, reply.json()["code"]) == (status, code)


def test_the_guided_game_builds_the_examples_of_the_rule_sheet_in_three_moves(client):
    steps = client.get("/roma/guide.json").json()["steps"]
    (game,) = records("roma/game.jsonl")
    table = roma.read_deal(game)
    for move in game["moves"][:19]:
        table = table.play(move)
    (last,) = steps[-1]["tables"]
    assert last["cards"] == table.view.to_dict()["cards"]
    assert (last["equalities"], last["moves_used"]) == (2, 3)
    assert [str(line) for line in table.view.report.lines] == [
        "16 − 5 + 4 − 8 = 7",
        "16 + 10 − 20 = 6",
    ]


def test_the_pictures_of_the_rules_show_what_their_captions_say(client):
    page = client.get("/roma/rules").text
    found = re.findall(r'data-layout="(.*?)">\s*<figcaption>(.*?)<', page)
    pictures = {caption: json.loads(html.unescape(layout)) for layout, caption in found}

    def states(caption):
        return [line["state"] for line in pictures[caption]["lines"]]

    def codes(caption):
        return {fault["code"] for fault in pictures[caption]["faults"]}

    assert states("Two equalities that share the 16: two points.") == ["true"] * 2
    assert "side_by_side" in codes("Four cards in a square break rule 1.")
    assert "stray_card" in codes("A card on its own breaks rule 4.")
    assert states("True: 3 × 4 comes first.") == ["true"]
    assert states("False: the two sides differ.") == ["false"]
    assert states("A winning table, worth 11 points.") == ["true"] * 11
    assert codes("A winning table, worth 11 points.") == set()


@pytest.mark.parametrize("address", ["rules", "print/rules", "print/deck/1"])
def test_pages_that_describe_the_decks_say_whose_they_are(client, address):
    page = client.get(f"/roma/{address}").text
    assert "are our own" in page
    assert "not made or endorsed by their publisher" in page


def test_a_printable_deck_has_each_card_of_its_level(client):
    cards = cutouts(client.get("/roma/print/deck/4").text)
    assert cards.total() == 87
    expected = {"1 2": 3, "64": 1, "10 11 12": 2, "÷": 5, "^": 2, "=": 15}
    assert {face: cards[face] for face in expected} == expected
    assert client.get("/roma/print/deck/5").status_code == 404


def test_a_deck_of_the_host_is_a_level_that_can_be_printed(client, settings, tmp_path, request):
    (tmp_path / "decks").mkdir()
    (tmp_path / "decks" / "ours.toml").write_text(
        'level = 9\nname = "<i>Club</i>"\nnumbers = [1000, "{1/2,3}"]\n'
        'operations = ["*"]\nequals = 1',
        "utf-8",
    )
    settings.DATA_FOLDER = tmp_path
    games.cache_clear()
    request.addfinalizer(games.cache_clear)

    assert 'deck/9">Deck of level 9: &lt;i&gt;Club' in client.get("/roma/rules").text
    page = client.get("/roma/print/deck/9", headers={"Accept-Language": "it"}).text
    assert "<i>" not in page
    assert cutouts(page) == {"1000": 1, "1 2 3": 1, "×": 1, "=": 1}
    assert '"level": 9' in client.get("/roma").text
