# KOZEL_DOMAIN=kozel.example.org docker compose up -d
# The rest is in docs/hosting.md.
services:
  app:
    build: .
    restart: unless-stopped
    environment:
      KOZEL_PUBLIC_URL: "https://${KOZEL_DOMAIN:?put KOZEL_DOMAIN=kozel.example.org in a file called .env}"
      # Caddy's address, as it is fixed below.
      KOZEL_TRUSTED_PROXY: ${KOZEL_NETWORK:-172.30.81}.200
      KOZEL_OPEN_SIGNUP: ${KOZEL_OPEN_SIGNUP:-1}
      KOZEL_CONTACT: ${KOZEL_CONTACT:-}
      KOZEL_DATABASE_URL: ${KOZEL_DATABASE_URL:-}
      KOZEL_SECRET_KEY: ${KOZEL_SECRET_KEY:-}
      KOZEL_WAITING: ${KOZEL_WAITING:-}
      WEB_CONCURRENCY: ${WEB_CONCURRENCY:-2}
    volumes:
      - data:/data

  caddy:
    image: caddy:2.11
    restart: unless-stopped
    depends_on:
      - app
    environment:
      KOZEL_DOMAIN: ${KOZEL_DOMAIN}
    # IPv4 only. Docker would relay IPv6 from an address of its own, and hide the visitor's.
    ports:
      - 0.0.0.0:80:80
      - 0.0.0.0:443:443
    networks:
      default:
        ipv4_address: ${KOZEL_NETWORK:-172.30.81}.200
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: ${KOZEL_NETWORK:-172.30.81}.0/24

volumes:
  # By a name of its own, so that renaming this folder does not start an empty server.
  data:
    name: kozel-data
  certificates:
    name: kozel-certificates
