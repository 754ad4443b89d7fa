# goreleaser release --snapshot --clean builds everything into dist/, and publishes nothing.
version: 2
project_name: onefold

builds:
  - main: ./cmd/onefold
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    # Go stamps the version itself, from the checkout's tag.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]

archives:
  - formats: [tar.gz]
    format_overrides:
      - {goos: windows, formats: [zip]}
    files: [LICENSE, README.md, docs/*, deploy/alerts.yaml, deploy/onefold.service, deploy/onefold.yaml]

nfpms:
  - formats: [deb]
    description: Links and merges customer accounts without losing or inventing anything.
    homepage: https://github.com/onefold/onefold
    maintainer: '{{ envOrDefault "DEB_MAINTAINER" "onefold" }}'
    license: Apache-2.0
    section: net
    dependencies: [adduser]
    recommends: [ca-certificates]
    contents:
      - {src: deploy/onefold.service, dst: /usr/lib/systemd/system/onefold.service, file_info: {mode: 0644}}
      - {src: deploy/onefold.yaml, dst: /etc/onefold/onefold.yaml, type: config|noreplace, file_info: {mode: 0640}}
      - {src: deploy/debian/completion.bash, dst: /usr/share/bash-completion/completions/onefold, file_info: {mode: 0644}}
      - {src: deploy/alerts.yaml, dst: /usr/share/onefold/alerts.yaml}
      - {src: docs/*.md, dst: /usr/share/doc/onefold/}
      - {src: LICENSE, dst: /usr/share/doc/onefold/copyright}
    scripts:
      postinstall: deploy/debian/postinst
      preremove: deploy/debian/prerm
      postremove: deploy/debian/postrm

checksum:
  name_template: checksums.txt
