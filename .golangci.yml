version: "2"

run:
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        go-git-root:
          deny:
            - pkg: github.com/go-git/go-git/v5$
              desc: its Worktree and Submodule types write to the repository, and it links network code
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    misspell:
      ignore-rules: [produktion] # German, in the parser's vocabulary
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt
