import { describe, expect, it } from 'vitest';
import { compileMasks } from '../../src/logs/masks.js';
import { reasonCluster } from '../../src/logs/reason-cluster.js';
import { redact } from '../../src/logs/redact.js';

const cluster = (reason: string, masks: string[] = []) => reasonCluster(compileMasks(masks)(redact(reason)));

describe('reason clusters', () => {
  it.each([
    ['order 17 took 1.5s', 'order 20456 took 2m3s'],
    ['no row 0b8f6a52-1c3d-4e5f-8a9b-0c1d2e3f4a5b', 'no row ffffffff-aaaa-4bbb-8ccc-dddddddddddd'],
    ['bad object 3f786850e387', 'bad object 89e6c98d9288'],
    ['freed twice at 0x7ffdc0de', 'freed twice at 0xabc'],
    ['dial 192.0.2.1:5432 refused', 'dial 198.51.100.27:6000 refused'],
    ['dial [2001:db8::1]:443 refused', 'dial [2001:db8:a:b::ff]:443 refused'],
    ['expired 2025-01-02T03:04:05Z', 'expired 2026-11-12T13:14:15Z'],
    ['cannot open /tmp/xQzr/a.sock', 'cannot open /tmp/build-kLmn/a.sock'],
  ])('puts %j with %j', (a, b) => {
    expect(cluster(a)).not.toBeNull();
    expect(cluster(a)).toEqual(cluster(b));
  });

  it.each([
    ['undefined method name', 'undefined method email'],
    ['cart.ts: error TS2322', 'cart.ts: error TS2345'],
    ['lodash: CVE-2021-23337', 'lodash: CVE-2020-8203'],
  ])('keeps %j from %j', (a, b) => {
    expect(cluster(a)?.id).not.toBe(cluster(b)?.id);
  });

  it.each(['', 'ERROR: Job failed: exit code 1', '1 test failed', 'Process completed with exit code 2.'])(
    'forms none for %j',
    (reason) => {
      expect(cluster(reason)).toBeNull();
    },
  );

  it("applies a project's masks first", () => {
    expect(cluster('tenant blue is locked', ['tenant (\\w+)'])?.key).toBe('tenant % is locked');
  });

  it('has a stable id that names the algorithm', () => {
    expect(cluster('order 17 is locked')).toEqual({
      id: 'reason-v1/4dc82c7a7db5cd5a93d5df38bb1235e0',
      key: 'order % is locked',
    });
  });
});
