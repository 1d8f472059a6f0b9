import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { shorten } from '../model/text.js';

/** Drawn twice, since text in a picture that is scaled to a phone's width is too small to read. */
const SIZES = { wide: { width: 640, labels: 14, characters: 44 }, narrow: { width: 340, labels: 6, characters: 24 } };
const CHARACTER_WIDTH = 7.2;
export const CHARTED_ROWS = 8;
type Size = (typeof SIZES)[keyof typeof SIZES];

export interface Bar {
  /** Its place on the axis. */
  label: string;
  value: number;
  /** Which of the stylesheet's colours. */
  series: number;
  href: string;
  /** For the tooltip, and for screen readers. */
  description: string;
}

const marks = { fill: (bar: Bar): string => `var(--series-${bar.series})`, href: 'href', title: 'description', rx: 1 };

/** Bars over time, in order and with the empty ones, stacked by series. Each is a link. */
export function columnChart(bars: Bar[], name: string, tall = false): string {
  const axis = [...new Set(bars.map(({ label }) => label))];
  const totals = axis.map((label) => bars.reduce((sum, bar) => (bar.label === label ? sum + bar.value : sum), 0));
  const peak = Math.max(1, ...totals);
  return draw(name, ({ labels, width }) => ({
    height: tall ? Math.max(230, width * 0.6) : 230,
    marginLeft: 36,
    x: {
      domain: axis,
      type: 'band',
      label: null,
      tickSize: 0,
      padding: 0.22,
      ticks: axis.filter((_, index) => (axis.length - 1 - index) % Math.ceil(axis.length / labels) === 0),
    },
    y: {
      domain: [0, peak],
      nice: true,
      grid: true,
      label: null,
      tickSize: 0,
      ticks: Math.min(4, Math.ceil(peak)),
      tickFormat: '~s',
    },
    marks: [
      Plot.barY(
        bars.filter(({ value }) => value > 0),
        { ...marks, x: 'label', y: 'value', insetTop: 0.5 },
      ),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
    ],
  }));
}

/** The top of a ranking, or null for an empty one. Each bar is a link. */
export function rowChart(ranking: Bar[], name: string): string | null {
  const bars = ranking.slice(0, CHARTED_ROWS);
  if (bars.length === 0) return null;
  const rows = bars.map((bar, index) => ({ ...bar, index }));
  const row = { y: 'index', x: 'value' };
  return draw(name, ({ characters }) => ({
    height: 32 * bars.length,
    marginTop: 0,
    marginBottom: 0,
    marginLeft: CHARACTER_WIDTH * Math.min(characters, Math.max(...bars.map(({ label }) => label.length))) + 8,
    marginRight: 44,
    x: { axis: null, domain: [0, Math.max(1, ...bars.map(({ value }) => value))] },
    y: {
      type: 'band',
      label: null,
      tickSize: 0,
      padding: 0.3,
      tickFormat: (index: number) => shorten(bars[index]?.label ?? '', characters),
    },
    marks: [
      Plot.barX(rows, { ...marks, ...row }),
      Plot.text(rows, { ...row, text: 'value', textAnchor: 'start', dx: 5 }),
    ],
  }));
}

function draw(name: string, optionsFor: (size: Size) => Plot.PlotOptions): string {
  return Object.entries(SIZES)
    .map(([sizeName, size]) => {
      const { document } = parseHTML('<html></html>');
      const svg = Plot.plot({
        ...optionsFor(size),
        document,
        width: size.width,
        ariaLabel: name,
        color: { type: 'identity' },
      });
      // The content security policy allows no inline style; the stylesheet has what it said.
      svg.querySelector('style')?.remove();
      svg.setAttribute('class', `chart ${sizeName}`);
      svg.setAttribute('role', 'group');
      return String(svg.outerHTML);
    })
    .join('');
}
