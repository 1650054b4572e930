/** Places a chart's labels beside their points, in pixels, so that none covers anything. */
import { clamp } from '../../core/base/numbers';

export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Label extends Spot {
  readonly width: number;
  readonly height: number;
  /** How far from its point it may go. Beyond `NEAR` it gets a line to the point. */
  readonly reach: number;
  /** Sooner than be left out, it covers a line or a point. */
  readonly essential?: boolean;
}

export interface Placement {
  /** From the point to the label's centre. */
  readonly dx: number;
  readonly dy: number;
  readonly far: boolean;
}

export const NEAR = 11;
const STEP = 16;
const MARKER_RADIUS = 8;
const D = Math.SQRT1_2;
// prettier-ignore
const DIRECTIONS = [[1, 0], [-1, 0], [0, 1], [0, -1], [-D, D], [D, -D], [D, D], [-D, -D]] as const;

function around({ x, y }: Spot, halfWidth: number, halfHeight = halfWidth): Box {
  return { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
}

function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function within(box: Box, area: Box): boolean {
  return (
    box.left >= area.left &&
    box.right <= area.right &&
    box.top >= area.top &&
    box.bottom <= area.bottom
  );
}

/** Specks along a line, for labels to keep off. */
export function along(from: Spot, to: Spot): Box[] {
  const length = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / 6);
  return Array.from({ length }, (_, i) =>
    around(
      { x: from.x + ((to.x - from.x) * i) / length, y: from.y + ((to.y - from.y) * i) / length },
      1,
    ),
  );
}

/** The nearest place above or below its point that is inside the area and off the obstacles. */
function squeezeIn(label: Label, obstacles: readonly Box[], area: Box): Spot | undefined {
  const { width, height } = label;
  const x = clamp(label.x, area.left + width / 2, area.right - width / 2);
  for (let gap = NEAR + STEP + height / 2; gap < area.bottom - area.top; gap += STEP) {
    for (const y of [label.y - gap, label.y + gap]) {
      const box = around({ x, y }, width / 2, height / 2);
      const inside = box.top >= area.top && box.bottom <= area.bottom;
      if (inside && !obstacles.some((other) => overlap(box, other))) return { x, y };
    }
  }
  return undefined;
}

/** Earlier labels choose first. One that finds no room is left out, as undefined. */
export function placeLabels(
  labels: readonly Label[],
  markers: readonly Spot[],
  lines: readonly Box[],
  area: Box,
): (Placement | undefined)[] {
  const markerBoxes = markers.map((marker) => around(marker, MARKER_RADIUS));
  const placed: Box[] = [];
  const strokes = [...lines];
  return labels.map((label) => {
    const { x, y, width, height, reach } = label;
    const own = around(label, 0);
    const others = markerBoxes.filter((marker) => !overlap(marker, own));
    for (let gap = NEAR; gap <= reach; gap += STEP) {
      for (const [ux, uy] of DIRECTIONS) {
        const dx = ux * gap + (Math.sign(ux) * width) / 2;
        const dy = uy * gap + (Math.sign(uy) * height) / 2;
        const box = around({ x: x + dx, y: y + dy }, width / 2, height / 2);
        const covers = (boxes: readonly Box[]): boolean =>
          boxes.some((other) => overlap(box, other));
        if (!within(box, area) || covers(markerBoxes) || covers(placed) || covers(strokes))
          continue;
        const far = gap > NEAR;
        // Without a line, a label must be nearer to its own point than to any other.
        if (
          !far &&
          others.some((other) =>
            overlap(other, around({ x: x + dx, y: y + dy }, width / 2 + 4, height / 2 + 4)),
          )
        )
          continue;
        const toCentre = far ? along(label, { x: x + dx, y: y + dy }) : [];
        const leader = toCentre.slice(1).filter((speck) => !overlap(speck, box));
        const crosses = (other: Box): boolean => leader.some((speck) => overlap(speck, other));
        if (placed.some(crosses) || others.some(crosses)) continue;
        placed.push(box);
        strokes.push(...leader);
        return { dx, dy, far };
      }
    }
    const centre = label.essential
      ? (squeezeIn(label, [...placed, ...markerBoxes], area) ?? squeezeIn(label, placed, area))
      : undefined;
    if (centre) placed.push(around(centre, width / 2, height / 2));
    return centre && { dx: centre.x - x, dy: centre.y - y, far: true };
  });
}
