// Making elements. Strings always become text nodes, so what users type is never read as markup.

import { describe, handle, hold, onPage, patchChildren } from "./dom-patch.js";

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Children} Child */
/** @typedef {Array<Child>} Children */
/**
 * Attributes by name. `onclick` and its like take functions, and `style` takes an object of properties.
 * False and null leave an attribute out, except that `aria-` ones are written as "false".
 * @typedef {Record<string, any>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = describe(document.createElement(tag));
  element.append(...nodes(children));
  return set(element, attributes);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  const element = describe(document.createElementNS("http://www.w3.org/2000/svg", tag));
  element.append(...nodes(children));
  return set(element, attributes);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} target
 * @param {Attributes} attributes
 */
export function set(target, attributes) {
  const element = onPage(target);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      handle(element, name.slice(2), value || undefined);
    } else if (name === "style") {
      // Through the object model, since the content security policy forbids style attributes.
      for (const [property, setting] of Object.entries(value ?? {})) element.style.setProperty(property, setting);
    } else if (name === "value" && element.matches("input, select, textarea")) {
      /** @type {HTMLInputElement} */ (element).value = value ?? "";
    } else if (name.startsWith("aria-") && typeof value === "boolean") {
      element.setAttribute(name, String(value));
    } else if (value === false || value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  return /** @type {Leaf[]} */ (/** @type {unknown[]} */ (children).flat(Infinity))
    .filter((child) => child !== false && child !== null && child !== undefined)
    .flatMap((child) => {
      if (child instanceof DocumentFragment) return [...child.childNodes];
      return child instanceof Node ? onPage(child) : new Text(String(child));
    });
}

/** @type {WeakMap<Element, string | null>} The key of a control that had the focus, until there is one to take it. */
const focusOwed = new WeakMap();

/**
 * Make an element's content match `children`, keeping the nodes that are there already, with their focus, caret,
 * scrolling and folding. `data-key` says which control is which. See dom-patch.js for what is kept.
 * @param {Element} target
 * @param {...Child} children
 */
export function render(target, ...children) {
  const parent = hold(target);
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const owed = focused === parent && focusOwed.has(parent);
  const key = (owed ? focusOwed.get(parent) : focused?.getAttribute("data-key")) ?? null;
  focusOwed.delete(parent);
  patchChildren(parent, nodes(children));
  if (!focused || (focused.isConnected && !owed)) return;
  const same = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`) : null;
  const next = same ?? parent.querySelector(".primary:not(:disabled)");
  if (!next) focusOwed.set(parent, key);
  /** @type {HTMLElement | null} */ (next ?? parent.closest("[tabindex]"))?.focus({ preventScroll: true });
}

/**
 * Join the class names that apply.
 * @param {...(string | false | null | undefined | 0)} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @type {Map<string, Promise<unknown>>} By address. */
const sheets = new Map();

/**
 * Load a style sheet once, and wait for it.
 * @param {string} href
 */
export function stylesheet(href) {
  const link = (/** @type {(event: Event) => void} */ done) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  // A second caller waits for the same load, so that it does not measure a page that has no styles yet.
  if (!document.querySelector(`link[href="${href}"]`)) sheets.set(href, new Promise(link));
  return sheets.get(href) ?? Promise.resolve();
}
