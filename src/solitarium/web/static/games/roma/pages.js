/** Roma's text pages: their pictures, and the button that prints. */

import { picture } from "./picture.js";

for (const node of document.querySelectorAll("[data-layout]")) {
  node.prepend(picture(JSON.parse(node.getAttribute("data-layout") ?? "")));
}
document.querySelector("#print")?.addEventListener("click", () => print());
