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
      - ": (?:Kommando nicht gefunden|Befehl nicht gefunden|commande introuvable|orden no encontrada|no se encontró la orden|comando não encontrado|comando non trovato|opdracht niet gevonden|nie znaleziono polecenia|команда не найдена|未找到命令|找不到命令|コマンドが見つかりません|명령을 찾을 수 없|명령어를 찾을 수 없|komut yok|příkaz nenalezen|kommandot finns inte)|commande introuvable$"
      - "wurde nicht als Name eines Cmdlet|ist entweder falsch geschrieben oder|n.est pas reconnu (?:comme nom d|en tant que commande)|no se reconoce como (?:nombre de un|un comando)|não é reconhecido como|non è riconosciuto come|non riconosciuto come nome|не распознано как имя|не является внутренней или внешней|不是内部或外部命令|项识别为 cmdlet|の名前として認識されません|内部コマンドまたは外部コマンド|CommandNotFoundException"
      - 'command not found: \S|could not determine executable to run|Failed to spawn: `|Executable `\S+` not found|: cannot execute: required file not found|^exec \S+: no such file or directory|^(?:/\S+/)?\S*sh: (?:\S+: )?(?:line )?\d+: (?:exec: )?\S+: not found|^\S+\.sh: (?:line )?\d+: \S+: not found'
      - "내부 또는 외부 명령|niet herkend als een interne|nie jest rozpoznawan"
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 127\b'
        strength: generic
      - match: '^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) 1\b'
        command: "^(?:which|command -v|type|hash) [^|&;]*$"
        strength: wrapper
    examples:
      match:
        - "/bin/bash: line 12: jq: command not found"
        - "/bin/sh: eval: line 9: make: not found"
        - "bash: Zeile 9: cmake: Kommando nicht gefunden."
      noMatch: ["checking for jq... not found"]
  file_not_found:
    description: A file or folder that the script uses does not exist.
    family: config
    traits: [missingOutput]
    rootCause: unknown
    strength: generic
    advice: Check whether the path was renamed, or should have come from an earlier job's artifacts.
    patterns:
      - match: '(?:line \d+|^(?:/\S+/)?(?:\w*sh|cp|mv|cat|cd|ls|rm|chmod|tar|sed|source|find|stat|grep|ln|touch|mkdir|rsync|unzip|python[\d.]*)): .*No such file or directory'
        strength: symptom
      - "(?i)No such file or directory|The system cannot find the (?:file|path) specified|Cannot find path '.*' because it does not exist|can't cd to "
      - match: 'Datei oder Verzeichnis nicht gefunden|Aucun fichier ou dossier de ce|No existe el (?:fichero|archivo) o el directorio|Arquivo ou diretório (?:inexistente|não encontrado)|File o directory non esistente|Nie ma takiego pliku|Нет такого файла или каталога|没有那个文件或目录|そのようなファイルやディレクトリはありません|그런 파일이나 디렉터리가|Das System kann d\w+ angegebene|(?:chemin d.accès|fichier) spécifié est introuvable|no puede encontrar (?:el archivo|la ruta)|系统找不到指定的|(?:ItemNotFound|DirectoryNotFound)Exception|ObjectNotFound: \(.*\) \[[A-Z]'
        strength: symptom
      - 'cannot find or open \S+, |^curl: \(26\)|zip error: Nothing to do|: can(?:''t|not) (?:open|stat) |^error: the path "\S+" does not exist|No files? (?:were )?(?:found )?match(?:ing|ed)\b|no matches found: '
      - match: 'does not match any files|did not match any files|[Nn]o files (?:were )?found (?:in|at|for|to)\b'
        unless: '(?i)\bwarn|pathspec'
        strength: generic
      - match: "Не удается найти указанный|指定された(?:ファイル|パス)が見つかりません|Impossibile trovare il (?:file|percorso)|não pode encontrar o (?:arquivo|caminho)"
        strength: symptom
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 1\b'
        command: '^(?:test|\[\[?) +-[defrsx] [^&|]*$'
        strength: generic
      - match: '^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) [12]\b'
        command: "^(?:ls|stat) [^|;]*/dev/null"
        strength: wrapper
    examples:
      match: ["cp: cannot stat 'dist/app': No such file or directory"]
      noMatch: ["Created directory dist"]
  permission_denied:
    description: The job may not read, write or run a file.
    family: config
    rootCause: unknown
    strength: symptom
    advice: Check the file's executable bit in Git, and which user the image runs as.
    patterns:
      - '^rsync: .{0,300}: Permission denied \(13\)'
      - match: ': [Pp]ermission denied(?:$|[,:] | @| \(os)|\bEACCES\b|\[Errno 13\] Permission denied|: Operation not permitted|Read-only file system|\(13: Permission denied\)'
      - "^sudo: (?:no tty present|a (?:password|terminal) is required)"
      - ': (?:Keine Berechtigung|Permission non accordée|Permiso denegado|Permissão negada|Permesso negato|Brak dostępu|Отказано в доступе|权限不够|許可がありません|허가 거부)|Zugriff verweigert|Accès refusé|Acceso denegado|拒绝访问|^Access is denied\.|Access to the path ''.*'' is denied|UnauthorizedAccessException|PSSecurityException|running scripts is disabled on this system|\bEPERM: operation not permitted|is not in the sudoers file|(?:must|needs? to) be (?:run as )?root|requires superuser privilege|superuser privileges'
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 126\b'
        strength: generic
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
      - ': ambiguous redirect|: not a valid identifier|: bad variable name|: invalid option name|\$''\\r'': |: unexpected operator|: [Ii]llegal number|syntax error(?::| in expression| in conditional)(?: operand expected| invalid arithmetic| \(error token)|: bad array subscript|: readonly variable|can only `?return''? from a function|here-document at line \d+ delimited by|: numeric argument required|: division by 0|Syntaxfehler beim unerwarteten|erreur de syntaxe près du|error sintáctico cerca del|ParserError: |The token ''&&'' is not a valid|was unexpected at this time\.'
      - match: '^sed: (?:-e expression #\d+, char \d+|unmatched|bad option in|no input files|unsupported command)|^jq: error(?::| \(at )|^(?:g|m)?awk: .{0,60}syntax error|^base64: (?:invalid|truncated) |^grep: (?:Unmatched|Invalid|Trailing backslash)|^date: invalid date|^find: (?:paths must precede|missing argument|unknown predicate)|^xargs: unmatched'
        strength: symptom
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
      - 'Environment variable not found: |[Mm]issing (?:required )?(?:secrets?|variables?)\b|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+[`''"]? (?:(?:secret|variable|environment variable) )?(?:is (?:empty|missing|undefined|unset)|(?:was |is )?not (?:set|provided|defined)$|must be (?:defined|provided))|Invalid environment variables|Parameter token or opts\.auth is required|supabaseUrl is required'
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 1\b'
        command: '^(?:test|\[\[?) +(?:-n |! -z )?"[^"]*"(?: \]\]?)?$'
        strength: generic
      - match: '^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) 1\b'
        command: '^(?:test|\[\[?) +"?\$\{?(?:CI_|[A-Z]+_)\w+[^|&;]*$|\| *ssh-add -|^printenv '
        strength: wrapper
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
      - ': (?:cd|export|source|shift|exit|read|\.): (?:too many arguments|filename argument required|usage: )|^(?:cp|mv|ln|mkdir|rm|rmdir|chmod|chown|tar|install): (?:target ''.*''(?: is not a|: Not a)|-r not specified|omitting directory|cannot (?:create directory .*File exists|overwrite|remove .*Is a directory|move .*(?:not empty|subdirectory))|invalid (?:mode|user|group)|missing operand|extra operand|''.*'' and ''.*'' are the same file|failed to create .*File exists|Cowardly refusing|You must specify one)|^curl: (?:\(2\)|option \S+: |no URL specified)|^wget: missing URL|: Is a directory$'
      - 'error: argument \S+: |Error: (?:Missing (?:argument|option)|Invalid value for|Got unexpected extra argument|No such command)|[Rr]equired flags?(?:\(s\))? .{1,100} not set|(?:accepts|requires)(?: at (?:least|most)| exactly)? \d+ arg|error: (?:invalid value ''|a value is required for|unrecognized subcommand|missing required argument|required option '')|Unknown arguments?: |Missing required arguments?: |invalid argument ".*" for "|A (?:positional )?parameter cannot be found that|ParameterBinding\w*Exception|Ungültige Option|Unbekannte Option|option (?:invalide|non reconnue)|opción (?:inválida|no reconocida)'
    summaries:
      - match: '^(?:[Uu]sage|USAGE): +\S'
        strength: generic
        notDuring: [test, lint]
        quote: '(?i)\berror\]?: '
        linesBefore: 5
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 64\b'
        strength: wrapper
    examples:
      match:
        - "tool: unrecognized option '--fast'"
        - "bash: line 9: cd: too many arguments"
      noMatch: ["Options: --fast"]
  process_crashed:
    description: A program crashed.
    family: test
    familyFromCommand: true
    rootCause: unknown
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
