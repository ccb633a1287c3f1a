import { render } from "preact";
import "./styles/fonts.css";

const root = document.getElementById("app");
if (root) render(<h1>Fray</h1>, root);
