"""The analysis board's counting, links and tree, against the Python rules."""

from itertools import accumulate

from solitarium import spider
from solitarium.games.spider.positions import write_position
from solitarium.games.spider.rules import cards_in_sight
from tests.support.node import in_node
from tests.support.samples import spider_deal


def line_of(suits, number):
    moves = spider_deal(suits, number)["moves"]
    return moves, list(accumulate(moves, spider.Table.play, initial=spider.deal(suits, number)))


def written(table):
    return {**write_position(table), "sets": list(table.sets)}


def test_links_and_text_keep_a_position_and_its_cards_are_counted_alike():
    whole = [table for suits in (1, 2, 4) for table in line_of(suits, 1)[1][::23]]
    tables = [*whole, *(spider.Table.from_view(table.view) for table in whole)]
    function = """async (written) => {
      const [links, notation, counting] = await Promise.all(
        ["links", "notation", "counting"].map((name) => load(`study/${name}.js`)));
      const link = links.writePosition(notation.fromJson(written));
      const back = links.readPosition(new URLSearchParams(link));
      return [notation.toJson(back), notation.toText(back), counting.cardsLeft(back),
        counting.faultOf(back), link];
    }"""
    answers = in_node(function, list(map(written, tables)))
    for table, (back, text, left, fault, link) in zip(tables, answers, strict=True):
        assert (back, fault, "%" in link) == (written(table), None, False)
        assert spider.read_text(text).view == table.view
        assert sorted(left) == sorted(map(str, table.unknown_cards))


def test_a_bad_link_is_refused_with_its_cause():
    good = "suits=2&columns=KSQSJSTS9S8S7S6S5S-xxx4S--------&deals=0&sets=SSSHHHH"
    cases = {
        good: None,
        good[:30]: "This link is damaged",
        good.replace("xxx4S", "4Sxxx"): "This link is damaged",
        good.replace("xxx", "x" * 100_000): "This link is damaged",
        f"{good}&stock=as": "This link is damaged",
        good.replace("4S", "5S"): "There is one 5♠ too many, in column 2.",
        good.replace("4S", "4D"): "4♦, in column 2, is not in the pack at this level.",
        good.replace("4S", "x"): "Column 2 needs a face-up card.",
        good.replace("xxx", "x"): "2 cards are missing.",
        good.replace("=0", "=1"): "There are 10 cards too many.",
        good.replace("SSSH", "SSHH"): "The pack at this level does not hold those finished sets.",
        good.replace("-xxx4S", "4S3S2SAS-"): "Column 1 ends in a whole set.",
    }
    function = """async (link) => {
      const [links, counting] = [await load("study/links.js"), await load("study/counting.js")];
      try {
        return counting.faultOf(links.readPosition(new URLSearchParams(link)))?.text ?? null;
      } catch (error) { return error.message; }
    }"""
    for expected, told in zip(cases.values(), in_node(function, list(cases)), strict=True):
        assert told == expected or told.startswith(expected)


def test_naming_what_came_follows_a_real_game_and_a_replay_teaches_the_same_cards():
    cases = []
    for suits in (1, 4):
        moves, tables = line_of(suits, 2)
        steps = [
            {"move": move, "table": cards_in_sight(table.view)}
            for move, table in zip([None, *moves], tables, strict=True)
        ]
        cases.append({"deal": written(tables[0]), "steps": steps})
    function = """async ({ deal, steps }) => {
      const { SpiderTree } = await load("study/spider-tree.js");
      const { fromJson, toJson } = await load("study/notation.js");
      const { seenOnly } = await load("study/counting.js");
      const real = fromJson(deal);
      const tree = new SpiderTree(seenOnly(deal.suits, real.table));
      let step = tree.game[0];
      const tables = [step.table];
      for (const { move } of steps.slice(1)) {
        step = tree.add(step, move);
        for (let place; (place = tree.placeAwaited(step)); ) {
          const pile = place.pile === tree.start.stock ? real.stock : real.faceDown[place.column];
          tree.name(place, pile[place.at]);
        }
        tables.push(step.table);
      }
      const replayed = new SpiderTree(seenOnly(deal.suits, real.table), steps);
      return [tables, toJson(tree.start), toJson(replayed.start)];
    }"""
    for case, (tables, named, taught) in zip(cases, in_node(function, cases), strict=True):
        assert tables == [step["table"] for step in case["steps"]]
        assert named == taught == case["deal"]


def test_branches_come_back_from_a_link_and_wait_while_a_card_is_changed():
    table = spider.deal(1, 1)
    first, second = map(str, table.legal_moves[:2])
    then = str(table.play(first).legal_moves[0])
    function = """async ({ deal, first, second, then }) => {
      const { SpiderTree } = await load("study/spider-tree.js");
      const { fromJson } = await load("study/notation.js");
      const { readBranches, writeBranches } = await load("study/links.js");
      const [tree, copy] = [0, 1].map(() => new SpiderTree(fromJson(deal)));
      const [one, other] = [first, second].map((move) => tree.add(tree.game[0], move));
      const deep = tree.add(one, then);
      const link = writeBranches(tree, other);
      const { shown } = readBranches(new URLSearchParams(link), copy);
      const [place] = tree.placesShown(one);
      const card = place.pile[place.at];
      const isLive = ["??", card].map((name) => (tree.name(place, name), deep.table !== null));
      const bad = readBranches(new URLSearchParams(`moves=*0_${first}_1-1`), copy);
      return [link, writeBranches(copy, shown), isLive, bad.shown.move, bad.fault];
    }"""
    case = {"deal": written(table), "first": first, "second": second, "then": then}
    link = f"moves={first}_*0_{second}_*1_{then}&step=2"
    fault = "A move in the link cannot be made. Cards must move to another column."
    assert in_node(function, [case]) == [[link, link, [False, True], first, fault]]


def test_cards_named_in_a_shared_game_come_back_from_its_address():
    function = """async (table) => {
      const { SpiderTree } = await load("study/spider-tree.js");
      const { seenOnly } = await load("study/counting.js");
      const { readNamed, writeNamed } = await load("study/links.js");
      const [tree, copy] = [0, 1].map(() => new SpiderTree(seenOnly(1, table), [{ table }]));
      tree.name(tree.placeAwaited(tree.add(tree.game[0], "deal")), "7S");
      const link = writeNamed(tree);
      readNamed(new URLSearchParams(`${link}_10.0.8S_0.0.KH_0.99.8S_11.0.8S_x`), copy);
      return [link, writeNamed(copy), copy.start.stock[0]];
    }"""
    link = "named=10.0.7S"
    assert in_node(function, [cards_in_sight(spider.deal(1, 1).view)]) == [[link, link, "7S"]]
