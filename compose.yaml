# Reads its variables from .env, beside this file. See docs/operations.md.
services:
  bot:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 15s
    env_file: .env
    environment:
      DATABASE_URL: postgres://rca@database/rca
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    # volumes:
    #   - ./rca-bot.yml:/config/rca-bot.yml:ro
    ports:
      - 127.0.0.1:3000:3000
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: rca
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rca]
      interval: 5s
      retries: 12

volumes:
  database:
