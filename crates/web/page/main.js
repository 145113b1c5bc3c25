// Shows the view that the address asks for.

import { fill, html } from "./dom.js";
import { galleryView } from "./gallery.js";
import { gameView } from "./game.js";
import { lobbyView } from "./lobby.js";
import { savedView } from "./saved.js";
import { shapes } from "./shapes.js";

/** @type {Map<string, (name: string, signal: AbortSignal) => Promise<HTMLElement>>} */
const VIEWS = new Map([
  ["saved", savedView],
  ["new", lobbyView],
  ["game", gameView],
]);

/** Ends all that the present view is doing, its searches too. */
let leaving = new AbortController();

/** @returns {Promise<void>} */
async function route() {
  const main = document.querySelector("main");
  const [, view = "", name = ""] = location.hash.split("/");
  if (!main) return;
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  try {
    document.title = "Motley";
    fill(main, await (VIEWS.get(view) ?? galleryView)(decodeURIComponent(name), signal));
    scrollTo(0, 0);
  } catch (error) {
    if (signal.aborted || !(error instanceof Error)) return;
    const back = html("a", { href: "#/" }, "Back to the games");
    fill(main, html("div", { class: "list" }, html("h1", {}, "That did not work"), html("p", {}, error.message), back));
  }
}

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";
document.getElementById("theme")?.addEventListener("click", () => {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
});
document.body.append(shapes());
addEventListener("hashchange", route);
await route();
