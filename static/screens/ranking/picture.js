// An evening or the standings as a PNG, drawn here so that it has the phone's own fonts and emoji.

import { find, within } from "../../lib/dom.js";
import { download } from "../../lib/download.js";

/**
 * @typedef {object} Table
 * @property {string} title
 * @property {string[]} columns
 * @property {[place: number, name: string, ...figures: (number | string)[]][]} rows
 * @property {string} note
 */

/**
 * @typedef {object} Summary
 * @property {string} title
 * @property {string} subtitle
 * @property {string[]} headlines
 * @property {Table[]} tables
 * @property {string} file
 */

const [WIDTH, MARGIN, LINE, SCALE] = [520, 24, 30, 2];
const [COLUMN, PLACE, CLOSE_LINE] = [66, 34, 21];
const COLOURS = { felt: "#0f2a21", ink: "#f4f1e6", dim: "#a9c0b4", gold: "#f2c14e" };

/** @type {(pen: CanvasRenderingContext2D, text: string, width: number) => string[]} */
function wrap(pen, text, width) {
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (lines.at(-1) && pen.measureText(longer).width > width) lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/**
 * Gives the height that it used.
 * @type {(pen: CanvasRenderingContext2D, summary: Summary) => number}
 */
function paint(pen, { title, subtitle, headlines, tables }) {
  let y = MARGIN;
  /** @type {(size: number, colour: keyof typeof COLOURS, weight?: number) => void} */
  const use = (size, colour, weight = 400) => {
    pen.font = `${weight} ${size}px system-ui, sans-serif`;
    pen.fillStyle = COLOURS[colour];
  };
  /** @type {(text: string, step?: number, left?: number, right?: number) => void} */
  const paragraph = (text, step = LINE, left = MARGIN, right = WIDTH - MARGIN) => {
    pen.textAlign = "left";
    for (const line of wrap(pen, text, right - left)) {
      y += step;
      pen.fillText(line, left, y, right - left);
    }
  };
  /** @param {(string | number)[]} values */
  const figures = (values) => {
    pen.textAlign = "right";
    values.forEach((value, at) => {
      pen.fillText(
        String(value),
        WIDTH - MARGIN - COLUMN * (values.length - 1 - at),
        y,
        COLUMN - 4,
      );
    });
  };
  use(26, "ink", 700);
  paragraph(title);
  use(16, "dim");
  paragraph(subtitle);
  y += LINE / 3;
  use(19, "gold", 700);
  for (const headline of headlines) paragraph(headline);
  for (const table of tables) {
    y += LINE / 2;
    use(18, "ink", 700);
    paragraph(table.title);
    y += LINE * 0.6;
    use(12, "dim");
    figures(table.columns);
    for (const [place, name, ...values] of table.rows) {
      y += LINE;
      use(18, place === 1 ? "gold" : "ink");
      figures(values);
      pen.textAlign = "left";
      pen.fillText(`${place}.`, MARGIN, y, PLACE);
      // The name starts on the line of its figures, and a long one goes on below them.
      y -= CLOSE_LINE;
      paragraph(name, CLOSE_LINE, MARGIN + PLACE, WIDTH - MARGIN - COLUMN * values.length + 12);
    }
    y += LINE / 5;
    use(13, "dim");
    paragraph(table.note, LINE * 0.6);
  }
  return y + MARGIN;
}

document.addEventListener("click", (event) => {
  const asked = within(event, "[data-picture]")?.getAttribute("data-picture");
  if (!asked) return;
  /** @type {Summary} */
  const summary = JSON.parse(asked);
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const height = paint(pen, summary);
  Object.assign(canvas, { width: WIDTH * SCALE, height: height * SCALE });
  pen.scale(SCALE, SCALE);
  pen.fillStyle = COLOURS.felt;
  pen.fillRect(0, 0, WIDTH, height);
  paint(pen, summary);
  // Where no file can be saved, there is still a picture to hold a finger on.
  const picture = canvas.toDataURL("image/png");
  const made = find("#made", HTMLElement);
  find("img", HTMLImageElement, made).src = picture;
  made.hidden = false;
  made.scrollIntoView({ block: "nearest" });
  // Not toBlob, since sharing must begin while the tap still counts.
  const bytes = Uint8Array.from(atob(picture.split(",")[1]), (byte) => byte.charCodeAt(0));
  download(new File([bytes], summary.file, { type: "image/png" }));
});
