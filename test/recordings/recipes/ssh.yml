tools:
  ssh: { from: Debian openssh-client and openssh-server, version: ssh -V }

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
