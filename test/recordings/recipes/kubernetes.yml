tools:
  kubectl: { from: conda-forge kubernetes-client and kubernetes-server with etcd, version: kubectl version --client }
  helm: { from: conda-forge kubernetes-helm, version: helm version }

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
