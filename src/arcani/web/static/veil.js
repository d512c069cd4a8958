// Runs before a public page is drawn. If it was opened with a link, the default rules must not
// pass for that link's own, nor may a tap on them drop the link, while own.js is on its way.
document.documentElement.classList.toggle(
  "veiled",
  /^#\w{20,}/.test(location.hash) || Boolean(Object(history.state).token),
);
