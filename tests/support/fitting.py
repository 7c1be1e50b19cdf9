"""Whether a screen fits, in fonts that are made here and so are the same on every machine."""

import base64
import io
import string
from functools import cache

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

#: Width, height, the font's scale, and the text's size in pixels. The wide font, at a scale of 1,
#: is as wide as DejaVu Sans and Verdana. 1200 is where the header's links become a row.
SCREENS = (
    (320, 568, 1.0, 16),
    (320, 568, 0.7, 16),
    (568, 320, 1.0, 16),
    (768, 1024, 1.0, 16),
    (1200, 700, 1.0, 16),
    (320, 568, 1.0, 32),
    (1280, 800, 1.0, 32),
)

#: In thousandths of the text's size. Later entries take the place of earlier ones.
_ADVANCES = (
    (620, "".join(map(chr, [*range(0x21, 0x180), *range(0x2010, 0x2028)]))),
    (700, string.ascii_uppercase),
    (640, string.digits),
    (400, "frt()-"),
    (320, " \N{NO-BREAK SPACE}.,:;'/·ijlíìI"),
    (950, "mwMW%…"),
)
_BOLDNESS = 1.12

_ADD_FONTS = """(fonts) => {
  for (const [family, weight, file] of fonts) {
    const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
    document.fonts.add(new FontFace(family, bytes, { weight }));
  }
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  return document.fonts.ready.then(() => {});
}"""

_MISFITS = """async (family) => {
  document.adoptedStyleSheets[0].replaceSync(`* { font-family: "${family}" !important }`);
  // A script that follows sizes takes a frame to notice, and one more to rearrange.
  for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame);
  const page = document.documentElement;
  const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
  const misfit = (owner, box) => {
    let [isFreeX, isFreeY, isBadge] = [false, false, false];
    for (let one = owner; one !== page; one = one.parentElement) {
      const style = getComputedStyle(one);
      const edge = one.getBoundingClientRect();
      // Some text is hidden on purpose or ends in dots, and the cards of a table can be panned.
      if (one.clientWidth === 1 || style.textOverflow === "ellipsis") return "";
      if (one.matches(".spider, .roma-world, svg")) return "";
      const bounds = one.matches("button, .button, .box, .panel, dialog, .site-header, .controls");
      isFreeX ||= scrolls(style.overflowX) && one.matches(".scrolls, pre, [tabindex]");
      isFreeY ||= scrolls(style.overflowY);
      isBadge ||= style.position === "absolute" && one.matches("button *");
      if ((bounds && !isBadge) || style.overflowX !== "visible") {
        const middle = box.top + box.height / 2;
        if (!isFreeX && (box.left < edge.left - 1 || box.right > edge.right + 1)) return "too wide";
        if (!isFreeY && (middle < edge.top || middle > edge.bottom)) return "too tall";
      }
      if (one.matches(".site-menu") && style.position === "absolute") break;
    }
    if (!isFreeX && (box.left < -1 || box.right > page.clientWidth + 1)) return "off the side";
    const isFixed = getComputedStyle(document.body).position === "fixed";
    const isOut = box.top < -2 || box.bottom > page.clientHeight + 2;
    return isFixed && !isFreeY && isOut && "off the end";
  };

  const found = page.scrollWidth > page.clientWidth ? ["the page scrolls sideways"] : [];
  const walker = document.createTreeWalker(document.querySelector("dialog[open]") ?? document.body);
  const range = new Range();
  for (let node; (node = walker.nextNode()); ) {
    const isText = node instanceof Text && node.data.trim();
    if (!isText && !node.matches?.("button, input, select, textarea, .icon")) continue;
    const owner = node.parentElement;
    const shown = isText ? owner : node;
    if (!shown.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
    range.selectNode(node);
    const box = (isText ? range : node).getBoundingClientRect();
    const fault = box.width && misfit(owner, box);
    if (fault) found.push(`${fault}: ${(isText ? node.data.trim() : node.outerHTML).slice(0, 50)}`);
  }
  if (document.querySelector("#board")?.clientHeight < innerHeight / 3) found.push("no room");
  return found.slice(0, 4);
}"""


@cache
def _font(scale):
    """A font whose letters are bars, as base 64."""
    widths = {f"w{at}": (round(width * scale), 0) for at, (width, _) in enumerate(_ADVANCES)}
    widths = {".notdef": (600, 0), **widths}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(widths))
    builder.setupCharacterMap(
        {ord(letter): f"w{at}" for at, (_, letters) in enumerate(_ADVANCES) for letter in letters}
    )
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in ((50, 600), (200, 600), (200, 0)):
        pen.lineTo(corner)
    pen.closePath()
    builder.setupGlyf(dict.fromkeys(widths, pen.glyph()))
    builder.setupHorizontalMetrics(widths)
    builder.setupHorizontalHeader(ascent=930, descent=-240)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(file := io.BytesIO())
    return base64.b64encode(file.getvalue()).decode()


def misfits(page, screens=SCREENS):
    """What is cut off or out of its box, on each of the screens."""
    fonts = [
        (f"Bars {scale}", weight, _font(scale * more))
        for scale in {screen[2] for screen in screens}
        for weight, more in (("100 500", 1), ("600 900", _BOLDNESS))
    ]
    page.evaluate(_ADD_FONTS, fonts)
    devtools, found = page.context.new_cdp_session(page), []
    for screen in screens:
        width, height, scale, size = screen
        page.set_viewport_size({"width": width, "height": height})
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        found += [f"{screen}: {fault}" for fault in page.evaluate(_MISFITS, f"Bars {scale}")]
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
    devtools.detach()
    return found
