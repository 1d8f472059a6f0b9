tools:
  skopeo: { from: Debian, version: skopeo --version }
  crane: { from: conda-forge, version: crane version }
  buildah: { from: Debian, version: buildah --version }
  docker: { from: Docker's own package (the client alone), version: docker --version }
  podman: { from: Debian, version: podman --version }
  docker-compose: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep compose }

projects:
  image:
    env: { STORAGE_DRIVER: vfs, BUILDAH_ISOLATION: chroot }
    files:
      Dockerfile: |
        FROM registry.example.com/acme/base:3.2
        COPY app.txt /srv/
      app.txt: |
        app
    setup: tar -cf /tmp/layer.tar app.txt

recipes:
  skopeo-manifest-unknown:
    batch: 1
    tool: skopeo
    project: image
    setup: start_registry
    run: skopeo copy docker://$CI_REGISTRY_IMAGE:$CI_COMMIT_SHORT_SHA docker://$CI_REGISTRY_IMAGE:latest
    family: dependency
    line: "manifest unknown"

  crane-push-denied:
    batch: 1
    tool: crane
    project: image
    stub:
      {
        "GET /v2/$": 200,
        ^HEAD: 404,
        .: [403, { errors: [{ code: DENIED, message: requested access to the resource is denied }] }],
      }
    run: crane append -f /tmp/layer.tar -t $CI_REGISTRY_IMAGE:latest
    family: auth
    line: "^Error.*DENIED"

  buildah-copy-missing:
    batch: 1
    tool: buildah
    project: image
    files:
      Dockerfile: |
        FROM scratch
        COPY app.txt /srv/
        COPY dist/server /usr/bin/server
    run: buildah build -t $CI_REGISTRY_IMAGE .
    family: build
    line: "^Error"

  buildah-rate-limited:
    batch: 1
    tool: buildah
    project: image
    stub:
      {
        "GET /v2/$": 200,
        .:
          [
            429,
            { errors: [{ code: TOOMANYREQUESTS, message: You have reached your pull rate limit. }] },
            { retry-after: "1" },
          ],
      }
    run: buildah build --retry 0 -t $CI_REGISTRY_IMAGE .
    family: network
    transient: true
    line: "^Error"

  docker-no-dind-service:
    batch: 1
    tool: docker
    project: image
    env: { DOCKER_HOST: "tcp://localhost:2375" }
    run: docker build -t $CI_REGISTRY_IMAGE .
    family: [config, runner]
    line: "Cannot connect"

  podman-login-refused:
    batch: 2
    tool: podman
    project: image
    stub:
      {
        .:
          [
            401,
            { errors: [{ code: UNAUTHORIZED, message: "HTTP Basic: Access denied" }] },
            { www-authenticate: Basic realm="registry" },
          ],
      }
    run: echo "$CI_JOB_TOKEN" | podman login -u gitlab-ci-token --password-stdin $CI_REGISTRY
    family: auth
    line: "^Error"

  skopeo-push-500:
    batch: 2
    tool: skopeo
    project: image
    stub: { "GET /v2/$": 200, ^HEAD: 404, .: 500 }
    run: skopeo copy tarball:/tmp/layer.tar docker://$CI_REGISTRY_IMAGE:latest
    family: network
    transient: true
    line: "level=fatal"

  docker-invalid-tag:
    batch: 2
    tool: docker
    project: image
    run: docker build -t $CI_REGISTRY_IMAGE:feature/Login .
    family: config
    line: "invalid reference format"

  compose-required-variable:
    batch: 2
    tool: docker-compose
    files:
      compose.yaml: |
        services:
          web:
            image: registry.example.com/acme/app:${TAG:?set TAG to the release}
            environment: [MODE=$MODE]
    run: docker-compose config
    family: config
    line: "required variable"
