tools:
  psql: { from: Debian postgresql, version: psql --version }
  redis-cli: { from: Debian redis-server, version: redis-cli --version }
  mariadb: { from: Debian mariadb-server, version: mariadbd --version }
  knex: { from: npm, version: knex --version }
  pg_restore: { from: Debian postgresql, version: pg_restore --version }
  sqlite3: { from: Debian, version: sqlite3 --version }
  sequelize: { from: npm sequelize-cli, version: jq .version node_modules/sequelize-cli/package.json }
  pg_dump: { from: Debian postgresql, version: pg_dump --version }
  node-pg-migrate: { from: npm, version: node-pg-migrate --version }

projects:
  schema:
    files:
      schema.sql: |
        create table users (id int primary key, email text unique);
        create table orders (id int primary key, user_id int references users);
        drop table if exists legacy_orders;
        insert into users values (1, 'ada@example.com'), (2, null);
    setup: start_postgres
  node-migrations:
    files:
      knexfile.js: |
        module.exports = { client: 'pg', connection: {} };
    setup: |
      node_modules
      start_postgres

recipes:
  psql-duplicate-key:
    batch: 1
    tool: psql
    project: schema
    files:
      seed.sql: |
        insert into users values (3, 'ada@example.com');
    run: psql -v ON_ERROR_STOP=1 -f schema.sql -f seed.sql
    family: database
    line: "duplicate key"

  psql-wrong-password:
    batch: 1
    tool: psql
    project: schema
    run: PGPASSWORD=$UNSET psql -w -f schema.sql
    family: [database, auth]
    line: "psql: error"

  redis-noauth:
    batch: 1
    tool: redis-cli
    setup: start_redis --requirepass example
    run: redis-cli -e -h cache.example.com flushdb
    family: [database, auth]
    line: "NOAUTH"

  mariadb-unknown-column:
    batch: 2
    tool: mariadb
    setup: start_mariadb
    files:
      seed.sql: |
        create table users (id int);
        insert into users (id, email) values (1, 'ada@example.com');
    run: mariadb -h db.example.com -u app app < seed.sql
    family: database
    line: "ERROR 1054"

  psql-deadlock:
    batch: 2
    tool: psql
    project: schema
    files:
      backfill.sql: |
        begin;
        update users set email = email where id = 1;
        select pg_sleep(1);
        update users set email = email where id = 2;
    setup: |
      psql -f schema.sql
      psql -U postgres -h /run/postgresql -c "set deadlock_timeout = '1min'; update users set id = 2 where id = 2; select pg_sleep(0.9); update users set id = 1 where id = 1" &
    run: psql -v ON_ERROR_STOP=1 -f backfill.sql
    family: database
    transient: true
    line: "deadlock detected"

  knex-migration-failed:
    batch: 2
    tool: knex
    project: node-migrations
    files:
      migrations/20240301_add_email.js: |
        exports.up = (db) => db.schema.alterTable('users', (table) => table.text('email'));
        exports.down = () => {};
    run: knex migrate:latest
    family: database
    line: "does not exist"

  psql-too-many-clients:
    batch: 3
    tool: psql
    setup: |
      start_postgres -c max_connections=4 -c superuser_reserved_connections=0
      for _ in 1 2 3 4; do psql -c 'select pg_sleep(60)' & done; sleep 2
    run: psql -c "select count(*) from orders"
    family: database
    transient: true
    line: "too many clients"

  pg-restore-role-missing:
    batch: 3
    tool: pg_restore
    project: schema
    setup: |
      psql -f schema.sql
      admin="psql -U postgres -h /run/postgresql"
      $admin -c 'create role reporting; grant select on users to reporting'
      pg_dump -Fc -f app.dump
      $admin -c 'drop table orders, users; drop role reporting'
    run: pg_restore --verbose -d app app.dump
    family: database
    line: "does not exist"

  sqlite-locked:
    batch: 3
    tool: sqlite3
    setup: |
      sqlite3 app.db 'create table jobs (id)' 'begin exclusive' '.shell sleep 60' &
      sleep 1
    run: sqlite3 app.db "insert into jobs values (1)"
    family: database
    transient: true
    line: "locked"

  mariadb-access-denied:
    batch: 4
    tool: mariadb
    setup: start_mariadb
    run: mariadb -h db.example.com -u deploy app -e "select 1"
    family: [database, auth]
    line: "ERROR 1045"

  sequelize-localhost-refused:
    batch: 4
    tool: sequelize
    files:
      config/config.json: { development: { dialect: postgres, host: 127.0.0.1, database: app } }
    setup: node_modules
    run: sequelize db:migrate
    family: [database, config]
    line: "ECONNREFUSED"

  redis-out-of-memory:
    batch: 4
    tool: redis-cli
    setup: start_redis --maxmemory 1
    run: redis-cli -e -h cache.example.com set release 1.4.0
    family: [database, resources]
    line: "OOM command"

  psql-database-missing:
    batch: 5
    tool: psql
    project: schema
    run: psql -d app_test -f schema.sql
    family: database
    line: "does not exist"

  mariadb-lock-wait:
    batch: 5
    tool: mariadb
    setup: |
      start_mariadb
      mariadb app -e 'create table jobs (id int); set global innodb_lock_wait_timeout = 1'
      mariadb app -e 'begin; insert into jobs values (1); select sleep(60)' &
      sleep 1
    run: mariadb -h db.example.com -u app app -e "delete from jobs"
    family: database
    transient: true
    line: "Lock wait"

  node-pg-migrate-order:
    batch: 5
    tool: node-pg-migrate
    project: node-migrations
    files:
      migrations/1700000002000_orders.sql: |
        create table orders (id int);
    setup: |
      node-pg-migrate up
      echo 'create table users (id int);' >migrations/1700000001000_users.sql
    run: node-pg-migrate up
    family: database
    line: "Not run migration"

  pg-dump-connection-lost:
    batch: 6
    tool: pg_dump
    project: schema
    setup: |
      psql -f schema.sql
      psql -c 'begin; lock users; select pg_sleep(60)' &
      wait_until psql -c "select 1 / count(pg_terminate_backend(pid)) from pg_stat_activity where wait_event_type = 'Lock'" &
      sleep 1
    run: pg_dump -f backup.sql
    family: database
    transient: true
    line: "terminating connection|server closed"

  psql-extension-missing:
    batch: 6
    tool: psql
    project: schema
    files:
      search.sql: |
        create extension postgis;
    run: psql -v ON_ERROR_STOP=1 -f schema.sql -f search.sql
    family: database
    line: "is not available"

  knex-lock-held:
    batch: 6
    tool: knex
    project: node-migrations
    files:
      migrations/20240301_users.js: |
        exports.up = exports.down = async () => {};
    setup: |
      knex migrate:latest
      psql -c 'update knex_migrations_lock set is_locked = 1'
      cp migrations/20240301_users.js migrations/20240302_orders.js
    run: knex migrate:latest
    family: database
    line: ["^Can't take lock", "MigrationLocked"]

  psql-syntax-error:
    batch: 7
    tool: psql
    project: schema
    files:
      report.sql: |
        select id, from users;
    run: psql -v ON_ERROR_STOP=1 -f schema.sql -f report.sql
    family: database
    line: "syntax error"

  psql-no-service:
    batch: 7
    tool: psql
    run: psql -h postgres -U app -c "select 1"
    family: [config, database]
    line: "could not translate"

  mariadb-server-gone:
    batch: 7
    tool: mariadb
    setup: |
      start_mariadb
      wait_until mariadb -e "select id into @id from information_schema.processlist where state = 'User sleep'; kill @id" &
    run: mariadb -h db.example.com -u app app -e "select sleep(30)"
    family: database
    transient: true
    line: "ERROR (2013|1927)"
