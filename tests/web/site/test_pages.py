import html
import json
import re
from collections import Counter

import pytest
from babel.messages.extract import extract_from_file

from solitarium.web.accounts.models import Player
from solitarium.web.http.static import static_files
from solitarium.web.play.rules import games
from solitarium.web.site.offline_copy import files_of

pytestmark = pytest.mark.django_db


def test_each_game_has_a_table_and_rules_and_looking_makes_no_guest(client):
    for rules in games():
        assert client.get(f"/{rules.name}").context["setup"]["game"] == rules.name
        assert client.get(f"/{rules.name}/rules").status_code == 200
    assert client.get("/").context["setup"]["game"] == "spider"
    assert not Player.objects.exists()


@pytest.mark.parametrize("address", ["/klondike", "/klondike/rules", "/words/fr.json"])
def test_unknown_games_and_languages_are_not_found(client, address):
    assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("language", "terms"),
    [
        ("en", "tableau stock foundation suit rank run set deal undo restart"),
        ("es", "tablero mazo pila palo rango escalera conjunto repartir deshacer reiniciar"),
        ("it", "tavolo riserva base seme figura scala set distribuire indietro ricomincia"),
    ],
)
def test_spiders_rules_define_the_terms_of_each_language(client, language, terms):
    page = client.get("/spider/rules", headers={"Accept-Language": language}).text
    assert [term for term in terms.split() if f"<dfn>{term}</dfn>" not in page] == []


def test_a_chosen_language_outranks_the_browsers_and_returns_to_the_page(client):
    reply = client.post("/language", {"language": "it", "next": "/spider?level=1&number=7"})
    assert reply["Location"] == "/spider?level=1&number=7"
    assert '<html lang="it">' in client.get("/", headers={"Accept-Language": "es"}).text


@pytest.mark.parametrize("game", ["spider", "roma"])
def test_a_table_gets_all_its_own_words_and_few_others(client, game):
    page = client.get(f"/{game}", headers={"Accept-Language": "es"}).text
    script = client.get(html.unescape(re.search(r'src="(/words/[^"]+)', page)[1])).text
    sent = json.loads(script.removeprefix("self.WORDS = "))
    paths = [static_files()[name] for name in files_of(game) if name.endswith(".js")]
    keywords, options = {"phrase": None, "counted": (1,)}, {"parse_template_string": "true"}
    said = {
        found[1]
        for path in paths
        for found in extract_from_file("javascript", path, keywords, (), options)
    }
    assert said <= sent.keys()
    assert 200 < len(said) <= len(sent) < 1.2 * len(said)


def test_scripts_get_the_words_of_the_language_that_they_ask_for(client):
    words = client.get("/words/es.json", headers={"Accept-Language": "it"}).json()
    assert words["Undo"] == "Deshacer"
    assert words["one face-down card"] == ["una carta oculta", "{count} cartas ocultas"]


@pytest.mark.parametrize(
    ("method", "address", "status", "words"),
    [
        ("get", "/games/abc", 404, "No hay ninguna página"),
        ("get", "/replays/<b>", 404, "No hay ninguna página"),
        ("get", "/history?before=abc", 404, "esa partida"),
        ("get", "/stats?game=%00", 400, "NUL"),
        ("post", "/language", 403, "ha caducado"),
    ],
)
def test_an_error_is_a_page_of_the_site_in_the_readers_language(
    api, method, address, status, words
):
    headers = {"Accept-Language": "es", "Authorization": f"Bearer {api.token}"}
    reply = getattr(api.client, method)(address, headers=headers)
    assert (reply.status_code, reply["Content-Type"]) == (status, "text/html; charset=utf-8")
    assert '<html lang="es">' in reply.text
    assert words in reply.text
    assert "<b>" not in reply.text
    assert int(reply["Content-Length"]) == len(reply.content)
    assert "csrftoken" in reply.cookies


def test_a_fault_of_ours_is_a_page_too(client, monkeypatch):
    monkeypatch.setattr("solitarium.web.stats.pages.latest_game", None)
    client.raise_request_exception = False
    reply = client.get("/stats")
    assert reply.status_code == 500
    assert "<p>Something went wrong on the server.</p>" in reply.text


def test_no_rule_of_style_is_written_twice(settings):
    rules = Counter(
        rule
        for sheet in settings.STATICFILES_DIRS[0].rglob("*.css")
        for rule in re.findall(r"(?m)^[^\s@/}][^{}]*\{[^{}]*\}", sheet.read_text("utf-8"))
    )
    assert len(rules) > 100
    assert [rule for rule, count in rules.items() if count > 1] == []
