import { COMPLAINT } from './value.js';

// Every repeat is bounded, or is masked and passed, so the time is linear.

/** Not a variable, another option, a mask or a message. */
const VALUE = String.raw`(?!["']?(?:\$(?:[{(]|[A-Z_][A-Z\d_]*\b|[a-z_]+\b)|%s|\[(?:REDACTED|MASKED)\]|\*{3})|[-<|]|(?<= )${COMPLAINT})(?:"[^"\n]{1,4096}"|'[^'\n]{1,4096}'|["']?[^\s"']+)`;
const LATER = String.raw`\b[^\n|;&]{0,256}? `;
const QUOTED = String.raw`\\?(?:'[^'\n]{1,256}'|"[^"\n]{1,256}")`;

/** Programs, and the short option with which each takes a password. */
const OPTIONS: [programs: string, option: string][] = [
  ['(?:redis|valkey|keydb)-(?:cli|benchmark)', '-a +'],
  ['mariadb(?:-[a-z]{1,8})?|7z[ar]?|(?:un)?rar', '-p'],
  ['mongo(?:sh|dump|restore|export|import)?|cqlsh|cypher-shell|(?:unlock|create)-keychain|couchbase-cli', '-p +'],
  ['sqlcmd|bcp|osql|isql|(?:un)?zip|mosquitto_[ps]ub|ipmitool|security import', '-P ?'],
  ['ldap(?:search|add|modify|delete|passwd|whoami)', '-w +'],
  ['openssl (?:enc|aes[\\w-]{0,12})', '-[kK] +'],
  ['ssh-keygen', '-[NP] +'],
  ['signtool(?:\\.exe)?', '/p +'],
  ['twine upload', '-p +'],
  ['nuget', '(?:-k|-ApiKey) +'],
];

/** Keys of a table, a cache or a project, and those that are meant to be seen. */
const NO_SECRET_KEY =
  'CACHE|PRIMARY|FOREIGN|UNIQUE|SORT|PARTITION|ROUTING|PROJECT|ISSUE|OBJECT|S3|STATE|PUBLIC|PUB|IDEMPOTENCY|LOOKUP|GROUP';

const introducing = (before: string, value = VALUE, flags = 'g'): RegExp => new RegExp(`(${before})${value}`, flags);

/** The places where commands and statements take a password, however weak. The first group stays. */
export const PASSWORD_PLACES = [
  ...OPTIONS.map(([programs, option]) =>
    introducing(String.raw`\b(?:${programs})${LATER}${option.replace('+', '{1,8}')}`),
  ),
  introducing(
    String.raw`(?<![\w-])--?(?:(?:src|dest)?(?:store|key)pass|pass(?:word|wd|phrase)|requirepass|masterauth|pw)[ =]|(?<= )-Password |ConvertTo-SecureString (?:-String )?|-Dsonar\.login=|\bvault login `,
  ),
  introducing(String.raw`\bcurl${LATER}(?:-[fiksSLv]{0,6}[uU] ?|--proxy-user )["']?[^\s:"']{1,128}:`),
  introducing(String.raw`(?<![\w-])(?:-pass(?:in|out)?|--(?:ks|key)-pass) pass:`),
  introducing(
    String.raw`\b(?:htpasswd -(?=\w{0,4}b)(?:\w{0,4}n\w{0,4}|[^\Wn]{1,5} \S{1,256})|rabbitmqctl (?:add_user|change_password)) \S{1,128} `,
  ),
  introducing(
    String.raw`\b(?:smbclient${LATER}-U ?[^\s%]{1,128}%|(?:sqlplus|expdp|impdp) (?:-\w )?\w{1,64}/)`,
    String.raw`[^\s@$]+`,
  ),
  introducing(
    String.raw`(?:\bhttps? (?:[^\n]{0,64} )?-a|\blftp -u|--(?:proxy-user|(?:src-|dest-)?creds))[ =][\w.@-]{1,128}[:,]`,
  ),
  introducing(
    String.raw`\b(?:echo|printf) (?:-n |["']?%s(?:\\n)?["']? )?`,
    String.raw`(?=[^\n|]{1,512}\| ?(?:[^\n|]{0,256}?(?:\blogin\b|-stdin\b|--with-token|--passphrase-fd|passwd\b|\bkinit\b)|sudo -S))${VALUE}`,
  ),
  introducing(String.raw`--password-stdin[^\n<]{0,256}<<< ?`),
  introducing(
    String.raw`(?:\b(?:user|to|role) [^\n]{1,128} |^[ \t]{0,32}|['\x60] )IDENTIFIED (?:WITH \S{1,64} )?(?:BY|AS) (?:PASSWORD )?`,
    QUOTED,
    'gim',
  ),
  introducing(String.raw`\bIDENTIFIED BY (?!PASSWORD |RANDOM )`),
  introducing(String.raw`\bSET PASSWORD FOR \S{1,128} ?= ?`, QUOTED, 'gi'),
  // Connection strings that have no `://`.
  introducing(
    String.raw`(?<![\w.-])[\w.-]{1,64}:`,
    String.raw`(?!\/\/|\$|\[MASKED\])[^\s"':]{1,256}(?=@(?:tcp[46]?|unix)?\(|@\/[a-z]|@(?!sha\d)[\w.-]{1,128}:\d{2,5}\b)`,
  ),
  introducing(String.raw`\bjdbc:oracle:\w{1,8}:\w{1,64}/`, String.raw`[^\s@]+`),
  introducing(
    String.raw`\b[A-Z][A-Z\d_]{0,64}_(?:(?<!(?:${NO_SECRET_KEY})_)KEY|PW|PAT|PSK|SALT)(?:=|"?: (?=\S{1,256}$))`,
    `(?!(?:true|false|null)\\b|[/~.=])${VALUE}`,
    'gm',
  ),
  introducing(
    String.raw`\/\/(?:hooks\.[\w.-]{1,64}\/\w{1,16}\/|[\w.-]{1,128}\/(?:api\/webhooks|webhookb2|hooks)\/|api\.telegram\.org\/bot)`,
    String.raw`(?=[\w/@:-]{0,128}\d)[\w/@:-]{8,}`,
  ),
  // Source code and sentences have such names too, so here the value must have a letter and a digit.
  introducing(
    String.raw`(?:\b[a-z][a-z\d_]{0,64}_(?<!(?:${NO_SECRET_KEY})_)key["']? ?(?:=>?|:)|\b(?:api key|token|password|secret)(?: provided| given| used)?:) ?["']?`,
    String.raw`(?=[^\s"']{0,64}\d)(?=[^\s"']{0,64}[a-z])[a-z\d][\w!#$%&*+@^-]{7,256}(?![\w/(]|[.:]\w)`,
    'gi',
  ),
  introducing(String.raw`[?&](?:[\w-]{1,24}[-_])?(?:signature|hmac)=`, String.raw`[^\s&"']{8,}`, 'gi'),
];
