// The server's routes. A refusal becomes an error with the server's own words.

/**
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
async function request(path, init) {
  const response = await fetch(`api/${path}`, init).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("Motley does not answer. Start it again with motley serve: your games are safe.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * @template T
 * @param {string} path
 * @param {AbortSignal | null} signal
 * @param {object} [body]
 * @returns {Promise<T>}
 */
async function ask(path, signal, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const answer = await (await request(path, { signal, ...(body && post) })).json();
  signal?.throwIfAborted();
  return answer;
}

/** @type {(signal: AbortSignal) => Promise<Gallery>} */
export const gallery = (signal) => ask("variants", signal);

/** @type {(name: string, signal: AbortSignal) => Promise<Guide>} */
export const guide = (name, signal) => ask(`variants/${encodeURIComponent(name)}`, signal);

/** @type {(signal: AbortSignal) => Promise<Summary[]>} */
export const saved = (signal) => ask("games", signal);

/** @type {(variant: string, levels: (number | null)[], clock: number[] | null, position: string | null) => Promise<string[]>} */
export const start = (variant, levels, clock, position) => ask("games", null, { variant, levels, clock, position });

/** @type {(file: Blob, variant?: string) => Promise<LoadReport>} */
export const load = async (body, variant) => {
  const query = new URLSearchParams({ report: "true", ...(variant && { variant }) });
  return (await request(`records?${query}`, { method: "POST", body })).json();
};

/** @type {(id: string) => Promise<unknown>} */
export const remove = (id) => request(`games/${id}`, { method: "DELETE" });

/** @type {(id: string) => Promise<string>} */
export const record = async (id) => (await request(`games/${id}/record`)).text();

/** @type {(id: string, signal: AbortSignal) => Promise<Time>} */
export const time = (id, signal) => ask(`games/${id}/time`, signal);

/** @type {(id: string, viewer: Side | null, ply: number | null, signal: AbortSignal) => Promise<Snapshot>} */
export const look = (id, viewer, ply, signal) =>
  ask(
    `games/${id}?${new URLSearchParams({ ...(viewer && { viewer }), ...(ply !== null && { ply: `${ply}` }) })}`,
    signal,
  );

/** @type {(game: Snapshot, command: Command, signal: AbortSignal) => Promise<Snapshot>} */
export const order = ({ id, viewer, ply, time }, command, signal) =>
  ask(`games/${id}`, signal, { command, viewer, ply: command === "branch" ? ply : time.plies });

/** @type {(game: Snapshot, ply: number, milliseconds: number, lines: number, signal: AbortSignal) => Promise<Analysis>} */
export const analyse = ({ id, viewer }, ply, milliseconds, lines, signal) =>
  ask(`games/${id}/analysis`, signal, { ply, viewer, milliseconds, lines });
