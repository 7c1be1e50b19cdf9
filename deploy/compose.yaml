# The site, PostgreSQL and HTTPS. See docs/deploying.md.
name: solitarium

services:
  site:
    build:
      context: ..
      dockerfile: deploy/Containerfile
    restart: unless-stopped
    init: true
    environment:
      SOLITARIUM_URL: https://${DOMAIN:?Put DOMAIN, such as cards.example.org, in deploy/.env}
      # Only the proxy can reach the site, from whichever private network the engine makes.
      SOLITARIUM_PROXIES: 10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16
      SOLITARIUM_DATABASE_URL: postgresql://solitarium@database:5432/solitarium
      PGPASSWORD: ${DATABASE_PASSWORD:?Put DATABASE_PASSWORD in deploy/.env}
      SOLITARIUM_PRIVATE: ${PRIVATE:-}
      SOLITARIUM_SMTP_URL: ${SMTP_URL:-}
      WORKERS: ${WORKERS:-2}
    volumes:
      - site:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: solitarium
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username solitarium
      interval: 3s
      retries: 40

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to site:8000
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - certificates:/data
    depends_on:
      - site

volumes:
  site:
  database:
  certificates:
