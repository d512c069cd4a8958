/** Where the host's pages and routes are. */

import { withLink } from "../../../static/link.js";

export const HOSTED = "/api/host/campaigns";

/** The campaign that this page is about. */
export const named = new URLSearchParams(location.search).get("name") ?? "";

/** @param {string} name */
export const campaignPath = (name) => `${HOSTED}/${encodeURIComponent(name)}`;

/** @param {string} name */
export const campaignPage = (name, page = "campaign") =>
  withLink(`/host/${page}?name=${encodeURIComponent(name)}`);
