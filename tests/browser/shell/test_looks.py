"""Card backs, felts and the speed of animation."""

from playwright.sync_api import expect

from tests.support.browser import accessibility_faults, call, settle

CONTRASTS = """() => {
  const root = document.documentElement;
  const light = (name) => {
    const digits = getComputedStyle(root).getPropertyValue(name).trim().match(/\\w\\w/g);
    const linear = (pair) => ((parseInt(pair, 16) / 255 + 0.055) / 1.055) ** 2.4;
    const [red, green, blue] = digits.map(linear);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return ["light", "dark"].flatMap((theme) =>
    [...document.querySelectorAll(".swatch[data-felt]")].flatMap(({ dataset: { felt } }) => {
      Object.assign(root.dataset, { theme, felt });
      const grounds = ["--felt", "--felt-edge", "--bar"];
      return grounds.map((ground) => light("--on-felt-muted") / light(ground));
    }));
}"""


def style(page, selector, name):
    script = "(node, name) => getComputedStyle(node).getPropertyValue(name).trim()"
    return page.locator(selector).first.evaluate(script, name)


def test_a_back_felt_and_speed_are_kept_for_both_games_and_give_way_to_needs(new_page):
    page = new_page(reduced_motion="no-preference")
    page.goto("/spider")
    settle(page)
    usual_felt = style(page, ".felt", "background-color")
    assert "web.svg" in style(page, ".card:not(.up, .edge-on)", "background-image")
    page.keyboard.press(",")
    page.get_by_role("radio", name="Waves").check()
    page.get_by_role("radio", name="Blue").check()
    with page.expect_response(lambda reply: "slow" in (reply.request.post_data or "")):
        page.get_by_label("Animation speed").select_option("slow")
    assert "waves.svg" in style(page, ".card:not(.up, .edge-on)", "background-image")
    assert style(page, ".card", "transition-duration") == "0.396s"
    assert accessibility_faults(page) == []
    chosen = {"cardBack": "waves", "felt": "blue", "animationSpeed": "slow"}
    assert call(page, "GET", "/me/preferences").items() >= chosen.items()

    page.goto("/roma")
    settle(page)
    assert style(page, ".felt", "background-color") != usual_felt
    assert style(page, ".roma-pile .roma-card", "transition-duration") == "0.36s"
    page.emulate_media(reduced_motion="reduce")
    assert style(page, ".roma-pile .roma-card", "transition-duration") == "0s"
    page.keyboard.press(",")
    expect(page.get_by_role("radio", name="Waves")).to_be_checked()
    page.get_by_label("Theme").select_option("contrast")
    assert style(page, ".felt", "background-color") == "rgb(0, 0, 0)"
    contrasts = page.evaluate(CONTRASTS)
    assert len(contrasts) == 24
    assert min(contrasts) >= 4.5
