categories:
  database_unreachable:
    description: The database was not there, or not ready, when the job connected.
    family: database
    rootCause: infrastructure
    transient: true
    advice: Wait for the service to be ready, and connect to its alias rather than `localhost`.
    patterns:
      # As the error of a test, this explains the test's failure.
      - match: '^E {3,}\S{1,60}OperationalError: .{0,200}(?:Connection refused|could not translate host name|Can''t connect to )|^ {4,}(?:PG::ConnectionBad|Mysql2::Error::ConnectionError):$'
        with: ["Is the server running |could not translate host name|Can't connect to "]
        strength: decisive
      - match: 'connection to server (?:at|on socket) ".{1,300} failed: (?:Connection (?:refused|timed out)|No such file|timeout expired)|could not connect to server: |could not translate host name "|FATAL: +the database system is (?:starting up|shutting down|not yet accepting|in recovery mode)|Connection to \S+ refused\. Check that the hostname and port'
        unless: "^psql: "
      - 'Can''t connect to (?:local )?(?:MySQL )?server (?:on|through socket) |Unknown (?:MySQL )?server host ''|SQLSTATE\[HY000\] \[2002\]|Communications link failure'
      - "Can't reach database server at |Sequelize(?:ConnectionRefused|HostNotFound)Error|A network-related or instance-specific error occurred"
      - 'Mongo(?:ose)?(?:ServerSelection|Network)Error: |pymongo\.errors\.ServerSelectionTimeoutError|com\.mongodb\.MongoTimeoutException'
      - '\bECONNREFUSED \S{1,45}:(?:5432|3306|27017)\b|:(?:5432|3306|27017): connect: connection refused'
      - '\(DBConnection\.ConnectionError\) tcp connect|The database for \S+ couldn''t be created: (?:killed|connection not available)|SQLSTATE\[08006\] \[7\]|Npgsql\.NpgsqlException.{0,20}: Failed to connect|asyncpg\.exceptions\.CannotConnectNowError|failed to connect to `(?:host|user)=|ORA-125(?:14|41): '
      # Scripts call `psql` in a loop until the server is up.
      - match: "^psql: .{0,300}(?:Connection refused|No such file or directory|could not connect to server|could not translate host name|the database system is )"
        strength: symptom
      - match: '^\S+:\d+ - (?:no response|rejecting connections)$'
        strength: symptom
    lasting:
      when: '\b(?:localhost|127\.0\.0\.1)\b|::1\b|(?:on|through|domain) socket|could not translate host name "[\w-]+"|[Ss]erver host ''[\w-]+'''
      advice: No database is at that address in this job. Declare it under `services`, and connect to the service's alias.
    examples:
      match:
        - 'psql: error: connection to server at "db" (192.0.2.1), port 5432 failed: Connection refused'
        - 'connection to server at "localhost" (::1), port 5432 failed: Connection refused'
        - "ERROR 2002 (HY000): Can't connect to local MySQL server through socket '/run/mysqld/mysqld.sock' (2)"
        - "MongoServerSelectionError: connect ECONNREFUSED 192.0.2.1:27017"
        - "** (DBConnection.ConnectionError) tcp connect (localhost:5432): connection refused - :econnrefused"
      noMatch: ["db:5432 - accepting connections"]
  database_connection_lost:
    description: The database dropped the job's connection, or had none left to give.
    family: database
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Retry; if it recurs, check the server's memory and connection limit against the job's parallelism.
    patterns:
      - match: '^E {3,}\S{1,60}(?:Operational|Interface)Error: .{0,200}(?:server closed the connection|terminating connection|too many clients|Lost connection to|has gone away)|^\s+PG::(?:ConnectionBad|UnableToSend|AdminShutdown): .{0,100}(?:server closed the connection|terminating connection)'
        strength: decisive
      - "server closed the connection unexpectedly|terminating connection (?:due to administrator command|because of crash)|Connection terminated unexpectedly|(?:MySQL s|S)erver has gone away|Lost connection to (?:MySQL )?server"
      - 'sorry, too many clients already|remaining connection slots are reserved|\b1040\b.{1,20}Too many connections|Timeout acquiring a connection\. The pool is probably full|Timed out fetching a new connection from the connection pool'
    examples:
      match: ["FATAL:  sorry, too many clients already", "ERROR 2006 (HY000): MySQL server has gone away"]
      noMatch: ["max_connections = 100"]
  database_access_denied:
    description: The database rejected the job's user or password, or the user lacks a privilege.
    family: database
    rootCause: ci_config
    advice: Compare the connection settings with the variables that the database service was started with.
    patterns:
      - 'password authentication failed for user|FATAL: +(?:role "[^"]+" does not exist|(?:Peer|Ident) authentication failed|no pg_hba\.conf entry)|fe_sendauth: no password supplied|SASL: SCRAM-SERVER-FIRST-MESSAGE'
      - "Access denied for user '|Login failed for user '|Authentication failed against database server|MongoServerError: (?:Authentication failed|bad auth)|ORA-01017: "
      - match: 'permission denied (?:for (?:schema|table|database|sequence)|to create (?:database|extension|role))\b|must be owner of (?:table|database|schema|extension) '
        strength: symptom
    examples:
      match:
        - 'psql: error: connection to server at "db", port 5432 failed: FATAL:  password authentication failed for user "app"'
        - "ERROR 1045 (28000): Access denied for user 'app'@'192.0.2.1' (using password: YES)"
      noMatch: ["CREATE ROLE"]
  database_not_set_up:
    description: The database, or an extension that it needs, does not exist.
    family: database
    rootCause: ci_config
    strength: symptom
    advice: Create the database before it is used, on a service image that has the extensions it needs.
    patterns:
      - 'FATAL: +database "[^"]+" does not exist|^error: database "[^"]+" does not exist|Unknown database ''|Cannot open database "[^"]+" requested by the login|unable to open database file'
      - match: 'extension "[^"]+" is not available|could not open extension control file|Database is uninitialized and (?:superuser )?password'
        strength: specific
      - "ActiveRecord::NoDatabaseError"
    examples:
      match: ['FATAL:  database "app_test" does not exist', 'ERROR:  extension "vector" is not available']
      noMatch: ['NOTICE:  database "app_test" does not exist, skipping']
  database_schema_mismatch:
    description: A query names a table or column that the database does not have.
    family: database
    rootCause: code_change
    strength: symptom
    advice: Check that the change has its migration, and that the job runs the migrations first.
    patterns:
      - match: '(?:relation|column) "[^"]{1,130}" (?:of relation "[^"]{1,130}" )?does not exist|column \w+\.\w+ does not exist'
        unless: ", skipping"
      - 'no such (?:table|column): \S|table \S+ has no column named |Table ''[^'']{1,130}'' doesn''t exist|Unknown column ''[^'']{1,130}'' in |Invalid (?:object|column) name ''|does not exist in the current database|ORA-00942: '
    examples:
      match: ['ERROR:  relation "carts" does not exist', "sqlite3.OperationalError: no such table: carts"]
      noMatch: ['NOTICE:  relation "carts" does not exist, skipping']
  database_constraint_violated:
    description: A write broke one of the database's constraints.
    family: database
    rootCause: code_change
    strength: symptom
    advice: Check the seed data against the constraint named, and whether an earlier run left rows behind.
    patterns:
      - "violates (?:unique|foreign key|not-null|check) constraint|(?:UNIQUE|FOREIGN KEY|NOT NULL|CHECK) constraint failed|Duplicate entry '.{0,200}' for key|a foreign key constraint fails|E11000 duplicate key error|Unique constraint failed on the "
    examples:
      match: ['psql:seed.sql:1: ERROR:  duplicate key value violates unique constraint "carts_pkey"']
      noMatch: ["ALTER TABLE carts ADD CONSTRAINT carts_pkey PRIMARY KEY (id);"]
  database_lock_conflict:
    description: A query deadlocked, or ran out of time waiting for the database.
    family: database
    rootCause: flaky_test
    transient: true
    strength: symptom
    advice: Retry, and give parallel workers a database each if this recurs.
    patterns:
      - '(?:ERROR|error|Detected\)?): +deadlock detected|Deadlock found when trying to get lock|Lock wait timeout exceeded|canceling statement due to (?:statement|lock) timeout|could not serialize access due to|database (?:table )?is locked|\bSQLITE_BUSY\b|is being accessed by other users|chosen as the deadlock victim'
    examples:
      match: ["ERROR:  deadlock detected", "sqlite3.OperationalError: database is locked"]
      noMatch: ["deadlock_timeout = 1s"]
  sql_statement_failed:
    description: The database rejected an SQL statement.
    family: database
    rootCause: code_change
    strength: symptom
    advice: Run the statement against the database version that the job uses.
    patterns:
      - 'syntax error at (?:or near "|end of input)|You have an error in your SQL syntax|near "[^"]{1,60}": syntax error|Incorrect syntax near ''|ERROR: +(?:operator does not exist|invalid input syntax for)'
      - 'SQLSTATE\[\w{5}\]: |^(?:Parse|Runtime) error near line \d+: |ERROR: +(?:relation|column|type|index|constraint) "[^"]{1,130}" (?:(?:of|for) relation "[^"]{1,130}" )?already exists'
      - match: '^psql:(?<file>[^\s:]+):\d+: ERROR: |^ERROR \d{4} \(\w{5}\) at line \d+|^pg_(?:restore|dump): error: '
        strength: generic
    commands: ['\b(?:psql|mysql|mariadb|sqlite3|sqlcmd|mongosh|pg_restore)\s']
    examples:
      match:
        - 'ERROR:  syntax error at or near "selec"'
        - 'psql:schema.sql:9: ERROR:  type "money2" does not exist'
        - "SQLSTATE[42S01]: Base table or view already exists: 1050 Table 'carts' already exists"
      noMatch: ['psql:schema.sql:9: NOTICE:  extension "citext" already exists, skipping']
  redis_unavailable:
    description: Redis could not be reached, or was not ready.
    family: database
    rootCause: infrastructure
    transient: true
    advice: Check that the job has a Redis service, and that the URL uses its alias.
    patterns:
      - match: '^E {3,}redis\.exceptions\.ConnectionError: Error '
        strength: decisive
      - 'Could not connect to Redis at |Error connecting to Redis on |Redis(?:Client)?::CannotConnectError|redis\.exceptions\.ConnectionError: Error |RedisConnection(?:Failure)?Exception: |LOADING Redis is loading|MaxRetriesPerRequestError: '
      - '\bECONNREFUSED \S{1,45}:6379\b|:6379: connect: connection refused'
    lasting:
      when: '\b(?:localhost|127\.0\.0\.1)\b|::1\b|Name or service not known|Name does not resolve'
      advice: No Redis is at that address in this job. Declare it under `services`, and connect to the service's alias.
    examples:
      match: ["Could not connect to Redis at redis:6379: Connection refused"]
      noMatch: ["Ready to accept connections tcp"]
  redis_command_refused:
    description: Redis refused a command.
    family: database
    rootCause: ci_config
    strength: symptom
    advice: Check the password, the memory limit, and that the URL points at a primary.
    patterns:
      - "NOAUTH (?:Authentication required|HELLO must)|WRONGPASS invalid username|OOM command not allowed when|READONLY You can't write against|MISCONF Redis is configured|CROSSSLOT Keys in request"
    examples:
      match: ["NOAUTH Authentication required."]
      noMatch: ["PONG"]
