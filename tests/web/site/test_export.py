import codecs
import csv
import io
import json

import pytest

from solitarium.core.session import History
from solitarium.web.play.models import StoredGame
from solitarium.web.play.rules import games
from solitarium.web.site import export as exporting
from tests.support.records import export, register

pytestmark = pytest.mark.django_db


def test_json_holds_enough_to_play_each_game_again(finish, monkeypatch):
    monkeypatch.setattr(exporting, "_BATCH", 1)
    monkeypatch.setattr(exporting, "_ACTIONS_AT_ONCE", 3)
    ana = register("Ana", email="ana@example.org")
    played = [finish(ana, "assisted"), finish(ana, "won", "roma"), finish(ana, "lost")]
    finish(register("Eva"), "won")
    data = json.loads(export(ana))
    assert data["account"]["email"] == "ana@example.org"
    assert data["statistics"] == ana.get("/me/stats").json()
    for game, exported in zip(played, data["games"], strict=True):
        rules, actions = games()[game["game"]], [each["action"] for each in exported["actions"]]
        session = History(rules, rules.read(1, exported["deal"]), actions).session
        assert session.status == game["status"] == exported["status"]
        assert rules.view(session.position).to_dict() == game["table"]


def test_nothing_unseen_leaves_while_it_could_help(api, finish, clock):
    finish(api, "won", daily=True)
    finish(api, "begun")
    daily, running = json.loads(export(api))["games"]
    assert (daily["deal"], daily["actions"], running["deal"]) == (None, None, None)
    for secret in StoredGame.objects.values_list("secret", flat=True):
        assert secret not in export(api) + export(api, "csv")
    clock.wait(days=1)
    daily, running = json.loads(export(api))["games"]
    assert all((daily["deal"], daily["actions"], daily["proof"]["secret"]))
    assert (running["deal"], running["proof"]["secret"]) == (None, None)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t-2", "'-2"),
        ('José, "el 10"', 'José, "el 10"'),
    ],
)
def test_a_name_stays_text_in_a_spreadsheet(finish, name, cell):
    player = register(name)
    finish(player, "won")
    (row,) = csv.DictReader(io.StringIO(export(player, "csv").removeprefix("\ufeff")))
    assert (row["player"], row["status"], row["moves"], row["seconds"]) == (
        cell,
        "won",
        "5",
        "14.0",
    )


def test_an_empty_export_is_well_formed(api):
    assert json.loads(export(api))["games"] == []
    assert len(export(api, "csv").splitlines()) == 1


def test_share_links_are_exported(api, finish):
    shared, _ = finish(api, "won"), finish(api, "lost")
    link = api.post(f"/games/{shared['id']}/share").json()
    assert [game["share"] for game in json.loads(export(api))["games"]] == [link, None]


def test_a_long_game_leaves_in_short_parts(api, finish, monkeypatch):
    monkeypatch.setattr(exporting, "_ACTIONS_AT_ONCE", 10)
    finish(api, "won", first=["2-7", "7-2"] * 30)
    parts = list(api.get("/me/export.json").streaming_content)
    assert max(part.count(b'"action"') for part in parts) == 10
    assert len(json.loads(b"".join(parts))["games"][0]["actions"]) == 65


def test_excels_file_has_tabs_and_no_decimal_mark_and_keeps_every_digit(finish):
    player, number = register("=José"), "12345678901234567890"
    finish(player, "won")
    player.start(number=number)
    data = b"".join(player.get("/me/export.csv?excel=true").streaming_content)
    assert data.startswith(codecs.BOM_UTF16_LE)
    won, long = csv.DictReader(io.StringIO(data.decode("utf-16")), delimiter="\t")
    assert (won["player"], won["seconds"], won["ended"]) == ("'=José", "14", "2027-03-17 12:00:14")
    assert (long["number"], long["ended"]) == (f"'{number}", "")
    assert f',"{number}",' in export(player, "csv")
