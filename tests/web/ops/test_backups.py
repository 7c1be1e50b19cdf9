import json
import sqlite3
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from solitarium.core.fairness import commitment_to
from tests.support.network import in_database
from tests.support.puzzles import easiest
from tests.support.samples import spider_deal
from tests.support.site import Site

ADA = {"name": "Adá ♠", "password": "ten of spades"}
SHOWN = "5e" * 32


def done(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def in_order(cell):
    """PostgreSQL gives a JSON object's keys back in an order of its own."""
    is_object = isinstance(cell, str) and cell.startswith('{"')
    return json.dumps(json.loads(cell), sort_keys=True) if is_object else cell


def tables(backup, scratch):
    """Every row in a backup, but for the times at which it was migrated."""
    with zipfile.ZipFile(backup) as archive:
        path = archive.extract("solitarium.sqlite3", scratch)
    with closing(sqlite3.connect(path)) as database:
        names = {name for (name,) in database.execute("SELECT tbl_name FROM sqlite_master")}
        return {
            name: {tuple(map(in_order, row)) for row in database.execute(f"SELECT * FROM {name}")}
            for name in names - {"django_migrations", "sqlite_sequence"}
        }


def play(site, token, game, *actions):
    for action in actions:
        body = {"action": action, "turn": game["turn"]}
        status, game = site.call("POST", f"/games/{game['id']}/actions", body, token)
        assert status == 200
    return game


def start(site, token, **body):
    return site.call("POST", "/games", {"game": "spider", "level": 1, **body}, token)[1]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A stopped site with a won game, two open ones and a deck, and its backup."""
    site = Site(tmp_path_factory.mktemp("saved") / "data")
    site.backup = site.folder.with_name("backup.zip")
    with site:
        site.token = token = site.call("POST", "/accounts", ADA)[1]["token"]
        site.call("POST", "/tokens", {**ADA, "password": "wrong"})
        play(site, token, start(site, token, number=1), *spider_deal(1, 1)["moves"])
        play(site, token, start(site, token, game="roma"), "number 0,0")
        site.game = play(site, token, start(site, token), "deal", "deal", "undo")
        deck = {"name": "½ ♠", "numbers": "1-9", "operations": ["+"], "equals": 3}
        site.call("POST", "/roma/decks", deck, token)
        site.call("PUT", f"/me/puzzles/{easiest('set').id}", {"moves": []}, token)
        won = "FROM play_storedgame WHERE status = 'won'"
        in_database(site, f"INSERT INTO puzzles_review SELECT id, 9, 8.5 {won}")
        (site.folder / "decks").mkdir()
        (site.folder / "decks/notes.txt").write_text("mine")
        done(site.run("admin", ADA["name"].upper()))
        done(site.run("backup", site.backup))
    return site


def test_a_site_moves_to_either_database_whole(saved, database, tmp_path):
    site = Site(tmp_path / "data", **database)
    assert "before" not in done(site.run("restore", saved.backup, "--keep-ranked"))
    done(site.run("backup", tmp_path / "again.zip"))
    rows = tables(tmp_path / "again.zip", tmp_path)
    assert rows == tables(saved.backup, tmp_path)
    assert len(rows["play_storedgame"]) == 3
    assert len(rows["roma_storeddeck"]) == 1
    assert len(rows["hosting_secretkey"]) == 1
    assert len(rows["puzzles_result"]) == len(rows["puzzles_review"]) == 1
    assert (site.folder / "decks/notes.txt").read_text() == "mine"
    with site:
        assert play(site, saved.token, saved.game, "redo")["table"]["deals"] == 3
        assert site.call("POST", "/tokens", ADA)[0] == 201
        newcomer = site.call("POST", "/guests")[1]["token"]  # new rows get numbers that are free

        # A restore over a running site keeps what it replaces.
        assert "before-restore" in done(site.run("restore", saved.backup))
        assert site.call("POST", "/ping", token=newcomer)[0] == 401
        done(site.run("restore", *site.folder.glob("before-restore-*.zip")))
        assert site.call("POST", "/ping", token=newcomer)[0] == 200


def changed(backup, path, script):
    """The backup's database as a bare file, after some SQL."""
    with zipfile.ZipFile(backup) as archive:
        path.write_bytes(archive.read("solitarium.sqlite3"))
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)
    return path


def test_nothing_seen_since_a_backup_wins_a_place(saved, database, tmp_path):
    """It also holds an address with a port, and a migration of a later django-axes."""
    days = "SELECT date('now', '+1 day') AS day UNION SELECT '2020-01-01'"
    backup = changed(
        saved.backup,
        tmp_path / "backup",
        f"""
        INSERT INTO play_nextsecret (player_id, secret) SELECT id, '{SHOWN}' FROM accounts_player;
        INSERT INTO competition_dailydeal (day, game, level, secret, randomness, deal)
            SELECT day, 'spider', 1, '{SHOWN}', '', '' FROM ({days});
        UPDATE axes_accessattempt SET ip_address = '192.0.2.7:51234';
        INSERT INTO django_migrations VALUES (999, 'axes', '0099_later', '2100-01-01');
        """,
    )
    site = Site(tmp_path / "data", **database)
    assert "count on no board" in done(site.run("restore", backup))
    with site:
        _, promised = site.call("GET", "/me/commitment", token=saved.token)
        assert promised["commitment"] != commitment_to(SHOWN)
        (running,) = site.call("GET", "/games?game=roma", token=saved.token)[1]
        assert (running["ranked"], running["assisted"]) == (False, False)
        assert start(site, saved.token, level=2)["ranked"]
    done(site.run("backup", tmp_path / "again.zip"))
    (past,) = tables(tmp_path / "again.zip", tmp_path)["competition_dailydeal"]
    assert "2020-01-01" in past


def test_a_backup_during_play_is_of_one_moment(database, tmp_path):
    stop = threading.Event()

    def keep_playing():
        while not stop.is_set():
            play(site, token, start(site, token), *["deal", "undo"] * 20)

    with Site(tmp_path / "data", **database) as site, ThreadPoolExecutor() as threads:
        token = site.call("POST", "/guests")[1]["token"]
        play(site, token, start(site, token), "deal")
        playing = threads.submit(keep_playing)
        result = site.run("backup", tmp_path / "backup.zip")
        stop.set()
        playing.result()
    done(result)
    logged = len(tables(tmp_path / "backup.zip", tmp_path)["play_action"])
    with closing(sqlite3.connect(tmp_path / "solitarium.sqlite3")) as copy:
        assert copy.execute("SELECT sum(turn) FROM play_storedgame").fetchone() == (logged,)


def other_database(path, backup):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE recipes (name)")


def changed_bit(path, backup):
    content = bytearray(backup.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def cut_database(path, backup):
    with zipfile.ZipFile(backup) as archive:
        path.write_bytes(archive.read("solitarium.sqlite3")[:100_000])


def newer(path, backup):
    changed(backup, path, "INSERT INTO django_migrations VALUES (999, 'play', 'x', '2100-01-01')")


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda path, backup: None, "wrong"),
        (lambda path, backup: path.touch(), "not a backup"),
        (lambda path, backup: path.write_bytes(backup.read_bytes()[:-500]), "damaged"),
        (lambda path, backup: zipfile.ZipFile(path, "w").close(), "not a backup"),
        (other_database, "not a backup"),
        (changed_bit, "damaged"),
        (cut_database, "damaged"),
        (newer, "newer release"),
    ],
)
def test_a_wrong_file_changes_nothing(saved, tmp_path, make, told):
    before = {path: path.read_bytes() for path in saved.folder.iterdir() if path.is_file()}
    make(tmp_path / "wrong", saved.backup)
    result = saved.run("restore", tmp_path / "wrong")
    assert result.returncode == 2
    assert told in result.stderr
    assert {path: path.read_bytes() for path in saved.folder.iterdir() if path.is_file()} == before


def test_a_damaged_site_is_not_backed_up_but_can_be_restored(saved, tmp_path):
    site = Site(tmp_path / "data")
    site.folder.mkdir()
    cut_database(site.folder / "solitarium.sqlite3", saved.backup)
    assert "is damaged" in site.run("backup", tmp_path / "backup.zip").stderr
    assert not (tmp_path / "backup.zip").exists()
    assert ".damaged" in done(site.run("restore", saved.backup))
    assert [path.stat().st_size for path in site.folder.glob("*.damaged")] == [100_000]
    assert done(site.run("clean-up")) == "0 idle guests were deleted.\n"


def test_a_slip_of_the_fingers_costs_nothing(saved, tmp_path):
    live = saved.folder / "solitarium.sqlite3"
    assert "is not a backup" in saved.run("backup", live).stderr
    assert "no site" in Site(tmp_path / "mistyped").run("backup", saved.backup).stderr
    assert "No player" in saved.run("admin", "Nobody").stderr
