tools:
  skopeo: { from: Debian, version: skopeo --version }
  crane: { from: conda-forge, version: crane version }
  buildah: { from: Debian, version: buildah --version }
  docker: { from: Docker's own package (the client alone), version: docker --version }
  podman: { from: Debian, version: podman --version }
  docker-compose: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep compose }
  cosign: { from: conda-forge, version: cosign version | grep GitVersion }
  oras: { from: conda-forge, version: oras version }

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
      "GET /v2/$": 200
      ^HEAD: 404
      .: [403, { errors: [{ code: DENIED, message: requested access to the resource is denied }] }]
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
      "GET /v2/$": 200
      .:
        - 429
        - { errors: [{ code: TOOMANYREQUESTS, message: You have reached your pull rate limit. }] }
        - { retry-after: "1" }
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
      .:
        - 401
        - { errors: [{ code: UNAUTHORIZED, message: "HTTP Basic: Access denied" }] }
        - { www-authenticate: Basic realm="registry" }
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

  buildah-unknown-instruction:
    batch: 3
    tool: buildah
    project: image
    files:
      Dockerfile: |
        FROM scratch
        COPY app.txt /srv/
        ENTRYPONT ["/srv/app"]
    run: buildah build .
    family: [config, build]
    line: "Build error|^Error"

  crane-connection-closed:
    batch: 3
    tool: crane
    project: image
    stub: { "GET /v2/$": 200, .: close }
    run: crane copy $CI_REGISTRY_IMAGE:$CI_COMMIT_SHORT_SHA $CI_REGISTRY_IMAGE:stable
    family: network
    transient: true
    line: "^Error"

  podman-unknown-ca:
    batch: 3
    tool: podman
    project: image
    setup: |
      start_registry
      unset SSL_CERT_FILE
      : >/etc/ssl/certs/ca-certificates.crt
    run: podman --events-backend none pull $CI_REGISTRY_IMAGE:latest
    family: [network, config]
    line: "^Error.*x509"

  docker-host-unresolved:
    batch: 3
    tool: docker
    project: image
    env: { DOCKER_HOST: "tcp://docker:2375" }
    run: docker info
    family: [config, runner]
    line: "Cannot connect"

  buildah-run-step-failed:
    batch: 4
    tool: buildah
    project: image
    files:
      Dockerfile: |
        FROM scratch
        COPY rootfs /
        RUN echo "Installing the dependencies" && npm ci
    setup: mkdir rootfs && cp -L --parents /bin/sh $(ldd /bin/sh | grep -o '/[^ ]*') rootfs
    run: buildah build -t $CI_REGISTRY_IMAGE .
    family: [build, config]
    line: "npm: not found"

  skopeo-wrong-platform:
    batch: 4
    tool: skopeo
    project: image
    setup: |
      start_registry
      crane append -f /tmp/layer.tar -t $CI_REGISTRY_IMAGE:arm
      crane mutate --set-platform linux/arm64 $CI_REGISTRY_IMAGE:arm
      crane index append -m $CI_REGISTRY_IMAGE:arm -t $CI_REGISTRY_IMAGE:1.4
    run: skopeo copy docker://$CI_REGISTRY_IMAGE:1.4 oci:image
    family: [config, dependency]
    line: "no image found"

  crane-layer-too-large:
    batch: 4
    tool: crane
    project: image
    stub: { "GET /v2/$": 200, ^HEAD: 404, ^POST: [202, "", { location: /v2/acme/app/blobs/uploads/1 }], .: 413 }
    run: crane append -f /tmp/layer.tar -t $CI_REGISTRY_IMAGE:latest
    family: [deploy, artifacts]
    line: "^Error"

  docker-daemon-dropped:
    batch: 4
    tool: docker
    project: image
    env: { DOCKER_HOST: "tcp://api.example.com:80" }
    stub: { _ping: 200, .: close }
    run: docker push $CI_REGISTRY_IMAGE:latest
    family: [runner, network]
    transient: true
    line: "error during connect"

  podman-short-name:
    batch: 5
    tool: podman
    project: image
    files:
      Dockerfile: |
        FROM acme-base:3.2
    setup: rm -rf /etc/containers/registries.conf.d
    run: podman --events-backend none --cgroup-manager cgroupfs build .
    family: [config, dependency]
    line: "did not resolve"

  buildah-disk-full:
    batch: 5
    tool: buildah
    project: image
    files:
      Dockerfile: |
        FROM scratch
        COPY assets.bin /srv/
    setup: |
      head -c 4M /dev/zero >assets.bin
      mkdir -p /var/lib/containers && mount -t tmpfs -o size=2m tmpfs /var/lib/containers
    run: buildah build -t $CI_REGISTRY_IMAGE .
    family: resources
    transient: true
    line: ['\* storing.*no space', "level=error.*no space"]

  cosign-no-signatures:
    batch: 5
    tool: cosign
    project: image
    env: { COSIGN_PASSWORD: "" }
    setup: |
      start_registry
      crane append -f /tmp/layer.tar -t $CI_REGISTRY_IMAGE:1.4
      cosign generate-key-pair
    run: cosign verify --key cosign.pub --insecure-ignore-tlog $CI_REGISTRY_IMAGE:1.4
    family: [lint, deploy]
    line: "no signatures"

  docker-login-empty-user:
    batch: 5
    tool: docker
    project: image
    run: docker login -u "$REGISTRY_USER" -p "$REGISTRY_PASSWORD" $CI_REGISTRY
    family: [auth, config]
    line: "username is empty"

  skopeo-dns-failure:
    batch: 5
    tool: skopeo
    project: image
    run: skopeo inspect docker://mirror.example.com/acme/base:3.2
    family: network
    transient: true
    line: "level=fatal"

  buildah-base-tag-missing:
    batch: 6
    tool: buildah
    project: image
    setup: start_registry
    run: buildah build -t $CI_REGISTRY_IMAGE .
    family: dependency
    line: "^Error"

  podman-pull-502:
    batch: 6
    tool: podman
    project: image
    stub: { "GET /v2/$": 200, .: 502 }
    run: podman --events-backend none pull $CI_REGISTRY_IMAGE:latest
    family: network
    transient: true
    line: "^Error"

  crane-tag-immutable:
    batch: 6
    tool: crane
    project: image
    stub:
      "GET /v2/$": 200
      "HEAD .*blobs": 200
      ^HEAD: 404
      .:
        - 400
        - errors:
            - code: TAG_INVALID
              message: The image tag 1.4 already exists and cannot be overwritten because the repository is immutable.
    run: crane append -f /tmp/layer.tar -t $CI_REGISTRY_IMAGE:1.4
    family: deploy
    line: "^Error"

  docker-tls-files-missing:
    batch: 6
    tool: docker
    project: image
    env: { DOCKER_HOST: "tcp://localhost:2376", DOCKER_TLS_VERIFY: "1", DOCKER_CERT_PATH: /certs/client }
    run: docker build .
    family: config
    line: "ca.pem"

  compose-unknown-key:
    batch: 6
    tool: docker-compose
    files:
      compose.yaml: |
        services:
          web:
            image: registry.example.com/acme/app
            port: [80]
    run: docker-compose up -d
    family: config
    line: "not allowed"

  oras-push-503:
    batch: 7
    tool: oras
    project: image
    stub: { .: 503 }
    run: oras push $CI_REGISTRY_IMAGE/sbom:1.4 app.txt
    family: network
    transient: true
    line: "^Error"

  buildah-no-dockerfile:
    batch: 7
    tool: buildah
    project: image
    run: buildah build -f docker/Dockerfile.production .
    family: [config, build]
    line: "^Error"

  skopeo-quota:
    batch: 7
    tool: skopeo
    project: image
    stub:
      "GET /v2/$": 200
      ^HEAD: 404
      .:
        - 403
        - errors:
            - code: DENIED
              message: "adding 2.1 GiB of storage resource, which when updated to current usage of 49 GiB will exceed the configured upper limit of 50 GiB."
    run: skopeo copy tarball:/tmp/layer.tar docker://$CI_REGISTRY_IMAGE:latest
    family: resources
    line: "level=fatal"

  buildah-exec-format:
    batch: 7
    tool: buildah
    project: image
    files:
      Dockerfile: |
        FROM scratch
        COPY tool /tool
        RUN ["/tool"]
    setup: cp /bin/true tool && printf '\xb7' | dd of=tool bs=1 seek=18 conv=notrunc
    run: buildah build .
    family: config
    line: "[Ee]xec format"
