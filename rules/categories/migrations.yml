categories:
  migration_failed:
    description: A database migration failed.
    family: database
    rootCause: code_change
    advice: Apply the migrations in order to an empty database of the job's version.
    patterns:
      # Flyway and Liquibase
      - match: "migration failed with error: "
        linesBefore: 1
      - '(?:Migration|Script) (?<file>[VR]\S*\.sql) failed|Migration of schema .{1,200} failed!|Migration failed for change ?set '
      # Rails
      - match: '^(?:PG|Mysql2|Trilogy|SQLite3|ActiveRecord)::\w+(?:::\w+)?: '
        with: ["An error has occurred, (?:this and )?all later migrations canceled"]
        linesBefore: 4
      - "An error has occurred, (?:this and )?all later migrations canceled"
      # Django
      - match: '^django\.db\.(?:utils\.(?:Programming|Integrity|Data)Error|migrations\.exceptions\.\w+): '
        with: ['^  Applying \S+\.\.\.(?! OK)|^django\.db\.migrations\.exceptions\.']
        linesBefore: 4
      # Prisma
      - '^Error: P30(?:06|18)\b|A migration failed to apply\.|Migration `\S+` failed to apply cleanly'
      - match:
          # Knex, TypeORM, golang-migrate, SQLx, Diesel and Doctrine
          'migration file "(?<file>[^"]+)" failed|Migration "\S+" failed, error: |^error: migration failed: |^error: while executing migration|^Failed to run \d\S+ with: |Migration \S+ failed during Execution'
      - match: '^sqlalchemy\.exc\.\w+Error: '
        with: ['\[alembic\.runtime\.migration\] Running (?:up|down)grade']
        linesBefore: 4
      # strong_migrations
      - "^=== Dangerous operation detected "
      - match: '^ActiveRecord::(?:IrreversibleMigration|UnknownMigrationVersionError|ProtectedEnvironmentError)|^Error: P(?:1013|1014|3005|3014|3019)\b'
        strength: symptom
    commands: ['\b(?:flyway|liquibase|alembic|dbmate)\b|\bprisma (?:migrate|db)\b']
    examples:
      match:
        - "ERROR: Migration V4__add_carts.sql failed"
        - "Error: P3018"
        - |
          INFO  [alembic.runtime.migration] Running upgrade a1 -> b2
          sqlalchemy.exc.OperationalError: (sqlite3.OperationalError) no such table: carts
        - "StandardError: An error has occurred, this and all later migrations canceled:"
        - |
          Running migrations:
            Applying shop.0003_total...Traceback (most recent call last):
          django.db.utils.ProgrammingError: column "total" of relation "cart" already exists
        - "=== Dangerous operation detected #strong_migrations ==="
      noMatch: ["INFO  [alembic.runtime.migration] Running upgrade a1 -> b2", "Successfully applied 4 migrations"]
  migration_conflict:
    description: Two migrations claim the same place in the order.
    family: database
    rootCause: need_merge_train
    strength: decisive
    advice: Renumber the later migration, or add a merge revision.
    patterns:
      - 'Multiple head revisions are present|Conflicting migrations detected; multiple leaf nodes|Multiple migrations have the (?:version number|name)|migrations can''t be executed, migration (?:version|name) \S+ is duplicated|Found more than one migration with version|change ?sets had duplicate identifiers|duplicate migration file: |migration version \d+ is duplicated|Detected resolved migration not applied to database'
      - 'Not run migration \S+ is preceding already run|out.of.order migrations? (?:detected|found)|missing migrations before current version'
    examples:
      match:
        - "FAILED: Multiple head revisions are present for given argument 'head'"
        - "CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph: (0003_a, 0003_b in shop)."
      noMatch: ["b2 (head)"]
  migration_history_changed:
    description: A migration was edited or removed after the database had applied it.
    family: database
    rootCause: code_change
    advice: Restore the migration named, and put the change in a new one.
    patterns:
      - 'Migration checksum mismatch for migration|Detected applied migration not resolved locally|\d change ?sets check sum|Can''t locate revision identified by|The migration directory is corrupt|was modified after it was applied|was previously applied but (?:has been modified|is missing)'
    examples:
      match:
        - "Migration checksum mismatch for migration version 4"
        - "FAILED: Can't locate revision identified by 'b2'"
      noMatch: ["Successfully validated 4 migrations"]
  migration_blocked:
    description: An earlier migration run left the database locked or half migrated.
    family: database
    rootCause: infrastructure
    advice: Make sure that no other run is active, then repair the history or release the lock.
    patterns:
      - 'migrate found failed migrations in the target database|Timed out trying to acquire a postgres advisory lock|Detected failed migration to version|contains a failed migration to version|Could not acquire change log lock|Migration table is already locked|Dirty database version \d+'
    examples:
      match: ["error: Dirty database version 4. Fix and force version."]
      noMatch: ["Successfully acquired change log lock"]
  migration_missing:
    description: The models have changes that no migration makes.
    family: database
    rootCause: code_change
    advice: Generate the migration on this commit, and commit it.
    patterns:
      - 'New upgrade operations detected: |Drift detected: Your database schema is not in sync|The model for context ''\w+'' has pending changes|Changes have been made to the model since the last migration|The database schema is not in sync with the current mapping|^error: prepare check failed: '
      - match: "^Migrations for '\\w+':$"
        strength: symptom
    examples:
      match:
        - "FAILED: New upgrade operations detected: [('add_column', None, 'carts')]"
        - "Migrations for 'shop':"
      noMatch: ["No new upgrade operations detected."]
  prisma_client_error:
    description: The Prisma schema is invalid, or its client was not generated.
    family: build
    rootCause: code_change
    advice: Run `prisma validate`, and `prisma generate` before the build.
    patterns:
      - '@prisma/client did not initialize yet|Prisma schema validation - \(|^Error code: P1012|Prisma Client could not locate the Query Engine|Cannot find module ''\.prisma/client'
    examples:
      match:
        - 'Error: @prisma/client did not initialize yet. Please run "prisma generate" and try to import it again.'
      noMatch: ["Prisma schema loaded from prisma/schema.prisma"]
