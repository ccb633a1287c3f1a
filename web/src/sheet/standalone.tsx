// The page that `fray sheet --html` writes: one file, with its data in it.
import { render } from "preact";
import "../styles/fonts.css";
import "../styles/theme.css";
import "../styles/base.css";
import "../../games/looks.css";
import "./sheet.css";
import type { Sheet } from "../api/types";
import { SheetView } from "./sheet";

const { game, sheet }: { game: string; sheet: Sheet } = JSON.parse(
  document.getElementById("data")?.textContent ?? "",
);
document.title = sheet.name;
document.documentElement.dataset.game = game;
render(
  <main class="card paper">
    <SheetView sheet={sheet} />
  </main>,
  document.body,
);
