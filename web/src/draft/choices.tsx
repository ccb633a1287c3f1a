import { BookOpen, Check, Lock } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Choice, DraftField, Pick } from "../api/types";
import { entryNamed, openEntry } from "../compendium/entries";
import { Button, SearchBox } from "../ui/controls";
import { matches, percent, splitAside } from "../ui/text";
import { idsOf } from "./picks";

const searchedFrom = 17;
/** Further actions show only their names until chosen, so that the rest of the turn stays in sight. */
const actionsInFull = 6;

function ChoiceButton(props: { choice: Choice; chosen: boolean; linked: boolean; onClick: () => void }) {
  const { choice, chosen } = props;
  const entry = props.linked ? entryNamed(choice.label) : undefined;
  return (
    <div class={`choice ${chosen ? "chosen" : ""} ${choice.closed ? "closed" : ""}`}>
      <button type="button" aria-pressed={chosen} title={choice.detail} onClick={props.onClick}>
        <span class="row nowrap">
          {choice.closed ? <Lock size={14} /> : chosen && <Check size={15} strokeWidth={3} />}
          <b class="grow">{choice.label}</b>
          {choice.chance !== undefined && (
            <span class="badge info" title="Exact chance">
              {percent(choice.chance)}
            </span>
          )}
        </span>
        {choice.detail && <span class="small muted">{choice.detail}</span>}
        {choice.closed && <span class="small reason">{choice.closed}</span>}
      </button>
      {entry && (
        <Button
          icon={BookOpen}
          look="quiet"
          label={`Look up ${entry.name}`}
          onClick={() => openEntry(entry)}
        />
      )}
    </div>
  );
}

/** One or several of a field's choices. Closed ones can be picked too, since the GM may allow them. */
export function Choices({ field, onPick }: { field: DraftField; onPick: (value: Pick) => void }) {
  const [query, setQuery] = useState("");
  const ids = idsOf(field);
  const several = field.kind === "picks";
  const counted = several && field.most < field.choices.length;
  const isAction = /(^|-)action$/.test(field.key);
  const long = !isAction && field.choices.length >= searchedFrom;

  const choose = (id: string) => {
    if (!several) onPick(id);
    else if (ids.includes(id)) onPick(ids.filter((other) => other !== id));
    else onPick(field.most === 1 ? [id] : [...ids, id]);
  };
  const roomy = !isAction && field.choices.some((choice) => choice.detail.length > 44);
  const buttons = (choices: Choice[], look = roomy ? "roomy" : "") => (
    <div class={`choices ${look}`}>
      {choices.map((choice) => (
        <ChoiceButton
          key={choice.id}
          choice={choice}
          chosen={ids.includes(choice.id)}
          linked={field.kind !== "target"}
          onClick={() => choose(choice.id)}
        />
      ))}
    </div>
  );

  const found = field.choices.filter((choice) => matches(query, choice.label, choice.detail));
  const isFolded = (choice: Choice) => choice.closed !== "" && !ids.includes(choice.id) && query === "";
  const folded = found.filter(isFolded);
  const open = found.filter((choice) => !isFolded(choice));
  const inFull = isAction ? actionsInFull : open.length;
  const chosen = field.choices.filter((choice) => ids.includes(choice.id));
  return (
    <fieldset class="stack tight">
      <legend class="label">
        {counted ? splitAside(field.label).main : field.label}
        {counted && <span class="muted">{` · ${ids.length} of ${field.most}`}</span>}
      </legend>
      {long && (
        <SearchBox label={`Search ${field.choices.length} choices`} value={query} onInput={setQuery} />
      )}
      {long && chosen.length > 0 && (
        <p class="small muted">Chosen: {chosen.map((choice) => choice.label).join(", ")}</p>
      )}
      <div class={long ? "long-list" : ""}>{buttons(open.slice(0, inFull))}</div>
      {open.length > inFull && buttons(open.slice(inFull), "chips")}
      {found.length === 0 && <p class="small muted">{query ? "Nothing matches." : "Nothing to choose."}</p>}
      {folded.length > 0 && (
        <details>
          <summary>{folded.length} not available</summary>
          <div class="long-list">{buttons(folded)}</div>
        </details>
      )}
    </fieldset>
  );
}
