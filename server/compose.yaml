# Arcani behind Caddy, which gets and renews the certificate. ./start runs this.
name: arcani

services:
  arcani:
    build:
      context: ..
      dockerfile: Containerfile
    command:
      - serve
      - --host=0.0.0.0
      - --allow-host=${DOMAIN:?Give your domain, as in ./start club.example.org}
      - --nightly-backups=14
    environment:
      ARCANI_URL: https://${DOMAIN}
      # Only Caddy can reach it, so each visitor's address is taken from Caddy, for the rate limits.
      FORWARDED_ALLOW_IPS: "*"
    hostname: arcani # old backups are cleared only by a computer of the same name
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
      interval: 30s
      start_period: 1m
    init: true
    stop_grace_period: 1m # for the turn in hand
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data
    depends_on: [arcani]
    restart: unless-stopped

volumes:
  data:
  certificates:
