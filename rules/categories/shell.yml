categories:
  command_not_found:
    description: The script calls a program that is not installed, or not on the `PATH`.
    family: config
    traits: [missingOutput]
    rootCause: ci_config
    strength: symptom
    advice: Check whether the job's image changed, and install the program or fix its name.
    patterns:
      - ': command not found|^(?:/\S+/)?\S*sh: (?:(?:eval: )?(?:line )?\d+: ){0,2}\S+: not found|: Command not found'
      - 'is not recognized as (?:an internal or external command|(?:the|a) name of a cmdlet)|executable file not found in [$%]PATH|^(?:/usr/bin/)?env: \S+ No such file or directory|spawn \S+ ENOENT|The program ''\S+'' (?:is currently not installed|can be found in)|Cannot run program "|Unable to locate executable file|^make(?:\[\d+\])?: [^\s*]+: No such file or directory'
    summaries:
      - match: '(?:Job failed: .*exit (?:code|status)|Process completed with exit code) 127\b'
        strength: generic
    examples:
      match: ["/bin/bash: line 12: jq: command not found", "/bin/sh: eval: line 9: make: not found"]
      noMatch: ["checking for jq... not found"]
  file_not_found:
    description: A file or folder that the script uses does not exist.
    family: config
    traits: [missingOutput]
    rootCause: ci_config
    strength: generic
    advice: Check whether the path was renamed, or should have come from an earlier job's artifacts.
    patterns:
      - match: '(?:line \d+|^(?:/\S+/)?(?:\w*sh|cp|mv|cat|cd|ls|rm|chmod|tar|sed|source|find|stat|grep|ln|touch|mkdir|rsync|unzip|python[\d.]*)): .*No such file or directory'
        strength: symptom
      - "(?i)No such file or directory|The system cannot find the (?:file|path) specified|Cannot find path '.*' because it does not exist|can't cd to "
    examples:
      match: ["cp: cannot stat 'dist/app': No such file or directory"]
      noMatch: ["Created directory dist"]
  permission_denied:
    description: The job may not read, write or run a file.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: Check the file's executable bit in Git, and which user the image runs as.
    patterns:
      - match: ': [Pp]ermission denied(?:$|[,:] | @| \(os)|\bEACCES\b|\[Errno 13\] Permission denied|: Operation not permitted|Read-only file system|\(13: Permission denied\)'
      - "^sudo: (?:no tty present|a (?:password|terminal) is required)"
    examples:
      match: ["/bin/bash: line 3: ./deploy.sh: Permission denied"]
      noMatch: ["Permissions updated"]
  shell_syntax_error:
    description: The shell could not parse the script.
    family: config
    rootCause: ci_config
    advice: Check the quoting and line endings, and whether the script needs `bash` where the image has `sh`.
    patterns:
      - "syntax error near unexpected token|: [Ss]yntax error: (?:unexpected |.* unexpected|unterminated quoted)|unexpected EOF while looking for matching|: [Bb]ad substitution|: bad interpreter|set: Illegal option"
      - match: ': (?:unary operator|integer expression|binary operator) expected|\[: (?:too many arguments|missing `\])'
        strength: generic
    examples:
      match: ["./ci.sh: line 8: syntax error near unexpected token `fi'"]
      noMatch: ["Syntax OK"]
  variable_missing:
    description: A variable that the job needs is not set.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: Define the variable, and check whether it is protected or scoped to another environment.
    patterns:
      - ": unbound variable|: parameter (?:null or )?not set"
      - "(?i)(?:environment|env) var(?:iable)?s? .{0,60}(?:is not set|not defined|is required|must be set|is missing|not found)|Missing (?:required )?env(?:ironment)? var"
      - '\b[A-Z][A-Z0-9]*_[A-Z0-9_]+[`''"]? (?:is not (?:set|configured)|must be set|is required|is not defined and)'
      - "set the GH_TOKEN environment variable"
      - 'ImproperlyConfigured: (?:The \w+ setting must not be empty|Set the \w+ environment variable)|^KeyError: (?:key not found: )?["''][A-Z][A-Z0-9]*_[A-Z0-9_]+["'']|key not found: "[A-Z][A-Z0-9]*_[A-Z0-9_]+"|\d+ validation errors? for \w*Settings$'
    examples:
      match:
        - "./deploy.sh: line 4: TARGET: unbound variable"
        - "KeyError: 'DATABASE_URL'"
        - "django.core.exceptions.ImproperlyConfigured: The SECRET_KEY setting must not be empty."
      noMatch: ["Setting environment variables"]
  bad_command_line:
    description: A program was called with an option or subcommand that it does not know.
    family: config
    rootCause: ci_config
    strength: symptom
    advice: Check whether the tool's version changed, and adapt the call or pin the version.
    patterns:
      - '(?i)\b(?:unrecognized|unknown|invalid|illegal|no such) (?:command[- ]line )?(?:option|flag|switch|shorthand flag|arguments?)(?::| [''"`‘-])'
      - 'flag provided but not defined: |error: (?:unexpected argument ''|Found argument ''|no such (?:sub)?command|the following (?:required )?arguments (?:are required|were not provided))|[Uu]nknown command:? ["''`]|is not a (?:git|docker) command|The "--[\w-]+" option does not exist|(?:option|flag) (?:requires|needs) an argument|: missing (?:file |destination file )?operand'
    examples:
      match: ["tool: unrecognized option '--fast'"]
      noMatch: ["Options: --fast"]
  process_crashed:
    description: A program crashed.
    family: test
    familyFromCommand: true
    rootCause: code_change
    strength: symptom
    advice: Run the command again under a debugger or a sanitizer to get the stack.
    patterns:
      - match: 'Segmentation fault|\b(?:Aborted|Illegal instruction|Bus error|Floating point exception) +\(core dumped\)|\bSIG(?:SEGV|ABRT|ILL|BUS)\b[:,) ]|Abort trap: 6|^terminate called after throwing'
        linesBefore: 6
    summaries:
      - match: '(?:Job failed: .*exit (?:code|status)|Process completed with exit code) 13[49]\b'
        strength: wrapper
    examples:
      match: ["./run.sh: line 2:  41 Segmentation fault      (core dumped) ./app"]
      noMatch: ["Segmentation model loaded"]
  shared_library_missing:
    description: A program needs a system library that the image lacks, or has in another version.
    family: dependency
    rootCause: dependency_upgrade
    advice: Install the library in the job's image, or use a build made for that image.
    patterns:
      - 'error while loading shared libraries: |version `(?:GLIBC|GLIBCXX|CXXABI)_[\d.]+'' not found|dyld(?:\[\d+\])?: (?:Library not loaded|Symbol not found)|Error loading shared library |symbol lookup error: '
      - match: "cannot open shared object file"
        strength: symptom
    examples:
      match: ["app: error while loading shared libraries: libssl.so.3: cannot open shared object file"]
      noMatch: ["Linking shared library libapp.so"]
