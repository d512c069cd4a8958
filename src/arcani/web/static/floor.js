// In a browser that is too old for the other scripts, shows a notice and stops them from running.
// It must run in any browser, so it uses no arrows, templates, `?.` or trailing commas.
{
  const TOO_OLD =
    "This browser is too old for Arcani. Update it, or open the link in another: " +
    "Chrome or Edge 111, Firefox 121, Safari 16.2, or anything newer.";
  const WORKS_WITHOUT_SCRIPTS = /^\/($|calculator|rules)/;

  // The last of what Arcani uses to arrive in Firefox, and in the others.
  const newEnough =
    "toSorted" in Array.prototype &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("color", "color-mix(in srgb, red, red)");

  // biome-ignore lint/complexity/useArrowFunction: see above
  const tell = function () {
    const notice = document.createElement("p");
    notice.className = "notice bad";
    notice.setAttribute("role", "alert");
    notice.textContent = TOO_OLD;
    const main = document.getElementsByTagName("main")[0];
    if (WORKS_WITHOUT_SCRIPTS.test(location.pathname)) {
      notice.textContent += " This page works without that, under the default rules.";
    } else {
      document.body.className = document.body.textContent = main.textContent = "";
      document.body.appendChild(main);
    }
    main.insertBefore(notice, main.firstChild);
  };

  if (!newEnough) {
    const policy = document.createElement("meta");
    policy.httpEquiv = "Content-Security-Policy";
    policy.content = "script-src 'none'";
    document.head.appendChild(policy);
    document.addEventListener("DOMContentLoaded", tell);
  }
}
