# From the root of this repository: docker build -f bin/docker/Dockerfile -t context-graph .
FROM node:24-slim AS build
WORKDIR /app
COPY . .
# `npm ci` also builds. With the ONNX runtime beside it, the server need not fetch that to search by meaning.
RUN npm ci --no-audit --no-fund \
  && npm install --prefix /opt/onnx --ignore-scripts --no-audit --no-fund onnxruntime-node@1.14.0

FROM node:24-slim
# The mounted repository belongs to a user of the host, and git refuses someone else's by default.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && git config --system safe.directory '*' \
  && git config --system user.name context-graph \
  && git config --system user.email context-graph@localhost \
  && install -d -m 1777 /data
COPY --from=build /app/package.json /app/
COPY --from=build /opt/onnx/node_modules /app/node_modules
COPY --from=build /app/bin /app/bin
COPY --from=build /app/dist /app/dist
ENV HOME=/data CONTEXT_GRAPH_HOME=/data/config CONTEXT_GRAPH_MODEL_CACHE=/data/models
USER node
WORKDIR /repo
EXPOSE 4680
HEALTHCHECK CMD ["node", "-e", "fetch('http://127.0.0.1:4680/api/context/health').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/app/bin/web.js", "--host", "0.0.0.0"]
