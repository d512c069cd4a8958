// Runs first on every page of the pocket edition, and joins it to the shell around its frame.
{
  /** @type {import("../shell/shell.js").Shell} */
  const shell = Object(parent).shell;
  const leaving = new AbortController();
  Object.assign(window, {
    shell,
    fetch: (/** @type {string} */ address, options = {}) =>
      shell.fetch(address, options, leaving.signal),
  });
  addEventListener("pagehide", () => leaving.abort());

  // The browser's own Print takes the shell, and so misses this page's breaks and margins.
  addEventListener("keydown", (event) => {
    if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.shiftKey) return;
    event.preventDefault();
    print();
  });

  // A secret page that no tap led to stays hidden until `secrecy.js` has let it be shown.
  const tapped = shell.arrive(performance);
  if (!tapped && document.currentScript?.hasAttribute("data-secret")) {
    document.documentElement.classList.add("unconfirmed");
  }

  const hiddenToken = () => history.state?.token ?? "";

  const mirror = () => {
    const [page, anchor] = location.href.slice(shell.root.length).split("#");
    const fragment = [!anchor?.includes(hiddenToken()) && hiddenToken(), anchor].filter(Boolean);
    shell.mirror(`${page}#${fragment.join("/")}`, document.title);
  };
  const replaceState = history.replaceState.bind(history);
  history.replaceState = (...given) => {
    replaceState(...given);
    mirror();
  };
  for (const change of ["DOMContentLoaded", "hashchange"]) addEventListener(change, mirror);

  // A page's links lead from the site's root, and the pocket edition may lie in a folder.
  new MutationObserver(() => {
    for (const anchor of document.querySelectorAll('a[href^="/"]')) {
      anchor.setAttribute("href", shell.root + anchor.getAttribute("href"));
      anchor.removeAttribute("target"); // another tab would have to start another Python
    }
    if (document.body && parent.document.title !== document.title) mirror();
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["href"] });
}
