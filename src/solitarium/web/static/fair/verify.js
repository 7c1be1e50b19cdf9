/** The page that checks a proof: of one of the player's games, or one that is pasted in. */

import { request } from "../site/api.js";
import { element, find } from "../site/dom.js";
import { phrase } from "../site/words.js";
import { receiptFor } from "./dealing.js";
import { sha256, shuffler } from "./shuffle.js";

/** @typedef {{holds?: boolean, text: string}} Finding */

const text = /** @type {HTMLTextAreaElement} */ (find("#proof"));
const id = new URLSearchParams(location.search).get("game");

find("#check").addEventListener("submit", async (event) => {
  event.preventDefault();
  await report(text.value);
});

if (id) {
  try {
    text.value = JSON.stringify(await request("GET", `/games/${encodeURIComponent(id)}/proof`));
    await report(text.value, id);
  } catch (error) {
    show(/** @type {Error} */ (error).message, []);
  }
}

/** @param {string} pasted @param {string} [game] its id, if it is the player's own */
async function report(pasted, game) {
  try {
    const proof = JSON.parse(pasted.trim());
    const isOpen = proof.secret === null;
    if (!isOpen && !crypto.subtle) {
      return show(phrase("A browser can check this only over HTTPS. Use the command below."), []);
    }
    const findings = [
      ...(game ? ownPart(proof, game) : []),
      ...(isOpen ? [] : await serversPart(proof)),
    ];
    const verdict = findings.some(({ holds }) => holds === false)
      ? phrase("The proof does not hold.")
      : isOpen
        ? phrase(
            "The secret is shown when the game is over, and for a daily deal when its day is too.",
          )
        : phrase("The proof holds.");
    show(verdict, findings);
  } catch {
    show(
      phrase("That is not a proof. Paste the whole of it, from the first brace to the last."),
      [],
    );
  }
}

/** @param {any} proof @param {string} game @returns {Finding[]} */
function ownPart(proof, game) {
  const receipt = receiptFor(game);
  if (!receipt)
    return [
      { text: phrase("This browser added no randomness to that deal, or no longer remembers it.") },
    ];
  const holds = receipt.commitment === proof.commitment && receipt.randomness === proof.randomness;
  return [
    {
      holds,
      text: phrase("This browser saw that commitment first, and then chose that randomness."),
    },
  ];
}

/** @param {any} proof @returns {Promise<Finding[]>} */
async function serversPart(proof) {
  const [commitment, secret, randomness] = [proof.commitment, proof.secret, proof.randomness].map(
    (digits) => digits.trim().toLowerCase(),
  );
  if (
    !/^[a-z]+$/.test(proof.game) ||
    !/^[0-9a-f]{64} ([0-9a-f]{2})*$/.test(`${secret} ${randomness}`)
  ) {
    throw new SyntaxError("not a proof");
  }
  const { dealAgain } = await import(`./deals/${proof.game}.js`);
  const due = Object.entries(await dealAgain(shuffler(secret + randomness), proof));
  return [
    {
      holds: (await sha256(secret)) === commitment,
      text: phrase("The secret is the one that the server committed to."),
    },
    {
      holds: due.every(
        ([part, cards]) => JSON.stringify(cards) === JSON.stringify(proof.deal[part]),
      ),
      text: phrase("The secret and the randomness give exactly the cards that were dealt."),
    },
  ];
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
