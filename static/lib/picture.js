// A square picture for a chat: the goat over a few lines. It is drawn on the phone, so it needs no
// server, and has the phone's own fonts and emoji.

import { h, holdTaps } from "./dom.js";
import { shareOrDownload } from "./download.js";
import { _ } from "./words.js";

/**
 * @typedef {object} Line
 * @property {keyof typeof LOOKS} look
 * @property {string | string[]} text A list has one part for each side, in that side's colour.
 * @property {string} [between] What stands between the parts.
 */
/** @typedef {{side: number, lines: Line[], file: string}} Picture `side` colours the horns. */
/** @typedef {{text: string, colour: string}} Word */
/** @typedef {{font: string, height: number, words: Word[]}} Row */

const [SIZE, MARGIN, LEAST_GOAT, MOST_GOAT] = [1080, 56, 200, 400];
// These are the dark colours of base.css. The picture is the same whichever the phone uses.
const [FELT, GLOW, INK, DIM, GOOD] = ["#0e261e", "#1f4a38", "#f4f1e6", "#a9c0b4", "#5fd39a"];
const SIDES = "#f2c14e #8fd0ff #ffa99a #a8e6a1 #d9b8ff #7fe3d4 #ffc08a #ffb3d9 #d6dde0".split(" ");
const LOOKS = {
  label: { size: 38, weight: 400, colour: DIM },
  names: { size: 84, weight: 700, colour: "" },
  score: { size: 160, weight: 700, colour: INK },
  news: { size: 58, weight: 700, colour: GOOD },
  row: { size: 44, weight: 400, colour: INK },
  foot: { size: 36, weight: 400, colour: DIM },
};

/** @param {Word[]} words */
const textOf = (words) => words.map(({ text }) => text).join("");

/**
 * Breaks the lines into rows that fit the picture's width, with the type at `scale` of its size.
 * @type {(pen: CanvasRenderingContext2D, picture: Picture, scale: number) => Row[]}
 */
function rowsOf(pen, { lines, side }, scale) {
  return lines.flatMap(({ look, text, between = "" }) => {
    const { size, weight, colour } = LOOKS[look];
    const font = `${weight} ${size * scale}px system-ui, sans-serif`;
    const words = Array.isArray(text)
      ? text.map((part, at) => [
          { text: at ? between : "", colour },
          { text: part, colour: SIDES[at] },
        ])
      : (look === "label" ? text.toUpperCase() : text)
          .split(/(?= )/)
          .map((word) => [{ text: word, colour: colour || SIDES[side] }]);
    /** @type {Word[][]} */
    const rows = [];
    pen.font = font;
    for (const next of text ? words : []) {
      const row = rows.at(-1);
      if (row && pen.measureText(textOf([...row, ...next])).width <= SIZE - 2 * MARGIN)
        row.push(...next);
      else rows.push(next.slice(-1).map((word) => ({ ...word, text: word.text.trim() })));
    }
    return rows.map((words) => ({ font, height: size * scale * 1.3, words }));
  });
}

/** @type {(pen: CanvasRenderingContext2D, goat: SVGSVGElement, horns: string, top: number, height: number) => void} */
function paintGoat(pen, goat, horns, top, height) {
  const box = goat.viewBox.baseVal;
  const scale = height / box.height;
  const [hornsPath, head, eyes] = [...goat.children].map(
    (path) => new Path2D(path.getAttribute("d") ?? ""),
  );
  pen.setTransform(
    scale,
    0,
    0,
    scale,
    SIZE / 2 - (box.x + box.width / 2) * scale,
    top - box.y * scale,
  );
  Object.assign(pen, { lineCap: "round", lineWidth: 4, strokeStyle: horns }).stroke(hornsPath);
  Object.assign(pen, { fillStyle: INK }).fill(head);
  Object.assign(pen, { lineWidth: 2.5, strokeStyle: FELT }).stroke(eyes);
  pen.resetTransform();
}

/** @type {(pen: CanvasRenderingContext2D, picture: Picture, goat: SVGSVGElement) => void} */
function paint(pen, picture, goat) {
  const glow = pen.createRadialGradient(SIZE / 2, SIZE / 3, 0, SIZE / 2, SIZE / 3, SIZE * 0.7);
  glow.addColorStop(0, GLOW);
  glow.addColorStop(1, FELT);
  Object.assign(pen, { fillStyle: glow, textBaseline: "middle" }).fillRect(0, 0, SIZE, SIZE);

  /** @param {Row[]} rows */
  const roomLeft = (rows) => rows.reduce((room, { height }) => room - height, SIZE - 2.5 * MARGIN);
  let rows = rowsOf(pen, picture, 1);
  for (let scale = 0.9; roomLeft(rows) < LEAST_GOAT; scale *= 0.9)
    rows = rowsOf(pen, picture, scale);
  const goatHeight = Math.min(roomLeft(rows), MOST_GOAT);
  let y = MARGIN + (roomLeft(rows) - goatHeight) / 2;
  paintGoat(pen, goat, SIDES[picture.side], y, goatHeight);
  y += goatHeight + MARGIN / 2;

  for (const { font, height, words } of rows) {
    pen.font = font;
    const whole = pen.measureText(textOf(words)).width;
    // A single word that is wider than the picture is squeezed.
    const squeeze = Math.min((SIZE - 2 * MARGIN) / whole, 1);
    let x = (SIZE - whole * squeeze) / 2;
    for (const { text, colour } of words) {
      const width = pen.measureText(text).width * squeeze;
      Object.assign(pen, { fillStyle: colour }).fillText(text, x, y + height / 2, width);
      x += width;
    }
    y += height;
  }
}

/** @type {(src: string, alt: string) => void} */
function show(src, alt) {
  const close = h("form", { method: "dialog" }, h("button.button.main", null, _("Close")));
  const hint = h("p", null, _("Hold the picture to copy or save it."));
  const dialog = h(
    "dialog.picture",
    { "aria-label": _("Share") },
    h("img", { src, alt }),
    hint,
    close,
  );
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("popstate", () => dialog.remove(), { once: true });
  document.body.append(dialog);
  /** @type {HTMLDialogElement} */ (dialog).showModal();
}

/**
 * Sends the picture to the share sheet. Without one it is downloaded, and shown as well, since some
 * browsers ignore a download without a word.
 * @type {(picture: Picture, goat: Node) => Promise<void>}
 */
export async function sharePicture(picture, goat) {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const pen = canvas.getContext("2d");
  if (!pen || !(goat instanceof SVGSVGElement)) return;
  paint(pen, picture, goat);
  // Not toBlob, since sharing must begin while the tap still counts.
  const src = canvas.toDataURL("image/png");
  const bytes = Uint8Array.from(atob(src.split(",")[1]), (byte) => byte.charCodeAt(0));
  // A second tap would find the share sheet busy, or would land on Close.
  holdTaps("sharing");
  const sent = await shareOrDownload(new File([bytes], picture.file, { type: "image/png" }));
  const words = picture.lines.map(({ text, between }) => [text].flat().join(between));
  if (sent.downloaded || sent.problem) show(src, words.filter(Boolean).join("\n"));
}
