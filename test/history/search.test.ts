import { expect, it } from 'vitest';
import { searchHistory } from '../../src/history/search/search.js';
import { DAY, HOUR } from '../../src/model/time.js';
import { onEachDatabase } from '../support/databases.js';
import { GITLAB, NOW, writtenHistory } from '../support/written-history.js';

onEachDatabase('a search', (newDatabase) => {
  async function searchable() {
    const history = await writtenHistory(await newDatabase(), { history: { masks: ['tenant (\\w+)'] } });
    const find = async (text, place = {}) => {
      const { clusters, breaks } = await searchHistory(history.sources, text, place, 10);
      return [...clusters.map(({ title }) => title), ...breaks.map(({ test, job }) => `break of ${test ?? job}`)];
    };
    return { ...history, find };
  }

  it('finds a short error among the long words of several lines', async () => {
    const { pipeline, find } = await searchable();
    await pipeline([{ reason: 'KeyError: key not found: :vat' }, { reason: 'the cart is out of order' }]);
    const noise = [...'abcdefghijklmnopqrstuvwxyz'].map((letter) => `Downloading artifacts_of_${letter}`);

    for (const separator of ['\n', ' '])
      expect(await find([...noise, 'KeyError: key not found: :vat', 'Cleaning up'].join(separator))).toEqual([
        'KeyError: key not found: :vat',
      ]);
  });

  it('finds a pipeline, a job and an incident by its number, and an incident by its address', async () => {
    const { pipeline, broke, incident, find } = await searchable();
    const { id } = await pipeline([{ reason: 'the cart is out of order' }, { reason: 'the till is empty' }]);
    const open = await incident([await broke({ job: 'lint', since: NOW - DAY, minutes: 5 })]);
    const hidden = await incident([await broke({ job: 'audit', since: NOW - DAY, minutes: 5 })], {
      confidential: true,
    });

    expect((await find(`#${id}`)).sort()).toEqual(['the cart is out of order', 'the till is empty']);
    expect(await find(String(id * 100 + 1))).toEqual(['the till is empty']);
    for (const text of [`#${open.iid}`, `${open.url}#note_7`, `acme/incidents#${open.iid}`])
      expect(await find(text)).toEqual(['break of lint']);
    for (const text of [
      String(id),
      hidden.url,
      `#${hidden.iid}`,
      `acme/incidents#${hidden.iid}`,
      `acme/app#${open.iid}`,
      `${GITLAB}/acme/app/-/issues/${open.iid}`,
      '#99999999999',
    ])
      expect(await find(text), text).toEqual([]);
    for (const text of [`#${id}`, open.url]) expect(await find(text, { projectIds: [2] }), text).toEqual([]);
  });

  it('finds a line as people paste it, and no other error', async () => {
    const { pipeline, find } = await searchable();
    const reasons = [
      'TimeoutError: order 1234 got no answer after 30s',
      'No space left on device (script)',
      'tenant red is locked',
      'the cart service is out of order',
      'Größe überschritten für 100% der Läufe',
    ];
    await pipeline(
      reasons.map((reason) => ({ reason })),
      { at: NOW - 89 * DAY },
    );
    await pipeline([{ test: 'Cart::sums', reason: 'expected a total', logged: 'Failure/Error: cart.total wobbles' }]);
    const timeout = ['TimeoutError: order % got no answer after %'];

    expect(await find('TimeoutError: order 77 got no answer after 5s')).toEqual(timeout);
    expect(
      await find('2026-12-16T09:00:00.123456Z 01E \x1b[31mE   TimeoutError: order 9 got no answer after 2s\x1b[0m\r\n'),
    ).toEqual(timeout);
    expect(await find('timeouterror')).toEqual(timeout);
    expect(await find('answer  order')).toEqual(timeout);
    expect(await find('write /tmp/x1/out.bin: No space left on device')).toEqual(['No space left on device (script)']);
    expect(await find('tenant blue is locked')).toEqual(['tenant % is locked']);
    expect(await find('Größe überschritten')).toHaveLength(1);
    expect(await find('Failure/Error: cart.total wobbles')).toEqual(
      expect.arrayContaining(['expected a total', 'Cart::sums']),
    );
    for (const text of ['the login service is out of order', '%', '_', "'; --", '\\', ' ', 'x'.repeat(5000)])
      expect(await find(text)).toEqual([]);
  });

  it('finds a test under its other names, the closest first', async () => {
    const { pipeline, broke, find } = await searchable();
    const tests = [
      'tests.test_tax::test_total[eur]',
      'tests.test_tax::test_total_with_vat',
      'tests.test_cart::test_sum',
    ];
    await pipeline(tests.map((test) => ({ test, reason: 'failed' })));
    await broke({ test: tests[2] });

    expect(await find('tests/test_tax.py::test_total[usd]')).toEqual(['tests.test_tax::test_total[%]']);
    expect(await find('FAILED tests/test_cart.py::test_sum - assert 1 == 2')).toEqual([
      tests[2],
      `break of ${tests[2]}`,
    ]);
    expect(await find('test_total')).toHaveLength(2);
    expect(await find('test_total', { projectIds: [2] })).toEqual([]);
  });

  it("finds a file's tests and breaks by its path, as people copy it", async () => {
    const { pipeline, broke, find } = await searchable();
    const file = 'spec/models/cart_spec.rb';
    await pipeline([
      { test: 'Cart::sums its lines', file, reason: 'failed' },
      { test: 'Cart::has an id', file: 'spec/requests/cart_spec.rb', reason: 'failed' },
      { test: 'com.acme.TaxTest::adds', reason: 'failed' },
      { test: 'com.acme.TaxTest::rounds', reason: 'failed' },
      { test: 'tests.test_till.TestDrawer::test_opens', reason: 'failed' },
    ]);
    await pipeline([{ test: 'Cart::has an id', file: 'spec/secret_spec.rb', reason: 'failed' }], {
      project: 'acme/shop',
    });
    await broke({ test: 'Cart::sums its lines', file });

    for (const text of [
      file,
      `./${file}:12`,
      `/builds/acme/app/${file}:12:5`,
      'spec\\models\\Cart_Spec.rb',
      `${GITLAB}/acme/app/-/blob/main/${file}?ref_type=heads#L12`,
      'spec/models/',
    ])
      expect(await find(text), text).toEqual(['Cart::sums its lines', 'break of Cart::sums its lines']);
    expect(await find('cart_spec.rb')).toEqual(expect.arrayContaining(['Cart::sums its lines', 'Cart::has an id']));
    expect(await find('src/test/java/com/acme/TaxTest.java')).toHaveLength(2);
    expect(await find('com.acme.TaxTest.adds')).toEqual(['com.acme.TaxTest::adds']);
    expect(await find('tests/test_till.py')).toEqual(['tests.test_till.TestDrawer::test_opens']);
    for (const text of ['lib/cart_spec.rb', 'other/test_till.py', 'spec/secret_spec.rb'])
      expect(await find(text, { projectIds: [1] }), text).toEqual([]);
  });

  it("finds the clusters and the break of a pipeline's, a job's or a merge request's address", async () => {
    const { pipeline, broke, find } = await searchable();
    const failures = [
      { job: 'lint', reason: 'the style is off' },
      { job: 'build', reason: 'the linker gave up' },
    ];
    const first = await pipeline(failures, { at: NOW - 3 * HOUR });
    const { breakId } = await broke({ pipelineId: first.id, job: 'lint' });
    const later = await pipeline(failures.slice(0, 1));
    await pipeline(failures.slice(0, 1), { iid: 12 });
    const lint = ['the style is off', 'break of lint'];

    expect(await find(`${first.url}/failures?x=1`)).toEqual([
      'the style is off',
      'the linker gave up',
      'break of lint',
    ]);
    for (const text of [
      first.jobUrl,
      later.url,
      `see ${later.jobUrl}#L12`,
      `${GITLAB}/acme/app/-/merge_requests/12/diffs`,
      '!12',
    ])
      expect(await find(text)).toEqual(lint);
    expect(await find(breakId)).toEqual(['break of lint']);
    expect(await find(`${GITLAB}/acme/app/-/pipelines/1`)).toEqual([]);
    expect(await find(first.url, { projectIds: [2] })).toEqual([]);
  });
});
