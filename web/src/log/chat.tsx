import { Dices, SendHorizontal } from "lucide-preact";
import { useState } from "preact/hooks";
import { readFaces } from "../scene/question";
import { command, view } from "../table/session";
import { Button, Form, Select, TextField } from "../ui/controls";
import { openDialog } from "../ui/dialog";

const rollCommand = /^\/r(oll)?\s+/i;
const onlyDice = /^\d*d\d+(\s*[-+−]\s*(\d*d)?\d+)*$/i;

function DiceTray({ to, close }: { to?: string[]; close: () => void }) {
  const [notation, setNotation] = useState("");
  const [faces, setFaces] = useState("");
  const roll = async (text: string) => {
    const real = faces.trim() ? readFaces(faces) : undefined;
    if (await command("say", { text, roll: true, faces: real, to })) close();
  };
  return (
    <Form onSubmit={() => roll(notation)}>
      <div class="row">
        {["d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d%"].map((dice) => (
          <Button key={dice} onClick={() => roll(dice)}>
            {dice}
          </Button>
        ))}
      </div>
      <TextField
        label="Or any notation"
        placeholder="4d6>=4 to climb"
        value={notation}
        onInput={setNotation}
        required
      />
      <TextField
        label="Faces, if you rolled real dice"
        placeholder="3 6 1 4"
        value={faces}
        onInput={setFaces}
      />
      <Button icon={Dices} look="primary" submit>
        Roll
      </Button>
    </Form>
  );
}

export function Chat() {
  const { gm, seats, you } = view.value;
  const [text, setText] = useState("");
  const [audience, setAudience] = useState("all");
  const to = audience === "all" ? undefined : audience === "gm" ? [] : [audience];
  const audiences = [
    { id: "all", label: "To everyone" },
    { id: "gm", label: gm ? "Secret" : "Only to the GM" },
    ...seats.filter(({ id }) => id !== you.id).map(({ id, name }) => ({ id, label: `Whisper to ${name}` })),
  ];
  const say = async () => {
    const typed = text.trim();
    if (!typed) return;
    const roll = rollCommand.test(typed) || onlyDice.test(typed);
    if (await command("say", { text: typed.replace(rollCommand, ""), roll, to })) {
      setText((now) => (now === text ? "" : now));
    }
  };
  return (
    <Form class="stack tight chat" onSubmit={say}>
      <div class="row nowrap">
        <Select bare label="Who sees it" value={audience} options={audiences} onChange={setAudience} />
        <Button
          icon={Dices}
          onClick={() => openDialog("Roll dice", (close) => <DiceTray to={to} close={close} />)}
        >
          Dice
        </Button>
      </div>
      <div class="row nowrap">
        <input
          class="grow"
          aria-label="Message"
          placeholder="Say something, or /r 2d6+1"
          autocomplete="off"
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <Button icon={SendHorizontal} look="primary" label="Send" submit />
      </div>
    </Form>
  );
}
