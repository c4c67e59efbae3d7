/** Plays the list of commands in include/carom/draw.h onto a canvas. */

import { c, games } from "./games.js";
import { type Context, beginFrame, paintLayer } from "./layers.js";
import { css, paintRounds } from "./rounds.js";

// prettier-ignore
enum Op {
  Move, Line, Curve, Arc, Close, Linear, Radial, Stop, Fill, Stroke, Clip, Unclip, Rounds, Text, Layer,
}

const COMMAND_BYTES = 48;
const ALIGNMENTS = ["left", "center", "right"] as const;
const [BOLD, SPACED] = [4, 8];

interface Command {
  op: Op;
  style: number;
  color: number;
  first: number;
  count: number;
  v: Float32Array;
}

function readCommand(at: number): Command {
  const [op, style, color, first, count] = new Uint32Array(games.buffer, at, 5);
  return { op, style, color, first, count, v: new Float32Array(games.buffer, at + 20, 7) };
}

function paintText(context: Context, text: string, command: Command): void {
  const [x, y, size, angle] = command.v;
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.font = `${command.style & BOLD ? 700 : 400} ${size}px Inter, system-ui, sans-serif`;
  context.letterSpacing = `${command.style & SPACED ? size / 8 : 0}px`;
  context.textAlign = ALIGNMENTS[command.style % BOLD];
  context.fillStyle = css(command.color);
  context.fillText(text, 0, 0);
  context.restore();
}

function paintCommands(context: Context, drawing: number, from: number, to: number): void {
  context.lineCap = context.lineJoin = "round";

  const commands = c.carom_drawing_commands(drawing);
  let path = new Path2D();
  let gradient: CanvasGradient | undefined;
  for (let i = from; i < to; i++) {
    const command = readCommand(commands + i * COMMAND_BYTES);
    const { op, style, color, first, count, v } = command;
    switch (op) {
      case Op.Move:
        path.moveTo(v[0], v[1]);
        break;
      case Op.Line:
        path.lineTo(v[0], v[1]);
        break;
      case Op.Curve:
        path.bezierCurveTo(v[0], v[1], v[2], v[3], v[4], v[5]);
        break;
      case Op.Arc:
        path.arc(v[0], v[1], v[2], v[3], v[4], v[4] < v[3]);
        break;
      case Op.Close:
        path.closePath();
        break;
      case Op.Linear:
        gradient = context.createLinearGradient(v[0], v[1], v[2], v[3]);
        break;
      case Op.Radial:
        gradient = context.createRadialGradient(v[0], v[1], v[2], v[3], v[4], v[5]);
        break;
      case Op.Stop:
        gradient?.addColorStop(Math.min(1, Math.max(0, v[0])), css(color));
        break;
      case Op.Fill:
        context.fillStyle = gradient ?? css(color);
        context.fill(path);
        break;
      case Op.Stroke:
        context.strokeStyle = gradient ?? css(color);
        context.lineWidth = v[0];
        context.stroke(path);
        break;
      case Op.Clip:
        context.save();
        context.clip(path);
        break;
      case Op.Unclip:
        context.restore();
        break;
      case Op.Rounds:
        paintRounds(context, style, c.carom_drawing_rounds(drawing), first, count);
        break;
      case Op.Text:
        paintText(context, games.text(c.carom_drawing_text(drawing) + first), command);
        break;
      case Op.Layer:
        paintLayer(context, `${style} ${first}`, (on) =>
          paintCommands(on, drawing, i + 1, i + 1 + count),
        );
        i += count;
        break;
    }
    if (op === Op.Fill || op === Op.Stroke || op === Op.Clip) {
      path = new Path2D();
      gradient = undefined;
    }
  }
}

export function paint(context: Context, drawing: number): void {
  context.fillStyle = css(c.carom_drawing_background(drawing));
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  beginFrame();
  paintCommands(context, drawing, 0, c.carom_drawing_command_count(drawing));
}
