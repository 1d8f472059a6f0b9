const REGISTRY_NAMES = 'npmjs|yarnpkg|pypi|pythonhosted|rubygems|crates|packagist|anaconda|nuget|jsr|ghcr|quay|gcr';
const REGISTRY_HOSTS = [
  new RegExp(`\\b([\\w-]+\\.)*(${REGISTRY_NAMES})\\.(org|com|io)\\b`, 'g'),
  /\b([\w-]+\.)*docker\.io\b/g,
  /\b(registry|repo1?|proxy|sum|deb|plugins)\.(?!example\.)([a-z]+\.)+(org|io)\b/g,
];

/** The only changes made to what a tool printed: where it was installed, registries' hosts, and loopback stand-ins. */
export function scrub(output, tools) {
  const installed = new RegExp(`${tools}/[\\w-]+`, 'g');
  return REGISTRY_HOSTS.reduce((text, host) => text.replace(host, 'registry.example.com'), output)
    .replace(installed, '/usr/local')
    .replace(/(?<![\w.])\/root\//g, '/home/ci/')
    .replaceAll('127.0.9.', '203.0.113.');
}
