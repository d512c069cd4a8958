/** Building pages from elements, never from markup, so that anyone's text stays text. */

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * An element: `el("button", { class: "primary", onclick: save }, "Save")`.
 * An attribute or a child that is false, null or undefined is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(withAttributes(document.createElement(tag), attributes), ...children);
}

/**
 * The same for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(withAttributes(element, attributes), ...children);
}

/**
 * SVG that the server drew, with everyone's text already escaped.
 * @param {string} markup
 */
export function parsed(markup) {
  const whole = `<g xmlns="http://www.w3.org/2000/svg">${markup}</g>`;
  return new DOMParser().parseFromString(whole, "image/svg+xml").documentElement;
}

/**
 * Replace an element's children. If one with a `data-key` had the focus, its successor gets it,
 * with the caret where it was.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  const shown = children.flat(3).filter((child) => child || child === 0);
  parent.replaceChildren(...shown.map((one) => (one instanceof Node ? one : String(one))));
  const successor = key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  if (successor instanceof HTMLTextAreaElement && focused instanceof HTMLTextAreaElement) {
    successor.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  return parent;
}

/**
 * The element with this id, which the template must have.
 * @param {string} id
 */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @template {Element} Dressed
 * @param {Dressed} element
 * @param {Attributes} attributes
 */
function withAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === null || value === undefined) continue;
    else if (typeof value !== "boolean" || name.startsWith("aria-")) {
      element.setAttribute(name, String(value));
    } else if (value) element.setAttribute(name, "");
  }
  return element;
}
