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
    monkeypatch.setattr(exporting, "_BATCH", 2)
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
