// The GM's changes to what has already happened.
import { Check, Pencil, Trash2, X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Refused } from "../api/http";
import type { CommandBody } from "../api/routes";
import type { ActionCard, Forced, Line, Working } from "../api/types";
import { useDraft } from "../draft/use-draft";
import { ActionForm } from "../scene/action-form";
import { readFaces } from "../scene/question";
import { api, deliver, view } from "../table/session";
import { Button, Form, TextField } from "../ui/controls";
import { closeDialogs, confirmThen, openDialog } from "../ui/dialog";
import { Notice, reasonOf, toast } from "../ui/feedback";
import { useLoaded } from "../ui/loaded";

async function amend(change: CommandBody<"amend">) {
  try {
    await deliver("amend", change);
    closeDialogs();
  } catch (error) {
    if (error instanceof Refused && error.problem.code === "conflict" && !change.drop_refused) {
      const anyway = () => amend({ ...change, drop_refused: true });
      confirmThen("Give up later actions?", error.message, "Change it all the same", anyway);
    } else toast(reasonOf(error), "bad");
  }
}

function ForceRoll({ line, working, action }: { line: Line; working: Working; action: string }) {
  const [typed, setTyped] = useState("");
  const force = (forced: Omit<Forced, "line">) => amend({ action, force: [{ line: line.id, ...forced }] });
  if (working.met === undefined) {
    return (
      <Form class="row nowrap bottom" onSubmit={() => force({ result: Number(typed) })}>
        <TextField
          label="Make the total"
          pattern="-?[0-9]+"
          value={typed}
          onInput={setTyped}
          required
          autofocus
        />
        <Button look="primary" submit>
          Set
        </Button>
      </Form>
    );
  }
  return (
    <>
      <Button
        icon={working.met ? X : Check}
        look="primary large"
        onClick={() => force({ result: working.met ? 0 : 1 })}
      >
        {working.met ? "It fails anyway" : "It succeeds anyway"}
      </Button>
      <Form class="row nowrap bottom" onSubmit={() => force({ faces: readFaces(typed) })}>
        <TextField label="Or give the dice other faces" value={typed} onInput={setTyped} required />
        <Button submit>Set</Button>
      </Form>
    </>
  );
}

function Redraft({ action }: { action: ActionCard }) {
  const { id, fighter } = action;
  const drafting = useDraft((picks) => api().draft({ fighter, picks, before: id }), action.picks ?? {}, id);
  return (
    <ActionForm
      drafting={drafting}
      verb="Do it this way instead"
      submit={(picks) => amend({ action: id, picks })}
    />
  );
}

function ChangeAction({ action }: { action: ActionCard }) {
  return (
    <>
      <p class="small muted">Later actions are done again, with the dice that they had.</p>
      {action.picks && <Redraft action={action} />}
      <Button icon={Trash2} look="danger" onClick={() => amend({ action: action.id, remove: true })}>
        It never happened
      </Button>
    </>
  );
}

function openChange(action: ActionCard) {
  openDialog(`Change: ${action.summary}`, () => <ChangeAction action={action} />, true);
}

function useHistory() {
  return useLoaded(() => api().history(), view.value.history);
}

function AmendLine({ line, action }: { line: Line; action: string }) {
  const { value: history } = useHistory();
  const card = history?.find(({ id }) => id === action);
  return (
    <>
      <p>{line.text}</p>
      {line.working && <ForceRoll line={line} working={line.working} action={action} />}
      {card && !line.working && <ChangeAction action={card} />}
      {card?.picks && line.working && (
        <Button icon={Pencil} onClick={() => openChange(card)}>
          Change the action, or add to the roll
        </Button>
      )}
      {history && !card && !line.working && <p class="muted">This action is too old to change.</p>}
    </>
  );
}

export function openAmend(line: Line) {
  openDialog("The GM's word", () => <AmendLine line={line} action={line.action ?? ""} />, !line.working);
}

function EarlierActions() {
  const { value: history, error } = useHistory();
  return (
    <div class="menu">
      {error && <Notice tone="bad">{error}</Notice>}
      {history?.length === 0 && <p class="muted">Nothing has been done yet.</p>}
      {history?.map((action) => (
        <Button key={action.id} icon={Pencil} look="quiet" onClick={() => openChange(action)}>
          {action.summary}
        </Button>
      ))}
    </div>
  );
}

export function openHistory() {
  openDialog("Earlier actions", () => <EarlierActions />);
}
