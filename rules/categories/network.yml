categories:
  dns_failure:
    description: A host name could not be resolved.
    family: network
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Retry; if it fails again, check the host name and the runner's DNS.
    patterns:
      - '^requests\.exceptions\.ConnectionError: .{0,400}(?:NameResolutionError|Name or service not known|in name resolution)'
      - "(?i)(?:Could not|Couldn't|unable to) resolve (?:host|proxy)|Temporary failure (?:in name resolution|resolving)|Name or service not known|nodename nor servname provided"
      - '\bEAI_AGAIN\b|getaddrinfo ENOTFOUND|UnknownHostException|lookup \S+(?: on \S+)?: (?:no such host|server misbehaving)|No such host is known|failed to lookup address information'
      - "wget: bad address '|ERR_NAME_NOT_RESOLVED|Name does not resolve|No address associated with hostname|getaddrinfo failed|NameResolutionError|The remote name could not be resolved|Der Name oder der Dienst ist nicht bekannt|Nom ou service inconnu|Nombre o servicio desconocido|未知的名称或服务"
      - 'lookup \S+ on \S+:53: (?:read|dial|write) (?:udp|tcp)'
      - "Konnte Host nicht auflösen|Impossible de résoudre l.hôte|No se pudo resolver el (?:host|anfitrión)|Не удалось разрешить|无法解析主机|Temporärer Fehler bei der Namensauflösung|Échec temporaire dans la résolution|Fallo temporal en la resolución|Временный сбой в разрешении имен|域名解析暂时失败"
    lasting:
      when: '(?:resolve host(?:name)?:?|ENOTFOUND|EAI_AGAIN|lookup|UnknownHostException:|bad address|host address) [''‘"]?[\w-]+(?:[''’":\s]|$)(?<!address )(?<!host )|resolve hostname :'
      advice: The name has no domain, so it should be one of the job's `services`. Check their aliases, and the variable that holds it.
    examples:
      match: ["curl: (6) Could not resolve host: files.example.com"]
      noMatch: ["Resolving files.example.com... 192.0.2.1"]
  connection_timeout:
    description: A network connection timed out.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry; if it fails again, check that the host is up and reachable from the runner.
    patterns:
      - "^error: connection-timeout$"
      - '(?i)(?:Connection|connect|Read|Operation) timed out|\bE(?:SOCKET)?TIMEDOUT\b|\bi/o timeout|TLS handshake timeout|\bConnect(?:ion)? timeout\b(?! ?[:=])'
      - 'Net::(?:Open|Read)Timeout|(?:Read|Connect)TimeoutError|SocketTimeoutException|Client\.Timeout exceeded|curl: \(28\)|Timeout was reached|ERR_SOCKET_TIMEOUT'
      - 'UND_ERR_(?:CONNECT|HEADERS|BODY)_TIMEOUT|\b(?:Connect|Read)Timeout: |Request timed out|Request timeout: /|request canceled while waiting for connection|timeout awaiting response headers|dial tcp \S+ connect: operation timed|Timeout error \[WinError|due to network timeout|Délai d.attente de la connexion|Wartezeit für die Verbindung|连接超时'
      - 'curl error 28 |Operation too slow|(?:Get|Post|Put|Head) "https?://\S+ context deadline exceeded'
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) 28\b'
        command: '^curl\b'
        strength: generic
    examples:
      match:
        - "dial tcp 192.0.2.1:443: i/o timeout"
        - "error: connection-timeout"
      noMatch: ["connection_timeout: 30"]
  connection_failed:
    description: A host refused the connection, or could not be reached.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry; if the host is one of the job's own services, wait until it is ready before using it.
    patterns:
      - match: '(?i)Connection refused|\bECONNREFUSED\b|network is unreachable|No route to host|\bE(?:HOST|NET)UNREACH\b'
        unless: 'lookup \S+ on \S+:53: '
      - 'Failed to connect to \S+ port \d+|Could not (?:connect|create connection) to [\w.-]+:\d+|Failed to (?:establish a new|open TCP) connection|Unable to connect to the remote server|Couldn''t connect to server|curl: \(7\)'
      - match: '\bConnect(?:ion)?Error: (?!.*(?:5\d\d|Timeout))|All connection attempts failed|TypeError: fetch failed|ERR_CONNECTION_(?:REFUSED|RESET|CLOSED)|actively refused it|error sending request for url|Verbindungsaufbau abgelehnt|Connexion refusée|Conexión rehusada|Conexão recusada|В соединении отказано|拒绝连接|接続を拒否'
        strength: generic
      - "curl error (?:7|35|52|56) |CondaHTTPError: HTTP 000|Fetcher (?:Error|failure)|Unable to fetch URL from any source"
    lasting:
      when: '\b(?:localhost|127\.0\.0\.1|0\.0\.0\.0)\b|::1\b'
      advice: Nothing listens at that address in this job. A service goes by its alias, and a server that the script starts must be waited for.
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) (?:6|7|35|52|56)\b'
        command: '^curl\b'
        strength: generic
      - match: '^ERROR: Job failed: (?:command terminated with )?exit (?:code|status) [12]\b'
        command: '^(?:nc -\w*z|ping |ssh-keyscan )'
        strength: wrapper
    examples:
      match: ["Error: connect ECONNREFUSED 192.0.2.1:8080"]
      noMatch: ["Connection established"]
  connection_dropped:
    description: A connection broke off in the middle of a transfer.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry, and give the download a retry of its own if this recurs.
    patterns:
      - '(?i)Connection reset(?: by peer|$)|\bECONNRESET\b|socket hang up|Empty reply from server|Remote end closed connection|connection was forcibly closed'
      - 'curl: \((?:18|52|55|56|92)\)|IncompleteRead\(|Premature end of Content-Length|stream error: stream ID \d+|(?:Get|Post|Put|Head) "?https?://\S+ (?:unexpected )?EOF|SSL_ERROR_SYSCALL|gnutls_handshake\(\) failed|GnuTLS recv error|(?:kex|ssh)_exchange_identification: |client_loop: send disconnect|rsync: connection unexpectedly closed|Error in the HTTP2 framing layer'
      - "use of closed network connection|transport connection broken|http2: server sent GOAWAY|other side closed|Connection broken: |Server disconnected without|Connection (?:was )?aborted"
      - 'Connection closed at byte \d+|Read error (?:at byte \d+|\(.*\) in headers)|^No data received\.'
    examples:
      match:
        - "curl: (56) Recv failure: Connection reset by peer"
        - "kex_exchange_identification: Connection closed by remote host"
      noMatch: ["Resetting the connection pool"]
  tls_failure:
    description: A TLS certificate or handshake was rejected.
    family: network
    rootCause: external_dependency_unavailable
    strength: symptom
    advice: Check the server's certificate for expiry, and the CA certificates in the job's image.
    patterns:
      - "(?i)certificate verif(?:y|ication) failed|SSL certificate problem|x509: certificate |unable to get local issuer certificate|self[- ]signed certificate in|certificate has expired"
      - 'PKIX path (?:building|validation) failed|SSLHandshakeException|\bCERT_HAS_EXPIRED\b|UNABLE_TO_VERIFY_LEAF_SIGNATURE|Unable to establish SSL connection|ERROR: cannot verify \S+ certificate|curl: \((?:35|51|60)\)|Received fatal alert: |alert (?:protocol version|handshake failure)'
    examples:
      match: ["x509: certificate signed by unknown authority"]
      noMatch: ["Updating certificates in /etc/ssl/certs..."]
  http_server_error:
    description: A server that the job depends on answered with an error of its own.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Check the service's status page, and retry when it is back.
    patterns:
      - '(?i)\b50[0234]:? \(?(?:Internal Server Error|Bad Gateway|Service (?:Temporarily )?Unavailable|Gateway Time-?out|Server Error)'
      - '(?i)(?:returned error:|HTTP error|status code:?|HTTP status(?: code)?:?|Return code is:|response(?: code)?:|npm (?:ERR!|error) code) E?(?:50[0234]|52[0-4])\b'
      - match: '(?i)\b(?:HTTP(?:/[\d.]+)?|status(?:_?code)?[=:]?|responded with|failed with(?: code)?|server response:|response code|returned code|HTTP error:|returned an error:) \(?50[0234]\b|\b(?:Bad Gateway|Gateway Time-?out|Service (?:Temporarily )?Unavailable)$|Our services aren''t available right now|HttpError: Server Error'
        strength: symptom
        notDuring: [test]
        unless: "(?i)expect|assert|should"
      - 'giving up after \d+ attempt\(s\)'
      # CMake
      - match: "^\\s*error: downloading '\\S+' failed$"
        with: ['^\s*HTTP/[\d.]+ 50[0234]\b']
        quote: '^\s*HTTP/[\d.]+ 50[0234]\b'
        strength: specific
    examples:
      match: ["curl: (22) The requested URL returned error: 503"]
      noMatch: ["Downloaded 503 files"]
  rate_limited:
    description: A service turned the job away for making too many requests.
    family: network
    rootCause: external_dependency_unavailable
    transient: true
    strength: symptom
    advice: Retry later, and authenticate or cache these requests to stay under the limit.
    patterns:
      - '(?i)\b429:? \(?Too Many Requests|rate limit (?:exceeded|reached)|exceeded a secondary rate limit|(?:returned error:|HTTP error|status code:?) 429\b'
      - '(?i)\b(?:HTTP(?:/[\d.]+)?|status[=:]?|responded with|server response:) \(?429\b|\bRateLimitError\b|rate limit(?:ed)? (?:hit|by)|reached your (?:unauthenticated )?pull rate limit|API rate limit|Too Many Requests$'
    examples:
      match: ["API rate limit exceeded for 192.0.2.1."]
      noMatch: ["RateLimit-Remaining: 429"]
  download_not_found:
    description: A URL that the job downloads no longer exists.
    family: dependency
    traits: [aboutASite]
    rootCause: external_dependency_unavailable
    strength: symptom
    advice: Open the URL; the file has probably moved, or that version was withdrawn.
    patterns:
      - '\bERROR 4(?:04|10): '
      - '(?i)\b404:? \(?(?:Client Error: )?Not Found|(?:returned error:|HTTP error|HTTP response:) 4(?:04|10)\b'
      - match: "^gzip: stdin: not in gzip format|End-of-central-directory signature not found"
        linesBefore: 4
      - match: '(?i)(?:status code:?|server response:|HTTP status(?: code)?:?|received status|bad status:|HTTP/[\d.]+) 404\b'
        strength: generic
        notDuring: [test, deploy]
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) (?:8|22)\b'
        command: '^(?:wget\b|curl\b.*(?: -[a-zA-Z]*[oO]\b| --output|[|>]))(?!.*(?:/dev/null|--spider))'
        strength: generic
    examples:
      match: ["ERROR 404: Not Found."]
      noMatch: ["Compiled 404 modules"]
  checksum_mismatch:
    description: A download does not have the checksum that was expected.
    family: dependency
    rootCause: external_dependency_unavailable
    advice: Clear the cache and retry; if it persists, find out why the file changed before updating the checksum.
    patterns:
      - 'computed checksums? did NOT match|\bEINTEGRITY\b|DO NOT MATCH THE HASHES|(?:Integrity check|[Cc]hecksum verification) failed|SHA-?256 mismatch|checksum for `.*` changed between lock files'
      - match: "(?i)checksum mismatch"
        strength: symptom
    examples:
      match: ["sha256sum: WARNING: 2 computed checksums did NOT match"]
      noMatch: ["tool.tar.gz: OK"]
  http_unauthorized:
    description: A service rejected the job's credentials.
    family: auth
    rootCause: ci_config
    strength: symptom
    advice: Check that the token has not expired, has the scope it needs, and is available on this branch.
    patterns:
      - '(?i)\b401:? [("]?(?:Client Error: |- )?Unauthori[sz]ed|\b403:? [("]?(?:Client Error: |- )?Forbidden|(?:returned error:|HTTP error|status code:?) 40[13]\b'
      - 'Bad credentials|Resource not accessible by integration|insufficient_scope|\binvalid_token\b|(?:[Tt]oken|API key) (?:is |has |was )(?:expired|invalid|revoked)'
      - match: '(?i)^\W*(?:error|fatal|err)\b.{0,120}\b(?:not authori[sz]ed\b(?! to perform)|unauthori[sz]ed\b|failed to authenticate|authentication (?:failed|error|(?:is )?required)|not logged in|(?:token|credentials?|API key) (?:is|are) not valid|invalid (?:API |access |auth )?(?:token|credentials|API key)\b(?! in ))|^\s+Authentication error \[code: '
        unless: "(?i)syntax|pars(?:e|ing)|assert|expected"
        strength: generic
      - match: '(?i)\bHTTP(?:/[\d.]+)? 40[13]\b|Unauthorized \((?:HTTP )?401\)|Forbidden \((?:HTTP )?403\)|\bstatus[=:] ?40[13]\b|response code:? 40[13]\b|Response status code does not indicate success: 40[13]'
        notDuring: [test]
      - match: 'Resource not accessible by (?:personal|the)|GitHub Actions is not permitted to (?:create|approve)|refusing to allow an? (?:GitHub App|OAuth App|Personal Access Token) to|Token required (?:because|-)|Must have admin rights to|Invalid API key provided|Incorrect API key provided|invalid x-api-key|\binvalid_(?:client|grant|auth)\b|\bnot_authed\b|Username/Password Authentication Failed'
        strength: specific
      - match: "HTTP remote state endpoint (?:requires|invalid) auth|Error: Required token could not be found"
        strength: specific
      - match: '\berror NU1301: .*\b40[13]\b'
        strength: specific
    examples:
      match:
        - '{"message":"401 Unauthorized"}'
        - "Error: Failed to authenticate, have you run the login command?"
        - "ERROR: Not authorized. Please check the token."
      noMatch: ["Compiled 401 modules", "Error: parse failed: invalid token"]
  ssh_rejected:
    description: An SSH connection was rejected, or its key could not be used.
    family: auth
    rootCause: ci_config
    advice: Check the deploy key, its variable's trailing newline, and the host's entry in `known_hosts`.
    patterns:
      - 'Permissions \d+ for ''.*'' are too open'
      - 'Permission denied \((?:publickey|password)|Host key verification failed|REMOTE HOST IDENTIFICATION HAS CHANGED|(?:Error loading|Load) key "[^"]*": (?:invalid format|error in libcrypto|bad permissions)'
      - "Too many authentication failures|UNPROTECTED PRIVATE KEY FILE|ssh: (?:handshake failed: ssh: )?unable to authenticate|ssh: no key found|can't connect without a private SSH key|All configured authentication methods failed|Permission denied, please try again|^530 Login|Login failed: 530|The ssh-private-key argument is empty"
    examples:
      match: ["git@example.com: Permission denied (publickey)."]
      noMatch: ["Identity added: (stdin)"]
  decryption_failed:
    description: The job could not decrypt a secret or sign with its key.
    family: auth
    rootCause: ci_config
    advice: Check that the key's variable is set for this branch; protected variables are missing elsewhere.
    patterns:
      - "^bad decrypt|^iv undefined|gpg: (?:decryption|signing) failed|MessageEncryptor::InvalidMessage|Missing encryption key to decrypt|Failed to get the data key required to decrypt"
      - 'Attempting to decrypt but no vault secrets|Decryption failed \(no vault secrets'
    examples:
      match: ["gpg: decryption failed: No secret key"]
      noMatch: ["gpg: encrypted with 1 passphrase"]
  address_wrong:
    description: The server answered, but has no such service at the address that the job uses.
    family: config
    rootCause: ci_config
    advice: Check the URL and the variables that it is made from.
    patterns:
      - 'login attempt to \S+ failed with status: 4(?:00|04|05)'
      - match: '(?i)\b40[45]:? \(?(?:Client Error: )?(?:Not Found|Method Not Allowed)|(?:returned error:|HTTP error|status code:?|HTTP) 40[45]\b'
        command: '\b(?:login|push|publish|upload|deploy|release)\b|(?:-X ?|--request[ =])(?:POST|PUT|DELETE|PATCH)|--upload-file|--form\b|\b(?:glab|gh) [a-z]'
        unless: '\bGET\b'
      - match: 'curl: \([13]\) |unsupported protocol scheme ""|No (?:scheme|schema|host) supplied|ERR_INVALID_URL|TypeError: (?:Invalid URL|Failed to parse URL)|first path segment in URL cannot contain|URL (?:using bad/illegal format|rejected: )'
        strength: symptom
    examples:
      match:
        - "Error response from daemon: login attempt to https://example.com/v2/ failed with status: 404 Not Found"
        - "curl: (3) URL rejected: No host part in the URL"
      noMatch:
        - "Login Succeeded"
  http_request_failed:
    description: A server answered a request with an error, and the command did not show which.
    family: network
    rootCause: unknown
    strength: generic
    advice: Run `curl` with `--show-error` and `--fail-with-body` to see the reply.
    patterns:
      - match: 'curl: \(22\) |\b4(?:00|09|22):? \(?(?:Client Error: )?(?:Bad Request|Conflict|Unprocessable)'
        notDuring: [test, deploy]
        strength: wrapper
    summaries:
      - match: '(?:Job failed: (?:command terminated with )?exit (?:code|status)|Process completed with exit code) (?:8|22)\b'
        command: '^(?:curl|wget)\b'
        strength: wrapper
    examples:
      match:
        - "curl: (22) The requested URL returned error: 422"
      noMatch:
        - "HTTP/2 200"
