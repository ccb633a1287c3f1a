import type { CampaignCard } from "../api/types";
import { remembered } from "../ui/browser";

export const gmKey = remembered("gm-key", "");
/** This browser's seats as a player, by campaign. */
export const seats = remembered<Record<string, CampaignCard & { key: string }>>("seats", {});

export function keepSeat(campaign: CampaignCard, key: string) {
  seats.value = { ...seats.value, [campaign.id]: { ...campaign, key } };
}
