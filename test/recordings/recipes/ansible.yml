tools:
  ansible-playbook: { from: conda-forge ansible-core, version: ansible-playbook --version }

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
