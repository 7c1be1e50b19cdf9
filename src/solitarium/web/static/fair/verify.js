/** The page that checks a proof: of one of the player's games, or one that is pasted in. */

import { request } from "../site/api.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { receiptFor } from "./dealing.js";
import { judge, judgeText } from "./proofs.js";

/** @typedef {{holds?: boolean, text: string}} Finding */

const text = /** @type {HTMLTextAreaElement} */ (find("#proof"));
const download = /** @type {HTMLAnchorElement} */ (find("#download"));
const games = find("#check").dataset.games?.split(" ") ?? [];
const id = new URLSearchParams(location.search).get("game");

/** @param {Error} error */
const refuse = (error) => show(phrase("This proof cannot be checked."), [{ text: error.message }]);

find("#check").addEventListener("submit", async (event) => {
  event.preventDefault();
  await checkPasted().catch(refuse);
  find("#findings").scrollIntoView({ block: "nearest" });
});

// A verdict is of the text that was checked.
text.addEventListener("input", () => {
  find("#findings").replaceChildren();
  download.hidden = true;
});

if (id) await checkOwn(id).catch(refuse);

async function checkPasted() {
  const pasted = text.value;
  const verdicts = await judgeText(pasted.trim(), games);
  if (pasted === text.value) conclude(serversPart(verdicts));
}

/** @param {string} game the id of one of the player's own */
async function checkOwn(game) {
  const proof = await request("GET", `/games/${encodeURIComponent(game)}/proof`);
  text.value = JSON.stringify(proof);
  if (proof.secret !== null) {
    // The file is the text that is checked here. The server is not asked for it again.
    download.href = URL.createObjectURL(new Blob([text.value], { type: "application/json" }));
    download.hidden = false;
    conclude([
      ownPart(proof, game),
      ...serversPart([{ ...(await judge(proof)), isStandard: true }]),
    ]);
  } else {
    conclude(
      [ownPart(proof, game)],
      phrase(
        "The secret is shown when the game is over, and for a daily deal when its day is too.",
      ),
    );
  }
}

/** @param {import("./proofs.js").Proof} proof @param {string} game @returns {Finding} */
function ownPart(proof, game) {
  const receipt = receiptFor(game);
  if (!receipt)
    return {
      text: phrase("This browser added no randomness to that deal, or no longer remembers it."),
    };
  return {
    holds: receipt.commitment === proof.commitment && receipt.randomness === proof.randomness,
    text: phrase("This browser saw that commitment first, and then chose that randomness."),
  };
}

/** @param {import("./proofs.js").Verdict[]} verdicts @returns {Finding[]} */
function serversPart(verdicts) {
  const rewritten = phrase(
    "This text is not as the site writes a proof, so the server read it for this page. The command below does not need the server.",
  );
  return [
    {
      holds: verdicts.every((each) => each.secretMatches),
      text: phrase("The secret is the one that the server committed to."),
    },
    {
      holds: verdicts.every((each) => each.cardsMatch),
      text: phrase("The secret and the randomness give exactly the cards that were dealt."),
    },
    ...(verdicts.every((each) => each.isStandard) ? [] : [{ text: rewritten }]),
  ];
}

/** @param {Finding[]} findings @param {string} [ifAllHold] */
function conclude(findings, ifAllHold = phrase("The proof holds.")) {
  const fails = findings.some(({ holds }) => holds === false);
  show(fails ? phrase("The proof does not hold.") : ifAllHold, findings);
}

/** @param {string} verdict @param {Finding[]} findings */
function show(verdict, findings) {
  const items = findings.map(({ holds, text }) => {
    const mark = element(
      "strong",
      { class: holds ? "good" : "bad" },
      holds ? phrase("True:") : phrase("False:"),
      " ",
    );
    return element("li", {}, holds !== undefined && mark, text);
  });
  find("#findings").replaceChildren(
    element(
      "div",
      { class: "box" },
      element("h2", {}, verdict),
      items.length > 0 && element("ul", {}, ...items),
    ),
  );
}
