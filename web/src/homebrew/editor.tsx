import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { asTable, type Entry, type Homebrew, type Table } from "../api/types";
import { entriesOf } from "../compendium/entries";
import { deliver, view } from "../table/session";
import { Button, Form, TextField } from "../ui/controls";
import { closeDialogs, openDialog } from "../ui/dialog";
import { Notice, reasonOf, toast } from "../ui/feedback";
import { fold, toId } from "../ui/text";
import { TableForm } from "./value-form";

interface Edit {
  /** As it was when the edit began. With none, saving makes one. */
  pack?: Homebrew;
  kind: string;
  /** Absent for a new entry. */
  id?: string;
  table: Table;
}

function Editor({ pack, kind, id, table }: Edit) {
  const { name: firstName, summary: firstSummary, ...firstFields } = table;
  const [name, setName] = useState(String(firstName ?? id));
  const [summary, setSummary] = useState(String(firstSummary ?? ""));
  const [fields, setFields] = useState(firstFields);
  const [error, setError] = useState("");

  const store = async (key: string, entry: Table | undefined) => {
    const entries = asTable(pack?.entries);
    const change = { entries: { ...entries, [kind]: { ...asTable(entries[kind]), [key]: entry } } };
    try {
      await deliver(
        "save-pack",
        pack ? { pack: pack.id, revision: pack.revision, ...change } : { name: "Homebrew", ...change },
      );
      closeDialogs();
      toast(entry ? `Saved ${name}.` : `Deleted ${name}.`);
    } catch (refusal) {
      setError(reasonOf(refusal));
    }
  };
  const save = () => {
    const taken =
      !id && entriesOf(kind).some((other) => other.id === toId(name) || fold(other.name) === fold(name));
    if (taken) setError(`There is already a ${kind} called ${name}. Give this one another name.`);
    else store(id ?? toId(name), { name: name.trim(), summary, ...fields });
  };
  return (
    <Form onSubmit={save}>
      <TextField label="Name" value={name} onInput={setName} required autofocus />
      <TextField label="Summary" lines={2} value={summary} onInput={setSummary} />
      <TableForm
        label={name}
        value={fields}
        examples={entriesOf(kind).map((entry) => asTable(entry.fields))}
        onChange={(changed) => setFields(asTable(changed))}
      />
      <div class="commit">
        {error && <Notice tone="bad">{error}</Notice>}
        <div class="row">
          <Button look="primary large" submit>
            Save
          </Button>
          {id && (
            <Button icon={Trash2} look="danger" onClick={() => store(id, undefined)}>
              Delete
            </Button>
          )}
        </div>
      </div>
    </Form>
  );
}

export function openEditor(edit: Edit) {
  closeDialogs();
  openDialog(`${edit.id ? "Edit" : "New"} ${edit.kind}`, () => <Editor {...edit} />, true);
}

export function openCopy({ kind, name, summary, mode, fields }: Entry) {
  const table = { name: `${name} copy`, summary, ...(mode !== "auto" && { mode }), ...asTable(fields) };
  openEditor({ pack: view.value.prep?.packs[0], kind, table });
}
