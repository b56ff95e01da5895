# Put POSTGRES_PASSWORD, and any other setting of docs/hosting.md, in a file named .env.
services:
  app:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgres://battleline:${POSTGRES_PASSWORD:?set it in .env}@database/battleline
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: battleline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, battleline]
      interval: 5s
      retries: 12

volumes:
  data:
  database:
