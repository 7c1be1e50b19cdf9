"""Random runs of moves, undos, reloads, second tabs and dropped replies lose and repeat nothing."""

import random

import pytest

from solitarium.core.session import History
from solitarium.games.spider.game import Spider
from tests.support.browser import call, settle, stored_game
from tests.support.network import Network, hide, in_database, saved_games
from tests.support.spider_table import SpiderTable

STEPS = 36
RULES = Spider()


def turn_on(page):
    (saved,) = saved_games(page)
    return saved["turn"] + len(saved["pending"])


def ranked_deal(site, game_id):
    query = "SELECT deal FROM play_storedgame WHERE id = ?"
    return RULES.unpack(in_database(site, query, game_id.replace("-", ""))[0][0])


def some_action(chance, session):
    """No move goes to an empty column, where the keys would take as many cards as fit."""
    view = session.position.view
    moves = [
        str(move)
        for move in view.legal_moves
        if move.is_deal or session.position.columns[move.target - 1].face_up
    ]
    travels = ["undo"] * bool(session.step.depth) + ["redo"] * bool(session.undone)
    return chance.choice(travels if travels and (chance.random() < 0.3 or not moves) else moves)


@pytest.mark.parametrize(("seed", "start"), [(1, "online"), (2, "offline"), (3, "ranked")])
def test_the_server_ends_with_exactly_the_actions_that_were_taken(page, site, seed, start):
    chance, network = random.Random(seed), Network(page.context)
    page.goto("/spider/rules")
    call(page, "GET", "/me")
    network.set("down" if start == "offline" else "up")
    page.goto("/spider?level=1" + ("" if start == "ranked" else f"&number={seed}"))
    settle(page)
    game_id = page.get_attribute("#board", "data-game")
    history = History(
        RULES, ranked_deal(site, game_id) if start == "ranked" else RULES.deal(1, seed)
    )
    tabs = [page]

    for _ in range(STEPS):
        (event,) = chance.choices(["act", "network", "reload", "switch", "close"], [24, 6, 2, 3, 1])
        if event == "act":
            action = some_action(chance, history.session)
            if start == "ranked" and (
                action in ("undo", "redo")
                or SpiderTable(page).columns() != history.session.position.view.to_dict()["columns"]
            ):
                # The player cannot choose among cards that the table has yet to show.
                network.restore()
                settle(page)
            if action in ("undo", "redo"):
                page.keyboard.press("u" if action == "undo" else "y")
            else:
                SpiderTable(page).play_by_keys([action], waits=False)
            assert turn_on(page) == history.act(action).turn
        elif event == "network":
            network.set(chance.choice(["up", "down", "deaf"]))
        elif event == "reload":
            page.reload()
        else:
            hide(page, True)
            if len(tabs) == 1:
                tabs.append(page.context.new_page())
                tabs[1].goto(f"/spider?game={game_id}")
            if event == "close":
                tabs.pop(0).close()
            tabs.reverse()
            page = tabs[0]
        page.wait_for_selector("#board[data-state]", state="attached")
        page.wait_for_function(
            """([id, turn]) => {
              const saved = JSON.parse(localStorage[`solitarium.game.${id}`]);
              return saved.turn + saved.pending.length === turn;
            }""",
            arg=[game_id, history.session.turn],
            polling=20,
        )
        if event == "switch":
            hide(page, False)

    network.restore()
    table = history.session.position.view.to_dict()
    assert stored_game(page)["table"]["columns"] == table["columns"] == SpiderTable(page).columns()
    assert [game["id"] for game in call(page, "GET", "/games")] == [game_id]
    call(
        page,
        "POST",
        f"/games/{game_id}/actions",
        {"turn": history.session.turn, "action": "resign"},
    )
    logged = call(page, "GET", f"/games/{game_id}/cards")["actions"]
    assert [action for action, _ in logged] == [*history.actions, "resign"]
