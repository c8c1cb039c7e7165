// A form that keeps what was typed until it is saved, whatever goes wrong.

import { Failure, messageOf } from "./api.js";
import { dispatch } from "./commands.js";
import { openDialog } from "./dialogs.js";
import { button, fill, h } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"line" | "text" | "lines" | "words"} [kind] `lines` and `words` give a list.
 * @property {string} [hint]
 * @property {string[]} [choices]
 * @property {boolean} [required]
 * @property {boolean} [half]
 * @property {boolean} [focus]
 *
 * @typedef {object} Plan
 * @property {Field[]} fields
 * @property {() => Fields | undefined} read The values as they are saved now. Undefined if the thing is gone.
 * @property {(changed: Fields, was: Fields, all: Fields) => Promise<unknown>} save
 * @property {Fields} [start] Typed in for the person.
 * @property {Child[]} [extras] Beside the buttons.
 * @property {string} [verb]
 * @property {boolean} [always] Whether to save even if nothing was typed.
 */

/** @type {Set<{ element: HTMLElement, isDirty: () => boolean }>} */
const forms = new Set();

export function hasUnsavedText() {
  return [...forms].some((form) => form.element.isConnected && form.isDirty());
}

/**
 * @param {Field} field
 * @param {Value | undefined} value
 */
function asText({ kind }, value) {
  return Array.isArray(value) ? value.join(kind === "words" ? ", " : "\n") : String(value || "");
}

/**
 * @param {Field} field
 * @param {string} text
 */
function asValue({ kind }, text) {
  if (kind !== "lines" && kind !== "words") return text.trim();
  const parts = text.split(kind === "lines" ? "\n" : /[\s,]+/);
  return parts.map((part) => part.trim()).filter(Boolean);
}

/**
 * @param {Field} field
 * @param {string} text
 */
function control(field, text) {
  const { name, label, kind, hint, choices, required, half, focus } = field;
  const isLong = kind === "text" || kind === "lines";
  const attributes = { name, required, placeholder: hint, autofocus: focus, autocomplete: "off" };
  const input = isLong ? h("textarea", { ...attributes, rows: 2 }) : h("input", attributes);
  input.value = text;
  if (choices) input.setAttribute("list", `choices-${name}`);
  const list = choices && h("datalist", { id: `choices-${name}` }, ...choices.map((value) => h("option", { value })));
  return { field, input, element: h("label", { class: half ? "half" : null }, h("span", {}, label), input, list) };
}

/**
 * @param {Plan} plan
 * @param {() => void} close
 */
export function createForm({ fields, read, save, start, extras = [], verb = "Save", always }, close) {
  let was = read() ?? {};
  /** What the person started from. Only what differs from it is theirs to save. */
  const opened = was;
  let isSaving = false;
  const controls = fields.map((field) => control(field, asText(field, start?.[field.name] ?? was[field.name])));
  const trouble = h("div", { class: "trouble", role: "alert" });
  const touched = () =>
    controls.filter(({ field, input }) => input.value.trim() !== asText(field, opened[field.name]).trim());
  const valuesOf = (/** @type {typeof controls} */ some) =>
    Object.fromEntries(some.map(({ field, input }) => [field.name, asValue(field, input.value)]));

  const element = h(
    "form",
    {
      onsubmit: (/** @type {Event} */ event) => {
        event.preventDefault();
        submit();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => dispatch(event, { "Control+Enter": submit }),
    },
    ...controls.map((each) => each.element),
    trouble,
    h(
      "footer",
      {},
      h("button", { class: "primary small" }, verb),
      button("Cancel", finish, { class: "small" }),
      ...extras,
    ),
  );
  const form = {
    element,
    submit,
    finish,
    isDirty: () => touched().length > 0,
    warn: (/** @type {string} */ text) => fill(trouble, h("p", {}, text)),
    hasTrouble: () => trouble.hasChildNodes(),
  };
  forms.add(form);
  return form;

  function finish() {
    forms.delete(form);
    close();
  }

  async function submit() {
    if (isSaving || !element.reportValidity()) return;
    if (!form.isDirty() && !always) return finish();
    setSaving(true);
    try {
      await save(valuesOf(touched()), was, valuesOf(controls));
      finish();
    } catch (error) {
      if (error instanceof Failure && error.kind === "conflict") showConflict(error);
      else fill(trouble, h("p", {}, messageOf(error), " Your text is kept here."));
      trouble.scrollIntoView({ block: "nearest" });
    } finally {
      setSaving(false);
    }
  }

  /** @param {boolean} saving */
  function setSaving(saving) {
    isSaving = saving;
    for (const { input } of controls) input.readOnly = saving;
  }

  /** @param {Failure} error */
  function showConflict(error) {
    const now = read();
    const differing = fields.filter(
      (field) => now && asText(field, now[field.name]) !== asText(field, was[field.name]),
    );
    const keepMine = () => {
      was = now ?? was;
      submit();
    };
    fill(
      trouble,
      h("p", {}, error.message, !now && " It is no longer there.", differing.length > 0 && " It now reads:"),
      ...differing.map((field) =>
        h("blockquote", {}, asText(field, now?.[field.name]) || `(no ${field.label.toLowerCase()})`),
      ),
      button("Save mine instead", keepMine, { class: "small" }),
      button("Keep theirs", finish, { class: "small" }),
    );
  }
}

/**
 * @param {string} title
 * @param {Plan} plan
 * @param {...Child} above
 */
export function openForm(title, plan, ...above) {
  const form = createForm(plan, () => dialog.close());
  const dialog = openDialog(title, "form", ...above, form.element);
  // Esc also closes a field's suggestions, so it takes a second one to throw away what was typed.
  let isAtRisk = false;
  dialog.addEventListener("input", () => {
    isAtRisk = true;
  });
  dialog.addEventListener("cancel", (event) => {
    if (!isAtRisk || !form.isDirty()) return;
    event.preventDefault();
    isAtRisk = false;
    form.warn("This is not saved yet. Esc again discards it.");
  });
  form.element.querySelector("textarea")?.setSelectionRange(Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  return dialog;
}
