tools:
  kubectl: { from: conda-forge kubernetes-client and kubernetes-server with etcd, version: kubectl version --client }
  helm: { from: conda-forge kubernetes-helm, version: helm version }
  kustomize: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep kustomize }

projects:
  chart:
    files:
      chart/Chart.yaml: { apiVersion: v2, name: app, version: 0.3.0 }
      chart/templates/web.yaml:
        {
          apiVersion: apps/v1,
          kind: Deployment,
          metadata: { name: web },
          spec:
            {
              selector: { matchLabels: { app: web } },
              template:
                {
                  metadata: { labels: { app: web } },
                  spec: { containers: [{ name: web, image: "registry.example.com/acme/app:1.4" }] },
                },
            },
        }
      chart/templates/settings.yaml:
        { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { mode: live } }

recipes:
  kubectl-forbidden:
    batch: 1
    tool: kubectl
    project: chart
    setup: |
      start_kubernetes
      kubeconfig ci
    run: kubectl apply -f chart/templates/web.yaml
    family: auth
    line: ["is forbidden", 'Error from server \(Forbidden']

  kubectl-rollout-timeout:
    batch: 1
    tool: kubectl
    project: chart
    setup: start_kubernetes
    run:
      - kubectl apply -f chart/templates
      - kubectl rollout status deployment/web --timeout=3s
    family: deploy
    line: "timed out waiting"

  helm-nil-pointer:
    batch: 1
    tool: helm
    project: chart
    files:
      chart/templates/ingress.yaml: |
        host: {{ .Values.ingress.host }}
    run: helm template app chart
    family: config
    line: ["nil pointer", "^Error"]

  kubectl-immutable-selector:
    batch: 2
    tool: kubectl
    project: chart
    setup: |
      start_kubernetes
      sed 's/"app": "web"/"app": "old"/' chart/templates/web.yaml | kubectl apply -f -
    run: kubectl apply -f chart/templates
    family: deploy
    line: "field is immutable"

  kubectl-no-kubeconfig:
    batch: 2
    tool: kubectl
    project: chart
    run: kubectl get pods -n staging
    family: config
    line: "The connection to the server localhost"

  helm-wait-timeout:
    batch: 2
    tool: helm
    project: chart
    setup: start_kubernetes
    run: helm upgrade --install app chart --wait --timeout 3s
    family: deploy
    line: "^Error"

  kustomize-missing-resource:
    batch: 2
    tool: kustomize
    project: chart
    files:
      overlays/staging/kustomization.yaml: |
        resources: [ingress.yaml]
    run: kustomize build overlays/staging
    family: config
    line: "^Error"
