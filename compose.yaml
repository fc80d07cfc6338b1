services:
  wordchain:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN=your-token in a file named .env}
      WORDCHAIN_REQUESTS_PER_SECOND: ${WORDCHAIN_REQUESTS_PER_SECOND:-}
    volumes:
      - data:/data
    # Docker doubles its delay up to a minute, and the bot spaces out its own logins beyond that.
    restart: unless-stopped
    init: true
    logging:
      driver: local

volumes:
  data:
