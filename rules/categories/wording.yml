categories:
  access_denied:
    description: The command was refused for want of valid credentials or rights.
    family: auth
    rootCause: unknown
    ignoreCase: true
    advice: Check that the token or key is set for this branch, has not expired, and has the scope that is needed.
    wording:
      - match: '\b(?:not authori[sz]ed|unauthori[sz]ed|unauthenticated|not authenticated|not (?:logged|signed) in|access (?:is |was )?(?:denied|forbidden)|accessdenied|permission_denied|insufficient (?:permissions?|privileges|scopes?|rights|access)|(?:not|n''t) have (?:the )?(?:required |sufficient |enough |necessary )?(?:permissions?|access|rights)|forbidden\W*$|40[13]\W{1,3}(?:forbidden|unauth))'
        unless: "assert|expected"
      - match: '\b(?:(?:authenticat|authori[sz]at)ion|auth|log ?in|sign.in) (?:has |is |was )?(?:fail|error|required|denied|rejected|invalid|unsuccessful)|\b(?:failed|unable) to (?:authenticate|authori[sz]e|log ?in|sign in)|\bcould not (?:authenticate|log ?in)|(?:Authentication|Authorization|Credentials?)(?:Failed)?(?:Error|Exception)|\bplease (?:log ?in|sign in|authenticate)'
        unless: "assert|expected"
      - match: '\b(?:invalid|incorrect|wrong|bad|expired|revoked|missing|no(?: valid)?) (?:\w+[ _-]){0,2}(?:licen[cs]e found|credentials?|password|api[ _-]?key|(?:access|auth\w*|api|bearer|refresh|deploy|personal|job|session)[ _-]token|licen[cs]e key)\b|\b(?:token|credentials?|password|api[ _-]?key|session)\b.{0,40}\b(?:expired|revoked|rejected|(?:is|are) (?:invalid|incorrect|not valid|required|missing))'
        unless: "assert|expected|syntax|pars(?:e|ing)"
        notDuring: [lint]
      - "Authentifizierung|Anmeldung fehlgeschlagen|nicht autorisiert|échec (?:de l.|d.)authentification|non autorisé|(?:fallo|error) de autenticación|autenticación fall|no autorizado|falha (?:na|de) autenticação|não autorizado|autenticazione (?:non riuscita|fallita)|(?:ошибка|сбой) (?:аутентификации|авторизации)|(?:认证|鉴权|身份验证|登录)失败|未授权|認証に失敗|인증(?:에)? 실패"
      - match: '\b(?:check|verify|make sure|ensure)\b.{0,30}\b(?:credentials|api key|access token)\b|\binvalid (?:\w+ )?token\b(?! in| at)'
        unless: "syntax|pars(?:e|ing)"
        notDuring: [lint, test]
      - match: '\(Forbidden\)|\bis forbidden\b|\b40[13]\W*$|^\s*\* permission denied|\b(?:DENIED|UNAUTHORIZED):'
        notDuring: [lint, test]
    examples:
      match:
        - "upload refused: the session was revoked"
      noMatch:
        - "Logged in as ci"
  security_gate_failed:
    description: A security or compliance check found something that its policy does not allow.
    family: lint
    rootCause: static_analysis
    ignoreCase: true
    advice: Read the findings above the quoted line, then fix them or record an exception.
    wording:
      - match: '\b(?:vulnerabilit(?:y|ies)|CVE-\d{4}|GHSA-|(?:security|policy|licen[cs]e|detected) (?:violations?|issues?|findings?|check failed|scan failed)|(?:security|quality|compliance|policy) gate|(?:critical|high)[ -]severity|severity threshold|secrets? (?:were |was )?(?:found|detected)|found \d+ secrets?)'
        unless: '\b(?:0|no) (?:\w+ )?(?:vulnerab|secret|violation|issue|finding)|download|database|^\d+ (?:\w+ severity )?vulnerabilities(?: \(|$)'
    examples:
      match:
        - "policy gate: 2 findings of high severity"
      noMatch:
        - "found 0 vulnerabilities"
  wait_gave_up:
    description: The job waited for something that did not happen in time.
    family: timeout
    rootCause: unknown
    ignoreCase: true
    advice: Read the log of what was waited for. Retry only if it was merely slow.
    wording:
      - match: '\btimed?[ -]?out (?:while |after \S+ (?:\w+ )?)?(?:waiting|after|reached|exceeded|expired|occurred)|^\W*(?:error\W+)?time(?:d )?out\b|\b(?:gave|giving) up(?: waiting| after| on)|\w[,;] giving up\W*$|\bdeadline.exceeded|\b(?:did ?n[o'']t|never|failed to|not) (?:become|became|be|get|come|came) (?:ready|healthy|available|up|online|reachable)|\b(?:did ?n[o'']t|failed to) (?:start|respond|finish|complete|answer|appear|boot)\b.{0,30}\b(?:in time|within|after)|\b(?:not (?:ready|healthy|up|available|reachable|running)|no (?:answer|response|reply)|still \w+|unhealthy|unavailable) (?:after|within) \d|\bmax(?:imum)? (?:wait(?:ing)? time|(?:number of )?(?:attempts|retries|tries)) (?:\S+ )?(?:reached|exceeded)|\bexceeded (?:the )?(?:max\w* )?(?:wait|attempts|time limit|timeout)|\btimed out\b|Timeout(?:Error|Exception)\b|\bwaited (?:for )?\d+'
        notDuring: [lint]
        unless: "request timed out"
      - match: '\b(?:retries|attempts|tries) (?:are |were )?(?:exhausted|exceeded|used up)|\b(?:out of|too many|no more) (?:retries|attempts)|Zeitüberschreitung|délai (?:d.attente )?(?:dépassé|expiré)|tiempo de espera (?:agotado|excedido)|tempo limite|время ожидания|超时|タイムアウト'
        notDuring: [lint]
      - match: '\b(?:failed to (?:start|come up)|not (?:ready|reachable|up|responding))\b'
        command: "wait|ready|health|poll"
    examples:
      match:
        - "the API is still down after 30 attempts"
      noMatch:
        - "Waiting for the API (timeout 30 s)"
  limit_exceeded:
    description: A quota or a limit of some service or machine has been reached.
    family: resources
    rootCause: infrastructure
    ignoreCase: true
    advice: Free some of it or have the limit raised.
    wording:
      - match: '\bquota\b.{0,40}\b(?:exceeded|reached|exhausted)|\b(?:exceed(?:s|ed)|reached|over) (?:\w+ ){0,4}(?:quota|(?:storage|usage|spending|plan|size|memory) limit)|\binsufficient[ _](?:quota|memory|cpu|capacity|resources|storage|credits?|balance)|\bresource.exhausted|\bnot enough (?:memory|space|resources)|\bcredit balance is too low|\bpayment required'
        notDuring: [lint, test]
    patterns:
      - "will exceed the configured upper limit|denied: .{0,80}(?:quota|storage limit)"
    examples:
      match:
        - "upload failed: the storage quota of this account is exhausted"
      noMatch:
        - "Quota: 3 of 10 used"
  service_unreachable:
    description: A server that the job needs did not answer, or answered with an error of its own.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    ignoreCase: true
    advice: Retry the job, and check that server's status.
    lasting:
      when: 'localhost|127\.0\.0\.1|::1\b'
      advice: Nothing listens at that address in this job. A service goes by its alias, and a server that the script starts must be waited for.
    wording:
      - match: '\b(?:(?:could ?n[o'']t|cannot|can''t|unable to|failed to|error) (?:connect(?:ing)?(?: to|\W*$)|reach\b|contact\b|establish (?:a )?connection)|connection (?:failed|failure|error|closed|lost|aborted|was (?:closed|reset))|network (?:error|failure|problem|issue|request failed)|(?:host|server|service|registry|endpoint|api) (?:is )?(?:temporarily |currently )?(?:unreachable|unavailable|not reachable|overloaded)|temporarily unavailable|try again later|internal server error|bad gateway|broken pipe|request timed out)'
        unless: 'assert|expected|closed by \S+ port'
        notDuring: [lint, test]
      - match: '\b(?:failed|unable) to (?:download|fetch) https?://|\bdownload(?:ing)? (?:of \S+ )?failed|\berror (?:while )?downloading\b'
        unless: '\b40\d\b|not found'
        notDuring: [lint, test]
      - match: '\bthrottl(?:ed|ing)|\bslow ?down\b|\brate.limit|\btoo many requests|\bnetwork time-?out|https?://\S+ (?:- |returned |responded (?:with )?)(?:429|50[0234])\b|\bserver (?:returned|responded with|error:?) (?:\w+ ){0,2}(?:429|50[0234])\b'
        notDuring: [lint, test]
    examples:
      match:
        - "notify: the server is temporarily unavailable"
      noMatch:
        - "Connected to example.com"
  database_error:
    description: A database refused a statement or a migration.
    family: database
    rootCause: unknown
    ignoreCase: true
    advice: Read the database's message, and run the statement against a database at the same schema version.
    wording:
      - match: '\b(?:SQL(?:STATE|Exception|Error| error)|(?:Database|Operational|Integrity|Programming|QueryFailed)(?:Error|Exception)|database error|migrations? (?:\S+ )?(?:has )?failed|failed to (?:run|apply|execute) (?:\w+ )?migrations?|ORA-\d{5}|(?:PG|Mysql2|SQLite3)::\w+)'
        notDuring: [lint, test]
      - match: '\bERROR \d{4} \(\w{5}\)|^(?:psql|pg_\w+|mysql\w*|sqlite3?|mongo\w*):|\b(?:ERROR|FATAL): {2}(?:relation|column|role|database|duplicate key|deadlock)|\b(?:creating|connecting to|dropping|opening) the (?:\w+ )?database|\bdatabase (?:\S+ )?(?:is locked|does not exist|already exists|connection)'
        notDuring: [lint]
    examples:
      match:
        - "seed: database error in the table of carts"
      noMatch:
        - "Database is up to date"
  package_unavailable:
    description: A package, plugin or tool that the job needs is missing, or is there in the wrong version.
    family: dependency
    rootCause: unknown
    ignoreCase: true
    advice: Check that it is declared and installed before this command, at a version that exists.
    wording:
      - match: '\b(?:package|module|plugin|library|gem|crate|dependency|extension|toolchain|component)s? \S+ (?:\S+ )?(?:is |was |are )?(?:not (?:found|installed|available)|missing|could not be (?:found|resolved|loaded))|\b(?:could ?n[o'']t|cannot|unable to|failed to) (?:find|locate|load|resolve|fetch|download) (?:the |required )*(?:package|module|plugin|library|gem|crate|dependenc|extension|toolchain)|\bis not installed\b|\bplease install\b|\b(?:requires|needs) (?:\S+ )?(?:version )?(?:>=|\d+\.\d+\S* or (?:later|newer|higher))|\bversion \S+ (?:is |was )?(?:not (?:found|supported|available)|too old|no longer supported)|\b(?:unsupported|incompatible) (?:\w+ )?version|\block ?file\b.{0,40}\b(?:out of (?:date|sync)|outdated|needs)'
        notDuring: [lint]
      - match: '\b(?:no|cannot|could not|unable to|failed to) (?:\w+ ){0,3}(?:matching|compatible|suitable|select a) version|\bengine\b.{0,30}\bincompatible|\bno interpreter found|\b(?:cannot|could not) update the lock ?file'
        notDuring: [lint]
    examples:
      match:
        - "the plugin cart-export is not installed"
      noMatch:
        - "Installed plugin cart-export"
  project_check_failed:
    description: One of the project's own checks rejected the change.
    family: lint
    rootCause: static_analysis
    ignoreCase: true
    advice: Run the same command on this commit, and mend what it lists.
    wording:
      - match: '\b(?:not|n''t|in)(?: (?:be|been|in|properly|correctly))? ?(?:sorted|alphabeti[cz]\w+|formatted|indented|up.to.date|in sync)\b|\b(?:out of (?:date|sync|order)|unsorted|unformatted|misspel+(?:ed|ing)|needs? (?:re)?formatting|trailing (?:white ?)?spaces?|line (?:is )?too long)\b|\b(?:broken|dead) (?:links?|urls?)\b|\b(?:change ?log|news) (?:entry|fragment)\b|\bsigned-off-by\b|\b(?:licen[cs]e|copyright) headers?\b|\bcommit (?:title|message|subject)\b'
        during: [lint, unknown]
      - match: '\b(?:fail(?:ed|ure|s)?|errors?|forbid(?:s|den)|violat\w+|disallowed|not allowed|must|should|missing|invalid|problems?|issues?)\b|[✗✖✘❌]'
        during: [lint]
        unless: 'exit(?:ed)? (?:with )?(?:code|status)|\*\*\*|^npm |command failed|Error: [A-Z]\w+Error|Traceback|\bconfig(?:uration)?\b'
      - match: '\b(?:forbidden|disallowed|banned) (?:import|word|pattern|dependenc|call|file)|\b\d+ violations?\b'
        during: [unknown]
      - match: '^\W*(?:FAIL|✗|✘|❌).*\b(?:forbid|violat|is missing|has no|over the|not allowed|must|policy)'
        during: [unknown]
    examples:
      match:
        - "AUTHORS is not sorted"
      noMatch:
        - "All files are sorted"
  setting_invalid:
    description: A setting, argument or configuration file is missing or wrong.
    family: config
    rootCause: ci_config
    ignoreCase: true
    advice: Check the variable, option or file that the message names.
    wording:
      - match: '\b(?:invalid|missing|unknown|unsupported|unrecogni[sz]ed|malformed|bad|no) (?:required |valid )?(?:\w+ )?(?:config(?:uration)?|settings?|options?|parameters?|arguments?|inputs?|profile|environment|target|platform|region)\b|\b(?:missing|no) (?:\w+ )?variables?\b(?! on)|\bmust be run (?:from|as|in|on|with)\b|\b(?:tag|version)\b.{0,60}\bdoes ?n[o'']t match\b|\b(?:config(?:uration)?|settings?)(?: file)?\b.{0,60}\b(?:invalid|not found|missing|error|does not exist|not valid)|\b(?:could ?n[o'']t|cannot|unable to|failed to|error) (?:load|read|pars|find|open)\w* (?:\S+ ){0,2}config|Config(?:uration)?(?:Error|Exception)|\b(?:is not|isn''t|was not|must be|has not been|not) (?:set|configured|specified|provided|supplied)\b|\b(?:you must|please|need to) (?:set|specify|provide|configure|supply|define)\b|\b(?:is|are) required\W*$|\b(?:cannot|must not) be empty|\bno \w+(?: \w+)? (?:specified|provided|given|configured)'
        unless: 'assert|expected|^\S+\.\w+:\d+[:(]'
        notDuring: [lint, test]
      - match: '\b(?:file|folder|directory|path|project|bucket|branch|tag|workspace|environment|target|scheme)\b.{0,100}\b(?:not found|does ?n[o'']t exist)|FileNotFound(?:Error|Exception)|\b(?:could ?n[o'']t|cannot|unable to) (?:find|locate|open) (?:\w+ )?(?:file|folder|directory|path)'
        unless: "assert|expected"
        notDuring: [lint, test, build]
      - match: '\b(?:invalid|missing|malformed|no) config(?:uration)?\b|\bconfig(?:uration)? file\b.{0,60}\b(?:invalid|not found|does not exist)|\b(?:could ?n[o'']t|cannot|unable to|failed to) (?:load|read|parse|find) (?:\S+ )?config'
        during: [lint, test]
      - match: '^[\w./-]+\.(?:ya?ml|toml|ini|cfg|conf) .*\b(?:unknown|invalid|undefined|unsupported)\b'
        notDuring: [lint, test, build]
      - match: '\bno \w+ (?:exists|was found|found) (?:with|named|called|for)|\b(?:role|context|profile|task|script|job|stage|namespace|cluster|stack|site|app|secret) [''"`]\S+[''"`] (?:was |is )?(?:not found|not defined|unknown|does not exist)|\b(?:no value for|undeclared|undefined) (?:\w+ ){0,2}variable|\brequired variable\b|\b(?:user ?name|password|host|url|name|token) is empty|\b(?:additional propert\w+|unknown (?:field|key|property))\b'
        unless: 'assert|expected|^\S+\.\w+:\d+[:(]'
        notDuring: [lint, test, build]
    examples:
      match:
        - "the region must be specified"
      noMatch:
        - "Using the configuration in ci.toml"
  shell_command_failed:
    description: The shell, or one of the basic commands that scripts use, refused what it was given.
    family: config
    rootCause: unknown
    advice: Check the command's arguments, and the variables and paths that they are made from.
    wording:
      - match: '^(?:/\S+/)?(?:(?:ba|da|z|a)?sh|[\w-]+\.sh): (?!.*(?:Killed|Terminated|Aborted|Segmentation|Broken pipe))(?:\w+ \d+: |\d+: |\S+: )\S'
        notDuring: [test, lint]
      - match: '^(?:/\S+/)?(?:cp|mv|rm|ln|ls|cat|mkdir|rmdir|touch|chmod|chown|tar|gzip|unzip|sed|cut|tr|head|tail|tee|stat|find|xargs|realpath|readlink|basename|dirname|sleep|seq|expr|env|su|sudo|useradd): (?!Exiting with|Error is not|Removing leading|.*Broken pipe)\S'
        notDuring: [test, lint]
    examples:
      match:
        - "mkdir: can't create directory 'out': File exists"
      noMatch:
        - "mkdir -p out"
