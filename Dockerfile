FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
# A checkout may be readable by its owner alone, and the bot runs as another user.
RUN npm run build && npm prune --omit=dev --ignore-scripts && chmod -R a+rX package.json rules templates

FROM node:22-bookworm-slim
COPY --from=build /source/package.json /app/
COPY --from=build /source/node_modules /app/node_modules
COPY --from=build /source/dist /app/dist
COPY --from=build /source/rules /app/rules
COPY --from=build /source/templates /app/templates
RUN ln -s /app/dist/cli/main.js /usr/local/bin/rca-bot && install -d -o node -g node /data /config

# The user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
# rca-bot.yml is read from here, and `setup` writes it here.
WORKDIR /config
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 RCA_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["rca-bot", "serve"]
