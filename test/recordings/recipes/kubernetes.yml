tools:
  kubectl: { from: conda-forge kubernetes-client and kubernetes-server with etcd, version: kubectl version --client }
  helm: { from: conda-forge kubernetes-helm, version: helm version }
  kustomize: { from: conda-forge, version: ls $TOOLS/*/conda-meta | grep kustomize }

projects:
  chart:
    files:
      chart/Chart.yaml: { apiVersion: v2, name: app, version: 0.3.0 }
      chart/templates/web.yaml:
        apiVersion: apps/v1
        kind: Deployment
        metadata: { name: web }
        spec:
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec: { containers: [{ name: web, image: "registry.example.com/acme/app:1.4" }] }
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

  helm-operation-in-progress:
    batch: 3
    tool: helm
    project: chart
    setup: |
      start_kubernetes
      helm install app chart --wait --timeout 5m >/dev/null &
      wait_until kubectl get deployment web
    run: helm upgrade --install app chart
    family: deploy
    line: "another operation"

  helm-repository-503:
    batch: 3
    tool: helm
    project: chart
    stub: { .: 503 }
    run: helm repo add acme https://packages.example.com/charts
    family: network
    transient: true
    line: "^Error"

  kubectl-api-hangs:
    batch: 3
    tool: kubectl
    project: chart
    env: { KUBE_PORT: "443" }
    setup: kubeconfig
    stub: { .: hang }
    run: kubectl --request-timeout=1s apply -f chart/templates
    family: network
    transient: true
    line: "^error|^Unable"

  kubectl-unknown-kind:
    batch: 4
    tool: kubectl
    project: chart
    files:
      chart/templates/monitor.yaml:
        { apiVersion: monitoring.example.com/v1, kind: ServiceMonitor, metadata: { name: web } }
    setup: start_kubernetes
    run: kubectl apply -f chart/templates
    family: [deploy, config]
    line: "no matches for kind"

  helm-missing-dependency:
    batch: 4
    tool: helm
    project: chart
    files:
      chart/Chart.yaml:
        apiVersion: v2
        name: app
        version: 0.3.0
        dependencies: [{ name: redis, version: 1.0.0, repository: "https://packages.example.com/charts" }]
    run: helm package chart
    family: dependency
    line: "missing in charts"

  helm-cluster-unreachable:
    batch: 4
    tool: helm
    project: chart
    setup: kubeconfig
    run: helm upgrade --install app chart
    family: network
    transient: true
    line: "unreachable"

  kubectl-token-rejected:
    batch: 5
    tool: kubectl
    project: chart
    setup: |
      start_kubernetes
      kubeconfig expired
    run: kubectl set image deployment/web web=$CI_REGISTRY_IMAGE:$CI_COMMIT_SHORT_SHA
    family: auth
    line: "^error: You must be logged in"

  kubectl-etcd-timeout:
    batch: 5
    tool: kubectl
    project: chart
    env: { KUBE_PORT: "443" }
    setup: kubeconfig
    stub:
      .: [500, { kind: Status, apiVersion: v1, status: Failure, message: "etcdserver: request timed out", code: 500 }]
    run: kubectl create configmap release --from-literal=sha=$CI_COMMIT_SHORT_SHA
    family: [network, deploy]
    transient: true
    line: "etcdserver"

  helm-ownership:
    batch: 5
    tool: helm
    project: chart
    setup: |
      start_kubernetes
      kubectl apply -f chart/templates/settings.yaml
    run: helm upgrade --install app chart
    family: deploy
    line: "^Error"

  helm-lint-schema:
    batch: 5
    tool: helm
    project: chart
    files:
      chart/values.schema.json: { properties: { replicas: { type: integer } } }
      chart/values.yaml: |
        replicas: two
    run: helm lint chart
    family: [lint, config]
    line: ['\[ERROR\] values', "^- at"]

  kubectl-namespace-missing:
    batch: 6
    tool: kubectl
    project: chart
    setup: start_kubernetes
    run: kubectl apply -n review-42 -f chart/templates
    family: [deploy, config]
    line: "not found"

  kubectl-quota:
    batch: 6
    tool: kubectl
    project: chart
    setup: |
      start_kubernetes
      kubectl create quota team --hard=pods=2
      kubectl patch quota team --subresource status --type merge -p '{"status":{"hard":{"pods":"2"},"used":{"pods":"2"}}}'
    run: kubectl run migrate --image=$CI_REGISTRY_IMAGE:1.4 --restart=Never
    family: [resources, deploy]
    line: "exceeded quota"

  helm-hook-timeout:
    batch: 6
    tool: helm
    project: chart
    files:
      chart/templates/migrate.yaml:
        apiVersion: batch/v1
        kind: Job
        metadata: { name: migrate, annotations: { helm.sh/hook: pre-install } }
        spec: { template: { spec: { restartPolicy: Never, containers: [{ name: migrate, image: app }] } } }
    setup: start_kubernetes
    run: helm install app chart --timeout 3s
    family: deploy
    line: "^Error"

  kubectl-webhook-unreachable:
    batch: 7
    tool: kubectl
    project: chart
    files:
      webhook.json:
        apiVersion: admissionregistration.k8s.io/v1
        kind: ValidatingWebhookConfiguration
        metadata: { name: policy }
        webhooks:
          - name: policy.example.com
            clientConfig: { url: "https://api.example.com:8443/validate" }
            rules: [{ apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [deployments] }]
            sideEffects: None
            admissionReviewVersions: [v1]
    setup: |
      start_kubernetes
      kubectl apply -f webhook.json
      sleep 2
    run: kubectl apply -f chart/templates
    family: [network, deploy]
    transient: true
    line: "failed calling webhook"

  kubectl-yaml-broken:
    batch: 7
    tool: kubectl
    project: chart
    files:
      service.yaml: |
        kind: Service
        metadata:
          name: web
         labels: {}
    setup: start_kubernetes
    run: kubectl apply -f service.yaml
    family: config
    line: "error parsing|error converting"

  kubectl-context-missing:
    batch: 7
    tool: kubectl
    project: chart
    setup: kubeconfig
    run: kubectl config use-context acme/agents:production
    family: config
    line: "no context"
