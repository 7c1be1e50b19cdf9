"""Spider's table as a player has it: read by where the cards are drawn, played by real input."""

from solitarium.games.spider.moves import read_move
from tests.support.browser import Finger, open_game, pause_between_taps, settle
from tests.support.samples import spider_position

_READ = """() => {
  const cards = [...document.querySelectorAll(".card:not(.aside)")].map((card) => ({
    name: card.dataset.card ?? "??",
    layer: Number(card.style.zIndex),
    ...card.getBoundingClientRect().toJSON(),
  }));
  return [...document.querySelectorAll(".column")].map((column) => {
    const box = column.getBoundingClientRect().toJSON();
    const own = cards.filter(({ x }) => Math.abs(x - box.x) < 6).sort((a, b) => a.y - b.y);
    return { box, cards: own };
  });
}"""


def open_position(page, *columns, stock="", suits=2):
    """Open a game with these columns. What whole sets still lack goes face down under the last."""

    position = spider_position(*columns, stock=stock, suits=suits)
    given = [card for column in position["columns"] for card in column] + position["stock"]
    lacking = []
    for suit in sorted({card[1] for card in given}):
        counts = {rank + suit: given.count(rank + suit) for rank in "A23456789TJQK"}
        lacking += [card for card, n in counts.items() for _ in range(max(counts.values()) - n)]
    last = len(columns) - 1
    position["columns"][last][:0] = lacking
    position["hidden"][last] += len(lacking)
    return open_game(page, game="spider", level=suits, position=position)


class SpiderTable:
    def __init__(self, page):
        self.page = page

    def read(self):
        """Each column's box and cards, once they have come to rest."""
        self.page.evaluate(
            """async () => {
              do await Promise.allSettled(document.getAnimations().map((one) => one.finished));
              while (document.getAnimations().some((one) => one.playState === "running"));
            }"""
        )
        return self.page.evaluate(_READ)

    def columns(self):
        """What is drawn, in the form that the API uses."""
        drawn = [[card["name"] for card in column["cards"]] for column in self.read()]
        return [
            {"hidden": names.count("??"), "cards": [name for name in names if name != "??"]}
            for names in drawn
        ]

    def feet(self):
        return [(column["cards"] or [None])[-1] for column in self.columns()]

    def ends(self, move):
        """A point on the top card that a move takes, and one on the column that it goes to."""
        move, columns = read_move(move), self.read()
        card = columns[move.source - 1]["cards"][-move.count]
        target = columns[move.target - 1]["box"]
        return (
            (card["x"] + card["width"] / 2, card["y"] + 4),
            (target["x"] + target["width"] / 2, target["y"] + target["width"]),
        )

    def card(self, column, count=1):
        """A point on the card that is ``count`` from the foot."""
        return self.ends(f"{column}-1x{count}")[0]

    def click(self, column, count=1):
        self.page.mouse.click(*self.card(column, count))

    def drag(self, move, astray=(0, 0)):
        start, end = self.ends(move)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(end[0] + astray[0], end[1] + astray[1])
        self.page.mouse.up()

    def play_by_mouse(self, moves):
        for move in moves:
            if move == "deal":
                self.page.click(".stock")
                pause_between_taps(self.page)
            else:
                self.drag(move)
            settle(self.page)

    def play_by_touch(self, moves):
        finger = Finger(self.page)
        for move in moves:
            if move == "deal":
                self.page.tap(".stock")
                pause_between_taps(self.page)
            else:
                finger.drag(*self.ends(move))
            settle(self.page)

    def play_by_keys(self, moves, waits=True):
        """Two digits for a move. Only a part of a run bound for an empty column needs arrows."""
        for move in map(read_move, moves):
            if move.is_deal:
                self.page.keyboard.press("d")
            else:
                self.page.keyboard.press(str(move.source % 10))
                for _ in range(self.page.locator(".held").count() - move.count):
                    if not self.columns()[move.target - 1]["cards"]:
                        self.page.keyboard.press("ArrowDown")
                self.page.keyboard.press(str(move.target % 10))
            if waits:
                settle(self.page)
