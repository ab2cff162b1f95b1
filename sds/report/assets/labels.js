// Places labels on the map where they cover nothing.

const LETTER_WIDTH = 0.68; // of the font's size, for a wide bold face
const CLEARANCE = 26; // round the middle of a token, whichever way it faces
const LABEL_RINGS = 8;

// A unit's name without its owner or its brackets. A twin keeps its number.
function shortName({ name, owner }) {
  const [, design, twin = ""] = /^(.*?)( #\d+)?$/s.exec(name.replace(`${owner}'s `, ""));
  return shortened(design.replace(/ ?\([^)]*\)/g, ""), 22) + twin;
}

class LabelRoom {
  // `taken` has the middles of the tokens and other marks.
  constructor(view, size, taken) {
    Object.assign(this, { view, size });
    this.boxes = taken.map(([x, y]) => [x, y, CLEARANCE, CLEARANCE]);
  }

  // The nearest free place, with a line to what it names if that is not next to it.
  label(at, text) {
    const half = [(text.length * LETTER_WIDTH * this.size) / 2, 0.7 * this.size];
    for (let ring = 0; ring < LABEL_RINGS; ring += 1) {
      const gap = CLEARANCE + 1 + (ring * HEX_HEIGHT) / 2;
      for (const [right, down] of [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]]) {
        const x = this.within(at[0] + right * (gap + half[0]), half[0]);
        const y = at[1] + down * (gap + half[1]);
        if (!this.isFree([x, y, ...half])) continue;
        this.boxes.push([x, y, ...half]);
        const end = [clamp(at[0], x - half[0], x + half[0]), clamp(at[1], y - half[1], y + half[1])];
        const start = at.map((from, n) => from + ((end[n] - from) * 15) / gap / Math.SQRT2);
        return [
          ring > 0 && svg("path", { class: "leader", d: `M${point(start)}L${point(end)}` }),
          svg("text", { class: "label", x, y, dy: "0.35em" }, text),
        ];
      }
    }
    return [];
  }

  within(x, halfWidth) {
    return clamp(x, this.view.x + halfWidth, this.view.x + this.view.width - halfWidth);
  }

  isFree([x, y, width, height]) {
    const inView = y - height >= this.view.y && y + height <= this.view.y + this.view.height;
    const clear = ([a, b, w, h]) => Math.abs(a - x) >= w + width || Math.abs(b - y) >= h + height;
    return inView && this.boxes.every(clear);
  }
}
