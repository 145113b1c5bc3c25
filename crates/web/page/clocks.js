// Keeps the clocks' faces moving. The server keeps the true time, and is asked once a second.

import * as api from "./api.js";
import { pause } from "./dom.js";
import { SIDES } from "./stage.js";

const TICK = 100;
const TICKS_PER_QUESTION = 10;

/**
 * @param {number} milliseconds
 * @returns {string}
 */
function face(milliseconds) {
  const seconds = Math.floor(milliseconds / 1000);
  const tenths = seconds < 10 ? `.${Math.floor((milliseconds % 1000) / 100)}` : "";
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}${tenths}`;
}

/**
 * @param {Snapshot} game
 * @param {Record<Side, HTMLElement>} faces
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} Whether a clock has run out. It is false at once if none is running.
 */
export async function runClocks(game, faces, signal) {
  let [time, asked] = [game.time, performance.now()];
  for (let tick = 1; ; tick++) {
    for (const [index, side] of SIDES.entries()) {
      const spent = time.running === side ? performance.now() - asked : 0;
      faces[side].textContent = face(Math.max(0, (time.clocks?.[index] ?? 0) - spent));
      faces[side].classList.toggle("running", time.running === side);
    }
    if (!time.running) return time.ending !== game.time.ending;
    await pause(TICK, signal);
    if (tick % TICKS_PER_QUESTION === 0) [time, asked] = [await api.time(game.id, signal), performance.now()];
  }
}
