"""A private site."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.test import Client

from solitarium.web.http.invitations import invited
from solitarium.web.urls import api as routes


@pytest.fixture
def link(settings, db):
    settings.PRIVATE = "on"
    return invited("/")


def key_of(link):
    return parse_qs(urlsplit(link).query)["key"][0]


def is_in(client, **headers):
    return client.post("/api/v1/guests", headers=headers).status_code == 201


def test_a_public_site_asks_for_nothing(client, db):
    assert (invited("/roma"), is_in(client)) == ("/roma", True)
    assert client.get("/invitation?key=old&next=/roma")["Location"] == "/roma"


def test_no_route_answers_without_an_invitation_even_with_a_token(api, link):
    paths = routes.get_openapi_schema()["paths"]
    assert len(paths) > 30
    for path, methods in paths.items():
        for method in methods:
            reply = api.send(method, path.removeprefix("/api/v1"))
            assert (reply.status_code, reply.json()["code"]) == (403, "not_invited"), path


@pytest.mark.parametrize("page", ["/spider?level=4", "/boards", "/admin/", "/offline/copy.json"])
def test_a_page_asks_for_the_link_and_then_opens(client, link, page):
    asking = client.get(page, follow=True, headers={"Accept-Language": "es"})
    assert "Un sitio privado" in asking.text
    assert key_of(link) not in asking.text
    pasted = {"key": f" http://testserver{link}\n", "next": asking.context["next"]}
    assert client.get("/invitation", pasted)["Location"] == page
    assert is_in(client)


def test_health_and_styles_need_no_invitation(client, link):
    for path in ("/health", "/static/site/base.css", "/words/it.js", "/manifest.webmanifest"):
        assert client.get(path).status_code == 200


def test_a_program_sends_the_key_in_a_header(client, link):
    assert is_in(client, Invitation=key_of(link))
    assert not is_in(client, Invitation=key_of(link)[:-1])


@pytest.mark.parametrize("key", ["wrong", "ñ", "?key=", "http://[?key=1"])
def test_a_wrong_link_is_told_so(client, link, key):
    assert "That invitation is wrong" in client.get("/invitation", {"key": key}).text
    assert not is_in(client)


def test_a_new_word_withdraws_the_link_and_loses_no_game(settings, api, link):
    api.client.get(link)
    game = api.start()
    settings.PRIVATE = "spring"
    api.client.get(link)
    assert api.get("/games").status_code == 403
    api.client.get(invited("/"))
    assert api.reload(game) == game


@pytest.mark.parametrize("page", ["//other.example", "https://other.example", "/\\other.example"])
def test_the_link_leads_to_no_other_site(link, page):
    assert Client().get(f"{link}&next={page}")["Location"] == "/"
