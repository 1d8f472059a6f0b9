tools:
  ssh: { from: Debian openssh-client and openssh-server, version: ssh -V }
  rsync: { from: Debian, version: rsync --version }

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
