tools:
  ssh: { from: Debian openssh-client and openssh-server, version: ssh -V }
  rsync: { from: Debian, version: rsync --version }
  scp: { from: Debian openssh-client, version: ssh -V }
  lftp: { from: Debian, version: lftp --version }

projects:
  server:
    files:
      public/index.html: |
        <h1>App</h1>
    setup: start_sshd

recipes:
  ssh-key-refused:
    batch: 1
    tool: ssh
    project: server
    setup: |
      : >/etc/ssh/authorized_keys
      rm ~/.ssh/known_hosts
    run: ssh -o StrictHostKeyChecking=no deploy@deploy.example.com ./release.sh
    family: auth
    line: "Permission denied"

  ssh-host-key-unknown:
    batch: 2
    tool: ssh
    project: server
    setup: rm ~/.ssh/known_hosts
    run: ssh deploy@deploy.example.com uptime
    family: [auth, config]
    line: "Host key verification failed"

  rsync-permission-denied:
    batch: 2
    tool: rsync
    project: server
    run: rsync -avz public/ deploy@deploy.example.com:/usr/share/
    family: [deploy, config]
    line: "Permission denied"

  ssh-add-broken-key:
    batch: 3
    tool: ssh
    env: { SSH_PRIVATE_KEY: not a key }
    run:
      - eval $(ssh-agent -s)
      - echo "$SSH_PRIVATE_KEY" | tr -d '\r' | ssh-add -
    family: [auth, config]
    line: "Error loading key"

  scp-connection-closed:
    batch: 3
    tool: scp
    files:
      app.tar.gz: |
        app
    setup: |
      node -e "net.createServer((socket) => socket.once('data', () => socket.resetAndDestroy())).listen(22, '127.0.9.9')" &
      wait_until nc -z deploy.example.com 22
    run: scp app.tar.gz deploy@deploy.example.com:releases/
    family: network
    transient: true
    line: ["kex_exchange|Connection reset by peer", "Connection reset by 2"]

  ssh-key-permissions:
    batch: 4
    tool: ssh
    project: server
    setup: install -m 666 ~/.ssh/id_ed25519 deploy_key && rm ~/.ssh/id_ed25519
    run: ssh -i deploy_key deploy@deploy.example.com ./release.sh
    family: [auth, config]
    line: ["Permissions 0666|bad permissions", "UNPROTECTED"]

  ssh-remote-command-fails:
    batch: 5
    tool: ssh
    project: server
    run: ssh deploy@deploy.example.com "cd /srv/app && git pull && ./restart.sh"
    family: [deploy, config]
    line: "No such file"

  ssh-host-key-changed:
    batch: 6
    tool: ssh
    project: server
    setup: echo "deploy.example.com $(cat ~/.ssh/id_ed25519.pub)" >~/.ssh/known_hosts
    run: ssh deploy@deploy.example.com ./release.sh
    family: [auth, config]
    line: ["HAS CHANGED", "Host key verification failed"]

  ssh-no-route:
    batch: 6
    tool: ssh
    setup: ip route add unreachable 127.0.9.9 table local
    run: ssh deploy@deploy.example.com ./release.sh
    family: network
    transient: true
    line: "No route"

  lftp-login-failed:
    batch: 7
    tool: lftp
    project: server
    setup: |
      : >/etc/ssh/authorized_keys
    run: lftp -e "set cmd:fail-exit yes; set net:max-retries 1; mirror -R public www; bye" -u deploy, sftp://deploy.example.com
    family: auth
    line: "denied|Login"
