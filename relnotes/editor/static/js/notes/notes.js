// The right pane: a cursor and a selection among the entries, and what can be done to them.

import { commandButton, dispatch } from "../commands.js";
import { byId, fill, h } from "../dom.js";
import { reveal, showPane } from "../panes.js";
import { release, store } from "../store.js";
import { deny, merge, moveToSection, nudge, opFor, printedIn, redraft, remove, split } from "./actions.js";
import { drawBar } from "./bar.js";
import { ALWAYS_PRINTED, referenceAt } from "./blocks.js";
import { allowDragging } from "./dragging.js";
import { drawPaper, paper } from "./paper.js";
import { SUMMARY, writeEntry, writeHeadline, writeSummary, writeUpgrade, writing } from "./writing.js";

let current = SUMMARY;
/** Its place, for when it is gone. */
let place = 0;
/** @type {Set<string>} */
const selected = new Set();

function elements() {
  return /** @type {HTMLElement[]} */ ([...paper.querySelectorAll("[data-key]")]);
}

export function drawNotes() {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && paper.contains(focused) && focused.dataset.key;
  drawBar();
  drawPaper();
  drawCursor(Boolean(hadFocus));
}

/** @param {boolean} focus */
function drawCursor(focus) {
  const all = elements();
  const keys = all.map((element) => element.dataset.key ?? "");
  for (const key of selected) if (!keys.includes(key)) selected.delete(key);
  if (!writing.open) {
    place = keys.includes(current) ? keys.indexOf(current) : Math.min(place, all.length - 1);
    current = keys[place] ?? SUMMARY;
  }
  for (const element of all) {
    element.tabIndex = element.dataset.key === current ? 0 : -1;
    element.classList.toggle("selected", selected.has(element.dataset.key ?? ""));
  }
  const count = selected.size > 0 && h("strong", { role: "status" }, `${selected.size} selected`);
  const hint = h(
    "span",
    { class: "muted" },
    "Click any text to edit it. Drag bullets to move them, and changes onto them.",
  );
  fill(
    byId("bullet-bar"),
    count,
    ...(writing.open ? [] : commands().map(commandButton)),
    (writing.open || !targets().length) && hint,
  );
  if (focus) {
    all[place]?.focus({ preventScroll: true });
    all[place]?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {number} by */
function step(by, extend = false) {
  const all = elements();
  const keys = [current, all[Math.max(0, Math.min(place + by, all.length - 1))]?.dataset.key ?? current];
  current = keys[1] ?? current;
  if (extend) for (const key of keys.filter(isMovable)) selected.add(key);
  drawCursor(true);
}

/** @param {string} key */
function isMovable(key) {
  return release().entries.some((entry) => entry.key === key && entry.kind !== "derived");
}

function toggle() {
  if (!selected.delete(current) && isMovable(current)) selected.add(current);
  drawCursor(true);
}

/** The selection, else the entry at the cursor. Headlines and bullets are never taken together. */
function targets() {
  const entries = release().entries.filter(
    ({ key }) => (selected.size ? selected.has(key) : key === current) && isMovable(key),
  );
  return entries.filter((entry) => entries[0] && opFor(entry) === opFor(entries[0]));
}

/**
 * Whether it is one change's line, with room for an upgrade note under it.
 * @param {Entry | undefined} entry
 */
function isUpgrade(entry) {
  const isOwnLine = entry?.ids.length === 1 && entry.text === store.byId.get(entry.ids[0] ?? "")?.summary;
  return isOwnLine && ALWAYS_PRINTED.includes(entry.section);
}

/** Undefined on the summary. */
function currentEntry() {
  return release().entries.find(({ key }) => key === current);
}

function openCurrent() {
  const entry = currentEntry();
  if (!entry) writeSummary();
  else if (isUpgrade(entry)) writeUpgrade(entry);
  else if (entry.kind !== "derived") writeEntry(entry);
  else if (entry.ids[0]) reveal.change(entry.ids[0]);
}

/** @returns {Command[]} */
function commands() {
  const entries = targets();
  const [first] = entries;
  const entry = currentEntry();
  const isDerived = entry?.kind === "derived" && !isUpgrade(entry);
  const open = { label: isDerived ? "Open its change" : "Edit", key: "Enter", run: openCurrent };
  if (!first) {
    if (!entry?.claim) return [open];
    const { ids, claim } = entry;
    const label = claim === "breaking" ? "Not breaking" : "Not a deprecation";
    return [open, { label, key: "Delete", title: "Remove this line", run: () => deny(ids, claim) }];
  }
  const isOne = entries.length === 1;
  const isHeadline = first.kind === "headline";
  const row = printedIn(first.section);
  const merging = isOne ? row.slice(row.indexOf(first)).slice(0, 2) : entries;
  /** @param {() => unknown} edit */
  const run = (edit) => () => {
    edit();
    selected.clear();
    if (!writing.open && !document.querySelector("dialog[open]")) drawCursor(true);
  };
  const ids = entries.flatMap((each) => each.ids);
  return [
    open,
    ...(isOne && isUpgrade(first) ? [{ label: "Edit as a bullet", key: "e", run: () => writeEntry(first) }] : []),
    { label: "Up", key: "Alt+ArrowUp", run: () => nudge(entries, -1) },
    { label: "Down", key: "Alt+ArrowDown", run: () => nudge(entries, 1) },
    { label: "Move to", key: "v", disabled: isHeadline, run: run(() => moveToSection(entries)) },
    {
      label: "Merge",
      key: "m",
      title: "The selection, or this with the next",
      disabled: merging.length < 2,
      run: run(() => merge(merging)),
    },
    {
      label: "Split",
      key: "s",
      title: "One bullet for each change",
      disabled: isHeadline || !isOne || ids.length < 2,
      run: run(() => split(first)),
    },
    { label: "Headline", key: "l", disabled: isHeadline, run: run(() => writeHeadline(ids, first.text)) },
    {
      label: "Redraft",
      key: "r",
      title: "Back to drafted words",
      disabled: isHeadline || !isOne || !ids.length || first.wording === "drafted",
      run: run(() => redraft(first)),
    },
    { label: "Remove", key: "Delete", title: "Its changes stay in the full list", run: run(() => remove(entries)) },
  ];
}

/** @param {KeyboardEvent} event */
export function onNotesKey(event) {
  const by =
    (/** @type {number} */ count, extend = false) =>
    () =>
      step(count, extend);
  const firstChange = () => currentEntry()?.ids[0];
  const keys = {
    j: by(1),
    k: by(-1),
    J: by(1, true),
    K: by(-1, true),
    ArrowDown: by(1),
    ArrowUp: by(-1),
    "Shift+ArrowDown": by(1, true),
    "Shift+ArrowUp": by(-1, true),
    Home: by(-Infinity),
    End: by(Infinity),
    x: toggle,
    " ": toggle,
    o: () => firstChange() && reveal.change(firstChange() ?? ""),
    Escape: () => {
      selected.clear();
      drawCursor(true);
    },
  };
  dispatch(event, keys, commands());
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const change = referenceAt(event);
  if (change) return reveal.change(change.id);
  const key = /** @type {HTMLElement | null} */ (target.closest("[data-key]"))?.dataset.key;
  if (!key || target.closest("a[href]")) return;
  current = key;
  if (target.closest(".box") || event.ctrlKey || event.metaKey || event.shiftKey) return toggle();
  drawCursor(false);
  // A line of the code's keeps the focus, so that it can be removed. Its number opens its change.
  if (!currentEntry()?.claim) openCurrent();
}

reveal.entry = (key = current, focus = true) => {
  current = key;
  if (focus) showPane("notes");
  drawCursor(focus);
  const element = elements()[place];
  if (!focus && !writing.open) element?.classList.add("arrived");
  if (!writing.open) element?.scrollIntoView({ block: "nearest" });
};
writing.onChange = (focus) => {
  current = focus || current;
  drawPaper();
  drawCursor(focus !== undefined);
};
paper.addEventListener("click", onClick);
paper.addEventListener("focusin", ({ target }) => {
  const key = target instanceof HTMLElement && target.dataset.key;
  if (!key || key === current) return;
  current = key;
  drawCursor(false);
});
paper.addEventListener("animationend", ({ target }) => /** @type {Element} */ (target).classList.remove("arrived"));
allowDragging(paper, (key) => (selected.has(key) ? targets() : release().entries.filter((entry) => entry.key === key)));
