import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { Instant } from '../model/time.js';
import type { NamedPeriod } from './selection.js';

/** Drawn twice, since text in a picture that is scaled to a phone's width is too small to read. */
const SIZES = { wide: { width: 640, labels: 14 }, narrow: { width: 340, labels: 6 } };
export const CHARTED_ROWS = 8;
type Size = (typeof SIZES)[keyof typeof SIZES];

export interface Bar {
  period: NamedPeriod;
  value: number;
  color: string;
  href: string;
  /** Where its label leads, if not where the bar does. */
  labelHref?: string;
  /** Such as "3 jobs lost", for the tooltip and for screen readers. */
  description: string;
}

/** They stand out on both the light and the dark page. */
const PALETTE =
  '#3b6fd4 #e8833a #2a9d8f #9b5fc0 #d9b130 #d6608f #5bb4e5 #8a7a6a #7fb83f #b5352f #1f7a45 #f2a9c4 #5a4bb0 #a5dcc8'.split(
    ' ',
  );
const GOLDEN_ANGLE = 137.5;
const UNFINISHED_OPACITY = 0.45;

/** No two ranks share one. */
export function colorOf(rank: number): string {
  return PALETTE[rank] ?? `hsl(${(rank * GOLDEN_ANGLE) % 360}, 45%, ${rank % 2 ? 40 : 65}%)`;
}

/** Bars over time, in order and with the empty ones, stacked by series. Each is a link. */
export function columnChart(given: Bar[], name: string, now: Instant, tall = false): string {
  const bars = given.map(({ period: { id, short, start, end }, description, ...bar }) => {
    const isOver = !(start <= now && now < end);
    return { ...bar, label: short, isOver, description: `${id}${isOver ? '' : ', so far'}: ${description}` };
  });
  const axis = [...new Set(bars.map(({ label }) => label))];
  const totals = axis.map((label) => bars.reduce((sum, bar) => (bar.label === label ? sum + bar.value : sum), 0));
  const links = new Map(bars.map(({ label, href, labelHref }) => [label, labelHref ?? href]));
  const peak = Math.max(1, ...totals);
  const chart = draw(name, ({ labels, width }) => ({
    height: tall ? Math.max(230, width * 0.6) : 230,
    marginLeft: 36,
    x: { domain: axis, type: 'band', padding: 0.22 },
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
      Plot.axisX(
        axis.filter((_, index) => (axis.length - 1 - index) % Math.ceil(axis.length / labels) === 0),
        { label: null, tickSize: 0, href: (label: string) => links.get(label) },
      ),
      Plot.barY(
        bars.filter(({ value }) => value > 0),
        {
          ...{ x: 'label', y: 'value', fill: 'color', href: 'href', title: 'description', rx: 1, insetTop: 0.5 },
          fillOpacity: { value: ({ isOver }) => (isOver ? 1 : UNFINISHED_OPACITY), scale: null },
        },
      ),
      Plot.ruleY([0], { strokeOpacity: 0.4 }),
    ],
  }));
  const unfinished = bars.find(({ isOver, value }) => !isOver && value > 0);
  return unfinished ? `${chart}<p class="note">${unfinished.label} is not over yet, so its bar is pale.</p>` : chart;
}

/** The top of a ranking for the template `bars`, or null for an empty one. It is no picture, so that its labels can wrap. */
export function rowChart(ranking: { label: string; value: number; href: string }[], name: string): object | null {
  const bars = ranking.slice(0, CHARTED_ROWS);
  return bars.length > 0 ? { name, bars, peak: Math.max(1, ...bars.map(({ value }) => value)) } : null;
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
