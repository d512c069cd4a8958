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
      - ./backups:/data/backups:z # outside the volume, so that `down --volumes` spares them
    depends_on:
      backups: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
      interval: 30s
      start_period: 1m
    init: true
    stop_grace_period: 6m # for the turn in hand, which may take five
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # Runs once at each start. It gives the folder to Arcani's user, and moves in any backups that an
  # earlier release left in the volume, where the folder would hide them.
  backups:
    image: docker.io/library/caddy:2 # for its shell, since it is here anyway
    entrypoint:
      - sh
      - -ec
      - |
        chmod 700 /backups
        for file in /volume/backups/*; do
          if [ -e "$$file" ]; then mv -f "$$file" /backups/; fi
        done
        chown -R 999 /backups
    volumes:
      - data:/volume
      - ./backups:/backups:z
    network_mode: none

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
