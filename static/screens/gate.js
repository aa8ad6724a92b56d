// Runs on every page before anything is drawn, and in old browsers too. It sets the size of the text,
// and sends a browser that can run the Play tab to it, and any other to the server's plain page.

(() => {
  const { play, plain, cached } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const root = document.documentElement;
  // Safari 15.4, Chrome 98 and Firefox 104 brought these.
  const able = "structuredClone" in self && "findLast" in [];
  root.classList.toggle("scripts", able);
  if (able && play) {
    root.hidden = true;
    const asked = location.hash === "#count" ? "screen=count" : location.hash.slice(1);
    location.replace(`/play#${[play, asked].filter(Boolean).join("&")}`);
  }
  if (!able && plain) location.replace(plain);
  // A cached page whose files the browser or the host has dropped can only be mended by a fresh one.
  if (able && cached) {
    addEventListener(
      "error",
      ({ target }) => target instanceof HTMLScriptElement && refresh(),
      true,
    );
    addEventListener("kozel-incomplete", refresh);
  }

  // Back may bring a page from before the choice, so each showing reads it afresh.
  addEventListener("pageshow", () => sizeText());
  addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement && target.matches("[data-larger]"))
      sizeText(target.checked);
  });
  sizeText();

  /** @param {boolean} [larger] The reader's new choice. Without one, the stored choice is used. */
  function sizeText(larger) {
    try {
      if (larger === undefined) larger = localStorage.getItem("kozel.larger") === "true";
      else localStorage.setItem("kozel.larger", String(larger));
    } catch {
      // Where storage is blocked or full, the choice lasts as long as the page.
    }
    root.classList.toggle("larger", Boolean(larger));
    for (const box of document.querySelectorAll("[data-larger]"))
      Object.assign(box, { checked: larger });
  }

  function refresh() {
    if (Date.now() - Number(sessionStorage.kozelRefreshed || 0) < 20000) return;
    fetch(location.pathname, { cache: "reload" }).then(
      () => {
        sessionStorage.kozelRefreshed = Date.now();
        location.reload();
      },
      () => setTimeout(refresh, 2000),
    );
  }
})();
