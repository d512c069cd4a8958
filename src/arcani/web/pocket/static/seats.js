/** A campaign whose players pass one device round. */

/** @import { CampaignHeld } from "#routes" */

/** Marks a screen between seats that another tab brought up, and that must not answer in kind. */
export const SENT_AWAY = "#away";

/** @param {CampaignHeld} campaign */
export const isPassedAround = ({ seats }) => Object.keys(seats).length > 1;
