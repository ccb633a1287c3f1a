import { Group } from "konva/lib/Group";
import { Shape } from "konva/lib/Shape";
import { Arc } from "konva/lib/shapes/Arc";
import { Circle } from "konva/lib/shapes/Circle";
import { Image } from "konva/lib/shapes/Image";
import { Line } from "konva/lib/shapes/Line";
import { Rect } from "konva/lib/shapes/Rect";
import { Text } from "konva/lib/shapes/Text";
import { Wedge } from "konva/lib/shapes/Wedge";
import type { Square } from "../api/types";
import { initials, plural } from "../ui/text";
import { type Rectangle, type Scenery, squaresApart, type Template, type Token, type Zone } from "./model";

/** A square's side in the canvas's own units. */
export const cell = 50;
export const highlight = "#f59e0b";
const fontFamily = "Inter, system-ui, sans-serif";

function scaled({ x, y, width, height }: Rectangle) {
  return { x: x * cell, y: y * cell, width: width * cell, height: height * cell };
}

export function centreOf({ x, y }: Square) {
  return { x: (x + 0.5) * cell, y: (y + 0.5) * cell };
}

function caption(text: string, at: Square, fontSize = 14) {
  const look = { fill: "#fff", stroke: "#111", strokeWidth: 4, fillAfterStrokeEnabled: true };
  return new Text({ ...at, ...look, text, fontSize, fontFamily, fontStyle: "bold", lineJoin: "round" });
}

export function groundShapes({ columns, rows, dark, picture, fog, thinFog }: Scenery) {
  const whole = scaled({ x: 0, y: 0, width: columns, height: rows });
  const grid = new Shape({
    stroke: "rgba(128,128,128,0.4)",
    strokeWidth: 1,
    strokeScaleEnabled: false,
    sceneFunc(context, shape) {
      context.beginPath();
      for (let column = 0; column <= columns; ++column) {
        context.moveTo(column * cell, 0);
        context.lineTo(column * cell, whole.height);
      }
      for (let row = 0; row <= rows; ++row) {
        context.moveTo(0, row * cell);
        context.lineTo(whole.width, row * cell);
      }
      context.strokeShape(shape);
    },
  });
  const cover = new Shape({
    fill: thinFog ? "rgba(12,14,20,0.6)" : "#0c0e14",
    sceneFunc(context, shape) {
      context.beginPath();
      for (const { x, y, width, height } of fog.map(scaled)) context.rect(x, y, width, height);
      context.fillShape(shape);
    },
  });
  return [
    new Rect({ ...whole, fill: dark ? "#262a30" : "#f7f5ef" }),
    new Image({ ...whole, image: picture }),
    grid,
    cover,
  ];
}

export function zoneShape({ x, y, width, height, radius, colour, label }: Zone) {
  const box = scaled({
    x: x - radius,
    y: y - radius,
    width: width + 2 * radius,
    height: height + 2 * radius,
  });
  return new Group().add(
    new Rect({ ...box, fill: colour, opacity: radius > 2 ? 0.07 : 0.22 }),
    new Rect({ ...box, stroke: colour, strokeWidth: 2, dash: [8, 5] }),
    caption(label, { x: box.x + 5, y: box.y + 5 }),
  );
}

export function templateShape({ shape, from, to }: Template) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y) + cell / 2;
  const rotation = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const half = (squaresApart(from, to) + 0.5) * cell;
  const look = { ...start, fill: "rgba(168,85,247,0.28)", stroke: "#a855f7", strokeWidth: 2 };
  const outlines = {
    circle: () => new Circle({ ...look, radius: length }),
    square: () => new Rect({ ...look, width: 2 * half, height: 2 * half, offsetX: half, offsetY: half }),
    cone: () => new Wedge({ ...look, radius: length, angle: 60, rotation: rotation - 30 }),
    line: () => new Rect({ ...look, width: length, height: cell, offsetY: cell / 2, rotation }),
  };
  return new Group().add(
    outlines[shape](),
    caption(String(squaresApart(from, to)), { x: start.x - 5, y: start.y - 7 }),
  );
}

export function rulerShape(from: Square, to: Square) {
  const [start, end] = [centreOf(from), centreOf(to)];
  const points = [start.x, start.y, end.x, end.y];
  return new Group().add(
    new Line({ points, stroke: highlight, strokeWidth: 4, lineCap: "round" }),
    caption(plural(squaresApart(from, to), "square"), { x: end.x + 16, y: end.y - 46 }, 22),
  );
}

export function tokenShape(token: Token) {
  const { x, y, width, height } = scaled(token);
  const radius = Math.min(width, height) / 2;
  const group = new Group({ x, y, opacity: token.hidden || !token.up ? 0.6 : 1 }).add(
    new Rect({
      x: 4,
      y: 4,
      width: width - 8,
      height: height - 8,
      cornerRadius: width === height ? radius : 8,
      fill: token.up ? token.colour : "#555",
      stroke: token.awaited ? highlight : "#fff",
      strokeWidth: token.awaited ? 6 : 2,
      dash: token.hidden ? [5, 4] : undefined,
    }),
    new Text({
      width,
      height,
      text: initials(token.name),
      textDecoration: token.up ? "" : "line-through",
      align: "center",
      verticalAlign: "middle",
      fontSize: radius * 0.66,
      fontStyle: "bold",
      fontFamily,
      fill: "#fff",
    }),
  );
  if (token.health !== undefined && token.up) {
    const ring = { innerRadius: radius - 10, outerRadius: radius - 7, rotation: -90, fill: "#a7f3c4" };
    group.add(new Arc({ x: width / 2, y: height / 2, angle: 360 * token.health, ...ring }));
  }
  // One picture a token keeps panning quick with hundreds of them.
  group.cache({ pixelRatio: 2, hitCanvasPixelRatio: 0.1 });
  return group;
}
