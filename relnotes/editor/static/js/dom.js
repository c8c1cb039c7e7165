// Building elements. A string is always text: only `markdown` takes HTML, which the server has made safe.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} [attributes]
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * Replaces an element's children. A control with the same `data-name` gets the focus back.
 * @param {HTMLElement} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const name = focused instanceof HTMLElement && parent.contains(focused) ? focused.dataset.name : undefined;
  parent.replaceChildren(...present(children));
  const successor = name && parent.querySelector(`[data-name="${CSS.escape(name)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Parameters<typeof h>[1]} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", "data-name": label, onclick, ...attributes }, label);
}

/**
 * @param {string} text
 * @param {string} [tone]
 */
export function badge(text, tone = "") {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {string} title
 * @param {string} advice
 * @param {...Child} rest
 */
export function emptyState(title, advice, ...rest) {
  return [h("h2", {}, title), h("p", {}, advice), ...rest];
}

/**
 * @param {string} html The server's rendering of Markdown.
 * @param {string} [className]
 */
export function markdown(html, className = "markdown") {
  const element = h("div", { class: className });
  // The policy allows no style attribute, and a table's alignment comes as one.
  element.innerHTML = html.replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 align="$2">');
  for (const link of element.querySelectorAll("a")) {
    if (!/^(https?|mailto):/i.test(link.getAttribute("href") ?? "")) link.removeAttribute("href");
    link.target = "_blank";
    link.rel = "noreferrer";
  }
  return element;
}

/** @param {string} text A message, in which only `code` is markup. */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} id */
export function spoken(id) {
  return /^\d+$/.test(id) ? `#${id}` : id;
}

/** @param {string[]} ids */
export function named(ids) {
  return ids.length === 1 ? spoken(ids[0] ?? "") : counted(ids.length, "change");
}
