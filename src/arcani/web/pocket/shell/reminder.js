/** The line above the frame that asks for a backup. */

import { offer } from "./bar.js";
import { backupIsOverdue, IN_SAFARI_TAB } from "./care.js";
import { ROOT } from "./root.js";

const [WORDS, CAPTION] = IN_SAFARI_TAB
  ? ["This browser may delete your games in a week.", "Keep them"]
  : ["Your games have changes that are in no backup.", "Back up"];

/** @type {HTMLElement | undefined} It is put up once, and not again until after a backup. */
let line;

/**
 * Put the line up if a backup is overdue, or take it down.
 * @param {HTMLIFrameElement} frame
 */
export function remind(frame) {
  if (backupIsOverdue()) {
    line ??= offer(WORDS, CAPTION, () => frame.contentWindow?.location.assign(`${ROOT}#device`));
  } else {
    line?.remove();
    line = undefined;
  }
}
