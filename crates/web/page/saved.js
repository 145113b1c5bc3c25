// The games that the server keeps, and loading others from a file.

import * as api from "./api.js";
import { attempt, button, capital, html, notify } from "./dom.js";

/** So many of a file's faults fit into a notice. */
const MOST_WARNINGS = 3;

/**
 * @param {string} [variant] The rules of records that name none.
 * @returns {HTMLElement}
 */
export function loader(variant) {
  const input = html("input", { type: "file", accept: ".pgn,.txt,text/plain", hidden: true });
  input.addEventListener("change", () =>
    attempt(async () => {
      const file = input.files?.[0];
      if (!file) return;
      const { ids, warnings } = await api.load(file, variant).finally(() => Object.assign(input, { value: "" }));
      const others = `${ids.length} games were loaded. This is the first, and the rest are under Saved`;
      const notes = [...(ids.length > 1 ? [others] : []), ...warnings.slice(0, MOST_WARNINGS).map(capital)];
      if (notes.length) notify(`${notes.join(". ")}.`);
      location.hash = `#/game/${ids[0]}`;
    }),
  );
  return html(
    "span",
    {},
    button("Load PGN…", () => input.click()),
    input,
  );
}

/**
 * @param {Summary} summary
 * @returns {HTMLElement}
 */
function row({ id, variant, players, result, changed }) {
  const when = new Date(1000 * changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = [players.join(" – "), result === "*" ? "unfinished" : result, when].join(" · ");
  const link = html(
    "a",
    { href: `#/game/${id}` },
    html("b", {}, variant || "A damaged game"),
    html("span", { class: "faint" }, facts),
  );
  const item = html("li", {}, link);
  const remove = async () => {
    if (!confirm("Delete this game for good?")) return;
    await api.remove(id);
    item.remove();
  };
  item.append(button("Delete", remove));
  return item;
}

/**
 * @param {string} _
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
export async function savedView(_, signal) {
  const games = await api.saved(signal);
  const note = games.length ? "Each game is saved after every action." : "The games that you start will be here.";
  const heading = [html("h1", {}, "Saved games"), html("p", { class: "faint" }, note), loader()];
  return html("div", { class: "list" }, ...heading, html("ul", {}, ...games.map(row)));
}
