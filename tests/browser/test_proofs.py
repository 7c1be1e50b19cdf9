"""The page "Check the shuffle" against the command ``solitarium verify``."""

import json
import random
from collections import Counter

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from solitarium.cli.app import app
from solitarium.core.errors import SolitariumError
from solitarium.core.fairness import commitment_to, fair_deal, fault_in
from solitarium.core.records import read_records
from solitarium.games import load_games
from tests.support.browser import call, pause_between_taps
from tests.support.site import Site

# Two numbers that a float cannot tell apart, and a multi-value card that is not in order.
HOSTS_DECK = """
level = 9
name = "The host's"
numbers = [10000000000000001, 10000000000000000, "1/3", "{3,1}", "{1,2}", 7, 7, 2]
operations = { "+" = 3, "^" = 1, "/" = 2 }
equals = 2
"""
JUDGE = """async (texts) => {
  const { judgeText } = await import("/static/fair/proofs.js");
  const verdicts = [];
  for (const text of texts) {
    const found = await judgeText(text, ["spider", "roma"]).catch((error) => {
      if (error.status !== 422) throw error;
    });
    verdicts.push(found?.every((each) => each.secretMatches && each.cardsMatch) ?? false);
  }
  return verdicts;
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "decks").mkdir()
    (folder / "decks" / "own.toml").write_text(HOSTS_DECK)
    with Site(folder, SOLITARIUM_RATE_LIMITS="off", SOLITARIUM_WARM_UP="off") as running:
        yield running


def honest(rules, level, chance):
    secret, randomness = chance.randbytes(32).hex(), chance.randbytes(chance.choice([0, 16])).hex()
    return {
        "game": rules.name,
        "level": level,
        "commitment": commitment_to(secret),
        "randomness": randomness,
        "secret": secret,
        "deal": rules.write(fair_deal(rules, level, secret, randomness)),
    }


def variant(proof, chance):
    """The proof as text: honest, doctored, broken or only spelled in another way."""
    deal = proof["deal"]
    part = chance.choice([name for name in ("numbers", "operations", "stock") if name in deal])
    pile, count = deal[part], "equals" if "equals" in deal else "suits"
    swapped = [pile[-1], *pile[1:-1], pile[0]]
    other = chance.randbytes(32).hex()
    deals = [
        *({**deal, part: cards} for cards in (swapped, [], pile[1:], [pile[0]] * len(pile))),
        *({**deal, part: cards} for cards in (["99", *pile[1:]], [pile], None, sorted(pile))),
        {**deal, part: [card.lower().replace("*", "×") for card in pile]},
        {**deal, part: [int(card) if card.isdigit() else card for card in pile]},
        {**deal, count: deal[count] + 1},
        {**deal, count: str(deal[count])},
        {**deal, "hidden": [0] * 10},
        {**deal, part.upper(): swapped},
        {name: value for name, value in deal.items() if name not in ("hidden", "level")},
        json.dumps(deal),
        None,
    ]
    fields = [
        {"secret": other},
        {"secret": other, "commitment": commitment_to(other)},
        {"secret": None},
        {"secret": f" {proof['secret'].upper()}"},
        {"commitment": other},
        {"randomness": proof["randomness"] + chance.choice(["00", "0", "00" * 65])},
        {"level": chance.choice([1, 2, 3, 9, 77, str(proof["level"]), float(proof["level"])])},
        {"game": chance.choice(["roma", "spider", "chess", ["roma"]])},
        {"note": "mine"},
    ]
    text = json.dumps(proof, indent=chance.choice([None, 1]))
    texts = [text[:-9], f"[{text}]", f"{text}\n{json.dumps(proof | fields[0])}", "null"]
    texts.append(text.replace("{", f'{{"secret": "{other}",', 1))
    changed = [*({"deal": each} for each in deals), *fields]
    return chance.choice([*[text] * 12, *texts, *(json.dumps(proof | each) for each in changed)])


def holds(text, games):
    """What the command does with each record of a file."""
    try:
        return not any(fault_in(each.read(), games) for each in read_records([text]))
    except SolitariumError:
        return False


def test_the_page_and_the_command_agree_on_a_thousand_proofs(page, site):
    chance, games = random.Random(1), load_games(site.folder)
    levels = [(rules, level) for rules in games for level in rules.levels]
    assert len(levels) == 8
    texts = [variant(honest(*chance.choice(levels), chance), chance) for _ in range(1000)]
    page.goto("/verify")
    verdicts = page.evaluate(JUDGE, texts)
    pairs = zip(texts, verdicts, strict=True)
    assert [text for text, verdict in pairs if verdict != holds(text, games)] == []
    assert min(Counter(verdicts)[each] for each in (True, False)) > 300


def test_a_games_proof_downloads_and_a_rigged_one_fails_without_the_server(page, site):
    page.goto("/verify")
    game = call(page, "POST", "/games", {"game": "roma", "level": 9})
    call(page, "POST", f"/games/{game['id']}/actions", {"action": "resign", "turn": 0})
    page.goto(f"/verify?game={game['id']}")
    expect(page.locator("#findings h2")).to_have_text("The proof holds.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the proof").click()
    file = download.value.path()
    assert CliRunner().invoke(app, ["verify", str(file), "--data", str(site.folder)]).exit_code == 0

    page.context.set_offline(True)
    proof = json.loads(file.read_text())
    for rigged in ({"numbers": ["7"] * 8}, {"numbers": [], "operations": []}):
        page.locator("#proof").fill(json.dumps(proof | {"deal": proof["deal"] | rigged}))
        expect(page.locator("#findings")).to_be_empty()
        pause_between_taps(page)
        page.get_by_role("button", name="Check this proof").click()
        expect(page.locator("#findings h2")).to_have_text("The proof does not hold.")
