import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";

const KEYS = {
  Anywhere: {
    "/": "Search",
    g: "Go to the other pane",
    "1 2 3 4": "Review, Changes, Pins, Known issues",
    "j k": "Next, previous; or the arrows",
    x: "Select; with Shift and an arrow, several",
    "Ctrl+Z": "Undo; with Shift, redo",
    f: "Finish",
  },
  "In the list": {
    "a d": "Accept, dismiss",
    c: "Choose its section",
    "b p s": "Breaking, deprecation, security",
    "u w": "Upgrade note, reword",
    "h y": "Hide, correct its history",
    "n t l": "New bullet, add to a bullet, headline",
    "Ctrl+A": "Select all that match",
  },
  "In the notes": {
    Enter: "Edit",
    e: "Edit as a bullet, with its lead-in",
    "Alt+↑ Alt+↓": "Reorder",
    v: "Move to a section",
    "m s": "Merge, split",
    "l r": "Make a headline, redraft",
    o: "Open its change",
    Delete: "Remove",
  },
  "In a search": {
    "#123": "A number",
    "@ada": "An author",
    "path:src/router": "A file",
    "title:cache": "Only titles",
    '"two\u00a0words"': "A phrase",
  },
};

export function openHelp() {
  const groups = Object.entries(KEYS).map(([title, keys]) => {
    const rows = Object.entries(keys).flatMap(([names, what]) => [
      h("dt", {}, ...names.split(" ").map((name) => h("kbd", {}, name))),
      h("dd", {}, what),
    ]);
    return h("section", {}, h("h3", {}, title), h("dl", {}, ...rows));
  });
  openDialog("Keyboard shortcuts", "help", ...groups);
}
