categories:
  disk_full:
    description: The runner ran out of disk space.
    family: resources
    rootCause: infrastructure
    transient: true
    strength: decisive
    advice: Retry on another runner, and have old images, caches and build folders cleared from this one.
    patterns:
      - "(?i)No space left on device"
      - "Disk quota exceeded|There is not enough space on the disk|You don't have enough free space in "
      - match: '\bENOSPC\b'
        unless: "file watchers|checking for"
      - "low on resource: ephemeral-storage|ephemeral local storage usage exceeds|You are running out of disk space"
      - "Auf dem Gerät ist kein Speicherplatz|Aucun espace disponible sur le|No queda espacio en el dispositivo|Não há espaço disponível no|Spazio esaurito sul|Brak miejsca na urządzeniu|На устройстве не осталось свободного|设备上没有空间|デバイスに空き領域がありません|nicht genug Speicherplatz auf dem|Espace insuffisant sur le disque|磁盘空间不足"
      - match: 'database or disk is full|[Nn]ot enough (?:free )?disk space|more space needed on the \S+ filesystem|[Ii]nsufficient (?:disk|storage) space'
        strength: specific
    examples:
      match: ["cp: error writing 'out/app.tar': No space left on device"]
      noMatch: ["Filesystem Size Used Avail Use% Mounted on"]
  out_of_memory:
    description: The job ran out of memory.
    family: resources
    rootCause: infrastructure
    transient: true
    advice: Retry; if it recurs, lower the parallelism or give the job more memory.
    patterns:
      - match: '\bOOMKilled\b|Out of memory: Kill(?:ed)? process|low on resource: memory|Memory cgroup out of memory'
        unless: 'OOMKilled"?[:=] ?false'
        strength: decisive
      - match: 'Killed signal terminated program|internal compiler error: Killed|\(signal: 9, SIGKILL: kill\)|terminated with signal 9 \[Killed\]|unable to execute command: Killed'
        strength: decisive
      - match: '(?:virtual|failed:) memory exhausted|fatal error: (?:runtime: )?out of memory|LLVM ERROR: out of memory|memory allocation of \d+ bytes failed|cc1(?:plus)?: out of memory'
        strength: decisive
      - 'Cannot allocate memory|\bENOMEM\b|^MemoryError\b|std::bad_alloc|CUDA out of memory|The paging file is too small|failed to allocate memory|System\.OutOfMemoryException'
      - 'DataLoader worker \(pid \d+\) is killed by signal: (?:Bus error|Killed)|insufficient shared memory \(shm\)'
      - match: 'Error in container \S+: exit code: 137|ran out of memory|[Oo]ut of memory(?: error)?[.:!]?$|OOM[- ]?[Kk]iller|ResourceExhausted: .{0,300}cannot allocate memory'
        strength: symptom
    examples:
      match:
        - "c++: fatal error: Killed signal terminated program cc1plus"
        - "/usr/bin/ld: final link failed: memory exhausted"
      noMatch: ['"OOMKilled": false,']
  process_killed:
    description: A process was killed from outside, most often for using too much memory.
    family: resources
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Retry, and compare the job's peak memory with the runner's limit.
    patterns:
      - match: '(?:line \d+: +\d+ |^)Killed(?:\s|$)|\] Killed$|signal: killed$|: (?:Getötet|Processus arrêté|Убито|已杀死)|by another process: signal=SIGKILL|(?:with|by) signal "?(?:SIGKILL|9\b)'
        linesBefore: 5
    summaries:
      - match: '(?:exit (?:code|status):?|exited with(?: code)?|non-zero code:|exit value|\] Error) 137\b'
        strength: specific
        linesBefore: 8
    examples:
      match:
        - "ERROR: Job failed: exit code 137"
        - "./build.sh: line 4:   212 Killed   make all"
        - "A jest worker process (pid=12) was terminated by another process: signal=SIGKILL, exitCode=null."
      noMatch: ["ERROR: Job failed: exit code 1370"]
  storage_failed:
    description: The runner's disk or network share failed.
    family: resources
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Retry on another runner, and have this one's disk and mounts checked.
    patterns:
      - ': (?:Stale (?:NFS )?file handle|Structure needs cleaning|Transport endpoint is not connected)|Input/output error(?: \(os error 5\))?$|\bEIO: i/o error'
      - match: "/builds/.*: Read-only file system"
        strength: specific
      - match: 'ld terminated with signal 7 \[Bus error\]'
        strength: decisive
    examples:
      match:
        - "cp: cannot stat '/mnt/cache/a': Stale file handle"
        - "mkdir: cannot create directory '/builds/a': Read-only file system"
      noMatch: ["mkdir: cannot create directory '/etc/a': Read-only file system"]
  file_in_use:
    description: Another process holds a file that the job needs.
    family: resources
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Retry; if it recurs, look for processes that an earlier job left running on this runner.
    patterns:
      - ': [Tt]ext file busy|\bETXTBSY\b|\bEBUSY: resource busy|because it is being used by another process'
    examples:
      match: ["./ci.sh: line 3: ./app: Text file busy"]
      noMatch: ["Waiting while the server is busy"]
  heap_exhausted:
    description: A runtime reached the memory limit that it was started with.
    family: resources
    rootCause: ci_config
    strength: decisive
    advice: Raise the limit (`--max-old-space-size`, `-Xmx`, `memory_limit`), or find what began to use more.
    patterns:
      - "JavaScript heap out of memory|ERR_WORKER_OUT_OF_MEMORY"
      - 'java\.lang\.OutOfMemoryError(?::|$)|JVM garbage collector is thrashing|insufficient memory for the Java Runtime'
      - 'Allowed memory size of \d+ bytes exhausted'
    examples:
      match: ["java.lang.OutOfMemoryError: Java heap space"]
      noMatch: ["JAVA_OPTS=-XX:+HeapDumpOnOutOfMemoryError"]
  os_limit_reached:
    description: The job ran into a limit on open files, processes, file watchers or container networks.
    family: resources
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Look for leaked files or processes, else raise the runner's `ulimit`.
    patterns:
      - '(?i)too many open files|\bEMFILE\b|System limit for number of file watchers reached'
      - "fork: (?:retry: )?Resource temporarily unavailable|pthread_create failed|can't start new thread"
      - "all predefined address pools have been fully subnetted|could not find an available, non-overlapping IPv4 address pool"
    lasting:
      when: "[Tt]oo many open files(?! in system)"
      advice: The process has more files open than its limit allows. Close them sooner, or raise `ulimit -n`.
    examples:
      match: ["Error: EMFILE: too many open files, open 'a.txt'"]
      noMatch: ["open files (-n) 1024"]
  port_in_use:
    description: A port that the job needs is already taken.
    family: resources
    rootCause: infrastructure
    transient: true
    strength: symptom
    advice: Retry, and let the server pick a free port so that jobs on one host cannot collide.
    patterns:
      - '(?i)address already in use|\bEADDRINUSE\b|port is already allocated'
    examples:
      match: ["Error: listen EADDRINUSE: address already in use :::3000"]
      noMatch: ["Listening on port 3000"]
