/** Few programs know `non-scaling-stroke`, so such a shape is rewritten in pixels. */
import { rounded } from './svg';

const ACROSS = ['x', 'x1', 'x2', 'cx', 'width'];
const DOWN = ['y', 'y1', 'y2', 'cy', 'height'];
const NUMBER = /-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/g;

/** Path data without arcs, or a list of points. */
function scaledData(data: string, x: number, y: number): string {
  return data.replace(/([MLHVCSQT]?)([^MLHVCSQT]*)/gi, (_, command: string, numbers: string) => {
    const factors = { H: [x], V: [y] }[command.toUpperCase()] ?? [x, y];
    let i = 0;
    return (
      command +
      numbers.replace(NUMBER, (value) => ` ${rounded(+value * factors[i++ % factors.length])}`)
    );
  });
}

/** Stretches `copy` as the page stretches `source`, and undoes that with a transform. */
export function bakeStroke(source: SVGGraphicsElement, copy: Element): void {
  const { a: x = 0, b, c, d: y = 0 } = source.getScreenCTM() ?? {};
  const round =
    copy.hasAttribute('r') || copy.hasAttribute('rx') || /a/i.test(copy.getAttribute('d') ?? '');
  if (x <= 0 || y <= 0 || b || c || round) return;
  for (const { name, value } of [...copy.attributes]) {
    const factor = ACROSS.includes(name) ? x : DOWN.includes(name) ? y : undefined;
    if (factor)
      copy.setAttribute(
        name,
        value.replace(NUMBER, (number) => String(rounded(+number * factor))),
      );
    else if (name === 'd' || name === 'points') copy.setAttribute(name, scaledData(value, x, y));
  }
  copy.setAttribute(
    'transform',
    `${copy.getAttribute('transform') ?? ''} scale(${1 / x} ${1 / y})`.trim(),
  );
  copy.removeAttribute('vector-effect');
}
