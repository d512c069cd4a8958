/** The folder that the pocket edition is served from. Two on one site share nothing. */
export const ROOT = new URL("../../", import.meta.url);

/** The name of its cache, of its database and of the channel between its tabs. */
export const NAME = `arcani ${ROOT.pathname}`;
