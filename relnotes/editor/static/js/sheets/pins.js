// The Pins tab: annotate, correct or hide a dependency.

import { badge, button, emptyState, h } from "../dom.js";
import { act, save } from "../edits.js";
import { openForm } from "../form.js";
import { release } from "../store.js";

export function pinsSheet() {
  const { pins } = release();
  const advice = "No manifest moved a dependency in this release. Other pins can be declared in .relnotes/config.yaml.";
  if (!pins.length) return [h("div", { class: "empty" }, ...emptyState("No pins changed", advice))];
  return [h("ul", { class: "cards" }, ...pins.map(card))];
}

/**
 * @param {Pin} pin
 * @param {number} at
 */
function card(pin, at) {
  const { name, scope, ruling, key } = pin;
  const [old, value, note] = [ruling.old ?? pin.old, ruling.value ?? pin.new, ruling.note ?? pin.note];
  const verb = ruling.hide ? "Show" : "Hide";
  const flip = () => act(`${verb.toLowerCase()} ${name}`, { op: "pin", name: key, values: { hide: !ruling.hide } });
  const version = (/** @type {Value} */ text) => (text === "*" ? "any" : text ? h("code", {}, String(text)) : "none");
  return h(
    "li",
    { class: ruling.hide ? "hidden" : null },
    h(
      "div",
      {},
      h(
        "h2",
        {},
        name,
        Boolean(ruling.hide) && badge("hidden"),
        Boolean(ruling.value || ruling.old) && badge("corrected", "accent"),
        pin.folded && badge("folded"),
      ),
      h("p", {}, ...(old === value ? [version(value), " unchanged"] : [version(old), " → ", version(value)])),
      Boolean(note) && h("p", {}, String(note)),
      h("small", { class: "muted" }, scope || pin.places.slice(0, 2).join(", ")),
    ),
    button("Edit", () => edit(pin), { class: "small", "aria-label": `Edit ${key}`, "data-name": `edit ${at}` }),
    button(verb, flip, { class: "small", "aria-label": `${verb} ${key}`, "data-name": `hide ${at}` }),
  );
}

/** @param {Pin} pin */
function edit(pin) {
  openForm(pin.key, {
    fields: [
      { name: "note", label: "Note", hint: pin.note ?? "Printed beside the version", focus: true },
      { name: "old", label: "Correct the old version", hint: pin.old ?? "", half: true },
      { name: "value", label: "Correct the new version", hint: pin.new ?? "", half: true },
    ],
    read: () => release().pins.find(({ key }) => key === pin.key)?.ruling,
    save: (values, was) => save(`edit ${pin.name}`, { op: "pin", name: pin.key, values, was }),
  });
}
