/** A line above the frame, for what concerns the whole device. */

/**
 * @param {string} caption
 * @param {() => unknown} action
 */
export function button(caption, action) {
  return Object.assign(document.createElement("button"), { textContent: caption, onclick: action });
}

/**
 * @param {string} words
 * @param {string} caption
 * @param {() => unknown} action
 */
export function offer(words, caption, action) {
  const line = document.createElement("p");
  const said = Object.assign(document.createElement("span"), { textContent: words });
  const accept = button(caption, () => {
    line.remove();
    action();
  });
  line.append(
    said,
    accept,
    button("Later", () => line.remove()),
  );
  document.getElementById("bar")?.append(line);
  return line;
}
