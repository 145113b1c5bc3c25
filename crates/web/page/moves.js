// The list of actions, and the buttons that step through it.

import { button, fill, html } from "./dom.js";

/** @type {(text: string) => string} */
const readable = (text) => (text === "0000" ? "pass" : text.replace(":shows-", ", showing ").replaceAll("_", "?"));

export class Moves {
  #list = html("div", { class: "moves", role: "group", "aria-label": "The game so far" });
  #ply = 0;
  #plies = 0;
  #jump;

  /** @param {(ply: number) => unknown} jump */
  constructor(jump) {
    this.#jump = jump;
    /** @type {[string, string, number][]} */
    const steps = [
      ["«", "First position", -Infinity],
      ["‹", "Previous action", -1],
      ["›", "Next action", 1],
      ["»", "Last position", Infinity],
    ];
    const buttons = steps.map(([sign, name, by]) =>
      button(sign, () => this.step(by), { "aria-label": name, title: name }),
    );
    this.element = html("div", {}, this.#list, html("div", { class: "buttons steps" }, ...buttons));
  }

  /**
   * @param {number} by
   * @returns {void}
   */
  step(by) {
    const ply = Math.max(0, Math.min(this.#plies, this.#ply + by));
    if (ply === this.#ply) return;
    this.#ply = ply;
    this.#jump(ply);
  }

  /**
   * @param {Snapshot} game
   * @returns {void}
   */
  show({ played, ply }) {
    [this.#ply, this.#plies] = [ply, played.length];
    const items = played.map(({ side, number, text }, index) => {
      const attributes = { class: side, tabindex: -1, "aria-current": index + 1 === ply && "step" };
      const item = button(readable(text), () => this.#jump(index + 1), attributes);
      const isFirst = number !== played[index - 1]?.number;
      return isFirst ? html("span", {}, html("span", { class: "faint" }, `${number}.`), item) : item;
    });
    fill(this.#list, ...items);
    const current = this.#list.querySelector("[aria-current]");
    if (current instanceof HTMLElement) this.#list.scrollTop = current.offsetTop - this.#list.clientHeight / 2;
  }
}
