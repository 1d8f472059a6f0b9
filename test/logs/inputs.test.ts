import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { compareInputs, describeInputs } from '../../src/diagnosis/judge/moves/compare-inputs.js';
import { pointersOf } from '../../src/diagnosis/judge/moves/points-at.js';
import { InputReader } from '../../src/logs/inputs/input-reader.js';
import { redact } from '../../src/logs/redact.js';
import { inputRules, readInputRules } from '../../src/rules/input-rules.js';
import { scratchDir } from '../support/stage.js';

function inputsIn(log, { pieceBytes = 64 * 1024, secrets = [] } = {}) {
  const reader = new InputReader(inputRules(), (text) => redact(text, secrets));
  const bytes = Buffer.from(log);
  for (let at = 0; at < bytes.length; at += pieceBytes) reader.push(bytes.subarray(at, at + pieceBytes));
  return describeInputs(reader.end(), inputRules());
}
const listed = (log, options) =>
  inputsIn(log, options).map(({ kind, name, versions }) => `${kind} ${name} ${versions.join(' ')}`);
const movesBetween = (before, after) =>
  compareInputs(inputsIn(before), inputsIn(after)).map(({ name, from, to }) => `${name} ${from} ${to}`);
const recorded = (name) => readFileSync(new URL(`../recordings/installs/${name}.log`, import.meta.url), 'utf8');

describe('what real tools printed', () => {
  it.each([
    ['pip', 'Shapes 1.0.0 2.0.0'],
    ['uv', 'shapes 1.0.0 2.0.0'],
    ['poetry', 'shapes 1.0.0 2.0.0'],
    ['npm', 'shapes 1.0.0 2.0.0'],
    ['npm_http', 'shapes 1.0.0 2.0.0'],
    ['yarn', 'shapes 1.0.0 2.0.0'],
    ['pnpm', 'shapes 1.0.0 2.0.0'],
    ['bundler', 'shapes 1.0.0 2.0.0'],
    ['cargo', 'shapes 1.0.0 2.0.0'],
    ['go', 'example.com/shapes v1.1.0 v1.2.0'],
    ['maven', 'com.example:shapes 1.0.0 2.0.0'],
    ['gradle', 'com.example:shapes 1.0.0 2.0.0'],
    ['apt', 'libshapes1 1:1.0.0-1 1:2.0.0-1'],
  ])('%s shows its one move', (tool, move) => {
    expect(movesBetween(recorded(`${tool}.before`), recorded(`${tool}.after`))).toEqual([move]);
  });

  it.each(['pip', 'uv', 'poetry', 'npm', 'yarn', 'pnpm', 'bundler', 'cargo', 'go'])(
    'the error after %s names the library',
    (tool) => {
      const log = recorded(`${tool}.after`);
      const excerpt = log.slice(log.lastIndexOf('\n$ ')).split('\n');
      const inputs = inputsIn(log);
      const pointerOf = pointersOf(
        { errors: excerpt.filter((line) => /Error|error\[|undefined/.test(line)), excerpt },
        inputs,
      );

      const named = inputs.filter((input) => pointerOf(input)?.evidence === 'error');
      expect(named.map(({ name }) => name.toLowerCase().replace('example.com/', ''))).toEqual(['shapes']);
    },
  );

  it.each([
    ['pip', ['tool python 3.14.6', 'package plotter 3.1.0', 'package Shapes 2.0.0']],
    ['npm', ['tool node 20.20.2', 'package shapes 2.0.0']],
    ['bundler', ['tool ruby 4.0.6', 'package shapes 2.0.0']],
    ['cargo', ['tool rustc 1.95.0', 'package shapes 2.0.0']],
    ['go', ['tool go 1.26.3', 'package example.com/shapes v1.2.0']],
  ])('%s gives its tool and packages, and not the project itself, in pieces of any size', (tool, inputs) => {
    expect(listed(recorded(`${tool}.after`), { pieceBytes: 7 })).toEqual(inputs);
  });

  it('an install that names nothing is no move and no removal', () => {
    expect(movesBetween(recorded('npm.before'), recorded('npm_silent.after'))).toEqual([]);
    expect(movesBetween(recorded('npm_silent.before'), recorded('npm.after'))).toEqual([]);
  });

  it('pip says who needs a package', () => {
    const needs = inputsIn(recorded('pip.after')).map(({ name, neededBy }) => [name, neededBy]);
    expect(Object.fromEntries(needs)).toEqual({ python: undefined, plotter: undefined, Shapes: ['plotter'] });
  });
});

const [ID, DIGEST] = ['a', 'b'].map((letter) => `sha256:${`${letter}1`.repeat(32)}`);

describe('lines that were written, and not recorded', () => {
  it('gives the runner, the image and the services, and not the helper image', () => {
    const log = [
      '\x1b[0KRunning with gitlab-runner 18.6.0 (0a1b2c3d)\x1b[0;m',
      '\x1b[0K  on docker blue-1 t2yZx8Ab, system ID: s_8990de21c550\x1b[0;m',
      'Using Docker executor with image example.com:5000/ci/python:3.12 ...',
      'Starting service postgres:16...',
      `Using docker image ${ID} for postgres:16 with digest postgres@${DIGEST} ...`,
      `Using docker image ${ID} for example.com:5000/ci/python:3.12 ...`,
      `Using docker image ${ID} for example.com/gitlab-runner-helper:v18 with digest example.com/h@${DIGEST} ...`,
    ].map((line) => `2026-12-15T09:00:00.000000Z 00O ${line}\r\n`);

    expect(listed(log.join(''))).toEqual([
      'runner gitlab-runner 18.6.0',
      'runner runner docker blue-1',
      'image example.com:5000/ci/python 3.12',
      'service postgres 16',
      `service postgres:16 ${DIGEST}`,
      `image example.com:5000/ci/python:3.12 ${ID}`,
    ]);
  });

  it.each([
    ['( 2/27) Installing musl (1.2.5-r21)', 'package musl 1.2.5-r21'],
    ['(1/2) Upgrading libssl3 (3.1.4-r0 -> 3.1.5-r0)', 'package libssl3 3.1.5-r0'],
    ['#8 3.21 Setting up libpq5:amd64 (15.8-0+deb12u1) ...', 'package libpq5 15.8-0+deb12u1'],
    ['➤ YN0085: │ + @acme/ui@npm:2.1.0, and 3 more.', 'package @acme/ui 2.1.0'],
    ['Installing nokogiri 1.16.0 (x86_64-linux) with native extensions', 'package nokogiri 1.16.0'],
    [
      'Requirement already satisfied: idna<4,>=2.5 in ./lib (from requests->-r r.txt (line 1)) (3.7)',
      'package idna 3.7',
    ],
    ['[INFO] |  \\- org.yaml:snakeyaml:jar:2.2:compile', 'package org.yaml:snakeyaml 2.2'],
    [
      'Download https://example.com/repository/public/org/yaml/snakeyaml/2.2/snakeyaml-2.2.jar',
      'package org.yaml:snakeyaml 2.2',
    ],
    ['platform linux -- Python 3.12.1, pytest-8.0.0, pluggy-1.4.0', 'tool python 3.12.1'],
  ])('%s', (line, input) => expect(listed(line)).toEqual([input]));

  it.each([
    ['a package built from the checkout', 'Created wheel for shop: filename=shop.whl\nSuccessfully installed shop-1.4'],
    ['a version made from the commit', 'Successfully installed shop-1.5.dev3+g0a1b2c3'],
    ['a folder', ' + shop==1.4 (from file:///builds/acme/shop)'],
    ['a secret', 'Successfully installed hunter2hunter2-1.0'],
  ])('%s is no input', (_, log) => expect(listed(log, { secrets: ['hunter2hunter2'] })).toEqual([]));

  it('a job that stops after the first of two environments has not moved', () => {
    const [old, recent] = ['Successfully installed Django-4.2\n', 'Successfully installed Django-5.1\n'];
    expect(movesBetween(old + recent, old)).toEqual([]);
  });

  it('an upgrade in the job is a move', () => {
    const present = 'Requirement already satisfied: pip in ./lib (24.0)\n';
    const upgrade = 'Successfully uninstalled pip-24.0\nSuccessfully installed pip-25.1\n';
    expect(movesBetween(present, present + upgrade)).toEqual(['pip 24.0 25.1']);
  });

  it('keeps a bounded number of inputs, from the start of a large log', () => {
    const many = Array.from({ length: 3000 }, (_, index) => `Installing gem${index} 1.0\n`).join('');
    expect(inputsIn(many)).toHaveLength(2000);
    expect(listed(`Using rake 13.0\n${'x'.repeat(5_000_000)}\nUsing rack 3.0\n`)).toEqual(['package rake 13.0']);
  });
});

it.each([
  ["'(?<name>'", /inputs\.yml:5: .*Invalid regular expression/],
  ["'(?<nmae>a) (?<version>b)'", /inputs\.yml:5: .*unknown group `nmae`/],
  ["{ line: '(?<name>a)', each: b }", /inputs\.yml:5: .*`each` and the group `list`/],
])('the pattern %s is refused with its line', (pattern, message) => {
  const file = path.join(scratchDir(), 'inputs.yml');
  writeFileSync(file, `sources:\n  x:\n    kind: tool\n    patterns:\n      - ${pattern}\n`);
  expect(() => readInputRules(file)).toThrow(message);
});
