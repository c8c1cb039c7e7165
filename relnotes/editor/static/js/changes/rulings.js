// What can be decided for the chosen changes.

import { pick } from "../dialogs.js";
import { h, named, spoken } from "../dom.js";
import { act, save } from "../edits.js";
import { openForm } from "../form.js";
import { addToEntry, bulletFrom } from "../notes/actions.js";
import { writeHeadline } from "../notes/writing.js";
import { release, store } from "../store.js";

/** @type {{ label: string, value: Fields }[]} */
const CORRECTIONS = [
  { label: "The baseline already holds it", value: { shipped: true } },
  { label: "It is new in this release", value: { shipped: false } },
  { label: "It is not a backport", value: { original: "none" } },
  { label: "It reverts nothing", value: { reverts: "none" } },
  { label: "Take these corrections back", value: { shipped: null, original: null, reverts: null } },
];

/**
 * @param {Change[]} changes
 * @param {() => void} done Called once a ruling is on its way.
 * @returns {Command[]}
 */
export function rulingCommands(changes, done) {
  const ids = [...new Set(changes.map(({ id }) => id))];
  const isLeftOut = changes.every(({ status }) => status === "hidden");
  const disabled = changes.every(({ status }) => status === "reverted" || status === "hidden");

  /**
   * @param {string} label
   * @param {Fields} values
   */
  const rule = (label, values) => {
    act(label, { op: "rule", ids, values });
    done();
  };
  /**
   * @param {Flag} flag
   * @param {string} label
   * @param {string} key
   */
  const flagging = (flag, label, key) => {
    const pressed = changes.every((change) => change[flag]);
    return {
      label,
      key,
      pressed,
      run: () => rule(`${pressed ? "unflag" : "flag"} ${named(ids)}`, { [flag]: !pressed }),
    };
  };
  const recategorise = async () => {
    const options = release().categories.map(({ name, title }) => ({ label: title, value: name }));
    const category = await pick(`Section for ${named(ids)}`, options);
    if (category) rule(`recategorise ${named(ids)}`, { category });
  };
  const correct = async () => {
    const values = await pick(`Correct the history of ${named(ids)}`, CORRECTIONS);
    if (values) rule(`correct the history of ${named(ids)}`, values);
  };
  const addToBullet = async () => {
    const sections = new Set(changes.map(({ section }) => section));
    const options = release()
      .entries.filter(({ kind }) => kind !== "derived")
      .sort((one, other) => rank(other, sections) - rank(one, sections))
      .map((entry) => ({
        label: `${entry.area ? `${entry.area}: ` : ""}${entry.text}`,
        note: entry.section,
        value: entry,
      }));
    const entry = await pick(`Add ${named(ids)} to`, options);
    if (entry) after(() => addToEntry(entry, ids))();
  };
  const after = (/** @type {() => unknown} */ run) => () => {
    run();
    done();
  };
  return [
    { label: "Section", key: "c", title: "Recategorise", run: recategorise },
    flagging("breaking", "Breaking", "b"),
    flagging("deprecation", "Deprecation", "p"),
    flagging("security", "Security", "s"),
    { label: "Upgrade note", key: "u", run: () => write(changes, "upgrade") },
    { label: "Reword", key: "w", disabled: ids.length > 1, run: () => write(changes, "summary") },
    {
      label: isLeftOut ? "Unhide" : "Hide",
      key: "h",
      run: () => rule(`${isLeftOut ? "unhide" : "hide"} ${named(ids)}`, { hide: !isLeftOut }),
    },
    { label: "History", key: "y", title: "Correct a match with a backport, a revert or the baseline", run: correct },
    { label: "New bullet", key: "n", disabled, run: after(() => bulletFrom(ids)) },
    { label: "Add to bullet", key: "t", disabled, run: addToBullet },
    { label: "Headline", key: "l", disabled, run: after(() => writeHeadline(ids)) },
  ];
}

/**
 * A person's bullets are the likeliest to be added to, then those of the same section.
 * @param {Entry} entry
 * @param {Set<string>} sections
 */
function rank(entry, sections) {
  return 2 * Number(entry.wording === "person") + Number(sections.has(entry.section));
}

const TEXTS = {
  upgrade: {
    title: "Upgrade note for",
    label: "What must a user do?",
    hint: "Markdown. Leave it empty for no upgrade note.",
  },
  summary: { title: "Reword", label: "Its wording", hint: "Markdown. Leave it empty for the drafted wording." },
};

/**
 * @param {Change[]} changes
 * @param {"upgrade" | "summary"} name
 */
function write(changes, name) {
  const ids = changes.map(({ id }) => id);
  const { title, label, hint } = TEXTS[name];
  const textOf = (/** @type {string} */ id) => store.byId.get(id)?.[name] ?? "";
  const replaced = ids.length > 1 ? ids.filter(textOf) : [];
  openForm(
    `${title} ${named(ids)}`,
    {
      fields: [{ name, label, hint, kind: "text", focus: true }],
      read: () => ({
        ...Object.fromEntries(ids.map((id) => [id, textOf(id)])),
        [name]: ids.length > 1 ? "" : textOf(ids[0] ?? ""),
      }),
      save: (values, was) =>
        save(`${title.toLowerCase()} ${named(ids)}`, {
          op: "rule",
          ids,
          values: { [name]: values[name] || (name === "upgrade" ? "" : null) },
          was: Object.fromEntries(ids.map((id) => [id, { [name]: was[id] }])),
        }),
      extras: [h("small", { class: "muted" }, "Ctrl+Enter saves")],
    },
    ...changes.slice(0, 3).map(({ id, title }) => h("p", { class: "muted" }, `${spoken(id)} ${title}`)),
    replaced.length > 0 && h("p", { class: "doubt" }, `This replaces the upgrade note of ${named(replaced)}.`),
  );
}
