import { KeyRound } from "lucide-preact";
import { useState } from "preact/hooks";
import { lookOf } from "../../games";
import { Refused } from "../api/http";
import { server } from "../api/routes";
import type { CampaignCard } from "../api/types";
import { visit } from "../route";
import { Button, Form, TextField } from "../ui/controls";
import { attempt, Empty } from "../ui/feedback";
import { useLoaded } from "../ui/loaded";
import { gmKey, keepSeat, seats } from "./keys";

async function stillSeated(campaign: CampaignCard) {
  const seat = seats.value[campaign.id];
  if (!seat) return false;
  try {
    return Boolean(await server(seat.key).me());
  } catch (error) {
    if (error instanceof Refused) return false;
    throw error;
  }
}

/** Keeps the link's key and goes in, or gives the campaign that it invites to. */
async function follow(key: string) {
  const { role, campaign } = await server(key).me();
  if (!campaign) {
    gmKey.value = key;
    return void visit("#/", { replace: true });
  }
  if (role === "player") keepSeat(campaign, key);
  else if (!(await stillSeated(campaign))) return campaign;
  return void visit(`#/play/${campaign.id}`, { replace: true });
}

function JoinForm({ campaign, invitation }: { campaign: CampaignCard; invitation: string }) {
  const [name, setName] = useState("");
  const [joining, setJoining] = useState(false);
  const { icon: Icon, primer } = lookOf(campaign.game);
  const join = async () => {
    setJoining(true);
    const joined = await attempt(server(invitation).join(name.trim()));
    if (!joined) return setJoining(false);
    keepSeat(campaign, joined.key);
    visit(`#/play/${campaign.id}`, { replace: true });
  };
  return (
    <div class="card cover" data-game={campaign.game}>
      <div class="cover-art">
        <Icon size={120} strokeWidth={1.2} />
        <p>You are invited to</p>
        <h1>{campaign.name}</h1>
      </div>
      <Form onSubmit={join}>
        <p class="muted">{primer?.tagline}</p>
        <TextField label="Your name" value={name} onInput={setName} required autofocus />
        <Button look="primary large" submit disabled={joining}>
          Join the table
        </Button>
      </Form>
    </div>
  );
}

export function Door({ linkKey }: { linkKey: string }) {
  const { value: campaign, error } = useLoaded(() => follow(linkKey), linkKey);
  return (
    <main class="door">
      {campaign && <JoinForm campaign={campaign} invitation={linkKey} />}
      {error && (
        <Empty
          icon={KeyRound}
          title="This link did not open"
          text={`${error} Your GM can give you a new link.`}
        >
          <a href="#/">Go to the home page</a>
        </Empty>
      )}
    </main>
  );
}
