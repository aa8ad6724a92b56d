// Building elements, and redrawing without losing the focus or a tap in progress.

export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  if (classes.some(Boolean)) element.className = classes.filter(Boolean).join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value != null && value !== false)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (nodes) =>
  nodes.flat(9).filter((node) => node != null && node !== false && node !== "");

// A button that `onTap` will hand to the function of that name.
export const tap = (spec, [action, value], attributes, ...children) =>
  h(`button${spec}`, { type: "button", "data-do": action, value, ...attributes }, ...children);

export function onTap(root, actions) {
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-do]");
    if (button) actions[button.dataset.do]?.(button.value);
  });
}

export function draw(parent, ...children) {
  const wanted = present(children);
  wanted.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(next);
    else if (old.nodeName !== next.nodeName) old.replaceWith(next);
    else if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.data !== next.data) old.data = next.data;
    } else {
      // What the reader has unfolded stays unfolded.
      if (old.open) next.open = true;
      for (const { name } of [...old.attributes])
        next.hasAttribute(name) || old.removeAttribute(name);
      for (const { name, value } of next.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      draw(old, ...next.childNodes);
    }
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

export function drawHtml(parent, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  draw(parent, ...template.content.childNodes);
}

export const pageData = () => JSON.parse(document.getElementById("page").textContent);

const holds = {};

// Marks the page for a moment, so that the styles can keep a double tap off buttons that have
// just changed under the finger.
export function holdTaps(mark, milliseconds = 350) {
  document.body.classList.add(mark);
  clearTimeout(holds[mark]);
  holds[mark] = setTimeout(() => document.body.classList.remove(mark), milliseconds);
}
