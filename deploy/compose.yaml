# docker compose -f deploy/compose.yaml up --detach --build
# docs/hosting.md describes the settings, which come from the environment or from deploy/.env.
name: svmviz

services:
  app:
    build:
      context: ..
      args:
        BASE_IMAGE: ${SVMVIZ_BASE_IMAGE:-python:3.11-slim-bookworm}
    image: svmviz
    pull_policy: build
    environment:
      STREAMLIT_SERVER_BASE_URL_PATH: ${SVMVIZ_BASE_PATH:-}
      STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS: ${SVMVIZ_ORIGINS:-}
      SVMVIZ_MAX_CONNECTIONS: ${SVMVIZ_MAX_CONNECTIONS:-}
      SVMVIZ_MAX_MEMORY: ${SVMVIZ_MAX_MEMORY:-}
      SVMVIZ_FRAMES: ${SVMVIZ_FRAMES:-}
      SVMVIZ_COURSE: ${SVMVIZ_COURSE:-}
      # Only nginx can reach a replica, so the client's address that it passes on is trusted.
      FORWARDED_ALLOW_IPS: "*"
    volumes: ["${SVMVIZ_COURSE_FOLDER:-./course}:/course:ro"]
    deploy:
      replicas: ${SVMVIZ_REPLICAS:-2}
    # SVMVIZ_MAX_MEMORY, and 900 MB for the workers and a table's reader.
    mem_limit: ${SVMVIZ_CONTAINER_MEMORY:-1500m}
    init: true
    read_only: true
    tmpfs: ["/tmp:size=16m"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  proxy:
    image: ${SVMVIZ_NGINX_IMAGE:-nginx:1.30-alpine}
    depends_on:
      app:
        condition: service_healthy
        restart: true # nginx looks the replicas up when it starts
    ports: ["${SVMVIZ_LISTEN:-8080}:8080"]
    environment:
      NGINX_ENVSUBST_OUTPUT_DIR: /tmp
      SITE_LISTEN: "8080"
      SITE_REPLICAS: "server app:8501 fail_timeout=3s;"
      SITE_FOLDER: /tmp
    volumes: ["./nginx.conf.template:/etc/nginx/templates/nginx.conf.template:ro"]
    command: [nginx, -e, stderr, -c, /tmp/nginx.conf]
    user: "101:101"
    read_only: true
    tmpfs: ["/tmp:size=64m"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
