version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A game's methods are described once, in the interfaces that they satisfy.
      - linters: [revive]
        path: strategy/games/
        text: method \w+\.(Game|Holds|Canonical|WriteMove|ReadMove|EachMove|Check|Play|Longest|Reach|Solve|Grid|MatchLimits|Outcomes|Placements|Start|Limits|Length|Bytes|Extend) should have comment
      # Each harness of the tests is a small language, which reads best without a prefix or a comment on each word.
      - linters: [revive]
        path: internal/(bot|club)test/
        text: should have comment|should have its own declaration
      - linters: [revive, staticcheck]
        path: _test\.go
        source: \. ".*/(bot|club)test"

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
