# Neo4j with verbgraph beside it. See docs/operations.md.
#
#   export VERBGRAPH_NEO4J_PASSWORD=$(openssl rand -hex 16)
#   docker compose run --rm verbgraph demo
#
# With Dask workers:
#
#   docker compose --profile cluster up --detach --scale worker=4
#   docker compose run --rm verbgraph build my-corpus/ --lang hr --scheduler tls://scheduler:8786

# Whoever can reach a Dask scheduler can run code on it, so it takes only holders of this key.
x-dask-tls: &dask-tls
  DASK_DISTRIBUTED__COMM__REQUIRE_ENCRYPTION: "True"
  DASK_DISTRIBUTED__COMM__TLS__CA_FILE: /keys/cert.pem
  DASK_DISTRIBUTED__COMM__TLS__SCHEDULER__CERT: /keys/cert.pem
  DASK_DISTRIBUTED__COMM__TLS__SCHEDULER__KEY: /keys/key.pem
  DASK_DISTRIBUTED__COMM__TLS__WORKER__CERT: /keys/cert.pem
  DASK_DISTRIBUTED__COMM__TLS__WORKER__KEY: /keys/key.pem
  DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT: /keys/cert.pem
  DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY: /keys/key.pem

x-dask: &dask
  profiles: [cluster]
  build: &image
    context: .
    args:
      MODELS: "${VERBGRAPH_MODELS:-hr_core_news_md de_core_news_md en_core_web_md}"
  entrypoint: ["dask"]
  environment: *dask-tls
  networks: [cluster]
  volumes: ["keys:/keys:ro"]
  depends_on:
    keys:
      condition: service_completed_successfully

services:
  neo4j:
    image: neo4j:2026.08.1-community
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      NEO4J_AUTH: "neo4j/${VERBGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters}"
      NEO4J_server_bolt_advertised__address: "127.0.0.1:7687"
      NEO4J_server_memory_heap_max__size: "2g"
      NEO4J_server_memory_pagecache_size: "512m"
      NEO4J_db_query_default__language: "CYPHER_5"
      NEO4J_db_transaction_monitor_check_interval: "250ms"
      NEO4J_db_checkpoint_interval_time: "10s"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_size: "16m"
      NEO4J_db_tx__log_rotation_retention__policy: "keep_none"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' data: blob:;
        connect-src 'self' ws://127.0.0.1:7687; frame-ancestors 'none'
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/7474"]
      interval: 2s
      retries: 90

  verbgraph:
    build: *image
    networks: [default, cluster]
    command: ["db", "status"]
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      <<: *dask-tls
      VERBGRAPH_HOME: /verbgraph
      VERBGRAPH_NEO4J_URI: "bolt://neo4j:7687"
      VERBGRAPH_NEO4J_PASSWORD: "${VERBGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters}"
    volumes:
      - "${VERBGRAPH_DATA:-.}:/data"
      - home:/verbgraph
      - keys:/keys:ro

  keys:
    profiles: [cluster]
    build: *image
    entrypoint: ["sh"]
    command:
      - -c
      - >-
        test -f /keys/cert.pem || openssl req -x509 -newkey rsa:3072 -nodes -days 3650
        -subj /CN=verbgraph -keyout /keys/key.pem -out /keys/cert.pem
    volumes: ["keys:/keys"]

  scheduler:
    <<: *dask
    command: [scheduler, --protocol=tls, --no-dashboard, "--dashboard-address=127.0.0.1:0"]

  worker:
    <<: *dask
    # Dask holds a worker to its container's limit, and restarts one that outgrows it.
    mem_limit: "${VERBGRAPH_WORKER_MEMORY:-3g}"
    command:
      - worker
      - tls://scheduler:8786
      - --protocol=tls
      - --nthreads=1
      - --memory-limit=1.0
      - --no-dashboard
      - --dashboard-address=127.0.0.1:0

networks:
  cluster:
    internal: true

volumes:
  graph:
  home:
  keys:
