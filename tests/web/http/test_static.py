import gzip
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static

from solitarium.web.http.static import static_files, static_version

MODULE = b'import "./other.js";\n' * 200


def restart():
    static_files.cache_clear()
    static_version.cache_clear()


@pytest.fixture
def folder(tmp_path, settings):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/main.js").write_bytes(MODULE)
    (tmp_path / "site/other.js").write_text("export const answer = 1;")
    (tmp_path / ".private").write_text("no")
    settings.STATICFILES_DIRS = [tmp_path]
    restart()
    yield tmp_path
    restart()


def test_a_module_and_its_imports_are_compressed_and_kept_for_good(client, folder):
    main = client.get(static("site/main.js"), headers={"Accept-Encoding": "gzip, br"})
    other = client.get(urljoin(static("site/main.js"), "./other.js"))
    assert gzip.decompress(main.content) == MODULE
    assert int(main["Content-Length"]) < len(MODULE) / 10
    assert other.content == b"export const answer = 1;"
    for reply in (main, other):
        assert reply["Content-Type"].replace('"', "") == "text/javascript; charset=utf-8"
        assert "immutable" in reply["Cache-Control"]
        assert reply["Vary"] == "Accept-Encoding"


def test_an_edit_to_an_import_changes_the_address_of_what_imports_it(client, folder):
    before = static("site/main.js")
    (folder / "site/other.js").write_text("export const answer = 22;")
    restart()
    assert static("site/main.js") != before
    late = client.get(urljoin(before, "other.js"))
    assert (late.content, late["Cache-Control"]) == (b"export const answer = 22;", "no-cache")


def test_an_address_with_no_version_is_checked_each_time(client, folder):
    known = {"If-None-Match": client.get("/static/site/other.js")["ETag"]}
    assert client.get("/static/site/other.js", headers=known).status_code == 304
    (folder / "site/other.js").write_text("export const answer = 22;")
    assert client.get("/static/site/other.js", headers=known).status_code == 200


def test_a_compressed_file_is_not_sent_again_either(client, folder):
    first = client.get("/static/site/main.js", headers={"Accept-Encoding": "gzip"})
    known = {"Accept-Encoding": "gzip", "If-None-Match": first["ETag"]}
    assert client.get("/static/site/main.js", headers=known).status_code == 304
    assert client.post("/static/site/main.js").status_code == 405


@pytest.mark.parametrize("name", ["", "site", ".private", "../settings.py", "site/%00", "a%0Ab"])
def test_nothing_else_is_served(client, folder, name):
    assert client.get(f"/static/{name}").status_code == 404
