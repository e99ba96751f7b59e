// Making elements. Strings always become text nodes, so what users type is never read as markup.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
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
  const element = document.createElement(tag);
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
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...nodes(children));
  return set(element, attributes);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      if (value) element.addEventListener(name.slice(2), value);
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
  return /** @type {Leaf[]} */ (children.flat(4))
    .filter((child) => child !== false && child !== null && child !== undefined)
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * Replace an element's content. If the focus was inside, it moves to the new element with the same `data-key`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function render(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  parent.replaceChildren(...nodes(children));
  if (!focused || focused.isConnected) return;
  const same = key ? parent.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`) : null;
  const next = same ?? parent.querySelector(".primary:not(:disabled)") ?? parent.closest("[tabindex]");
  /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
}

/**
 * Join the class names that apply.
 * @param {...(string | false | null | undefined | 0)} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");

/**
 * Load a style sheet once, and wait for it.
 * @param {string} href
 */
export function stylesheet(href) {
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((done) =>
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done })),
  );
}
