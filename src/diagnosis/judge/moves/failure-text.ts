/** What a failure printed. It is redacted. */
export interface FailureText {
  /** The lines that say what went wrong. */
  errors: string[];
  /** The log around them, with the stack. Empty where that is about another failure. */
  excerpt: string[];
}

/** A package's name in a path, or a class's in a JVM's frame. The last one in a line is the innermost. */
const LIBRARY = new RegExp(
  [
    /(?:site|dist)-packages\/([\w/]+)/,
    /node_modules\/((?:@[\w.-]+\/)?\w[\w.-]*)(?![\w.-])/,
    /gems\/([A-Za-z][\w.-]*?)-\d[\w.-]*\//,
    /registry\/src\/[^/\s]+\/([\w-]+?)-\d+\.\d+\.\d/,
    /pkg\/mod\/([^@\s]+)@v/,
    /^\s*at (?:[\w.@-]*\/+)?((?:[a-z]\w*\.){2,}[A-Z])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);
/** Python prints its innermost frame last. */
const PYTHON_FRAME = /^(?:E\s)?\s*File "[^"]+", line \d|^\S+\.py:\d+:(?: in \S+| \w+)?$/;
const OTHER_FRAME =
  /^\s*(?:at \S+\(\S+\)|(?:at|from|#|❯|-->) .*:\d+|\S+\.(?:rb:\d+:in |go:\d+(?: \+0x|$)))|panicked at \S+:\d/;
/** The language's own frames, which are between those that matter. */
const RUNTIME_FRAME =
  /<frozen |<internal:|\(?node:|\/python[\d.]+\/(?!(?:site|dist)-packages)|at (?:java|jdk|sun)\.|\/rustc\/|\/src\/(?:runtime|testing)\/\w+\.go/;
/** A failed assertion is raised in these whatever broke. */
const TEST_LIBRARY =
  /^(?:_?pytest|pluggy|mock|hypothesis|@?(?:jest|vitest|playwright|testing-library)|expect|chai|sinon|mocha|jasmine|should|supertest|rspec|minitest|test-unit|capybara|org\.(?:junit|opentest4j|assertj|hamcrest|testng|mockito)|junit|\S*\/testify)(?![a-z])/;

/** Errors that say which module, package or class lacks something. */
const NAMED_IN_ERROR = [
  /(?:[Mm]odule named|\bmodule|import name \S+ from|Cannot find package|Can't resolve|resolve import) ['"]+([@\w./-]+)['"]/g,
  /cannot load such file -- ([\w/-]+)/g,
  /(?:uninitialized constant|undefined method \S+ for (?:module |class |an instance of |#<)?) ?([A-Z][\w:]*)/g,
  /(?:\(0 ?, ?_*|TypeError: |error: ')([A-Za-z][\w$]*?)(?:_1)?(?:\.[\w$.]+\)?)? is not a (?:function|constructor)/g,
  /(?:undefined:|in call to|in argument to|\(type \*?) ?([a-z]\w*)\.[A-Z]/g,
  /(?:in crate|not found in|unresolved imports?|could not compile|could not find `\w+` in|build command for) `([\w-]+)/g,
  /(?:NoSuch(?:Method|Field)Error|NoClassDefFoundError|ClassNotFoundException|AbstractMethodError): '?(?:\S+ )?([\w./]+)/g,
  /\bpackage ((?:[a-z]\w*\.)+\w+)(?= does not exist|$)/g,
  /(?:Failed (?:building wheel for|to build)|error occurred while installing) `?([\w.-]+)/g,
  /\b(lib[\w+-]+)\.so\b/g,
];
/** The Java compiler says on a later line which class lacks the symbol. */
const JAVA_LOCATION = /\blocation: (?:class|interface|package|variable \w+ of type) ((?:[a-z]\w*\.)+\w+)/;
/** A program that does not know the option that it was given. */
const REFUSES_OPTION = /^(?:\S*\/)?([a-z][\w+-]*): (?:unrecognized|unknown|invalid|illegal) (?:option|flag|argument)/i;
const EXCEPTION_CLASS = /^(?:E\s+|Caused by: )?([A-Za-z_]\w*(?:(?:\.|::)\w+)+)(?::|$)/;
/** What a caller gets when a library has changed under it. */
const INTERFACE_ERROR =
  /\b(?:Import|ModuleNotFound|Attribute|NoMethod|Name|Load|Syntax|NoSuch\w+|NoClassDefFound)Error\b|unexpected keyword|positional argument|wrong number of arguments|is not a (?:function|constructor)|ERR_REQUIRE_ESM|Cannot find module|(?:was|been) removed|binary incompatibility/;

/** The libraries that a failure names, as code spells them. */
export interface NamedLibraries {
  /** The error says that these lack something. */
  inError: string[];
  /** The error was raised in these. */
  inStack: string[];
  /** The error says that these programs lack an option. */
  programs: string[];
  isInterfaceError: boolean;
}

export function librariesNamedIn({ errors, excerpt }: FailureText): NamedLibraries {
  const lines = excerpt.map((line) => line.replaceAll('\\', '/'));
  const frames = (pattern: RegExp): string[] => lines.filter((line) => pattern.test(line) && !RUNTIME_FRAME.test(line));
  const innermost = frames(PYTHON_FRAME).at(-1) ?? frames(OTHER_FRAME)[0];
  const raisedIn = [
    ...[innermost ?? '', ...errors].map(libraryIn),
    ...errors.map((line) => EXCEPTION_CLASS.exec(line.trim())?.[1]),
  ];
  return {
    inError: errors.flatMap((line) => [
      ...NAMED_IN_ERROR.flatMap((pattern) => [...line.matchAll(pattern)].flatMap(([, name]) => name ?? [])),
      ...calledWrongly(line, lines),
      ...classLacking(line, lines),
    ]),
    programs: errors.flatMap((line) => REFUSES_OPTION.exec(line.trim())?.[1] ?? []),
    inStack: raisedIn.flatMap((name) => (name && !TEST_LIBRARY.test(name) ? name : [])),
    isInterfaceError: errors.some((line) => INTERFACE_ERROR.test(line)),
  };
}

function libraryIn(line: string): string | undefined {
  return [...line.matchAll(LIBRARY)].at(-1)?.slice(1).find(Boolean);
}

function classLacking(error: string, excerpt: string[]): string[] {
  const lines = error.includes('cannot find symbol') ? excerpt : [error];
  return lines.flatMap((line) => JAVA_LOCATION.exec(line)?.[1] ?? []).slice(0, 1);
}

/** Python says `load() missing 1 required positional argument`, and only the call shows that it is `yaml.load`. */
function calledWrongly(error: string, excerpt: string[]): string[] {
  const called = /\b(\w+)\(\) (?:missing \d|got an unexpected|takes )/.exec(error)?.[1];
  const call = called && new RegExp(`(?<![\\w.])(\\w+)\\.(?:\\w+\\.)*${called}\\((?!\\) (?:missing|got|takes))`);
  return call ? excerpt.flatMap((line) => call.exec(line)?.[1] ?? []) : [];
}
