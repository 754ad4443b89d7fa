# onefold on PostgreSQL, reachable from this machine alone.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > deploy/.env
#   docker compose -f deploy/compose.yaml up --detach
#   docker compose -f deploy/compose.yaml exec onefold onefold keys create --role admin --name me
name: onefold

services:
  onefold:
    build: ..
    environment:
      # Both hops stay inside the network that Compose makes, so neither has TLS.
      ONEFOLD_DB: postgres://onefold@postgres/onefold?sslmode=disable
      ONEFOLD_PRIVATE_NETWORK: "true"
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password in deploy/.env}
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["key:/var/lib/onefold"]
    depends_on:
      postgres: {condition: service_healthy}
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  postgres:
    image: postgres:18
    environment:
      POSTGRES_USER: onefold
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in deploy/.env}
    volumes: ["database:/var/lib/postgresql"]
    healthcheck:
      # By TCP, because the server that sets up a new database answers only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=onefold]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  # Back the key file up apart from the database: without it the data is lost.
  key:
  database:
