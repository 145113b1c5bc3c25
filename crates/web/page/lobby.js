// A game before it starts: its rules, its array, and who is to play it.

import * as api from "./api.js";
import { Board } from "./board.js";
import { attempt, html } from "./dom.js";
import { Rules } from "./rules.js";
import { loader } from "./saved.js";

/** @type {Record<string, [string, boolean[]]>} For each way to play, whether the engine has White and Black. */
const SEATS = {
  white: ["Play White", [false, true]],
  black: ["Play Black", [true, false]],
  two: ["Two people", [false, false]],
  watch: ["Watch Motley", [true, true]],
};
/** @type {[number, string][]} */
const LEVELS = [
  [0, "Beginner"],
  [3, "Casual"],
  [7, "Club player"],
  [12, "Expert"],
  [20, "Full strength"],
];
/** Minutes, and the seconds of the increment. */
const CLOCKS = ["1+1", "3+2", "5+3", "10+5", "15+10", "30+20"];

/**
 * @param {string} variant
 * @returns {HTMLElement}
 */
function form(variant) {
  const seats = Object.entries(SEATS).map(([value, [label]]) => {
    const radio = html("input", { type: "radio", name: "seats", value, checked: value === "white" });
    return html("label", {}, radio, label);
  });
  const level = html("input", {
    type: "range",
    name: "level",
    min: 0,
    max: 20,
    value: localStorage.getItem("level") ?? 3,
  });
  const words = html("span");
  const nameLevel = () => {
    words.textContent = `${level.value}, ${LEVELS.findLast(([least]) => level.valueAsNumber >= least)?.[1]}`;
    localStorage.setItem("level", level.value);
  };
  level.addEventListener("input", nameLevel);
  nameLevel();
  const times = CLOCKS.map((value) => html("option", { value }, `${value.replace("+", " min + ")} s`));
  const clock = html("select", { name: "clock" }, html("option", { value: "" }, "None"), ...times);
  const position = html("textarea", {
    name: "position",
    rows: 3,
    spellcheck: "false",
    "aria-label": "Position as FEN",
  });
  const element = html(
    "form",
    { class: "panel" },
    html("fieldset", {}, html("legend", {}, "New game"), ...seats),
    html("label", { class: "field" }, html("span", {}, "Level ", words), level),
    html("label", { class: "field" }, "Clock", clock),
    html("button", { class: "primary", type: "submit" }, "Start"),
    html("details", {}, html("summary", {}, "From a position or a record"), position, loader(variant)),
  );
  const start = async () => {
    const isEngine = SEATS[`${new FormData(element).get("seats")}`]?.[1] ?? [];
    const [minutes = 0, increment = 0] = clock.value.split("+").map(Number);
    const levels = isEngine.map((is) => (is ? level.valueAsNumber : null));
    const [id] = await api.start(
      variant,
      levels,
      minutes ? [60 * minutes, increment] : null,
      position.value.trim() || null,
    );
    location.hash = `#/game/${id}`;
  };
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(start);
  });
  return element;
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement>}
 */
export async function lobbyView(name, signal) {
  const guide = await api.guide(name, signal);
  const [rules, board] = [
    new Rules(guide),
    new Board({ pick() {}, canLift: () => false, lift() {}, point() {} }, signal),
  ];
  board.show(guide.picture, false);
  board.element.inert = true;
  const stage = html("section", { class: "stage" }, board.element);
  return html("div", { class: "table" }, rules.heading, stage, form(guide.name), rules.element);
}
