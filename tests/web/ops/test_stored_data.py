"""What an earlier version stored keeps opening. Never rewrite these files: add new ones.

``site-N.zip`` is a backup, and ``site-N.json`` holds the replies that its own version gave.
"""

import json
import zipfile

import pytest

from tests.support.samples import DATA
from tests.support.site import Site

BACKUPS = pytest.mark.parametrize("backup", sorted(DATA.glob("site-*.zip")), ids=lambda f: f.stem)


def as_before(reply, before):
    """The reply, less any fields that it has gained since."""
    if isinstance(reply, dict) and isinstance(before, dict):
        return {name: as_before(reply[name], before[name]) for name in before}
    if isinstance(reply, list) and isinstance(before, list):
        return [as_before(*pair) for pair in zip(reply, before, strict=True)]
    return reply


def check_whole(site, backup):
    known = json.loads(backup.with_suffix(".json").read_text("utf-8"))
    token = site.call("POST", "/tokens", known["account"])[1]["token"]
    for route, before in known["replies"].items():
        assert as_before(site.call("GET", route, token=token)[1], before) == before, route
    assert site.call("GET", f"/replays/{known['share']}")[1]["steps"][-1]["score"] == 10_400
    games = site.call("GET", "/games", token=token)[1]
    assert {game["game"] for game in games} == {"spider", "roma"}
    for game in games:
        redo = {"action": "redo", "turn": game["turn"]}
        after = site.call("POST", f"/games/{game['id']}/actions", redo, token)[1]
        assert after["undos"] == game["undos"] + 1


@BACKUPS
def test_an_old_data_folder_opens(backup, tmp_path):
    with zipfile.ZipFile(backup) as archive:
        archive.extractall(tmp_path / "data")
    with Site(tmp_path / "data") as site:
        check_whole(site, backup)


@BACKUPS
def test_an_old_backup_restores(backup, database, tmp_path):
    site = Site(tmp_path / "data", **database)
    assert site.run("restore", backup).returncode == 0
    with site:
        check_whole(site, backup)
