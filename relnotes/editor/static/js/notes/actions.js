// Edits to headlines and bullets. Each says which entries give way to which, and where.

import { pick } from "../dialogs.js";
import { counted, named } from "../dom.js";
import { act } from "../edits.js";
import { reveal } from "../panes.js";
import { release, store } from "../store.js";
import { toast } from "../toasts.js";

/** @param {Entry} entry */
export function opFor(entry) {
  return entry.kind === "headline" ? "headlines" : "bullets";
}

/** @param {Entry} entry */
function kept({ text, area, ids }) {
  return { text, area, ids };
}

/**
 * A person's words stay. Drafted ones are drafted again, to speak of the changes that it now has.
 * @param {Entry} entry
 * @param {string[]} ids
 */
export function citing(entry, ids) {
  return { text: entry.wording === "person" ? entry.text : null, area: entry.area, ids: [...new Set(ids)] };
}

/** @param {Entry[]} entries */
function keysOf(entries) {
  return entries.map(({ key }) => key);
}

/** @param {string[]} ids Shows the entry that cites them, once it is saved. */
function showing(ids) {
  return (/** @type {boolean} */ isSaved) => {
    const entries = (store.citing.get(ids[0] ?? "") ?? []).filter(({ kind }) => kind === "highlight");
    const entry = entries.find((each) => ids.every((id) => each.ids.includes(id)));
    if (isSaved && entry) reveal.entry(entry.key, false);
  };
}

/**
 * The entries that the notes print in a section, which can be moved.
 * @param {string} section
 */
export function printedIn(section) {
  return store.printed.filter((entry) => entry.section === section && entry.kind !== "derived");
}

/**
 * @param {string[]} ids
 * @param {string} [section]
 * @param {string} [before]
 */
export function bulletFrom(ids, section, before = "end") {
  return act(`make a bullet of ${named(ids)}`, { op: "bullets", new: [{ ids }], section, before }).then(showing(ids));
}

/**
 * @param {Entry} entry
 * @param {string[]} ids
 */
export function addToEntry(entry, ids) {
  const edit = { op: opFor(entry), old: [entry.key], new: [citing(entry, [...entry.ids, ...ids])] };
  return act(`add ${named(ids)} to a bullet`, edit).then(showing(ids));
}

/** @param {Entry[]} entries */
export function merge(entries) {
  const [first] = entries;
  if (!first) return;
  const ids = [...new Set(entries.flatMap((entry) => entry.ids))];
  const sentences = entries.map(({ text }, at) =>
    at === entries.length - 1 || /[.!?:;]$/.test(text) ? text : `${text}.`,
  );
  const text = entries.some(({ wording }) => wording === "person") ? sentences.join(" ") : null;
  const edit = { op: opFor(first), old: keysOf(entries), new: [{ text, area: first.area, ids }] };
  return act(`merge ${entries.length} bullets`, edit).then(showing(ids));
}

/** @param {Entry} entry A person's words stay with its first change. */
export function split(entry) {
  const parts = entry.ids.map((id, at) =>
    at === 0 && entry.wording === "person" ? citing(entry, [id]) : { ids: [id] },
  );
  return act("split a bullet", { op: "bullets", old: [entry.key], new: parts });
}

/** @param {Entry} entry */
export function redraft(entry) {
  return act("draft a bullet again", { op: "bullets", old: [entry.key], new: [{ ids: entry.ids, area: entry.area }] });
}

/** @param {Entry[]} entries */
export async function remove(entries) {
  const [first] = entries;
  const what = counted(entries.length, "bullet");
  const isSaved = first && (await act(`remove ${what}`, { op: opFor(first), old: keysOf(entries) }));
  if (isSaved) toast(`Removed ${what}. Ctrl+Z undoes it.`);
}

/**
 * Takes away a line that was misread from the code.
 * @param {string[]} ids
 * @param {Flag} flag
 */
export function deny(ids, flag) {
  return act(`remove what the code shows of ${named(ids)}`, { op: "rule", ids, values: { [flag]: false } });
}

/**
 * @param {Entry[]} entries
 * @param {string} section
 * @param {string} before
 */
function moving(entries, section, before) {
  return entries[0] && { op: opFor(entries[0]), old: keysOf(entries), new: entries.map(kept), section, before };
}

/** @param {Parameters<typeof moving>} where */
export function move(...where) {
  return act(`move ${counted(where[0].length, "bullet")}`, () => moving(...where));
}

/**
 * Its place is worked out when its turn comes, so that the key can be pressed faster than it is saved.
 * @param {Entry[]} entries
 * @param {1 | -1} by
 */
export function nudge(entries, by) {
  return act(`move ${counted(entries.length, "bullet")}`, () => {
    const keys = keysOf(entries);
    const section = release().entries.find(({ key }) => key === keys[0])?.section ?? "";
    const row = printedIn(section);
    const others = row.filter(({ key }) => !keys.includes(key));
    const to = row.findIndex(({ key }) => keys.includes(key)) + by;
    return to >= 0 && to <= others.length ? moving(entries, section, others[to]?.key ?? "end") : undefined;
  });
}

/** @param {string} question */
export function pickSection(question) {
  const options = release().sections.map((title) => ({ label: title, value: title }));
  return pick(question, options, (typed) => ({ label: `New section: ${typed}`, value: typed }));
}

/** @param {Entry[]} entries */
export async function moveToSection(entries) {
  const section = await pickSection("Move to");
  if (section) await move(entries, section, "end");
}

/** @param {string} [section] Its drafted bullets go. Without one, every drafted bullet does. */
export async function drop(section) {
  const isSaved = await act(section ? `drop ${section}` : "start from a blank page", { op: "drop", section });
  const left = isSaved && section ? printedIn(section).length : 0;
  if (left) toast(`Dropped the drafted bullets, and kept ${counted(left, "reworded one")}.`);
}

/** @param {string} [section] */
export function restore(section) {
  return act(`bring back ${section ?? "the draft"}`, { op: "restore", section });
}
