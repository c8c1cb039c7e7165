// What the server sends: see state.py, changes.py and finish.py.

type Wording = "drafted" | "machine" | "person";
type Flag = "breaking" | "deprecation" | "security";
type Value = string | boolean | string[] | null;
type Fields = Record<string, Value>;

interface Ruled extends Record<Flag, boolean> {
  summary: string;
  category: string;
  section: string;
  status: "listed" | "noise" | "reverted" | "shipped" | "hidden";
  reason: string;
  upgrade: string | null;
}

interface Change extends Ruled {
  at: number;
  id: string;
  number: number | null;
  title: string;
  authors: string[];
  logins: string[];
  labels: string[];
  paths: string[];
  body: string;
  affectsUsers: boolean;
  weight: number;
}

interface Detail {
  url: string | null;
  description: string;
  answer: string | null;
  notes: { html: string; source: string }[];
  api: { label: string; kind: string; surface: string; certain: boolean }[];
  chain: string[];
  commits: { sha: string; subject: string }[];
}

interface Entry {
  key: string;
  section: string;
  text: string;
  area: string | null;
  ids: string[];
  wording: Wording;
  kind: "headline" | "highlight" | "line" | "derived";
  noted?: boolean;
  claim?: Flag | null;
}

interface Block {
  kind: "summary" | "heading" | "item" | "text" | "fold";
  html: string;
  section?: string;
  entry?: string;
  fold?: number;
}

interface ReviewItem {
  key: string;
  id: string | null;
  code: string;
  message: string;
  accept: string;
}

interface Pin {
  key: string;
  name: string;
  scope: string;
  old: string | null;
  new: string | null;
  note: string | null;
  folded: boolean;
  places: string[];
  ruling: Fields;
}

interface Issue {
  id: string;
  status: "new" | "carried" | "fixed" | null;
  values: Fields;
}

interface Release {
  revision: string;
  harvest: string;
  project: string | null;
  version: string;
  previous: string | null;
  head: string;
  range: Record<"from" | "to", string | null>;
  file: string;
  readOnly: boolean;
  categories: { name: string; title: string }[];
  sections: string[];
  summary: { text: string; wording: Wording };
  entries: Entry[];
  blocks: Block[];
  ruled: Record<number, Ruled>;
  review: ReviewItem[];
  pins: Pin[];
  issues: Issue[];
  dropped: string[];
  blank: boolean;
  fresh: string[];
  warnings: { code: string; message: string }[];
  words: number;
  room: number;
  limit: number;
}

interface Problem {
  message: string;
  file?: string | null;
  line?: number | null;
  hint?: string | null;
  excerpt?: [number, string][];
}

interface Answer {
  status: "loading" | "broken" | "ready";
  hasModel: boolean;
  release?: Release;
  problem?: Problem;
  progress?: { title: string; done?: number; total?: number };
  step?: number | null;
}

interface Finish {
  diffs: { file: string; diff: string }[];
  since: string;
  markdown: string;
  draft: string;
  commands: { purpose: string; line: string }[];
}

interface Refs {
  tags: string[];
  branches: string[];
  fixed: Partial<Record<"from" | "to", string | null>>;
}

// The page's own.

type Edit = { op: string } & Record<string, unknown>;
type Child = Node | string | false | null | undefined;
type Tab = "review" | "changes" | "pins" | "issues";

/** A line of the list: a change, a review item, or an item with its change. */
interface Row {
  key: string;
  change?: Change;
  item?: ReviewItem;
}

/** A button of a toolbar, and its key. */
interface Command {
  label: string;
  key: string;
  run: () => unknown;
  title?: string;
  pressed?: boolean;
  disabled?: boolean;
  primary?: boolean;
}
