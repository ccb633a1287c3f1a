import { NotebookPen, Pencil, Plus, Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Note } from "../api/types";
import { command, view } from "../table/session";
import { Button, Check, Form, TextField } from "../ui/controls";
import { openDialog } from "../ui/dialog";
import { Empty } from "../ui/feedback";

function NoteForm({ note, close }: { note?: Note; close: () => void }) {
  const [title, setTitle] = useState(note?.title ?? "");
  const [text, setText] = useState(note?.text ?? "");
  const [shared, setShared] = useState(note?.shared ?? false);
  const closeAfter = async (done: Promise<unknown>) => (await done) && close();
  return (
    <Form
      onSubmit={() =>
        closeAfter(command("save-note", { note: note?.id, revision: note?.revision, title, text, shared }))
      }
    >
      <TextField label="Title" value={title} onInput={setTitle} required autofocus />
      <TextField label="Text" lines={10} value={text} onInput={setText} />
      <Check checked={shared} onChange={setShared}>
        Everyone may read it
      </Check>
      <div class="row">
        <Button look="primary" submit>
          Save
        </Button>
        {note && (
          <Button
            icon={Trash2}
            look="danger"
            onClick={() => closeAfter(command("remove", { kind: "note", item: note.id }))}
          >
            Delete
          </Button>
        )}
      </div>
    </Form>
  );
}

function openNote(note?: Note) {
  openDialog(note ? "Edit note" : "New note", (close) => <NoteForm note={note} close={close} />, true);
}

export function NotesPage() {
  const { notes, gm, you, seats } = view.value;
  return (
    <>
      <div class="row">
        <h2 class="grow">Notes</h2>
        <Button icon={Plus} look="primary" onClick={() => openNote()}>
          New note
        </Button>
      </div>
      {notes.length === 0 && (
        <Empty
          icon={NotebookPen}
          title="No notes yet"
          text="Clues, names and handouts. A note is for its writer and the GM until it is shared."
        />
      )}
      <ul class="grid">
        {notes.map((note) => (
          <li key={note.id} class="card stack tight">
            <div class="row nowrap">
              <h3 class="grow">{note.title}</h3>
              {(gm || note.seat === you.id) && (
                <Button
                  icon={Pencil}
                  look="quiet"
                  label={`Edit ${note.title}`}
                  onClick={() => openNote(note)}
                />
              )}
            </div>
            <p class="written grow">{note.text}</p>
            <p class="small muted">
              {note.seat ? seats.find(({ id }) => id === note.seat)?.name : "The GM"}{" "}
              <span class={`badge ${note.shared ? "good" : ""}`}>{note.shared ? "Shared" : "Private"}</span>
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}
