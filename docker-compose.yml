# SOAPWORT_DATABASE_PASSWORD=… docker compose up --detach
# To add a replica, name it here, among the proxy's dependencies, and in deploy/replicas.conf.

x-replica: &replica
  build: .
  environment:
    SOAPWORT_ALLOW_ORIGIN: ${SOAPWORT_ALLOW_ORIGIN:-}
    SOAPWORT_DATABASE: postgresql://soapwort@database/soapwort
    SOAPWORT_PROXIES: 1
    SOAPWORT_PUBLIC_URL: ${SOAPWORT_PUBLIC_URL:-}
    SOAPWORT_WORKERS: ${SOAPWORT_WORKERS:-2}
    PGPASSWORD: ${SOAPWORT_DATABASE_PASSWORD:?choose a password for the database}
  depends_on:
    database:
      condition: service_healthy
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as r; r.urlopen("http://127.0.0.1:8000/healthz")
    interval: 10s
    start_period: 60s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  # Long enough for the calls in hand to wait their turn and finish.
  stop_grace_period: 140s
  restart: unless-stopped

# nginx looks a replica's name up once, so it restarts when one is made anew.
x-healthy: &healthy
  condition: service_healthy
  restart: true

services:
  proxy:
    image: nginx:stable-alpine
    user: nginx
    entrypoint: [nginx, -p, /tmp, -e, stderr, -c, /etc/soapwort/nginx.conf]
    volumes:
      - ./deploy:/etc/soapwort:ro
    ports:
      - ${SOAPWORT_LISTEN:-127.0.0.1:8000}:8000
    depends_on:
      replica-1: *healthy
      replica-2: *healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8000/healthz"]
      interval: 10s
    stop_grace_period: 140s
    restart: unless-stopped

  replica-1: *replica
  replica-2: *replica

  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: soapwort
      POSTGRES_PASSWORD: ${SOAPWORT_DATABASE_PASSWORD:?choose a password for the database}
    volumes:
      - registry:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets a new database up listens on a socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=soapwort]
      interval: 5s
      start_period: 30s
    restart: unless-stopped

volumes:
  registry:
