"""The full-screen games, driven by Textual's pilot."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from solitarium import roma, spider
from solitarium.games import load_games
from solitarium.games.roma.cards import Kind
from solitarium.games.roma.moves import read_move
from solitarium.games.spider.moves import read_move as read_spider_move
from solitarium.terminal.app import TableApp
from solitarium.terminal.canvas import Canvas
from solitarium.terminal.saved_game import SavedGame
from solitarium.terminal.spider.picture import STOCK, Spot
from tests.support.samples import records, spider_deal, spider_position

GAMES = load_games()
[ROMA] = records("roma/game.jsonl")


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def actions(self):
        return self.app.saved_game.history.actions

    @property
    def notice(self):
        return str(self.app.screen_stack[0].query_one("#notice").content)

    async def press(self, *keys):
        """Type ahead, as the pilot's own pause after each key would make a game take minutes."""
        for key in keys:
            self.app.simulate_key(key)
        await self.pilot.pause()

    def canvas(self):
        canvas = Canvas(*self.app.board.size)
        self.app.board.paint(canvas)
        return canvas

    def place(self, target):
        canvas = self.canvas()
        places = ((x, y) for y in range(canvas.height) for x in range(canvas.width))
        return next(place for place in places if canvas.target_at(*place) == target)

    async def drag(self, source, target=None):
        await self.pilot.mouse_down(self.app.board, self.place(source))
        await self.pilot.mouse_up(self.app.board, self.place(target or source))
        await self.pilot.pause()

    click = drag


@pytest.fixture
def sit(tmp_path):
    def sit(name, position, script, language="en", size=(80, 24)):
        saved_game = SavedGame(GAMES[name], tmp_path)
        saved_game.start(position, 1, None)

        async def session():
            async with TableApp(saved_game, language).run_test(size=size) as pilot:
                await pilot.pause()
                await script(Player(pilot))

        # Playwright, in another test, may have left an event loop running in this thread.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, session()).result()
        return SavedGame(GAMES[name], tmp_path).session

    return sit


def test_a_whole_game_of_spider_by_keys(sit):
    async def script(player):
        keys = []
        for move in map(read_spider_move, spider_deal(1, 1)["moves"]):
            choose = ["down"] * 12 + ["up"] * (move.count - 1)
            source, target = str(move.source % 10), str(move.target % 10)
            keys += ["d"] if move.is_deal else [source, *choose, target]
        await player.press(*keys)
        assert player.notice.startswith("Partida ganada. Puntos: 10400.")

    assert sit("spider", spider.deal(1, 1), script, "es").status == "won"


def test_a_whole_game_of_roma_by_keys(sit):
    async def script(player):
        async def go(cell, key):
            cursor = player.app.board._cursor
            down, across = cell[0] - cursor[0], cell[1] - cursor[1]
            steps = ["down"] * down + ["up"] * -down + ["right"] * across + ["left"] * -across
            await player.press(*steps, key)

        keys = {"number": "1", "operation": "2", "equals": "3", "value": "v"}
        for move in map(read_move, ROMA["moves"][:-1]):
            for cell in move.cells:
                await go(cell, keys.get(move.verb, "enter"))
            for _ in range(2):
                if move.value not in (None, player.app.board.view.layout[cell].value):
                    await player.press("v")
        assert "Press f to finish" in player.notice
        await player.press("f")

    session = sit("roma", roma.read_deal(ROMA), script)
    assert (session.status, session.position.score, session.position.moves_used) == ("won", 11, 3)


def test_the_cursor_goes_on_along_the_line_that_is_being_laid(sit):
    async def script(player):
        await player.press("1", "2", "1")
        assert "Press v" in player.notice
        await player.press("v", "3", "1", *["left"] * 5, "1", "down", "2", "1")
        assert player.actions == [
            *("number 0,0", "operation 0,1", "number 0,2 as 4", "value 0,2 5"),
            *("equals 0,3", "number 0,4", "operation 1,0", "number 2,0 as 7"),
        ]

    sit("roma", roma.read_deal(ROMA), script)


def test_spider_by_mouse_and_by_arrows(sit):
    columns = ("KS / 9S 8S 7S", "TH", "TS", "QS JS 6S 5S 4S 3S 2S AS")
    rest = "KH QH JH 9H 8H 7H 6H 5H 4H 3H 2H AH"
    table = spider.read_position(spider_position(*columns, rest, suits=2))

    async def script(player):
        await player.click(Spot(1, 3))
        await player.press("u")
        await player.drag(Spot(1, 2), Spot(7, 0))
        await player.press("7", "7", "right", "enter", "right", "enter")
        assert player.actions == ["1-3x3", "undo", "1-7x2", "7-1x2", "1-2x3"]
        await player.click(STOCK)
        assert player.notice == "The stock is used up."

    sit("spider", table, script)


def test_roma_by_mouse(sit):
    async def script(player):
        await player.drag(Kind.NUMBER, (0, 0))
        for target in (Kind.NUMBER, (0, 2), (0, 2), (0, 2)):
            await player.click(target)
        await player.drag((0, 0), (0, 2))
        await player.drag((0, 0), (3, 3))
        laid = ["number 0,0", "number 0,2 as 4", "value 0,2 5"]
        assert player.actions == [*laid, "swap 0,0 0,2", "move 0,0 3,3"]

    sit("roma", roma.read_deal(ROMA), script)


def test_each_card_of_a_column_of_thirty_can_be_read_and_picked(sit):
    position = spider.write_position(spider.deal(4, 7))
    position["columns"][0] += [position["stock"].pop() for _ in range(30)]
    table = spider.read_position(position)

    async def script(player):
        rows = player.canvas().text().plain.splitlines()
        for count, card in enumerate(reversed(table.columns[0].face_up), 1):
            x, y = player.place(Spot(1, count))
            assert card.face in rows[y][x : x + 4]

    sit("spider", table, script)


@pytest.mark.parametrize(("name", "size"), [("spider", (20, 6)), ("roma", (20, 6))])
def test_a_hint_is_shown_and_then_played_even_on_a_tiny_screen(sit, name, size):
    async def script(player):
        await player.press("h")
        while player.notice == "Thinking…":
            await player.pilot.pause(0.05)
        if name == "spider":
            pointed = player.notice
            assert re.fullmatch(r"Turn a card in column \d+\. Press h again to see how\.", pointed)
            await player.press("h")
            assert player.actions == []
        hinted = player.notice
        await player.press("h")
        assert hinted.endswith(f"Press h again to play {player.actions[0]}.")

    sit(name, GAMES[name].deal(1, 1), script, size=size)


def test_a_started_game_is_given_up_only_when_asked(sit):
    async def script(player):
        for key in ("d", "question_mark", "d", "escape", "n", "escape"):
            await player.press(key)
        assert player.actions == ["deal"]
        for key in ("n", "down", "enter"):
            await player.press(key)

    session = sit("spider", spider.deal(1, 1), script)
    assert (session.turn, session.position.suits) == (0, 2)


@pytest.mark.parametrize("before", [(), ("question_mark",), ("n",)])
def test_ctrl_c_quits_from_the_table_and_from_a_dialog(sit, before):
    async def script(player):
        await player.pilot.press(*before, "ctrl+c")
        assert player.app.return_code == 0

    sit("spider", spider.deal(1, 1), script)
