// The list of rows, with its cursor and its selection. Only the rows in sight are built.

import { badge, byId, fill, h, spoken, withCode } from "../dom.js";
import { dragged } from "../panes.js";
import { release, store } from "../store.js";
import { kindName } from "./filters.js";

/** As in changes.css. */
const ROW_PIXELS = 50;
const SPARE_ROWS = 8;
const element = byId("list");
const canvas = h("div", { role: "presentation" });
element.append(canvas);

export const list = {
  /** @type {Row[]} */
  rows: [],
  at: 0,
  /** @type {Set<string>} By key. It outlasts a search, so that a selection can be gathered from several. */
  selected: new Set(),
  onMove: () => {},
};
/** @type {Map<number, HTMLElement>} */
let built = new Map();

/**
 * The cursor stays on its row, or where that is gone, on the one that took its place.
 * @param {Row[]} rows
 * @param {boolean} fromTop
 */
export function setRows(rows, fromTop) {
  const key = list.rows[list.at]?.key;
  const kept = rows.findIndex((row) => row.key === key);
  list.rows = rows;
  list.at = fromTop ? 0 : kept >= 0 ? kept : Math.max(0, Math.min(list.at, rows.length - 1));
  canvas.style.height = `${rows.length * ROW_PIXELS}px`;
  if (fromTop) element.scrollTop = 0;
  built = new Map();
  canvas.replaceChildren();
  draw();
}

/**
 * @param {number} place
 * @param {boolean} [extend] Whether to select the rows on the way.
 */
export function moveTo(place, extend = false) {
  const to = Math.max(0, Math.min(place, list.rows.length - 1));
  const passed = extend ? list.rows.slice(Math.min(to, list.at), Math.max(to, list.at) + 1) : [];
  for (const { key } of passed) list.selected.add(key);
  list.at = to;
  const top = to * ROW_PIXELS;
  element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_PIXELS - element.clientHeight));
  draw();
  list.onMove();
}

export function toggle() {
  const key = list.rows[list.at]?.key;
  if (key && !list.selected.delete(key)) list.selected.add(key);
  moveTo(list.at);
}

/** @param {Row[]} rows */
export function select(rows) {
  list.selected = new Set(rows.map(({ key }) => key));
  draw();
  list.onMove();
}

export function rowsInSight() {
  return Math.max(1, Math.floor(element.clientHeight / ROW_PIXELS));
}

function draw() {
  const first = Math.max(0, Math.floor(element.scrollTop / ROW_PIXELS) - SPARE_ROWS);
  const wanted = list.rows.slice(first, first + rowsInSight() + 2 * SPARE_ROWS);
  const next = new Map(wanted.map((row, at) => [first + at, built.get(first + at) ?? build(row, first + at)]));
  const isSame = next.size === built.size && [...next.keys()].every((place) => built.has(place));
  built = next;
  if (!isSame) fill(canvas, ...next.values());
  for (const [place, row] of built) {
    row.ariaSelected = String(list.selected.has(list.rows[place]?.key ?? ""));
    row.classList.toggle("current", place === list.at);
  }
  element.setAttribute("aria-activedescendant", built.has(list.at) ? `row-${list.at}` : "");
}

/** @param {Change} change */
export function marks(change) {
  return [
    change.status !== "listed" && badge(change.status),
    change.breaking && badge("breaking", "danger"),
    change.deprecation && badge("deprecation", "warning"),
    change.security && badge("security", "danger"),
    Boolean(change.upgrade) && badge("upgrade note", "warning"),
    release().fresh.includes(change.id) && badge("new", "accent"),
  ];
}

/**
 * @param {Row} row
 * @param {number} place
 */
function build({ key, change, item }, place) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    const isOnBox = event.target instanceof Element && event.target.closest(".box");
    moveTo(place, event.shiftKey);
    if (!event.shiftKey && (isOnBox || event.ctrlKey || event.metaKey)) toggle();
  };
  const ondragstart = (/** @type {DragEvent} */ event) => {
    const rows = list.selected.has(key) ? list.rows.filter((row) => list.selected.has(row.key)) : [{ change }];
    dragged.ids = [...new Set(rows.flatMap((row) => row.change?.id ?? []))];
    event.dataTransfer?.setData("text/plain", dragged.ids.map(spoken).join(", "));
  };
  const isCited = change && change.status !== "reverted" && store.citing.has(change.id);
  const below = item
    ? [
        badge(
          kindName(item.code),
          item.code.includes("breaking") || item.code.includes("security") ? "danger" : "warning",
        ),
        change && h("span", {}, ...withCode(item.message)),
      ]
    : change
      ? [...marks(change), h("span", {}, [change.section, ...change.authors.slice(0, 2), ...change.labels].join(" · "))]
      : [];
  const row = h(
    "div",
    {
      role: "option",
      id: `row-${place}`,
      class: `row ${change?.status ?? ""}`,
      "aria-posinset": place + 1,
      "aria-setsize": list.rows.length,
      draggable: change && "true",
      onclick,
      ondragstart,
    },
    h("span", { class: "box", "aria-hidden": true }),
    h(
      "div",
      { class: "title" },
      change && h("span", { class: "number" }, `${spoken(change.id)} `),
      ...(change ? [change.title] : withCode(item?.message ?? "")),
    ),
    h("div", { class: "about" }, ...below),
    isCited && h("span", { class: "cited", title: "The notes cite it" }, "✓ cited"),
  );
  row.style.top = `${place * ROW_PIXELS}px`;
  return row;
}

element.addEventListener("scroll", draw, { passive: true });
new ResizeObserver(draw).observe(element);
