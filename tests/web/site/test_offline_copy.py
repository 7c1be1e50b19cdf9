"""What a browser is given to keep."""

import gzip
import json
import re
from urllib.parse import urljoin

from django.templatetags.static import static

from solitarium.core.words import LANGUAGES
from solitarium.web.http.static import static_files


def test_the_copy_is_the_same_for_everyone_and_holds_no_secret(client, settings):
    plain = client.get("/offline/copy.json")
    client.cookies.load({settings.TOKEN_COOKIE_NAME: "secret", "django_language": "it"})
    assert (
        gzip.decompress(
            client.get("/offline/copy.json", headers={"Accept-Encoding": "gzip"}).content
        )
        == plain.content
    )
    entries = plain.json()["entries"]
    for language in LANGUAGES:
        for path in ("/", "/offline", "/spider", "/spider/rules", "/roma", "/roma/rules"):
            page = entries[f"{path}?language={language}"]["text"]
            assert f'<html lang="{language}"' in page
            assert "csrf" not in page
            assert "data-has-token" not in page
    assert len({entries[f"/roma/guide.json?language={code}"]["text"] for code in LANGUAGES}) == 3


def test_the_copy_holds_every_file_that_its_pages_scripts_and_styles_name(client):
    entries = client.get("/offline/copy.json").json()["entries"]
    named = {
        urljoin(address, name)
        for address, entry in entries.items()
        for name in re.findall(
            r'(?:from |import\(?|url\(|href=|src=)"([\w./-]+\.(?:js|css|svg))', entry["text"]
        )
    }
    assert len(named) > 80
    assert named <= entries.keys()


def test_the_worker_names_the_copy_that_it_will_be_given(client):
    facts = re.match(r"Object.assign\(self, (.*)\);", client.get("/sw.js").text)[1]
    assert json.loads(facts)["VERSION"] == client.get("/offline/copy.json").json()["version"]


def test_a_table_names_ahead_the_files_of_its_first_move_and_no_others(client):
    ahead = re.findall(
        r'(?:preload|stylesheet)".* href="/static/\w+/(.*)"', client.get("/roma").text
    )
    assert {"games/roma/arithmetic.js", "games/roma/crossword.css", "site/words.js"} <= {*ahead}
    assert not {"games/spider/rules.js", "games/roma/lesson.js", "table/menus.js"} & {*ahead}


def test_scripts_are_sent_without_their_comments_and_every_line_keeps_its_number(client):
    source = static_files()["table/rules.js"].read_text("utf-8").splitlines()
    sent = client.get(static("table/rules.js")).text.splitlines()
    assert sent == [
        "" if line.lstrip().startswith(("/*", "*", "//")) else line.lstrip() for line in source
    ]
