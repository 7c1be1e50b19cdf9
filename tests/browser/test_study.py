import re

import pytest
from playwright.sync_api import expect

from solitarium import spider
from solitarium.games.spider.cards import read_card
from solitarium.games.spider.positions import write_position
from solitarium.games.spider.rules import cards_in_sight
from tests.support.browser import accessibility_faults, call, open_game
from tests.support.fitting import SCREENS, misfits
from tests.support.puzzles import easiest
from tests.support.samples import DATA, spider_position
from tests.support.spider_table import SpiderTable

#: The cards on someone's kitchen table: two sets are left, and one deal.
REAL = spider.read_position(
    spider_position(
        *("8H / KS QS JS", "6H / 5S", "6S", "KH", "AS", "AH", "9S", "9H", "3S", "QH 2H / 3H"),
        stock="TS 8S 7S 4S 2S JH TH 7H 5H 4H",
        suits=2,
    )
)
TYPED = (DATA / "typed/unknown-cards.txt").read_text("utf-8")
OPENING = (
    "suits=4&columns=xxxxxQS-xxxxxKD-xxxxx4H-xxxxxTD-xxxxJS-xxxxTH-xxxx5S-xxxx7S-xxxxAD-xxxx6D"
)
OPENING += "&deals=5"


def linked(view):
    columns = "-".join("x" * hidden + "".join(map(str, cards)) for hidden, cards in view.columns)
    return (
        f"/study#suits={view.suits}&columns={columns}&deals={view.deals}&sets={''.join(view.sets)}"
    )


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


class Thumb:
    def __init__(self, page):
        self.page = page
        self.next_column = named(page, "Next column").tap
        self.hide = lambda count, _: page.locator("#column button").nth(count).tap()
        self.analyse = named(page, "Analyse").tap
        self.play_coachs_move = named(page, "Play its move").tap

    def name(self, card):
        self.page.locator("#keypad .ranks button").nth(card.rank - 1).tap()
        self.name_suit(card)

    def name_suit(self, card):
        self.page.locator(f"#keypad button[data-suit={card.suit}]").tap()


class Keys:
    def __init__(self, page):
        self.page = page
        self.next_column = lambda: page.keyboard.press("ArrowRight")
        self.hide = lambda count, usual: page.keyboard.type("-" * (usual - count))
        self.analyse = lambda: named(page, "Analyse").press("Enter")
        self.play_coachs_move = lambda: page.keyboard.press("n")

    def name(self, card):
        self.page.keyboard.type(str(card).replace("T", "10").lower())

    def name_suit(self, card):
        self.page.keyboard.type(card.suit)


def enter(hand, view):
    page = hand.page
    page.goto("/study")
    page.get_by_label("Suits").select_option(str(view.suits))
    page.get_by_role("combobox", name="Deals left").select_option(str(view.deals))
    named(page, "Sets: 0").click()
    for suit, name in (("S", "spades"), ("H", "hearts")):
        page.locator("dialog").get_by_label(name).select_option(str(view.sets.count(suit)))
    named(page, "Done").click()
    for at, (hidden, cards) in enumerate(view.columns):
        hand.hide(hidden, 5 if at < 4 else 4)
        hand.name(cards[0])
        for card in cards[1:]:  # each is in order
            hand.name_suit(card)
        hand.next_column()


@pytest.mark.parametrize(("screen", "way"), [("phone", Thumb), ("page", Keys)])
def test_enter_a_position_and_follow_the_coach_through_a_deal(request, screen, way):
    page = request.getfixturevalue(screen)
    hand, real = way(page), REAL
    enter(hand, real.view)
    expect(page.locator("#total")).to_have_text("104 of 104 cards")
    hand.name(read_card("KS"))
    expect(page.locator("#trouble")).to_contain_text("K♠ cannot be in column 1.")
    assert accessibility_faults(page) == []
    hand.analyse()

    while real.stock:
        expect(page.locator("#plans li").first).to_be_visible()
        position = write_position(spider.Table.from_view(real.view))
        for move in call(page, "POST", "/study/plans", {"position": position})["plans"][0]["moves"]:
            hand.play_coachs_move()
            before, real = real, real.play(move)
        for column, (old, new) in enumerate(zip(before.columns, real.columns, strict=True), 1):
            if move == "deal" or old.face_down != new.face_down:
                expect(page.locator("#what-came h2")).to_contain_text(f"column {column}?")
                if move == "deal" and column == 4:
                    hand.name(read_card("KH"))
                    refusal = page.locator("#what-came .error")
                    expect(refusal).to_contain_text("K♥ cannot be in column 4.")
                    assert accessibility_faults(page) == []
                hand.name(new.face_up[-1])
    expect(page.locator("#plans li").first).to_be_visible()
    assert SpiderTable(page).columns() == cards_in_sight(real.view)["columns"]
    assert accessibility_faults(page) == []
    assert call(page, "GET", "/me/stats") == []


def test_typing_branching_and_coming_back_by_the_address(page):
    page.goto("/study/editor")
    named(page, "Type or paste").click()
    text, analyse = page.locator("textarea"), page.locator("dialog .primary")
    text.fill(wrong := TYPED.replace("KD", "QS").replace("7S", "QS"))
    analyse.click()
    expect(page.locator("dialog .error")).to_contain_text(re.compile("Column 8.*QS"))
    expect(text).to_have_value(wrong)
    text.fill(TYPED)
    analyse.click()
    expect(page.locator("#plans li")).to_have_count(3)
    assert page.url.endswith(OPENING)

    page.keyboard.press("d")
    named(page, "At random").click()
    expect(page.locator("#verdict")).to_contain_text("deals while a card could still turn")
    expect(page.locator("#verdict")).to_contain_text("Luck: ")
    page.keyboard.press("u")
    SpiderTable(page).drag("1-2x1")
    page.keyboard.type("2c")
    expect(page.locator("#moves button")).to_have_text(["Beginning", "1 New row", "1 Q♠\ufe0e 1→2"])
    named(page, "Change the 2 of clubs in column 1").click()
    named(page, "At random").click()
    drawn = SpiderTable(page).columns()
    page.wait_for_url(re.compile(rf"xxxx{drawn[0]['cards'][0].lower()}QS.*moves=deal_\*0_1-2x1&"))
    page.reload()
    expect(page.locator("#moves button")).to_have_count(3)
    assert SpiderTable(page).columns() == drawn

    page.context.set_offline(True)
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Home")
    named(page, "Can it be won from here?").click()
    expect(page.locator("#arrangements")).to_contain_text("The server cannot be reached")
    page.context.set_offline(False)
    page.locator("#arrangements").get_by_role("button", name="Try again").click()
    expect(page.locator("#arrangements")).to_contain_text("random arrangements")


def test_a_position_that_cannot_be_played_leads_to_the_board(page):
    open_game(page, game="spider", level=4)
    page.keyboard.press("n")
    page.get_by_label("Paste a position").check()
    page.locator("dialog textarea").fill(TYPED)
    named(page, "Deal").click()
    page.locator("dialog").get_by_role("link", name="Analysis board").click()
    expect(page).to_have_url(re.compile(f"/study#{OPENING}$"))


def test_no_move_of_the_coachs_own_plan_is_blamed(page):
    page.route("**/study/verdict", lambda route: route.abort())
    page.goto(linked(easiest("set").view))
    expect(page.locator("#plans li").first).to_be_visible()
    page.keyboard.type("nn")
    page.locator("#moves button").first.click()
    page.locator("#moves button").nth(2).click()
    expect(page.locator("#moves button").nth(2)).to_have_attribute("data-grade", "best")


def test_the_board_asks_before_it_marks_your_running_game(new_page):
    page = new_page(warns=True)
    page.goto("/spider/rules")
    game = call(page, "POST", "/games", {"game": "spider", "level": 4})
    columns = "-".join("x" * c["hidden"] + c["cards"][0] for c in game["table"]["columns"][::-1])
    page.goto(f"/study#suits=4&columns={columns}&deals=5")
    expect(page.locator("#plans")).to_contain_text("a game that you are playing")
    assert not call(page, "GET", f"/games/{game['id']}")["assisted"]
    named(page, "Ask anyway").click()
    expect(page.locator("#toast")).to_contain_text("It is now marked assisted.")
    assert call(page, "GET", f"/games/{game['id']}")["assisted"]


@pytest.mark.parametrize("language", ["es", "it"])
def test_the_editor_and_the_board_fit_and_their_text_is_read_back(new_page, language):
    page, screens = new_page(locale=language), SCREENS if language == "es" else SCREENS[:1]
    page.goto(f"/study#{OPENING.replace('KD', 'QS').replace('7S', 'QS')}")
    expect(page.locator("#trouble")).to_contain_text(re.compile("Q♠.*8"))
    found = misfits(page, screens)
    page.keyboard.press("Backspace")
    page.keyboard.type("7p")
    page.locator("#notes > .row button").first.click()
    page.locator("dialog .primary").click()
    expect(page.locator("#plans li")).to_have_count(3)
    found += misfits(page, screens)
    page.keyboard.press("d")
    expect(page.locator("#what-came")).to_be_visible()
    assert found + misfits(page, screens) == []
