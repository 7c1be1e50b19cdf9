"""Playing Roma in a browser, by mouse, by touch or by keyboard."""

from tests.support.browser import Finger, call, open_game, settle
from tests.support.samples import records

(GAME,) = records("roma/game.jsonl")
PILES = ("number", "operation", "equals")

# Where a cell is drawn: the world's own box is cell 0,0.
_MIDDLE = """([row, column]) => {
    const {x, y, width} = document.querySelector(".roma-world").getBoundingClientRect();
    return [x + (column + 0.5) * width, y + (row + 0.5) * width];
}"""
_IS_FREE = """([x, y]) => {
    const found = document.elementFromPoint(x, y);
    return Boolean(found?.closest(".roma-window") && !found.closest("button"));
}"""


def open_deal(page, **deal):
    """Open the deal of game.jsonl, with other piles if they are given."""
    position = {key: GAME[key] for key in ("numbers", "operations", "equals")} | deal
    return open_game(page, game="roma", level=1, position=position)


def open_position(page, moves, **deal):
    """Open the deal of game.jsonl, as it is after those moves."""
    play_and_reload(page, open_deal(page, **deal), moves)


def play_and_reload(page, game, moves):
    actions = {"actions": [str(move) for move in moves], "turn": game["turn"]}
    call(page, "POST", f"/games/{game['id']}/actions", actions)
    page.reload()
    settle(page)


def middle(page, cell):
    return page.evaluate(_MIDDLE, cell)


def cell_size(page):
    return page.locator(".roma-world").bounding_box()["width"]


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def card_at(page, cell):
    return page.locator(f'.roma-card[data-cell="{cell}"]')


def pile(page, kind):
    return page.locator(f"[data-pile={kind}]")


class Player:
    """Makes moves that are given in the game's notation."""

    def __init__(self, page):
        self.page = page

    def play(self, *moves):
        for move in moves:
            verb, *words = move.split()
            cells = [tuple(map(int, word.split(","))) for word in words if "," in word]
            value = words[-1] if len(words) > len(cells) else None
            if verb == "finish":
                self.finish()
            elif verb in PILES:
                self.lay(verb, *cells)
            elif verb == "value":
                self.select(*cells)
            else:
                self.shift(*cells)
            if value:
                self.choose(cells[0], value)

    def choice(self, value):
        return self.page.get_by_role("group", name="Value").get_by_role("button", name=value)


class Pointing(Player):
    zoom_out = "Zoom out"

    def reach(self, *cells):
        """Where the cells are, once the table is zoomed out enough for them to be touched."""
        for _ in range(4):
            points = [middle(self.page, cell) for cell in cells]
            if all(self.page.evaluate(_IS_FREE, point) for point in points):
                return points
            self.press(self.page.get_by_role("button", name=self.zoom_out))
        raise AssertionError(f"{cells} cannot be reached")

    def select(self, cell):
        self.tap(*self.reach(cell))

    def choose(self, _, value):
        self.press(self.choice(value))

    def finish(self):
        self.press(self.page.locator(".roma-finish"))


class Mouse(Pointing):
    """Drags everything."""

    def press(self, button):
        button.click()

    def tap(self, point):
        self.page.mouse.click(*point)

    def carry(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)

    def drag(self, start, end):
        self.carry(start, end)
        self.page.mouse.up()

    def lay(self, kind, cell):
        (target,) = self.reach(cell)
        self.drag(middle_of(pile(self.page, kind)), target)

    def shift(self, source, target):
        self.drag(*self.reach(source, target))


class Touch(Pointing):
    """Drags numbers and table cards. For a sign, it picks the pile and then the cell."""

    def __init__(self, page):
        super().__init__(page)
        self.finger = Finger(page)

    def press(self, button):
        button.tap()

    def tap(self, point):
        self.page.touchscreen.tap(*point)

    def lay(self, kind, cell):
        (target,) = self.reach(cell)
        if kind == "number":
            self.finger.drag(middle_of(pile(self.page, kind)), target)
        else:
            self.tap(middle_of(pile(self.page, kind)))
            self.tap(target)

    def shift(self, source, target):
        self.finger.drag(*self.reach(source, target))


class Keyboard(Player):
    def type(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    @property
    def cursor(self):
        return tuple(
            self.page.eval_on_selector(
                ".roma-cursor",
                "({style}) => ['--row', '--column'].map((name) => +style.getPropertyValue(name))",
            )
        )

    def go(self, cell):
        down, across = (wanted - at for wanted, at in zip(cell, self.cursor, strict=True))
        self.type(*["ArrowDown"] * down, *["ArrowUp"] * -down)
        self.type(*["ArrowRight"] * across, *["ArrowLeft"] * -across)

    select = go

    def lay(self, kind, cell):
        self.go(cell)
        self.type(str(PILES.index(kind) + 1))

    def shift(self, source, target):
        for cell in (source, target):
            self.go(cell)
            self.type("Enter")

    def choose(self, _, value):
        for _ in range(3):
            if self.choice(value).get_attribute("aria-pressed") == "true":
                return
            self.type("v")
        raise AssertionError(f"{value} cannot be chosen")

    def finish(self):
        self.type("f")
