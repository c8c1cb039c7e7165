// The way out: what changed, the Markdown, and the commands to run next.

import { request } from "../api.js";
import { openDialog } from "../dialogs.js";
import { button, counted, h } from "../dom.js";
import { complain } from "../edits.js";
import { inTurn, release } from "../store.js";

const COPIED_MS = 1500;
/** @type {Record<string, string>} */
const LINES = { "+": "added", "-": "removed", "@": "hunk" };

export async function openFinish() {
  /** @type {Promise<Finish>} */
  const answer = inTurn(() => request("finish"));
  await answer.then(show, complain);
}

/**
 * @param {string} label
 * @param {string} text
 * @param {Parameters<typeof h>[1]} attributes
 */
function copier(label, text, attributes) {
  const copy = async () => {
    const said = await navigator.clipboard.writeText(text).then(
      () => "Copied",
      () => "The browser refused",
    );
    element.textContent = said;
    setTimeout(() => element.replaceChildren(label), COPIED_MS);
  };
  const element = button(label, copy, { "aria-live": "polite", ...attributes });
  return element;
}

/** @param {Finish} finish */
function show({ diffs, since, markdown, draft, commands }) {
  if (document.querySelector("dialog[open]")) return;
  const { review, warnings, room } = release();
  const cautions = [
    review.length > 0 && `${counted(review.length, "review item")} still open.`,
    warnings.length > 0 && `${counted(warnings.length, "warning")}, listed above the notes.`,
    room < 0 && `${counted(-room, "character")} too many for a release's body: publish will cut the full list to fit.`,
  ].filter(Boolean);
  const title = "With the fold of what was left out, which publish omits";
  openDialog(
    "Finish",
    "finish",
    cautions.length > 0 && h("p", { class: "doubt" }, cautions.join(" ")),
    h("h3", {}, `Changed since ${since}`),
    !diffs.length && h("p", { class: "muted" }, "No file has changed."),
    ...diffs.map(({ file, diff }) => {
      const lines = diff.trimEnd().split("\n").slice(2);
      const shown = lines.map((line) => h("div", { class: LINES[line[0] ?? ""] }, line));
      return h(
        "figure",
        {},
        h("figcaption", {}, file),
        h("pre", { tabindex: 0, "aria-label": `Diff of ${file}` }, ...shown),
      );
    }),
    h("h3", {}, "The notes"),
    h(
      "div",
      { class: "actions" },
      copier("Copy the Markdown", markdown, { class: "primary", autofocus: true }),
      draft !== markdown && copier("Copy as draft prints it", draft, { title }),
    ),
    h(
      "details",
      {},
      h("summary", {}, "Show the Markdown"),
      h("textarea", { readonly: true, "aria-label": "The Markdown" }, markdown),
    ),
    h("h3", {}, "Next, in your terminal"),
    h("p", { class: "muted" }, "This page publishes nothing. Commit the files, and push the tag before publishing."),
    ...commands.map(({ purpose, line }) =>
      h(
        "div",
        { class: "command" },
        h("span", {}, purpose),
        h("code", {}, line),
        copier("Copy", line, { class: "small", "aria-label": `Copy: ${purpose}` }),
      ),
    ),
  );
}
