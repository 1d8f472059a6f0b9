tools:
  psql: { from: Debian postgresql, version: psql --version }
  redis-cli: { from: Debian redis-server, version: redis-cli --version }
  mariadb: { from: Debian mariadb-server, version: mariadb --version }
  knex: { from: npm, version: knex --version }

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
