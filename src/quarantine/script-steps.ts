// Reads the steps of a shell script, a Makefile or an npm script, as far as that can be done without running it.

export interface Step {
  text: string;
  /** If it fails, the steps after it do not run. */
  endsRun: boolean;
  /** If it fails, the others still run, and the whole fails. */
  sharesCode?: boolean;
  /** Where make says that it failed, such as `Makefile:3`. */
  place?: string;
  /** Those of the script that it starts. */
  inner?: Step[];
}

/** Gives a file's text, or nothing if it cannot be read. */
export type ReadFile = (path: string) => string;

const DEEPEST = 6;
const END_OF_BRANCH: Step = { text: ';;', endsRun: false };
const HERE_DOCUMENT = /<<-? *['"]?(\w+)['"]?(.*)\n[\s\S]*?^\s*\1$/gm;
const FUNCTION =
  /^([ \t]*)(?:function +([\w:-]+)(?: *\(\))?|([\w:-]+) *\(\))\s*\{(?:(.*;) *\}|([\s\S]*?)^\1\})[ \t]*$/gm;
/** As in `"$@"`, which calls the function that the script's first argument names. */
const DISPATCH = /^\$\{?(?:@|1|cmd|command|task)\b|^\$@$/i;
const COMMAND = /((?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[<>]&|&>|\|(?!\|)|[^;&|\n])*)(&&|\|\||;;|[;&\n]|$)/g;
const WORD = /'([^']*)'|"((?:\\.|[^"\\])*)"|(\S+)/g;
const PREFIX = /^(?:(?:[({]|then\b|do\b|(?:exec|time|env) |\w+=[^\s(`]* |[\w|*"-]+\) )\s*)+/;
const SHELL = /(?:^|\/)(?:ba|da|z|a)?sh$/;
const STOPS_AT_ERRORS = / -[a-z]*e| -o errexit/;

/** `stopsAtErrors` is the shell's `-e`. */
export function stepsOfShell(
  script: string,
  stopsAtErrors: boolean,
  read: ReadFile,
  depth = 0,
  outerFunctions: ReadonlyMap<string, string> = new Map(),
): Step[] {
  if (depth > DEEPEST) return [];
  const functions = new Map(outerFunctions);
  const plain = script
    .replace(/\\\n/g, ' ')
    .replace(HERE_DOCUMENT, '$2')
    .replace(/(?:^|[ \t])#.*/gm, '')
    .replace(/\|\| *\{[^}]*\bexit\b[^}]*\}/g, '|| exit')
    .replace(/^\s*else\b/gm, 'else;')
    .replace(FUNCTION, (_, _indent, named, bare, line, lines) => {
      functions.set(named ?? bare, line ?? lines);
      return '';
    });
  const commands = Array.from(plain.matchAll(COMMAND), ([, text = '', joint]) => ({ text: text.trim(), joint }));
  const steps: Step[] = [];
  let [stops, readHere] = [stopsAtErrors, read];
  for (const [index, { text: whole, joint }] of commands.entries()) {
    const text = whole.replace(PREFIX, '');
    if (text.startsWith('set ')) stops = STOPS_AT_ERRORS.test(text) || (stops && !/ \+[a-z]*e| \+o errexit/.test(text));
    readHere = readIn(/^cd ([\w./-]+)$/.exec(text)?.[1], readHere);
    const next = commands[index + 1]?.text ?? '';
    const exits = /^(?:exit|return)\b/.test(next);
    const endsRun =
      joint === '&&' || (joint === '||' ? exits : stops && joint !== '&' && !/^(?:if|elif|!) /.test(text));
    const words = Array.from(text.matchAll(WORD), ([, single, double, bare]) => single ?? double ?? bare ?? '');
    const [program = ''] = words;
    const called = [...functions].filter(([name]) => name === program || DISPATCH.test(program));
    const inner = [
      ...called.flatMap(([, body]) => [...stepsOfShell(body, stops, readHere, depth + 1, functions), END_OF_BRANCH]),
      ...stepsOfCommand(words, readHere, depth + 1),
    ];
    if (text) steps.push({ text, endsRun, sharesCode: joint === '||' && /^\w+=/.test(next), inner });
    if (joint === ';;') steps.push(END_OF_BRANCH);
  }
  return steps;
}

/** None unless the command starts a script that can be read. */
export function stepsOfCommand([program = '', ...args]: string[], read: ReadFile, depth = 0): Step[] {
  if (depth > DEEPEST) return [];
  if (/^g?make$/.test(program)) return stepsOfMake(args, read, depth);
  if (/^(?:p?npm|yarn)$/.test(program)) return stepsOfPackage(args, read, depth);
  if (/^(?:run-[sp]|npm-run-all|concurrently)$/.test(program)) return stepsOfSeveral(program, args, read, depth);
  if (SHELL.test(program)) {
    const at = args.findIndex((arg, index) => !arg.startsWith('-') && !/^-[a-z]*o$/.test(args[index - 1] ?? ''));
    const [flags, operand = ''] = [` ${args.slice(0, at).join(' ')}`, args[at]];
    return stepsOfShell(/ -[a-z]*c/.test(flags) ? operand : read(operand), STOPS_AT_ERRORS.test(flags), read, depth);
  }
  const script = program.includes('/') ? read(program) : '';
  const flags = /^#!.*\b(?:ba|da|z|a)?sh\b(.*)/.exec(script)?.[1];
  return flags === undefined ? [] : stepsOfShell(script, STOPS_AT_ERRORS.test(flags), read, depth);
}

function readIn(folder: string | undefined, read: ReadFile): ReadFile {
  return folder ? (path) => read(`${folder}/${path}`) : read;
}

/** Lines that each have a shell of their own, and run only if the one before has passed. */
function stepsOfLine(line: string, read: ReadFile, depth: number, end: Partial<Step> = {}): Step[] {
  const steps = stepsOfShell(line, false, read, depth);
  return steps.map((step) => (step === steps.at(-1) ? { ...step, endsRun: true, ...end } : step));
}

function packageScripts(read: ReadFile): Record<string, unknown> {
  try {
    return { ...JSON.parse(read('package.json')).scripts };
  } catch {
    return {};
  }
}

function stepsOfPackage(args: string[], read: ReadFile, depth: number): Step[] {
  const name = args.find((arg) => !arg.startsWith('-') && arg !== 'run');
  const all = packageScripts(read);
  const scripts = [all[`${name}`], all[`post${name}`]];
  return scripts.flatMap((script) => (typeof script === 'string' ? stepsOfLine(script, read, depth) : []));
}

/** Those of a program that runs several of a package's scripts, in turn or at once. `concurrently` takes commands too. */
function stepsOfSeveral(program: string, args: string[], read: ReadFile, depth: number): Step[] {
  const atOnce = /^(?:run-p|concurrently)$/.test(program) || args.some((arg) => /^(?:-p|--parallel)$/.test(arg));
  const names = Object.keys(packageScripts(read));
  const lines = args.flatMap((arg) => {
    if (program === 'concurrently' && arg.includes(' ')) return arg;
    const [wanted = ''] = arg.replace(/^(?:p?npm|yarn):/, '').split(' ');
    const fits = (name: string) =>
      wanted.endsWith('*') ? name.startsWith(wanted.replace(/\*+$/, '')) : name === wanted;
    return names.filter(fits).map((name) => `npm run ${name}`);
  });
  return lines.flatMap((line) => stepsOfLine(line, read, depth, { endsRun: !atOnce, sharesCode: atOnce }));
}

interface Rule {
  needs: string[];
  recipe: { line: string; number: number }[];
}

function rulesOf(makefile: string): Map<string, Rule> {
  const rules = new Map<string, Rule>();
  const variables = new Map([['MAKE', 'make']]);
  let current: Rule[] = [];
  let next = 1;
  for (const written of makefile.split(/(?<!\\)\n/)) {
    const number = next;
    next += written.split('\n').length;
    const line = written.replace(/\\\n/g, ' ').replace(/\$[({](\w+)[)}]/g, (use, name) => variables.get(name) ?? use);
    const [, name, value = ''] = /^(?:export )?(\w+) *[:?]*= *(.*)/.exec(line) ?? [];
    const [, targets, needs = ''] = /^([^\s#:=][^#:=]*):+(?![:=])([^#;=]*)(?:$|[#;])/.exec(line) ?? [];
    if (/^(?:\t|else\b|endif\b)/.test(line)) for (const rule of current) rule.recipe.push({ line, number });
    else if (name) variables.set(name, value);
    else if (targets)
      current = (targets.match(/\S+/g) ?? []).map((target) => {
        const rule = rules.get(target) ?? { needs: [], recipe: [] };
        rule.needs.push(...(needs.match(/\S+/g) ?? []));
        rules.set(target, rule);
        return rule;
      });
  }
  return rules;
}

function stepsOfMake(args: string[], readOutside: ReadFile, depth: number): Step[] {
  const option = (flag: string): string | undefined => args.find((_, index) => args[index - 1] === flag);
  const read = readIn(option('-C'), readOutside);
  const file = option('-f') ?? ['GNUmakefile', 'Makefile', 'makefile'].find(read) ?? '';
  const rules = rulesOf(read(file));
  const made = new Set<string>();
  const stepsOfTarget = (target: string): Step[] => {
    const rule = !made.has(target) && rules.get(target);
    if (!rule) return [];
    made.add(target);
    const before = rule.needs.flatMap(stepsOfTarget);
    const own = rule.recipe.flatMap(({ line, number }) => {
      const end = { endsRun: !/^[\s@+]*-/.test(line), place: `${file}:${number}` };
      return stepsOfLine(line.replace(/^[\s@+-]+/, ''), read, depth, end);
    });
    return [...before, ...own];
  };
  const goals = args.filter((arg, index) => /^[^-\d][^=]*$/.test(arg) && !/^-[Cf]$/.test(args[index - 1] ?? ''));
  const first = [...rules.keys()].filter((target) => !/^\.|%/.test(target)).slice(0, 1);
  return (goals.length > 0 ? goals : first).flatMap(stepsOfTarget);
}
