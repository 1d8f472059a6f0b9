// Usage: npm run docs:screenshot, after `npm run build`
// Takes docs/dashboard.png from the demo. It needs Chromium, on the PATH or named in CHROMIUM.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const inPackage = (file) => fileURLToPath(new URL(`../${file}`, import.meta.url));
const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!executablePath) throw new Error('No Chromium is on the PATH or named in CHROMIUM.');

async function signInOf(demo) {
  let printed = '';
  for await (const chunk of demo.stdout.iterator({ destroyOnReturn: false })) {
    printed += chunk;
    const [, url, password] = /Dashboard: (\S+)\s+Password: +(\S+) /.exec(printed) ?? [];
    if (url) return { url, password };
  }
  throw new Error('The demo ended without serving the dashboard.');
}

const demo = spawn(process.execPath, [inPackage('dist/cli/main.js'), 'demo', '--serve'], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
try {
  const { url, password } = await signInOf(demo);
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({
    httpCredentials: { username: 'anyone', password },
    viewport: { width: 1280, height: 800 },
  });
  await page.goto(url);
  await page.screenshot({ path: inPackage('docs/dashboard.png'), fullPage: true });
  await browser.close();
} finally {
  demo.kill();
}
