tools:
  ansible-playbook: { from: conda-forge ansible-core, version: ansible-playbook --version }
  ansible-lint: { from: conda-forge, version: ansible-lint --offline --version }
  ansible-galaxy: { from: conda-forge ansible-core, version: ansible-galaxy --version }

projects:
  inventory:
    files:
      hosts.ini: |
        [web]
        deploy.example.com ansible_user=deploy ansible_python_interpreter=/usr/bin/python3
    setup: start_sshd

recipes:
  ansible-task-failed:
    batch: 1
    tool: ansible-playbook
    project: inventory
    files:
      site.yml: |
        - hosts: web
          gather_facts: false
          tasks:
            - { name: Stop the old worker, command: /bin/false, ignore_errors: true }
            - { name: Link the release, file: { src: /srv/releases/42, dest: ~/current, state: link } }
    run: ansible-playbook -i hosts.ini site.yml
    family: deploy
    line: ["fatal.*src file", "ERROR.*src file"]

  ansible-undefined-variable:
    batch: 2
    tool: ansible-playbook
    project: inventory
    files:
      site.yml: |
        - hosts: web
          gather_facts: false
          tasks:
            - { name: Announce the release, debug: { msg: "{{ release_tag }}" } }
    run: ansible-playbook -i hosts.ini site.yml
    family: [config, deploy]
    line: ["ERROR.*undefined", "fatal.*undefined"]

  ansible-lint-findings:
    batch: 3
    tool: ansible-lint
    files:
      site.yml: |
        - hosts: web
          tasks:
            - shell: systemctl restart app
    run: ansible-lint --offline site.yml
    family: lint
    line: 'name\[play\]'

  ansible-host-refused:
    batch: 4
    tool: ansible-playbook
    project: inventory
    files:
      site.yml: |
        - hosts: web
          tasks:
            - ping:
    run: ansible-playbook -i hosts.ini -e ansible_port=2222 site.yml
    family: network
    transient: true
    line: ["UNREACHABLE!", "ERROR.*Failed to connect"]

  ansible-role-missing:
    batch: 4
    tool: ansible-playbook
    project: inventory
    files:
      site.yml: |
        - hosts: web
          roles: [acme.nginx]
    run: ansible-playbook -i hosts.ini site.yml
    family: [config, dependency]
    line: "was not found"

  ansible-galaxy-500:
    batch: 5
    tool: ansible-galaxy
    stub: { .: 500 }
    run: ansible-galaxy collection install -s https://packages.example.com acme.web
    family: network
    transient: true
    line: "ERROR"

  ansible-vault-secret-missing:
    batch: 6
    tool: ansible-playbook
    project: inventory
    files:
      site.yml: |
        - hosts: web
          vars_files: [vault.yml]
          tasks: [{ ping: {} }]
      vault.yml: |
        greeting: hello
    setup: echo example >/tmp/word && ansible-vault encrypt --vault-password-file /tmp/word vault.yml
    run: ansible-playbook -i hosts.ini site.yml
    family: [auth, config]
    line: "no vault secrets"

  ansible-ssh-denied:
    batch: 6
    tool: ansible-playbook
    project: inventory
    files:
      site.yml: |
        - hosts: web
          tasks: [{ ping: {} }]
    setup: |
      : >/etc/ssh/authorized_keys
    run: ansible-playbook -i hosts.ini site.yml
    family: auth
    line: ["fatal.*Permission denied", "ERROR.*Permission denied"]
