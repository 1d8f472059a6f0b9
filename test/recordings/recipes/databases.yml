tools:
  psql: { from: Debian postgresql, version: psql --version }
  redis-cli: { from: Debian redis-server, version: redis-cli --version }

projects:
  schema:
    files:
      schema.sql: |
        create table users (id int primary key, email text unique);
        create table orders (id int primary key, user_id int references users);
        drop table if exists legacy_orders;
        insert into users values (1, 'ada@example.com'), (2, null);
    setup: start_postgres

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
