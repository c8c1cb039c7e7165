// The release as the server last gave it, and who to tell when that changes.

import { Failure, request } from "./api.js";

const POLL_MS = 1000;
const LOADING_POLL_MS = 100;

export const store = {
  /** @type {Answer["status"] | "stopped"} */
  status: "loading",
  /** @type {Partial<Answer>} */
  answer: {},
  /** @type {Release | undefined} */
  release: undefined,
  /** @type {Change[]} With the rulings applied. */
  changes: [],
  /** @type {Map<string, Change>} Of a change that landed twice, the landing in force. */
  byId: new Map(),
  /** @type {Entry[]} The headlines and bullets that the notes print. Some others are cut, for length. */
  printed: [],
  /** @type {Map<string, Entry[]>} Those, by the ids that they cite. */
  citing: new Map(),
};

/** @type {Change[]} */
let facts = [];
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
const events = new EventTarget();

/** For code that runs only once there is one. */
export function release() {
  return /** @type {Release} */ (store.release);
}

/**
 * @param {"status" | "release" | "history"} name
 * @param {() => void} listener
 */
export function on(name, listener) {
  events.addEventListener(name, listener);
}

/** @param {"status" | "release" | "history"} name */
export function announce(name) {
  events.dispatchEvent(new Event(name));
}

/**
 * Requests that give a release go one at a time, so that an older one never replaces a newer.
 * @template Result
 * @param {() => Promise<Result>} job
 */
export function inTurn(job) {
  const result = queue.then(job);
  queue = result.catch(() => {});
  return result;
}

/** @param {Answer} answer */
export async function receive(answer) {
  const next = answer.release;
  if (next && next.harvest !== store.release?.harvest) facts = await request("changes");
  store.status = answer.status;
  store.answer = answer;
  if (next) adopt(next);
  announce("status");
  if (next) announce("release");
}

/** @param {Release} next */
function adopt(next) {
  store.release = next;
  store.changes = facts.map((fact) => (next.ruled[fact.at] ? { ...fact, ...next.ruled[fact.at] } : fact));
  store.byId = new Map();
  for (const change of store.changes) {
    if (change.status !== "reverted" || !store.byId.has(change.id)) store.byId.set(change.id, change);
  }
  const keys = new Set(next.blocks.map((block) => block.entry));
  store.printed = next.entries.filter(({ key }) => keys.has(key));
  store.citing = new Map();
  for (const entry of store.printed) {
    for (const id of entry.ids) store.citing.set(id, [...(store.citing.get(id) ?? []), entry]);
  }
}

/**
 * Takes up what the files now say. Call it in turn.
 * @param {boolean} [refresh] Whether to look for new commits too.
 */
export async function catchUp(refresh = false) {
  try {
    await receive(await request(`state?known=${store.release?.revision ?? ""}${refresh ? "&refresh" : ""}`));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.kind === "conflict") return;
    store.status = error.kind === "stopped" ? "stopped" : "broken";
    store.answer = { ...store.answer, problem: { message: error.message.replace(/\.$/, "") } };
    announce("status");
  }
}

export async function follow() {
  for (let refresh = true; ; refresh = false) {
    await inTurn(() => catchUp(refresh)).catch(reportError);
    await new Promise((wake) => setTimeout(wake, store.status === "loading" ? LOADING_POLL_MS : POLL_MS));
  }
}
