import hashlib
import re

import pytest
from django.apps import apps
from django.core import mail
from django.db import OperationalError, connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from solitarium.web.accounts import deletion, passwords
from solitarium.web.accounts.auth import COOKIE
from solitarium.web.accounts.models import Player, Token
from solitarium.web.play.models import StoredGame
from tests.support.api import Api
from tests.support.records import PASSWORD, post, refusal, register, sign_in

pytestmark = pytest.mark.django_db
on_both = pytest.mark.usefixtures("both_databases")
NEW = "una frase nueva y más larga"


def attempt(name, password=PASSWORD, **request):
    return post("/tokens", {"name": name, "password": password}, **request)


@on_both
def test_an_open_game_continues_on_another_device():
    phone = register("Ana")
    game = phone.play(phone.start(number=1), "deal")
    laptop = sign_in("Ana")
    assert [each["id"] for each in laptop.get("/games").json()] == [game["id"]]
    assert laptop.play(game, "deal")["turn"] == 2
    assert laptop.get("/me").json()["name"] == "Ana"


def test_only_hashes_are_stored():
    ana = register("Ana")
    assert Player.objects.get().password.startswith("argon2$argon2id$")
    assert Token.objects.get().digest == hashlib.sha256(ana.token.encode()).hexdigest()


@pytest.mark.parametrize(
    "twin",
    ["JOSÉ MARÍA", "Jose\u0301 Mari\u0301a", " josé   maría ", "Ｊosé María", "José\ufe0f María"],
)
def test_a_name_is_one_name_however_it_is_typed(twin):
    register("José María")
    assert refusal(post("/accounts", {"name": twin, "password": PASSWORD})) == (409, "name_taken")
    assert sign_in(twin).get("/me").json()["name"] == "José María"


@on_both
def test_the_loser_of_a_race_for_a_name_stays_a_guest(monkeypatch):
    register("Ana")
    guest = Api()
    monkeypatch.setattr(Player, "take_name", lambda self, name: setattr(self, "name", name))
    reply = post("/accounts", {"name": "ANA", "password": PASSWORD}, guest)
    assert refusal(reply) == (409, "name_taken")
    assert guest.get("/me").json()["guest"]


@pytest.mark.parametrize("name", ["", "  ", "x" * 31, "a\u202eb", "a\u200bb", "\u3164", "?!"])
def test_bad_names(name):
    assert refusal(post("/accounts", {"name": name, "password": PASSWORD})) == (422, "bad_name")


@pytest.mark.parametrize(
    "password", ["short", "password", "83749201756", "anastasia1", " " * 9, "x" * 1001]
)
def test_bad_passwords_are_explained_in_each_language(password):
    body = {"name": "Anastasia1", "password": password}
    replies = [post("/accounts", body, HTTP_ACCEPT_LANGUAGE=each) for each in ("en", "es", "it")]
    assert {refusal(reply) for reply in replies} == {(422, "bad_password")}
    assert len({reply.json()["detail"] for reply in replies}) == 3
    assert not Player.objects.exists()


def test_a_password_is_the_same_from_any_keyboard():
    register("Ana", password="la cigüeña vuela")
    assert attempt("Ana", "la cigu\u0308en\u0303a vuela").status_code == 201


def test_a_wrong_name_and_a_wrong_password_look_alike():
    register("Ana")
    Api()
    replies = [attempt("Ana", "wrong"), attempt("Eva"), attempt("", ""), attempt("x" * 9000)]
    assert {refusal(reply) for reply in replies} == {(401, "wrong_password")}


@on_both
def test_a_lock_out_holds_one_name_at_one_address_for_a_while(clock):
    ana = register("Ana")
    register("Eva")
    guesses = [attempt(name, "wrong") for name in ("Ana", "ANA", "ana ", "Ａna", "aNa")]
    assert [reply.status_code for reply in guesses] == [401] * 4 + [429]
    locked = attempt("Ana", HTTP_ACCEPT_LANGUAGE="es")
    assert refusal(locked) == (429, "locked_out")
    assert locked.json()["detail"].startswith("Demasiadas")
    assert locked["Retry-After"] == "300"
    assert attempt("Eva").status_code == 201
    assert ana.get("/me").status_code == 200
    clock.wait(minutes=4)
    assert attempt("Ana").status_code == 429
    clock.wait(minutes=2)
    assert attempt("Ana").status_code == 201


def test_a_stranger_cannot_lock_a_player_out_from_elsewhere():
    register("Ana")
    for _ in range(6):
        attempt("Ana", "wrong", REMOTE_ADDR="192.0.2.1")
    assert attempt("Ana").status_code == 201


def test_signing_in_forgets_earlier_slips():
    register("Ana")
    for _ in range(2):
        assert {attempt("Ana", "wrong").status_code for _ in range(3)} == {401}
        assert attempt("Ana").status_code == 201


def test_a_token_does_not_allow_guessing_the_password():
    ana = register("Ana")
    guesses = [ana.send("delete", "/me", {"password": "wrong"}) for _ in range(5)]
    assert [reply.status_code for reply in guesses] == [403] * 4 + [429]


def test_tokens_are_listed_and_revoked():
    first, eva = register("Ana"), register("Eva")
    agent = "Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0"
    second = Api(attempt("Ana", HTTP_USER_AGENT=agent).json()["token"])
    listed = first.get("/tokens").json()
    assert [(row["device"], row["current"]) for row in listed] == [
        ("Firefox, Android", False),
        ("", True),
    ]
    assert refusal(eva.send("delete", f"/tokens/{listed[0]['id']}")) == (404, "unknown_token")
    assert first.send("delete", f"/tokens/{listed[0]['id']}").status_code == 200
    assert second.get("/me").status_code == 401

    third = sign_in("Ana")
    third.send("delete", "/tokens/others")
    assert [api.get("/me").status_code for api in (first, third, eva)] == [401, 200, 200]
    third.send("delete", "/tokens/current")
    assert third.get("/me").status_code == 401


def test_a_new_password_revokes_the_other_tokens():
    here, there = register("Ana"), sign_in("Ana")
    for body, expected in [
        ({"password": "wrong", "new_password": NEW}, (403, "wrong_password")),
        ({"password": PASSWORD, "new_password": "short"}, (422, "bad_password")),
    ]:
        assert refusal(here.send("put", "/me/password", body)) == expected
    assert there.get("/me").status_code == 200
    here.send("put", "/me/password", {"password": PASSWORD, "new_password": NEW})
    assert [here.get("/me").status_code, there.get("/me").status_code] == [200, 401]
    assert [attempt("Ana").status_code, attempt("Ana", NEW).status_code] == [401, 201]


def test_a_guest_has_no_password_to_change(api):
    assert refusal(api.send("put", "/me/password", {"new_password": NEW})) == (403, "guest")


def test_a_banned_player_cannot_sign_in_or_play():
    ana = register("Ana")
    Player.objects.update(is_active=False)
    assert refusal(attempt("Ana")) == refusal(ana.get("/me")) == (401, "banned")
    assert refusal(attempt("Ana", "wrong")) == (401, "wrong_password")
    browser = Client()
    browser.cookies[COOKIE] = ana.token
    assert "This account is banned." in browser.get("/account").text
    assert browser.get("/boards").context["player"] is None


@pytest.mark.parametrize("address", ["/api/v1/games", "/stats"])
def test_a_cookie_in_use_is_renewed(clock, address):
    guest, browser = Api(), Client()
    browser.cookies[COOKIE] = guest.token
    assert COOKIE not in browser.get(address).cookies
    clock.wait(days=1)
    renewed = browser.get(address).cookies[COOKIE]
    assert (renewed.value, renewed["max-age"]) == (guest.token, 400 * 24 * 60 * 60)
    clock.wait(days=1)
    assert COOKIE not in guest.get("/games").cookies
    clock.wait(days=1)
    assert browser.delete("/api/v1/tokens/current").cookies[COOKIE].value == ""


@on_both
def test_deletion_leaves_nothing(finish):
    ana = register("Ana")
    for ending in ("won", "begun"):
        finish(ana, ending)
    finish(ana, "won", daily=True)
    ana.get("/me/commitment")
    attempt("Ana", "wrong", REMOTE_ADDR="192.0.2.1")
    assert refusal(ana.send("delete", "/me", "")) == (403, "wrong_password")
    assert ana.send("delete", "/me", {"password": PASSWORD}).status_code == 200
    left = {
        model.__name__
        for app in ("accounts", "play", "stats", "competition", "puzzles", "axes")
        for model in apps.get_app_config(app).get_models()
        if model.objects.exists()
    }
    assert left == {"DailyDeal"}
    assert register("Ana").get("/me/stats").json() == []


@on_both
def test_a_long_record_is_deleted_a_little_at_a_time(api, monkeypatch):
    monkeypatch.setattr(deletion, "_ACTIONS_AT_ONCE", 3)
    for deals in (3, 1, 1):
        api.play(api.start(number=1), *["deal"] * deals, "resign")
    other = Api()
    kept = other.play(other.start(), "deal", "resign")
    with CaptureQueriesContext(connection) as queries:
        assert api.send("delete", "/me", "").status_code == 200
    assert sum('DELETE FROM "play_action"' in str(query["sql"]) for query in queries) == 3
    assert other.reload(kept) == kept
    assert StoredGame.objects.count() == 1


def test_a_guest_can_delete_itself(api):
    assert api.send("delete", "/me", "").status_code == 200
    assert not Player.objects.exists()


@on_both
def test_the_time_last_seen_is_written_once_an_hour(clock):
    ana = register("Ana")
    joined = Player.objects.get().last_seen
    clock.wait(minutes=59)
    ana.post("/ping")
    assert Player.objects.get().last_seen == joined
    clock.wait(minutes=2)
    ana.post("/ping")
    assert Player.objects.get().last_seen == Token.objects.get().last_used > joined


@pytest.mark.django_db(transaction=True)
def test_a_token_long_unused_still_reads_when_nothing_can_be_written(api, clock):
    def full_disk(execute, sql, *rest):
        if not sql.lstrip().startswith("SELECT"):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    game = api.start()
    clock.wait(hours=2)
    with connection.execute_wrapper(full_disk):
        assert api.reload(game)["id"] == game["id"]
        assert game["id"].encode() in api.get("/me/export.json").getvalue()


def test_another_site_cannot_use_a_guests_cookie(api):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies[COOKIE] = api.token
    for route in ("/accounts", "/tokens"):
        body = {"name": "Eva", "password": PASSWORD}
        reply = browser.post(f"/api/v1{route}", body, content_type="application/json")
        assert refusal(reply) == (403, "csrf_failed")
    assert api.get("/me").json()["guest"]


@on_both
def test_preferences_follow_the_player():
    guest, liked = Api(), {"theme": "dark", "sound": False, "volume": 0.5, "level": 4, "x": None}
    assert guest.get("/me/preferences").json() == {}
    assert guest.send("put", "/me/preferences", liked).json() == liked
    register("Ana", guest)
    assert sign_in("Ana").get("/me/preferences").json() == liked


@pytest.mark.parametrize("body", [{"a": [1]}, {"a": {}}, {"a": "x" * 2048}, '{"a": 1e999}', [1]])
def test_preferences_are_flat_and_small(api, body):
    assert refusal(api.send("put", "/me/preferences", body))[0] in (400, 422)
    assert api.get("/me/preferences").json() == {}


class TestReset:
    @pytest.fixture(autouse=True)
    def _mail(self, settings):
        settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://cards.example"

    def key(self):
        post("/password-resets", {"name": "ana"}, HTTP_ACCEPT_LANGUAGE="it")
        return re.search(r"https://cards\.example/account/reset#(\S+)", mail.outbox[-1].body)[1]

    def use(self, key):
        body = {"key": key, "new_password": NEW}
        return Client().put("/api/v1/password-resets", body, content_type="application/json")

    def test_a_link_works_once_and_ends_sessions_and_lock_outs(self):
        ana = register("Ana", email=" ana@example.org ")
        for _ in range(5):
            attempt("Ana", "wrong")
        key = self.key()
        assert mail.outbox[0].to == ["ana@example.org"]
        assert mail.outbox[0].subject == "Scegli una nuova password"
        assert self.use(key).status_code == 200
        assert refusal(self.use(key)) == (403, "bad_key")
        assert ana.get("/me").status_code == 401
        assert attempt("Ana", NEW).status_code == 201

    def test_a_link_dies_with_the_address_it_went_to(self):
        ana = register("Ana", email="ana@example.org")
        key = self.key()
        ana.send("put", "/me/email", {"password": PASSWORD, "email": ""})
        assert ana.get("/me").json()["email"] == ""
        assert refusal(self.use(key)) == (403, "bad_key")

    @pytest.mark.parametrize("key", ["", "1", "1.x-y", "².x", "9" * 5000 + ".x"])
    def test_made_up_keys(self, key):
        register("Ana", email="ana@example.org")
        assert refusal(self.use(key)) == (403, "bad_key")

    def test_it_tells_nothing_and_floods_nobody(self, clock):
        register("Ana", email="ana@example.org")
        register("Eva")
        replies = [post("/password-resets", {"name": name}) for name in ("Ana", "Ana", "Eva", "?")]
        assert {(reply.status_code, reply.content) for reply in replies} == {
            (200, replies[0].content)
        }
        assert len(mail.outbox) == 1
        clock.wait(minutes=6)
        post("/password-resets", {"name": "Ana"})
        assert len(mail.outbox) == 2

    def test_an_address_serves_in_place_of_a_name(self):
        for name, email in [("Ana", "home"), ("Eva", "Home"), ("Ida", "work")]:
            register(name, email=f"{email}@example.org")
        post("/password-resets", {"name": " HOME@example.org "})
        assert [re.search(r"for (\w+),", sent.body)[1] for sent in mail.outbox] == ["Ana", "Eva"]

    def test_a_failed_mail_can_be_asked_for_again(self, monkeypatch):
        def refuse(*_):
            raise ConnectionRefusedError

        register("Ana", email="ana@example.org")
        with monkeypatch.context() as patch:
            patch.setattr(passwords, "send_mail", refuse)
            assert refusal(post("/password-resets", {"name": "Ana"})) == (503, "mail_failed")
        assert self.use(self.key()).status_code == 200

    @pytest.mark.parametrize(
        "email", ["ana", "a@example.org\nBcc: b@example.org", "a" * 250 + "@b.org"]
    )
    def test_bad_addresses(self, email):
        reply = post("/accounts", {"name": "Ana", "password": PASSWORD, "email": email})
        assert refusal(reply) == (422, "bad_email")

    def test_without_a_mail_server_the_player_is_sent_to_the_host(self, settings):
        settings.SENDS_MAIL = False
        assert refusal(post("/password-resets", {"name": "Ana"})) == (403, "no_mail")


@on_both
def test_past_the_limit_a_sign_in_ends_the_token_unused_for_longest(monkeypatch):
    monkeypatch.setattr("solitarium.web.accounts.auth.MOST_TOKENS", 2)
    other, first, second = register("Bea"), register("Ana"), sign_in("Ana")
    Token.objects.filter(digest=hashlib.sha256(second.token.encode()).hexdigest()).update(
        last_used="2020-01-01T00:00Z"
    )
    third = sign_in("Ana")
    statuses = [each.post("/ping").status_code for each in (other, first, second, third)]
    assert statuses == [200, 200, 401, 200]
