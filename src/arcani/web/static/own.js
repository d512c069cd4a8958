/** A public page opened with a link is asked for again with it, to show that link's own rules. */

/** Empty unless the address ends in a token. A short fragment is an ordinary anchor. */
export const token = location.hash.match(/^#(\w{20,})/)?.[1] ?? "";

const NO_CONNECTION = "No connection to the server. What you entered is still here.";

/**
 * The page at that address as the server renders it, or null if no page came.
 * @param {string} address
 */
export async function fetchPage(address) {
  const headers = { Accept: "text/html", ...(token && { Authorization: `Bearer ${token}` }) };
  const markup = await fetch(address, { headers })
    .then((response) => response.text())
    .catch(() => "");
  const page = new DOMParser().parseFromString(markup, "text/html");
  const came = page.getElementById("main") !== null;
  const banner = document.getElementById("network");
  if (banner) banner.textContent = came ? "" : NO_CONNECTION;
  return came ? page : null;
}

/** With a link, put its own page in place of the public one. */
export async function showOwnPage() {
  addEventListener("hashchange", () => {
    if (token || /^#\w{20,}/.test(location.hash)) location.reload();
  });
  if (!token) return;
  // The default rules must not pass for this link's, not even while the network is down.
  document.getElementById("main")?.replaceChildren("One moment…");
  const page = await fetchPage(location.pathname + location.search);
  if (!page) return addEventListener("online", () => location.reload());
  document.body.replaceWith(page.body);
  for (const anchor of document.querySelectorAll("a[data-keeps-link]")) {
    anchor.setAttribute("href", `${anchor.getAttribute("href")}#${token}`);
  }
}
