// As little of a browser as the Play tab's modules need. Nothing is laid out, and no timer runs.

class Element {
  attributes = {};
  children = [];
  classList = { add() {}, remove() {}, toggle() {} };
  dataset = {};

  setAttribute(name, value) {
    this.attributes[name] = value;
  }
  append(...children) {
    this.children.push(...children);
  }
  cloneNode() {
    return this;
  }
  get textContent() {
    return this.children.map((child) => child.textContent ?? child).join(" ");
  }
}

/** The elements of a screen that are not hidden. */
export const shown = (child) =>
  [child].flat(99).flatMap((each) => {
    const visible = each instanceof Element && !("hidden" in each.attributes);
    return visible ? [each, ...shown(each.children)] : [];
  });

/** A localStorage, whose own properties are its items. */
export const newStorage = () =>
  Object.create({
    getItem(name) {
      return Object.hasOwn(this, name) ? this[name] : null;
    },
    setItem(name, text) {
      this[name] = text;
    },
    removeItem(name) {
      delete this[name];
    },
  });

const nothing = () => 0;
let compiled;

/** Loads the modules afresh, as opening a page does, and returns what they export. */
export function openPage(server, { localStorage, location, fetch, now }) {
  const found = Object.assign(new Element(), { children: [server.page] });
  found.content = { querySelector: () => new Element() };
  const history = { state: null, go: () => (history.state = null) };
  history.pushState = history.replaceState = (state, _title, hash = location.hash) => {
    [history.state, location.hash] = [state, hash];
  };
  const globals = {
    ...{
      localStorage,
      location,
      history,
      fetch,
      navigator: { languages: [] },
      isSecureContext: false,
    },
    ...{ setTimeout: nothing, clearTimeout: nothing, setInterval: nothing },
    ...{ addEventListener: nothing, scrollTo: nothing, matchMedia: () => ({}) },
    ...{ HTMLScriptElement: Element, HTMLTemplateElement: Element, SVGElement: Element },
    HTMLInputElement: Object,
    self: globalThis,
    document: {
      body: new Element(),
      documentElement: { lang: "en", dataset: {} },
      createElement: () => new Element(),
      querySelector: () => found,
      addEventListener: nothing,
    },
    Date: class extends Date {
      constructor(...given) {
        super(...(given.length ? given : [now()]));
      }
      static now = now;
    },
  };
  compiled ??= new Function(...Object.keys(globals), `"use strict"; ${server.modules}`);
  return compiled(...Object.values(globals));
}
