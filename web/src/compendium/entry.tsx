import { BookMarked, Copy, FlaskConical, Scale, Sparkles } from "lucide-preact";
import { asTable, type Entry, type Value } from "../api/types";
import { openCopy } from "../homebrew/editor";
import { view } from "../table/session";
import { Button } from "../ui/controls";
import { fold, toLabel } from "../ui/text";
import { compendium, entriesOf } from "./entries";

export const origins = {
  book: { label: "Book", icon: BookMarked, tone: "" },
  ruling: { label: "Fray's ruling", icon: Scale, tone: "warn" },
  fray: { label: "Fray's addition", icon: Sparkles, tone: "info" },
  homebrew: { label: "Homebrew", icon: FlaskConical, tone: "good" },
};

const modes = {
  auto: "Fray resolves this.",
  prompt: "Fray tracks this, and the GM decides what comes of it.",
  reference: "For reference: Fray does nothing with this.",
};

export function OriginBadge({ entry }: { entry: Entry }) {
  const { label, icon: Icon, tone } = origins[entry.origin];
  return (
    <span class={`badge origin ${tone}`}>
      <Icon size={12} /> {label}
    </span>
  );
}

function Facts({ value }: { value: Value }) {
  if (typeof value === "boolean") return <>{value ? "yes" : "no"}</>;
  if (typeof value !== "object") return <>{value}</>;
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item !== "object")) return <>{value.join(", ")}</>;
    return (
      <div class="rows">
        {value.map((item, index) => (
          <Facts key={index} value={item} />
        ))}
      </div>
    );
  }
  return (
    <dl class="facts">
      {Object.entries(value).map(([key, member]) => (
        <div key={key}>
          <dt>{toLabel(key)}</dt>
          <dd>
            <Facts value={member} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function isSetting({ kind }: Entry) {
  return kind === "option" || kind === "constant";
}

export function EntryView({ entry }: { entry: Entry }) {
  const cited = entry.rulings.map(fold);
  const rulings = entriesOf("ruling").filter((ruling) => cited.includes(fold(ruling.id)));
  const isRule = entry.kind === "ruling" || isSetting(entry);
  const fields = asTable(entry.fields);
  return (
    <>
      <p class="row small muted">
        <OriginBadge entry={entry} />
        {[toLabel(entry.kind), entry.section, entry.pack && `Pack: ${entry.pack}`]
          .filter(Boolean)
          .join(" · ")}
      </p>
      <p class="written">{entry.summary}</p>
      {entry.aliases.length > 0 && <p class="small muted">Also called {entry.aliases.join(", ")}.</p>}
      {isSetting(entry) && (
        <p>
          In force: <b>{String(compendium.value.settings[entry.id])}</b>
        </p>
      )}
      {rulings.map((ruling) => (
        <div key={ruling.id} class="ruling stack tight">
          <p class="row">
            <OriginBadge entry={ruling} /> <b>{ruling.name}</b>
          </p>
          <p>{ruling.summary}</p>
        </div>
      ))}
      {Object.keys(fields).length > 0 && (
        <details open={entry.kind === "creature"}>
          <summary>Its numbers</summary>
          <Facts value={fields} />
        </details>
      )}
      {!isRule && (
        <div class="row">
          <p class="grow heading small muted">{modes[entry.mode]}</p>
          {view.value.gm && (
            <Button icon={Copy} onClick={() => openCopy(entry)}>
              Copy as homebrew
            </Button>
          )}
        </div>
      )}
    </>
  );
}
