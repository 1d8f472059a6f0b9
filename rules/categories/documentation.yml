categories:
  sphinx_build_failed:
    description: Sphinx could not build the documentation, or treats its warnings as errors.
    family: build
    rootCause: code_change
    advice: Run `sphinx-build -W --keep-going` on this commit, and fix the lines named.
    patterns:
      - match: '^(?<file>[^\s:]+)(?::docstring of [^\s:]+)?(?::\d*)?: (?:WARNING|ERROR|CRITICAL): '
        with: ["^build finished with problems"]
      - match: '^Warning, treated as error:|^\s*sphinx\.errors\.\w+: |^(?:Extension|Theme|Sphinx) error(?: \(\S+\))?[:!]$'
        quote: '^(?!Warning, treated|(?:Extension|Theme|Sphinx) error)\S|^\s*sphinx\.errors\.'
    summaries:
      - "^build finished with problems"
    commands: ['\bsphinx-build\b']
    examples:
      match:
        - |
          /builds/acme/app/docs/index.rst:4: WARNING: undefined label: 'cart' [ref.ref]
          build finished with problems, 1 warning (with warnings treated as errors).
      noMatch:
        - |
          /builds/acme/app/docs/index.rst:4: WARNING: undefined label: 'cart' [ref.ref]
          build succeeded, 1 warning.
  mkdocs_build_failed:
    description: MkDocs could not build the site, or treats its warnings as errors.
    family: build
    rootCause: code_change
    advice: Run `mkdocs build --strict` on this commit, and fix the page or setting named.
    patterns:
      - "^ERROR +- +(?:Config value |Error (?:reading|building) page )"
      - match: "^WARNING +- +"
        with: ['^Aborted with \d+ (?:configuration )?warnings in ''?strict']
    summaries:
      - '^Aborted with (?:\d+ (?:configuration )?warnings in ''?strict|a (?:BuildError|configuration error))'
    commands: ['\bmkdocs build\b']
    examples:
      match: ["Aborted with 1 warnings in strict mode!"]
      noMatch: ["WARNING -  Doc file 'index.md' contains a link 'cart.md', but the target is not found."]
  site_build_failed:
    description: The static site generator could not build a page.
    family: build
    rootCause: code_change
    advice: Build the site with the job's generator version, and fix the page or template named.
    patterns:
      # Hugo, Jekyll, Docusaurus, Eleventy and mdBook
      - "^(?:ERROR|Error:) [Ee]rror building site: |^ERROR .{0,40}REF_NOT_FOUND: "
      - '^\s*(?:Liquid Exception|Conversion error): '
      - 'MDX compilation failed for file |\[11ty\] Problem writing Eleventy templates|\[ERROR\] \(mdbook::utils\): Error: '
    summaries:
      - match: "Unable to build website for locale"
        strength: generic
    commands: ['(?:^|[\s;&])hugo(?:\s|$)|\b(?:jekyll|docusaurus|mdbook|vitepress) build\b']
    examples:
      match: ['Error: error building site: render: failed to render pages: render of "/" failed']
      noMatch: ["Start building sites …"]
  broken_links:
    description: The site links to a page, anchor or image that it does not have.
    family: lint
    rootCause: static_analysis
    advice: Fix the links listed; the change probably moved or renamed their target.
    patterns:
      # lychee, markdown-link-check, HTMLProofer, Docusaurus and VitePress
      - match: '^\s*(?:✗ )?\[(?:ERROR|ERR)\] file://|^\s*\[✖\] (?!https?:)\S+ → Status: '
        linesBefore: 1
      - match: 'internally linking to \S+ (?:which|but)|internal image \S+ does not exist|image \S+ does not have an alt attribute|internal script \S+ does not exist|linking to internal hash #\S* that does not exist'
        strength: generic
        linesBefore: 1
      - 'Docusaurus found broken (?:links|anchors)|\(!\) Found dead link '
    summaries:
      - match: 'HTML-Proofer found \d+ failures?|ERROR: \d+ dead links? found|\d dead link\(s\) found|🚫 [1-9]\d* Errors?'
        strength: wrapper
    commands: ['\b(?:lychee|htmlproofer|markdown-link-check|linkchecker|linkinator|linkcheck)\b']
    examples:
      match: ["  [✖] guide/cart.md → Status: 400"]
      noMatch: ["🔍 12 Total ✅ 12 OK 🚫 0 Errors"]
  external_link_failed:
    description: A link to another site did not work.
    family: lint
    rootCause: external_dependency_unavailable
    # The page may be gone, down for a while, or closed to robots.
    strength: generic
    advice: Open the link; replace it if the page is gone, and exclude it if the site only refuses the checker.
    patterns:
      - match: '^\s*(?:✗ )?\[(?:[45]\d\d|ERROR|ERR|TIMEOUT)\] https?://|^\s*\[✖\] https?://\S+ → Status: |External link \S+ failed|: line +\d+\) broken +https?://'
        linesBefore: 1
    examples:
      match: ["  [✖] https://example.com/guide → Status: 404"]
      noMatch: ["[200] https://example.com/guide"]
