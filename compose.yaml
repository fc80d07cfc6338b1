services:
  wordchain:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN=your-token in a file named .env}
      WORDCHAIN_REQUESTS_PER_SECOND: ${WORDCHAIN_REQUESTS_PER_SECOND:-}
      WORDCHAIN_PRIVACY_URL: ${WORDCHAIN_PRIVACY_URL:-}
      WORDCHAIN_CONTACT: ${WORDCHAIN_CONTACT:-}
      WORDCHAIN_BACKUPS: ${WORDCHAIN_BACKUPS:-}
      WORDCHAIN_METRICS_PORT: ${WORDCHAIN_METRICS_PORT:-}
      WORDCHAIN_MESSAGE_CONTENT: ${WORDCHAIN_MESSAGE_CONTENT:-}
      HTTPS_PROXY: ${HTTPS_PROXY:-}
      NO_PROXY: ${NO_PROXY:-}
    volumes:
      - data:/data
    # Docker doubles its delay up to a minute, and the bot spaces out its own logins beyond that.
    restart: unless-stopped
    # That policy restarts after any status, and on-failure does not start with the machine. So
    # after status 2 the container waits without the bot. Compose reads $$ as one dollar sign.
    entrypoint:
      - /bin/sh
      - -c
      - |
        [ $$# = 0 ] || exec wordchain "$$@"
        trap 'kill $$!; wait $$!; exit 0' TERM INT
        wordchain run & wait $$!
        status=$$?
        [ $$status = 2 ] || exit $$status
        echo "The bot has stopped. Fix the above, then run: docker compose up -d --force-recreate" >&2
        sleep infinity & wait $$!
      - sh
    init: true
    logging:
      driver: local

volumes:
  data:
