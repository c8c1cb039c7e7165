// The open change: what its author said, what it touched, and why it is where it is.

import { messageOf, request } from "../api.js";
import { badge, button, byId, counted, fill, h, markdown, spoken, withCode } from "../dom.js";
import { reveal } from "../panes.js";
import { release, store } from "../store.js";
import { kindName } from "./filters.js";
import { marks } from "./list.js";

const MOST_PATHS = 200;
/** So that holding a key down does not ask for every change on the way. */
const PAUSE_MS = 40;
const element = byId("detail");
/** @type {WeakMap<string[], Detail | string>} By a change's paths, which last as long as the harvest. */
const details = new WeakMap();
/** @type {Row | undefined} */
let shown;
let drawn = "";
let timer = 0;

/** @param {Row | undefined} row */
export function drawDetail(row) {
  if (row?.key !== shown?.key) element.scrollTop = 0;
  shown = row;
  clearTimeout(timer);
  const change = row?.change;
  const detail = change && details.get(change.paths);
  if (change && !detail) timer = setTimeout(() => load(change), PAUSE_MS);
  const now = `${row?.key} ${release().revision} ${typeof detail}`;
  if (now === drawn) return;
  drawn = now;
  const items = change ? release().review.filter(({ id }) => id === change.id) : row?.item ? [row.item] : [];
  const doubts = items.map(({ code, message }) =>
    h("p", { class: "doubt" }, badge(kindName(code), "warning"), " ", ...withCode(message)),
  );
  if (!change) return fill(element, ...doubts);
  const url = typeof detail === "object" && detail.url;
  const number = url
    ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, spoken(change.id))
    : spoken(change.id);
  fill(
    element,
    h("h2", {}, number, ` ${change.title}`),
    h(
      "p",
      { class: "byline" },
      ...marks(change),
      ...change.labels.map((label) => badge(label)),
      change.authors.join(", "),
    ),
    ...doubts,
    h("dl", {}, ...placement(change), ...(typeof detail === "object" ? facts(change, detail) : [])),
    typeof detail === "object"
      ? detail.description.trim()
        ? markdown(detail.description, "markdown description")
        : h("p", { class: "muted description" }, "It has no description.")
      : h("p", { class: "muted" }, detail ?? "Loading…"),
  );
}

/** @param {Change} change */
async function load(change) {
  try {
    details.set(change.paths, await request(`changes/${change.at}`));
    if (shown?.change?.at === change.at) drawDetail(shown);
  } catch (error) {
    details.set(
      change.paths,
      store.status === "stopped" ? "The rest needs the editor to be running." : messageOf(error),
    );
    if (shown?.change?.at === change.at) drawDetail(shown);
    details.delete(change.paths);
  }
}

/**
 * @param {string} term
 * @param {...Child} values
 */
function fact(term, ...values) {
  return values.some(Boolean) ? [h("dt", {}, term), h("dd", {}, ...values)] : [];
}

/** @param {Change} change */
function placement(change) {
  const isListed = change.status === "listed";
  const entries = change.status === "reverted" ? [] : (store.citing.get(change.id) ?? []);
  const links = entries.map(({ key, section }) =>
    button(section, () => reveal.entry(key), { class: "link", title: "Show it in the notes" }),
  );
  return [
    ...fact("Why here", h("strong", {}, isListed ? change.section : change.status), `: ${change.reason}`),
    ...fact("Cited in", ...(links.length ? links : [isListed && "No bullet yet"])),
    ...fact("Upgrade note", change.upgrade),
  ];
}

/**
 * @param {Change} change
 * @param {Detail} detail
 */
function facts({ paths, upgrade }, { answer, notes, api, chain, commits }) {
  const code = (/** @type {string} */ text) => h("div", {}, h("code", {}, text));
  /**
   * @param {string} label
   * @param {HTMLElement[]} lines
   */
  const folded = (label, lines) => (lines.length > 3 ? [h("details", {}, h("summary", {}, label), ...lines)] : lines);
  const apiLines = api.map(({ kind, label, surface, certain }) =>
    h(
      "div",
      {},
      `${certain ? "" : "perhaps "}${kind} `,
      h("code", {}, label),
      h("span", { class: "muted" }, ` ${surface}`),
    ),
  );
  return [
    ...fact(
      "Author's note",
      ...notes.flatMap(({ html, source }) => [markdown(html), h("small", { class: "muted" }, source)]),
    ),
    ...fact("For users", !upgrade && answer && markdown(answer)),
    ...fact("API changes", ...folded(counted(api.length, "name"), apiLines)),
    ...fact("History", ...chain.map((sentence) => h("div", {}, sentence))),
    ...fact(
      "Files",
      ...folded(
        counted(paths.length, "file"),
        [...paths.slice(0, MOST_PATHS), ...(paths.length > MOST_PATHS ? ["…"] : [])].map(code),
      ),
    ),
    ...fact(
      "Commits",
      ...folded(
        counted(commits.length, "commit"),
        commits.map(({ sha, subject }) => h("div", {}, h("code", {}, sha), commits.length > 1 && ` ${subject}`)),
      ),
    ),
  ];
}
