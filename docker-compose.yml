# Kith with a Neo4j server of its own. Set KITH_NEO4J_PASSWORD in .env first: see docs/installing.md.
name: kith

services:
  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    stop_grace_period: 2m
    env_file: app/kith/runtime/embedded/neo4j.env
    environment:
      NEO4J_AUTH: neo4j/${KITH_NEO4J_PASSWORD:?choose a password of 8 or more letters and digits and put it in .env}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      # By default Browser loads analytics scripts.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:;
        font-src 'self' data:; worker-src 'self' blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none';
        connect-src 'self' ws://127.0.0.1:7687 ws://localhost:7687
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      # Neo4j opens HTTP last, after its databases and Bolt. Asking it costs no second JVM, as cypher-shell would.
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/7474"]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 3m

  gateway:
    build:
      context: .
      args:
        EXTRA: ${EXTRA:-}
    restart: unless-stopped
    # Longer than the 30 seconds that requests get to finish.
    stop_grace_period: 45s
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      KITH_NEO4J_URI: bolt://neo4j:7687
      KITH_NEO4J_USER: neo4j
      KITH_NEO4J_PASSWORD: ${KITH_NEO4J_PASSWORD:?choose a password of 8 or more letters and digits and put it in .env}
      KITH_HOST: 0.0.0.0
      KITH_PORT: ${KITH_PORT:-8700}
    ports:
      - 127.0.0.1:${KITH_PORT:-8700}:${KITH_PORT:-8700}
    volumes:
      - gateway-data:/data
      - gateway-cache:/cache
    healthcheck:
      test: [CMD, python, /opt/kith/ready.py]
      interval: 10s
      timeout: 5s
      # It covers the first start's downloads.
      start_period: 5m

volumes:
  neo4j-data:
  neo4j-logs:
  gateway-data:
  gateway-cache:
