import re
from datetime import timedelta

import pytest
from django.utils import timezone

from solitarium.web.accounts.models import Player
from solitarium.web.ops import clean_up
from solitarium.web.play.models import Action, StoredGame
from tests.support.api import Api

pytestmark = pytest.mark.usefixtures("both_databases")

PASSWORD = "ten of spades"
PLAYERS = "/admin/accounts/player/"


def registered(name):
    return Api(Api().post("/accounts", {"name": name, "password": PASSWORD}).json()["token"])


def sign_in(client, name):
    client.post("/admin/login/", {"username": name, "password": PASSWORD})


@pytest.fixture
def administrator(client):
    registered("Ada")
    Player.objects.named("Ada").update(is_staff=True, is_superuser=True)
    sign_in(client, "ada")
    return client


def test_a_player_is_not_let_in(client):
    registered("Bea")
    sign_in(client, "Bea")
    assert client.get(PLAYERS).status_code == 302


def test_renaming_keeps_to_the_rules_for_names(administrator):
    bea = registered("Bea")
    page = f"{PLAYERS}{Player.objects.named('Bea').get().pk}/change/"
    for taken_or_blank in ("ADA", ""):
        refused = administrator.post(page, {"name": taken_or_blank, "is_active": "on"})
        assert "errorlist" in refused.text
    administrator.post(page, {"name": "Carla", "is_active": "on"})
    assert bea.get("/me").json()["name"] == "Carla"
    assert Api().post("/tokens", {"name": "carla", "password": PASSWORD}).status_code == 201


def test_a_ban_can_be_lifted_and_spares_whoever_gives_it(administrator):
    bea = registered("Bea")
    everyone = {"_selected_action": list(Player.objects.values_list("pk", flat=True))}
    told = administrator.post(PLAYERS, {"action": "ban", **everyone}, follow=True).text
    assert "Banned: Bea." in told
    assert "You cannot ban yourself." in told
    assert bea.post("/ping").status_code == 401
    told = administrator.post(PLAYERS, {"action": "lift_ban", **everyone}, follow=True).text
    assert "No longer banned: Bea, Ada." in told
    assert bea.post("/ping").status_code == 200


def test_a_new_password_keeps_to_the_rules_and_signs_devices_out(administrator):
    phone = Api(Api().post("/tokens", {"name": "Ada", "password": PASSWORD}).json()["token"])

    def change(new):
        form = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
        return administrator.post("/admin/password_change/", form, follow=True).text

    assert "A password has from 8" in change("xq")
    assert "too common" in change("password1")
    assert phone.post("/ping").status_code == 200
    assert "Your password was changed" in change("jack of hearts")
    assert phone.post("/ping").status_code == 401
    assert administrator.get(PLAYERS).status_code == 200
    assert Api().post("/tokens", {"name": "Ada", "password": "jack of hearts"}).status_code == 201


def test_it_shows_players_alone_and_keeps_to_the_content_policy(administrator):
    index = administrator.get("/admin/").text
    assert set(re.findall(r'href="(/admin/\w+/\w+/)"', index)) == {PLAYERS}
    for page in (index, administrator.get(PLAYERS).text):
        assert not re.search(r"<script>|<style| style=| onclick=", page)


@pytest.mark.parametrize(
    ("name", "moves", "days", "stays"),
    [
        (None, [], 29, True),
        (None, [], 31, False),
        (None, ["deal"], 399, True),
        (None, ["deal"], 401, False),
        ("Ada", [], 5000, True),
    ],
)
def test_only_idle_guests_are_cleaned_up(name, moves, days, stays):
    api = registered(name) if name else Api()
    api.play(api.start(), *moves)
    Player.objects.update(last_seen=timezone.now() - timedelta(days))
    assert clean_up.clean_up() == (not stays)
    assert api.post("/ping").status_code == (200 if stays else 401)
    assert (StoredGame.objects.count(), Action.objects.count()) == (stays, stays * len(moves))


def test_old_logs_are_cleaned_up(settings, tmp_path):
    settings.LOG_FOLDER = tmp_path
    logs = [tmp_path / f"requests-{timezone.now() - timedelta(n):%Y-%m-%d}.log" for n in (13, 15)]
    for log in logs:
        log.touch()
    clean_up.clean_up()
    assert [log.exists() for log in logs] == [True, False]
