# "goreleaser release --clean" builds the archives of the tag at HEAD into dist/. See docs/install.md.
version: 2
project_name: sapper

before:
  hooks:
    - go run ./cmd/site --out site

builds:
  - main: ./cmd/solve
    binary: solve
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X github.com/sapper/sapper/cmd/internal/cli.version=v{{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [LICENSE, README.md, docs, site]

checksum:
  name_template: checksums.txt

# The archives are only built: nothing is uploaded.
release:
  disable: true
changelog:
  disable: true
