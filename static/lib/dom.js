// Building elements, and redrawing without losing the focus or a tap in progress.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */
/** @typedef {Record<string, string | number | boolean | URL | null | undefined>} Attributes */
/** @typedef {Record<string, (value: string) => unknown>} Actions */

/** @type {(spec: string, attributes?: Attributes | null, ...children: Child[]) => HTMLElement} */
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.some(Boolean)) element.className = classes.filter(Boolean).join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("aria-") && typeof value === "boolean")
      element.setAttribute(name, String(value));
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) =>
  children.flatMap((child) => {
    if (Array.isArray(child)) return present(child);
    if (child == null || child === false || child === "") return [];
    return typeof child === "number" ? String(child) : child;
  });

/**
 * An element that the page is sure to have.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} root
 */
export function find(selector, kind, root = document) {
  const element = root.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${selector}`);
}

/**
 * What the event happened in, if that matches the selector.
 * @type {(event: Event, selector: string) => Element | null}
 */
export const within = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/**
 * A button that `onTap` will hand to the function of that name.
 * @param {string} spec
 * @param {[action: string, value?: string | number]} does
 * @param {Attributes | null} attributes
 * @param {...Child} children
 */
export const tap = (spec, [action, value], attributes, ...children) =>
  h(`button${spec}`, { type: "button", "data-do": action, value, ...attributes }, ...children);

/**
 * An icon that the page's template has inlined.
 * @param {string} name
 */
export const icon = (name) =>
  find(`[data-icon=${name}]`, SVGElement, find("#icons", HTMLTemplateElement).content).cloneNode(
    true,
  );

/** @type {(root: HTMLElement, actions: () => Actions, then?: () => void) => void} */
export function onTap(root, actions, then) {
  root.addEventListener("click", (event) => {
    const button = within(event, "[data-do]");
    if (!(button instanceof HTMLButtonElement)) return;
    actions()[button.dataset.do ?? ""]?.(button.value);
    then?.();
  });
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export function draw(parent, ...children) {
  const wanted = present(children);
  wanted.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(next);
    else if (typeof next === "string" || old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (!(old instanceof Element && next instanceof Element)) {
      if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    } else {
      // What the reader has unfolded stays unfolded.
      if (old.hasAttribute("open")) next.toggleAttribute("open", true);
      for (const { name } of [...old.attributes])
        next.hasAttribute(name) || old.removeAttribute(name);
      for (const { name, value } of next.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      // Once a field has been touched, its attributes no longer reach what it shows.
      if (
        old instanceof HTMLInputElement &&
        next instanceof HTMLInputElement &&
        old.dataset.field
      ) {
        if (old.value !== next.value && old.type !== "file") old.value = next.value;
        old.checked = next.checked;
      }
      draw(old, ...next.childNodes);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @type {(parent: Element, html: string) => void} */
export function drawHtml(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  draw(parent, ...template.content.childNodes);
}

/** @type {() => unknown} */
export const pageData = () => JSON.parse(find("#page", HTMLScriptElement).textContent);

/** @type {Record<string, number>} */
const holds = {};

/**
 * Marks the page for a moment, so that the styles can keep a double tap off buttons that have
 * just changed under the finger.
 * @param {string} mark
 */
export function holdTaps(mark, milliseconds = 350) {
  document.body.classList.add(mark);
  clearTimeout(holds[mark]);
  holds[mark] = setTimeout(() => document.body.classList.remove(mark), milliseconds);
}

/**
 * The address of a file in static/.
 * @param {string} name
 */
export const asset = (name) => new URL(`../${name}`, find("[rel=icon]", HTMLLinkElement).href).href;
