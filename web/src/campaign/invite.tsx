import { ClipboardCopy, RefreshCw, Wifi, WifiOff } from "lucide-preact";
import { useState } from "preact/hooks";
import { server } from "../api/routes";
import type { Link, Share } from "../api/types";
import { gmKey } from "../home/keys";
import { api, command, view } from "../table/session";
import { copy } from "../ui/browser";
import { Button, Form, Tabs, TextField } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { attempt, Notice } from "../ui/feedback";
import { useLoaded } from "../ui/loaded";

const quietZone = 4;

function QrCode({ rows }: { rows: string[] }) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((dark, x) => (dark === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * quietZone;
  return (
    <svg
      class="qr"
      viewBox={`${-quietZone} ${-quietZone} ${side} ${side}`}
      role="img"
      aria-label="QR code of the link"
    >
      <path d={squares.join("")} />
    </svg>
  );
}

export function LinkCodes({ links }: { links: Link[] }) {
  const [chosen, setChosen] = useState("");
  const link = links.find(({ url }) => url === chosen) ?? links[0];
  if (!link) return null;
  const addresses = links.map(({ url }) => ({ id: url, label: new URL(url).host }));
  return (
    <>
      <QrCode rows={link.qr} />
      {links.length > 1 && <Tabs label="Address" value={link.url} options={addresses} onChange={setChosen} />}
      <div class="row nowrap">
        <input class="grow" readOnly aria-label="Link" value={link.url} />
        <Button icon={ClipboardCopy} label="Copy the link" onClick={() => copy(link.url)} />
      </div>
    </>
  );
}

function Invite() {
  const [changes, setChanges] = useState(0);
  const [address, setAddress] = useState<string>();
  const gm = server(gmKey.value);
  const { value, error } = useLoaded(() => Promise.all([gm.sharing(), api().invite()]), changes);
  if (!value) return error ? <Notice tone="bad">{error}</Notice> : null;
  const [{ shared, public_url }, { links }] = value;
  const after = async (work: Promise<unknown>) => {
    await attempt(work);
    setChanges(changes + 1);
  };
  const share = (change: Share) => after(gm.share(change));
  return (
    <>
      {links.length > 0 && <p>Players scan this and type a name. They need no account.</p>}
      {links.length === 0 && !shared && <p>Only this computer can reach the table so far.</p>}
      {links.length === 0 && shared && (
        <Notice tone="warn">This computer is on no network. Join the Wi-Fi that the phones use.</Notice>
      )}
      {!shared && (
        <Button
          icon={Wifi}
          look={links.length === 0 ? "primary large" : undefined}
          onClick={() => share({ shared: true })}
        >
          Share on this network
        </Button>
      )}
      <LinkCodes links={links} />
      <div class="row">
        {view.value.seats.map(({ id, name }) => (
          <span key={id} class="badge good">
            {name}
          </span>
        ))}
      </div>
      <details>
        <summary>Remote play, and closing the door</summary>
        <div class="stack">
          <Form
            class="row nowrap bottom"
            onSubmit={() => share({ public_url: (address ?? public_url).trim() })}
          >
            <TextField
              label="Address of your tunnel or proxy"
              placeholder="https://fray.example.org"
              value={address ?? public_url}
              onInput={setAddress}
            />
            <Button submit>Set</Button>
          </Form>
          <div class="row">
            <Button icon={RefreshCw} onClick={() => after(command("renew-invite", {}))}>
              Replace the link
            </Button>
            {shared && (
              <Button icon={WifiOff} onClick={() => share({ shared: false })}>
                Stop sharing
              </Button>
            )}
          </div>
        </div>
      </details>
    </>
  );
}

export function openInvite() {
  openDialog("Invite players", () => <Invite />);
}
