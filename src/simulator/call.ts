import type { Instant } from '../model/time.js';
import { Refusal, type SimProject, type SimUser } from './records.js';
import type { World } from './world.js';

const MAX_COUNTED = 10_000;

export interface ApiRequest {
  method: string;
  /** After `/api/v4`, with the query. */
  path: string;
  token: string | undefined;
  body: Record<string, unknown>;
}

/** One authenticated request to the simulated API. */
export class Call {
  readonly response: { status: number; headers: Record<string, string> };
  readonly #url: URL;

  constructor(
    readonly world: World,
    readonly user: SimUser,
    readonly request: ApiRequest,
    private readonly segments: Record<string, string>,
  ) {
    this.response = { status: request.method === 'POST' ? 201 : 200, headers: {} };
    this.#url = new URL(`${world.url}/api/v4${request.path}`);
  }

  /** From the path, the query or the body. */
  param(name: string): string | undefined {
    const segment = this.segments[name];
    if (segment !== undefined) return decodeURIComponent(segment);
    const query = this.#url.searchParams.getAll(name);
    const value = query.length > 0 ? query : this.request.body[name];
    return value === undefined || value === null ? undefined : String(value);
  }

  list(name: string): string[] {
    return (this.param(name) ?? this.param(`${name}[]`) ?? '').split(',').filter(Boolean);
  }

  /** Whether `actual` passes the filter of this name, or there is none. */
  allows(name: string, actual: string | number): boolean {
    const wanted = this.param(name);
    return wanted === undefined || wanted === String(actual);
  }

  /** Applies the inclusive filters `PREFIX_after` and `PREFIX_before`. */
  within(prefix: string, instant: Instant): boolean {
    const [after, before] = ['after', 'before'].map((side) => Date.parse(this.param(`${prefix}_${side}`) ?? ''));
    return !(instant < Number(after)) && !(instant > Number(before));
  }

  project(minimumRole = 0): SimProject {
    const ref = this.param('project')?.toLowerCase();
    const project = this.world.projects.find(({ id, path }) => String(id) === ref || path.toLowerCase() === ref);
    if (!project || !this.world.canSee(this.user, project)) throw new Refusal(404, '404 Project Not Found');
    if (this.world.roleOf(this.user, project) < minimumRole) throw new Refusal(403, '403 Forbidden');
    return project;
  }

  /** The page that was asked for, with GitLab's paging headers. */
  page<Item>(items: Item[], toPayload: (item: Item) => object): object[] {
    const size = Math.min(Number(this.param('per_page') ?? 20), 100);
    const page = Number(this.param('page') ?? 1);
    const hasNext = page * size < items.length;
    const { headers } = this.response;
    headers['x-page'] = String(page);
    headers['x-per-page'] = String(size);
    headers['x-next-page'] = hasNext ? String(page + 1) : '';
    if (items.length <= MAX_COUNTED) {
      headers['x-total'] = String(items.length);
      headers['x-total-pages'] = String(Math.ceil(items.length / size) || 1);
    }
    if (hasNext) {
      const next = new URL(this.#url);
      next.searchParams.set('page', String(page + 1));
      headers.link = `<${next}>; rel="next"`;
    }
    return items.slice((page - 1) * size, page * size).map(toPayload);
  }
}

export function found<Item>(item: Item | undefined): Item {
  if (item === undefined) throw new Refusal(404, '404 Not found');
  return item;
}

/** Handlers by `METHOD /path`. Each returns the body: an object for JSON, or bytes for plain text. */
export type Routes = Record<string, (call: Call) => object>;
