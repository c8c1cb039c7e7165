// Above the notes: how long they are, whose words they are, and what was dropped from them.

import { openDialog } from "../dialogs.js";
import { button, byId, counted, fill, h, withCode } from "../dom.js";
import { release, store } from "../store.js";
import { drop, pickSection, restore } from "./actions.js";
import { writeBullet, writeHeadline, writeSummary } from "./writing.js";

async function addBullet() {
  const section = await pickSection("Add a bullet to");
  if (section) writeBullet(section);
}

function showWarnings() {
  const lines = release().warnings.map(({ code, message }) =>
    h("p", { class: "doubt" }, h("code", {}, code), " ", ...withCode(message)),
  );
  openDialog("Warnings", "", ...lines);
}

export function drawBar() {
  const { words, room, limit, blank, dropped, warnings, blocks } = release();
  const legend = Object.entries({ drafted: "drafted", machine: "by the model", person: "by a person" }).map(
    ([wording, label]) => {
      const count = [release().summary, ...store.printed].filter((text) => text.wording === wording).length;
      return (count > 0 || wording !== "machine") && h("span", { class: `legend ${wording}` }, `${count} ${label}`);
    },
  );
  const title = `A release's body holds ${limit.toLocaleString("en")} characters. To fit, publish cuts the full list from its end.`;
  const meter = h("meter", {
    max: limit,
    high: limit * 0.9,
    optimum: 0,
    value: limit - room,
    "aria-label": "Room used in the release's body",
  });
  const small = { class: "small" };
  fill(
    byId("notes-bar"),
    h(
      "div",
      { class: "measures" },
      h("strong", { title: "Outside the folds" }, counted(words, "word")),
      h(
        "span",
        { title, class: room < 0 ? "over" : null },
        meter,
        `${counted(Math.abs(room), "character")} ${room < 0 ? "over" : "left"}`,
      ),
      ...legend,
    ),
    h(
      "div",
      { class: "actions" },
      !blocks.some(({ kind }) => kind === "summary") && button("Write a summary", writeSummary, small),
      button("Add headline", () => writeHeadline(), small),
      button("Add bullet", addBullet, small),
      blank
        ? button("Bring back the draft", () => restore(), small)
        : button("Blank page", () => drop(), { ...small, title: "Remove every drafted bullet, and keep a person's" }),
      ...dropped.map((section) => button(`Restore ${section}`, () => restore(section), { class: "chip" })),
      warnings.length > 0 && button(counted(warnings.length, "warning"), showWarnings, { class: "chip warning" }),
    ),
  );
}
