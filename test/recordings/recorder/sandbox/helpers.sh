# What a recipe's `setup` can call. Servers listen on loopback, and end with the job's namespaces.

wait_until() {
  for _ in $(seq 300); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.3
  done
  echo "Gave up waiting for: $*" >&2
  return 1
}

node_modules() {
  overlay "$TOOLS/npm/node_modules" "$PWD/node_modules"
  PATH=$PWD/node_modules/.bin:$PATH
}

commit() {
  git init -q -b main
  git add -A
  git commit -q --allow-empty -m "${1:-Add the project}"
}

# publish_npm NAME VERSION [FIELDS]: puts a package, with more package.json FIELDS, where the stub serves it.
publish_npm() {
  local manifest="\"name\":\"$1\",\"version\":\"$2\"${3:+,$3}" tarball=$1-$2.tgz hash
  mkdir -p /tmp/package
  echo "{$manifest}" >/tmp/package/package.json
  tar -czf "/srv/www/$tarball" -C /tmp package
  hash=$(openssl dgst -sha512 -binary "/srv/www/$tarball" | base64 -w0)
  echo "{$manifest,\"dist\":{\"tarball\":\"https://packages.example.com/$tarball\",\"integrity\":\"sha512-$hash\"}}" |
    jq '{name, "dist-tags": {latest: .version}, versions: {(.version): .}}' >"/srv/www/$1"
}

# publish_wheel NAME VERSION [METADATA]
publish_wheel() {
  local info=$1-$2.dist-info wheel=$1-$2-py3-none-any.whl
  mkdir -p "/tmp/$info" "/srv/www/simple/$1"
  printf 'Metadata-Version: 2.1\nName: %s\nVersion: %s\n%s\n' "$1" "$2" "$3" >"/tmp/$info/METADATA"
  printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >"/tmp/$info/WHEEL"
  touch "/tmp/$info/RECORD"
  (cd /tmp && zip -qr "/srv/www/simple/$1/$wheel" "$info")
  echo "<a href=\"$wheel\">$wheel</a>" >>"/srv/www/simple/$1/index.html"
}

# A database `app` at db.example.com, owned by the user `app`.
start_postgres() {
  local bin=(/usr/lib/postgresql/*/bin)
  install -d -o postgres /run/postgresql /srv/pg
  setpriv --reuid postgres "${bin[0]}/initdb" -N -D /srv/pg --auth-local=trust --auth-host=scram-sha-256 >/dev/null
  echo 'host all all 127.0.9.0/24 scram-sha-256' >>/srv/pg/pg_hba.conf
  setpriv --reuid postgres "${bin[0]}/postgres" -D /srv/pg -F -h 127.0.9.9 "$@" >/dev/null 2>&1 &
  wait_until psql -U postgres -c "create user app password 'example'" -c 'create database app owner app'
  export PGHOST=db.example.com PGUSER=app PGPASSWORD=example PGDATABASE=app
}

start_mariadb() {
  mariadb-install-db --no-defaults --datadir=/srv/mysql --user=root --skip-test-db >/dev/null
  mkdir -p /run/mysqld
  mariadbd --no-defaults --datadir=/srv/mysql --user=root --bind-address=127.0.9.9 --skip-name-resolve >/dev/null 2>&1 &
  wait_until mariadb -e "create database app; grant all on app.* to app identified by 'example'"
  export MYSQL_PWD=example
}

start_redis() {
  redis-server --bind 127.0.9.9 --protected-mode no --dir /srv --save '' "$@" >/dev/null &
  wait_until nc -z cache.example.com 6379
}

# Lets the user `deploy` in at deploy.example.com, with the job's key.
start_sshd() {
  mkdir -p /run/sshd ~/.ssh
  useradd -m -p '*' -s /bin/bash deploy
  ssh-keygen -q -t ed25519 -N '' -f /run/host_key
  ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519
  cp ~/.ssh/id_ed25519.pub /etc/ssh/authorized_keys
  echo "*.example.com $(cat /run/host_key.pub)" >~/.ssh/known_hosts
  /usr/sbin/sshd -f /dev/null -h /run/host_key -o ListenAddress=127.0.9.9 -o PasswordAuthentication=no \
    -o KbdInteractiveAuthentication=no -o AuthorizedKeysFile=/etc/ssh/authorized_keys -o 'Subsystem=sftp internal-sftp' "$@"
  wait_until nc -z deploy.example.com 22
}

# Makes the project a clone of /srv/git/app.git, over SSH.
start_git_remote() {
  start_sshd
  commit
  git clone -q --bare . /srv/git/app.git
  chown -R deploy /srv/git
  git remote add origin deploy@gitlab.example.com:/srv/git/app.git
}

start_registry() {
  echo '{version: 0.1, storage: {filesystem: {rootdirectory: /srv/registry}},
    http: {addr: "127.0.9.9:443", tls: {certificate: /run/server.crt, key: /run/server.key}}}' >/run/registry.yml
  docker-registry serve /run/registry.yml >/dev/null 2>&1 &
  wait_until nc -z registry.example.com 443
}

# kubeconfig [TOKEN]
kubeconfig() {
  kubectl config set-cluster staging --server="https://k8s.example.com:${KUBE_PORT:-6443}"
  kubectl config set-credentials ci --token="${1:-admin}"
  kubectl config set-context staging --cluster=staging --user=ci
  kubectl config use-context staging
}

# An API server without nodes or controllers, so nothing ever becomes ready. The token `ci` has no rights.
start_kubernetes() {
  printf 'admin,admin,1,system:masters\nci,system:serviceaccount:ci:deployer,2\n' >/run/tokens.csv
  openssl genrsa -out /run/accounts.key
  etcd --data-dir /srv/etcd --unsafe-no-fsync >/dev/null 2>&1 &
  kube-apiserver --etcd-servers=http://127.0.0.1:2379 --bind-address=127.0.9.9 --advertise-address=127.0.9.9 \
    --endpoint-reconciler-type=none --tls-cert-file=/run/server.crt --tls-private-key-file=/run/server.key \
    --token-auth-file=/run/tokens.csv --authorization-mode=RBAC --disable-admission-plugins=ServiceAccount \
    --service-account-key-file=/run/accounts.key --service-account-signing-key-file=/run/accounts.key \
    --service-account-issuer=https://k8s.example.com >/run/kube.log 2>&1 &
  kubeconfig
  wait_until kubectl get namespace default
}
