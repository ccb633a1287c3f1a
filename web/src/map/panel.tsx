import {
  Circle,
  CloudFog,
  Eraser,
  Eye,
  Hand,
  type LucideIcon,
  MapPin,
  Maximize,
  Minus,
  Ruler,
  Shapes,
  Square as SquareIcon,
  Sun,
  Triangle,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BattleMap, Square } from "../api/types";
import { route, visit } from "../route";
import { openFighter } from "../scene/fighter-dialog";
import { api, command, lastPing, view } from "../table/session";
import { Button } from "../ui/controls";
import { openMenu } from "../ui/dialog";
import { attempt } from "../ui/feedback";
import { isDark } from "../ui/theme";
import { useCursor } from "./keyboard";
import {
  type Board,
  type BoardEvents,
  between,
  type MakeBoard,
  overlap,
  squaresApart,
  type Tool,
} from "./model";
import { aimAt, moveTo, placeAll } from "./moves";
import { fogOf, tokensOf, zonesOf } from "./scenery";
import { mapIsShown, squareWanted } from "./square-picker";
import { tilesOf, usePicture } from "./tiles";

interface ToolButton {
  tool: Tool;
  icon: LucideIcon;
  label: string;
}

const tools: ToolButton[] = [
  { tool: "move", icon: Hand, label: "Move and pan" },
  { tool: "ruler", icon: Ruler, label: "Ruler" },
  { tool: "ping", icon: MapPin, label: "Ping" },
];
const fogTools: ToolButton[] = [
  { tool: "fog", icon: CloudFog, label: "Add fog" },
  { tool: "reveal", icon: Sun, label: "Lift fog" },
];
const areaTools: ToolButton[] = [
  { tool: "circle", icon: Circle, label: "Circle" },
  { tool: "square", icon: SquareIcon, label: "Square" },
  { tool: "cone", icon: Triangle, label: "Cone" },
  { tool: "line", icon: Minus, label: "Line" },
  { tool: "erase", icon: Eraser, label: "Erase an area" },
];

function eventsFor(map: BattleMap, tool: Tool): BoardEvents {
  const sweep = (from: Square, to: Square) => {
    if (tool === "fog" || tool === "reveal") {
      const tiles = tilesOf(map).flatMap((tile, index) => (overlap(tile, between(from, to)) ? [index] : []));
      command("set-fog", { map: map.id, tiles, fogged: tool === "fog" });
    } else if (tool === "circle" || tool === "square" || tool === "cone" || tool === "line") {
      command("draw-area", { shape: tool, from, to });
    }
  };
  const tap: BoardEvents["tap"] = (square, token) => {
    const fighter = view.value.scene.fighters.find(({ id }) => id === token?.id);
    const area = map.areas
      .filter(({ from, to }) => squaresApart(from, square) <= squaresApart(from, to))
      .at(-1);
    if (tool === "pick") {
      squareWanted.value?.(square);
      squareWanted.value = undefined;
    } else if (tool === "ping") attempt(api().ping(square));
    else if (tool === "erase" && area) command("erase-area", { area: area.id });
    else if (tool === "move" && fighter && !aimAt(fighter.id)) openFighter(fighter);
    else sweep(square, square);
  };
  return { tap, sweep, move: (token, to) => attempt(moveTo(token.id, to)) };
}

function useBoard(events: BoardEvents) {
  const container = useRef<HTMLDivElement>(null);
  const latest = useRef(events);
  latest.current = events;
  const [board, setBoard] = useState<Board>();
  useEffect(() => {
    const bundle = "/map.js";
    const making = attempt(import(bundle)).then((loaded?: { makeBoard: MakeBoard }) => {
      if (!loaded || !container.current) return undefined;
      const made = loaded.makeBoard(container.current, () => latest.current);
      setBoard(made);
      return made;
    });
    mapIsShown.value = true;
    return () => {
      mapIsShown.value = false;
      squareWanted.value = undefined;
      making.then((made) => made?.destroy());
    };
  }, []);
  return { container, board };
}

function Toolbar({ tool, setTool }: { tool: Tool; setTool: (tool: Tool) => void }) {
  const { gm, campaign } = view.value;
  const area = areaTools.find((each) => each.tool === tool);
  const chooseArea = () =>
    openMenu(
      "Drag out an area",
      areaTools.map((each) => ({ ...each, run: () => setTool(each.tool) })),
    );
  return (
    <fieldset class="row map-tools" aria-label="Map tools">
      {[...tools, ...(gm ? fogTools : [])].map((each) => (
        <Button
          key={each.tool}
          icon={each.icon}
          label={each.label}
          pressed={each.tool === tool}
          onClick={() => setTool(each.tool)}
        />
      ))}
      <Button icon={area?.icon ?? Shapes} label="Areas" pressed={Boolean(area)} onClick={chooseArea} />
      {gm && (
        <Button icon={Eye} label="See it as a player" onClick={() => visit(`#/as-screen/${campaign.id}`)} />
      )}
    </fieldset>
  );
}

/** Sides whose fighters have no square yet. The GM puts each down as a block, with one tap. */
function Unplaced() {
  const unplaced = view.value.scene.fighters.filter(({ square }) => !square);
  const place = (side: string) => {
    squareWanted.value = (corner) =>
      attempt(
        placeAll(
          unplaced.filter((each) => each.side === side),
          corner,
        ),
      );
  };
  if (unplaced.length === 0) return null;
  return (
    <div class="row unplaced">
      {[...new Set(unplaced.map(({ side }) => side))].map((side) => (
        <Button key={side} icon={MapPin} onClick={() => place(side)}>
          Place: {side}
        </Button>
      ))}
    </div>
  );
}

export function MapPanel({ map }: { map: BattleMap }) {
  const { gm, scene } = view.value;
  const [chosen, setTool] = useState<Tool>("move");
  const tool = squareWanted.value ? "pick" : chosen;
  const events = eventsFor(map, tool);
  const { container, board } = useBoard(events);
  const picture = usePicture(map);
  const scenery = {
    columns: map.columns,
    rows: map.rows,
    dark: isDark.value,
    picture,
    fog: fogOf(map),
    thinFog: gm,
    zones: zonesOf(scene.fighters),
    templates: map.areas,
    tokens: tokensOf(scene.fighters),
    tool,
  };
  const cursor = useCursor(scenery, events);
  useEffect(() => board?.show({ ...scenery, zones: [...scenery.zones, ...cursor.zones] }));
  useEffect(() => {
    lastPing.value = undefined;
    return lastPing.subscribe((ping) => ping && board?.ping(ping.square));
  }, [board]);
  useEffect(() => {
    if (tool === "pick") container.current?.scrollIntoView({ block: "center" });
  }, [tool, container]);
  return (
    <section class="card map" aria-label="Map">
      {route.value.who !== "as-screen" && <Toolbar tool={tool} setTool={setTool} />}
      <div class="map-frame">
        <div
          ref={container}
          class="board"
          data-tool={tool}
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys that its label names.
          tabIndex={0}
          {...cursor.handlers}
          aria-label={`A map of ${map.columns} by ${map.rows} squares. Arrows move, Enter taps, Space begins and ends a drag.`}
        />
        <div class="zoom">
          <Button icon={ZoomIn} label="Zoom in" onClick={() => board?.zoom(1.4)} />
          <Button icon={ZoomOut} label="Zoom out" onClick={() => board?.zoom(1 / 1.4)} />
          <Button icon={Maximize} label="Show the whole map" onClick={() => board?.fit()} />
        </div>
        <p class="notice info hint" role="status">
          {cursor.spoken ?? (tool === "pick" ? "Tap a square" : undefined)}
        </p>
      </div>
      {gm && <Unplaced />}
    </section>
  );
}
