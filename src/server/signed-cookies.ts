import { createHmac } from 'node:crypto';
import type { CookieOptions, Request, Response } from 'express';
import { jwtVerify, SignJWT } from 'jose';
import type { z } from 'zod';
import type { Clock } from '../model/time.js';

/** Cookies that expire and cannot be forged. Every replica with the same secrets can read them, so nothing is stored. */
export class SignedCookies {
  readonly #key: Buffer;
  readonly #options: CookieOptions;

  constructor(
    secrets: string[],
    private readonly dashboardUrl: string,
    private readonly now: Clock,
  ) {
    const { pathname, protocol } = new URL(dashboardUrl);
    this.#key = createHmac('sha256', JSON.stringify(secrets)).update('cookies').digest();
    // `lax`, since people arrive by links from GitLab and from chat.
    this.#options = { path: pathname, secure: protocol === 'https:', httpOnly: true, sameSite: 'lax' };
  }

  async set(response: Response, name: string, data: object, lifetime: number): Promise<void> {
    const value = await new SignJWT({ data })
      .setProtectedHeader({ alg: 'HS256' })
      .setAudience(this.dashboardUrl + name)
      .setExpirationTime(new Date(this.now() + lifetime))
      .sign(this.#key);
    response.cookie(name, value, { ...this.#options, maxAge: lifetime });
  }

  /** Null if it is missing, expired or not ours. Another bot on the same host may have set one of the same name. */
  async get<Data>(request: Request, name: string, schema: z.ZodType<Data>): Promise<Data | null> {
    const checks = { algorithms: ['HS256'], audience: this.dashboardUrl + name, currentDate: new Date(this.now()) };
    for (const cookie of request.headers.cookie?.split(/;\s*/) ?? []) {
      if (!cookie.startsWith(`${name}=`)) continue;
      const verified = await jwtVerify(cookie.slice(name.length + 1), this.#key, checks).catch(() => null);
      if (verified) return schema.safeParse(verified.payload.data).data ?? null;
    }
    return null;
  }

  clear(response: Response, name: string): void {
    response.clearCookie(name, this.#options);
  }
}
