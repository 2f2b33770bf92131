# Copy to .github/workflows/. It expects an ogrecook.toml at the top of the repository, sources in media/, and the
# repository variable OGRECOOK_DEB_URL: where you keep the .deb that `cpack` made on Debian 12.
name: Assets
on: [push, pull_request]

permissions:
  contents: read
  security-events: write

jobs:
  assets:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install ogrecook
        env:
          DEB_URL: ${{ vars.OGRECOOK_DEB_URL }}
        run: |
          apt-get update
          apt-get install -y ca-certificates curl git git-lfs
          curl -fsSL "$DEB_URL" -o /tmp/ogrecook.deb
          apt-get install -y /tmp/ogrecook.deb

      - uses: actions/checkout@v4
        with:
          lfs: true

      - uses: actions/cache@v4
        with:
          path: .ogrecook-cache
          key: ogrecook-${{ github.sha }}
          restore-keys: ogrecook-

      - name: Annotate findings
        run: ogrecook check media --format github

      - name: Write findings as SARIF
        if: ${{ !cancelled() }}
        run: ogrecook check media --format sarif > findings.sarif || [ $? -eq 1 ]

      - uses: github/codeql-action/upload-sarif@v3
        if: ${{ !cancelled() }}
        with:
          sarif_file: findings.sarif

      - name: Build and verify
        run: ogrecook build --keep-going --cache .ogrecook-cache --verify

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: golden-images
          path: build/report
          if-no-files-found: ignore
