import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readConnection } from '../../src/config/environment.js';
import { runCli } from '../support/cli.js';
import { breakMain, emptyStage, scratchDir } from '../support/stage.js';

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

function relay(socket, port: number) {
  const onward = connect(port, '127.0.0.1');
  for (const end of [socket, onward]) end.on('error', () => {});
  socket.pipe(onward).pipe(socket);
}

/** The simulator behind TLS with a certificate of its own, and a proxy that leads there and nowhere else. */
async function privateNetwork() {
  const stage = await emptyStage({ at: Date.now() });
  const cwd = scratchDir();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out ca.pem -days 2';
  const subject = '-subj /CN=gitlab -addext subjectAltName=DNS:localhost';
  execFileSync('openssl', `${request} ${subject}`.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key.pem', 'ca.pem'].map((name) => readFileSync(path.join(cwd, name)));
  const port = await portOf(createTlsServer({ key, cert }, (socket) => relay(socket, +new URL(stage.gitlab.url).port)));

  const tunnels = [];
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push(`${url} ${headers['proxy-authorization']} ${headers['private-token']}`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    relay(socket, port);
  });
  const env = {
    ...stage.env,
    GITLAB_URL: `https://localhost:${port}`,
    HTTPS_PROXY: `http://bot:hunter2@127.0.0.1:${await portOf(proxy)}`,
    NODE_EXTRA_CA_CERTS: path.join(cwd, 'ca.pem'),
  };
  const sweep = (more = {}) => runCli(['sweep', '--no-history'], { env: { ...env, ...more } });
  return { stage, incident: breakMain(stage), port, tunnels, sweep };
}

describe.skipIf(spawnSync('openssl', ['version']).error)('in a private network', () => {
  it('posts through HTTPS_PROXY, which never sees the token', async () => {
    const { stage, incident, port, tunnels, sweep } = await privateNetwork();

    expect(await sweep()).toMatchObject({ code: 0, stderr: '' });
    expect(stage.said(incident)[0]).toContain('user_spec.rb');
    expect(new Set(tunnels)).toEqual(new Set([`localhost:${port} Basic ${btoa('bot:hunter2')} undefined`]));
  });

  it('goes directly to a host in NO_PROXY', async () => {
    const { stage, incident, tunnels, sweep } = await privateNetwork();
    await sweep({ NO_PROXY: '.example.com,localhost' });

    expect([stage.said(incident).length, tunnels]).toEqual([1, []]);
  });

  it('refuses a certificate from an unknown authority, and says how to trust it', async () => {
    const { stage, sweep } = await privateNetwork();
    const { code, stderr } = await sweep({ NODE_EXTRA_CA_CERTS: undefined });

    expect([code, stage.gitlab.requests]).toEqual([1, []]);
    expect(stderr).toMatch(/self.signed certificate.*NODE_EXTRA_CA_CERTS/);
    expect(stderr).not.toContain('hunter2');
  });
});

it('names a proxy variable that it cannot use, without its value', () => {
  const env = { GITLAB_URL: 'https://example.com', GITLAB_TOKEN: 't', https_proxy: 'socks5://a:b@proxy.example.com' };
  expect(() => readConnection(env)).toThrow(/^https_proxy: expected an http or https address such as [^@]*$/);
});
