// Sends a browser that can run the Play tab to it, and any other to the server's plain page.
// It runs before anything is drawn, and in old browsers too.

(() => {
  const { play, plain, cached } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  // Safari 15.4, Chrome 98 and Firefox 104 brought these.
  const able = "structuredClone" in self && "findLast" in [];
  if (able && play) {
    document.documentElement.hidden = true;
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
