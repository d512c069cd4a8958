/** Handing a file to the device. The pocket edition's shell uses this too, so it imports nothing. */

const KEPT_MS = 60_000;

/**
 * Save a file, and say what is known of it. A browser tells nothing of how a download ended.
 * An app on an iPhone's home screen has no downloads, and uses the share sheet. That opens only
 * just after a tap, and otherwise the answer is `needs a tap`.
 * @param {File} file
 * @returns {Promise<"saved" | "not saved" | "needs a tap" | "unknown">}
 */
export async function saveFile(file) {
  const files = [file];
  if (!(Object(top?.navigator).standalone && navigator.canShare?.({ files }))) {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    return "unknown";
  }
  try {
    await navigator.share({ files });
    return "saved";
  } catch (error) {
    return Object(error).name === "NotAllowedError" ? "needs a tap" : "not saved";
  }
}
