name: negolab

x-negolab: &negolab
  build: &build
    context: ..
    dockerfile: deploy/Dockerfile
    args:
      EXTRAS: ${EXTRAS:-postgres,redis}
  env_file: .env
  environment:
    NEGOLAB_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN in deploy/.env}
    DATABASE_URL: postgresql://negolab:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in deploy/.env}@postgres/negolab
    REDIS_URL: redis://redis:6379/0
  volumes: [home:/data]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  init: true
  restart: unless-stopped

x-gpu: &gpu
  resources:
    reservations:
      devices: [{driver: nvidia, count: all, capabilities: [gpu]}]

services:
  web:
    <<: *negolab
    command: [negolab, serve, --no-worker, --host, 0.0.0.0]
    ulimits:
      nofile: 65536
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
      start_period: 60s

  worker:
    <<: *negolab
    command: [negolab, worker, --queues, short, long]

  gpu-worker:
    <<: *negolab
    profiles: [gpu]
    build:
      <<: *build
      args:
        EXTRAS: postgres,redis,forecast,language,negotiator
    command: [negolab, worker, --queues, gpu]
    shm_size: 2gb
    deploy: *gpu

  vllm:
    profiles: [vllm]
    image: vllm/vllm-openai:v0.32.0
    command: ["${VLLM_MODEL:-Qwen/Qwen2.5-7B-Instruct}", --max-model-len, "4096", --enable-prefix-caching]
    volumes: [vllm:/root/.cache/huggingface]
    shm_size: 2gb
    deploy: *gpu
    restart: unless-stopped

  postgres:
    image: postgres:15
    # Each negolab process may open 20 connections.
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_USER: negolab
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, negolab]
      interval: 3s
      retries: 20
    restart: unless-stopped

  redis:
    image: redis:7
    # It only carries notices. What they announce is in the database.
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    ulimits:
      nofile: 65536
    depends_on: [web]
    restart: unless-stopped

volumes:
  home:
  postgres:
  certificates:
  vllm:
