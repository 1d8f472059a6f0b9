// Stands for every remote HTTP service. A recipe's `stub` maps patterns of "METHOD /path" to replies:
// a status, [status, body, headers], or a fault's name. Other requests are served from /srv/www.
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { join } from 'node:path';

const ADDRESS = '127.0.9.9';
const routes = Object.entries(JSON.parse(readFileSync(new URL('stub.json', import.meta.url), 'utf8')));

const FAULTS = {
  hang() {},
  reset: (response) => connections.get(response.socket.remotePort).resetAndDestroy(),
  close: (response) => response.socket.destroy(),
  cut: (response) => response.writeHead(200, { 'content-length': 4_194_304 }).write('', () => response.socket.end()),
};

/** TLS sockets cannot send a reset, so the TCP sockets beneath them are kept, by the client's port. */
const connections = new Map();

function send(response, status, body = http.STATUS_CODES[status], headers = {}) {
  const isJson = body.constructor !== String && !Buffer.isBuffer(body);
  response.writeHead(status, { 'content-type': isJson ? 'application/json' : 'text/plain', ...headers });
  response.end(isJson ? JSON.stringify(body) : body);
}

function serveFile(response, url) {
  const path = join('/srv/www', url.split('?')[0]);
  if (!existsSync(path)) return send(response, 404);
  if (statSync(path).isFile()) return send(response, 200, readFileSync(path));
  const index = join(path, 'index.html');
  send(response, 200, existsSync(index) ? readFileSync(index) : '', { 'content-type': 'text/html' });
}

function answer(request, response) {
  const reply = routes.find(([pattern]) => new RegExp(pattern).test(`${request.method} ${request.url}`))?.[1];
  request.resume().on('end', () => {
    if (reply === undefined) serveFile(response, request.url);
    else if (typeof reply === 'string') FAULTS[reply](response);
    else send(response, ...[reply].flat());
  });
}

const tls = { key: readFileSync('/run/server.key'), cert: readFileSync('/run/server.crt') };
const servers = [http.createServer(answer).listen(80, ADDRESS), https.createServer(tls, answer).listen(443, ADDRESS)];
for (const server of servers) server.on('connection', (socket) => connections.set(socket.remotePort, socket));
await Promise.all(servers.map((server) => once(server, 'listening')));
writeFileSync('/run/stub-ready', '');
