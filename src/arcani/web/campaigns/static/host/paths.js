/** Where the host's pages are. */

import { withLink } from "../../../static/link.js";

/** The campaign that this page is about. */
export const campaign = new URLSearchParams(location.search).get("name") ?? "";

/** The name under which the New campaign page keeps its answers for the editor. */
export const ANSWERS = "answers for the editor";

/** @param {string} name */
export const campaignPage = (name, page = "campaign") =>
  withLink(`/host/${page}?name=${encodeURIComponent(name)}`);

/** @param {string} name The pocket edition's screen between the seats of that campaign. */
export const screenOf = (name) => `/pass?name=${encodeURIComponent(name)}`;
