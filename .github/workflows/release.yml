name: Release

on:
  push:
    tags: ["v*"]
  # Started by hand, it builds the packages and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    uses: ./.github/workflows/tests.yml

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: windows-2025 }
          - { runner: macos-15 }
          - { runner: macos-15-intel }
          # A Linux bundle runs only on systems at least as new as the one that built it.
          - { runner: ubuntu-24.04, container: "python:3.12-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "python:3.12-bookworm" }
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    env:
      SIGN: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v5
      - if: ${{ !matrix.container }}
        uses: actions/setup-python@v6
        with:
          python-version: "3.12"

      - name: Check that the tag is the package's version
        if: github.ref_type == 'tag'
        shell: bash
        run: test "$GITHUB_REF_NAME" = "$(python -c 'import gmtool; print(end="v" + gmtool.__version__)')"

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Load the Apple credentials
        if: runner.os == 'macOS' && env.SIGN == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db
          password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$password" "$keychain"
          security list-keychains -d user -s "$keychain"
          security default-keychain -s "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple:,codesign: -s -k "$password" "$keychain" >/dev/null
          echo "MACOS_SIGNING_IDENTITY=Developer ID Application" >>"$GITHUB_ENV"
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool store-credentials gmtool \
              --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
            echo "MACOS_NOTARY_PROFILE=gmtool" >>"$GITHUB_ENV"
          fi

      - name: Build and self-test
        run: python packaging/dev.py package

      - name: Install and self-test on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $setup = Start-Process (Get-Item dist\*-setup.exe).FullName -ArgumentList /S -Wait -PassThru
          if ($setup.ExitCode) { exit $setup.ExitCode }
          & "$env:LOCALAPPDATA\Programs\gmtool\gmtool.com" --self-test

      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.runner }}
          path: dist/*
          if-no-files-found: error

  disk-image:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { built-on: macos-15, runner: macos-15 }
          - { built-on: macos-15, runner: macos-26 }
          - { built-on: macos-15-intel, runner: macos-15-intel }
    name: Disk image on ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: ${{ matrix.built-on }}
      - name: Self-test from the disk image
        run: |
          for seconds in 0 10 20 40; do
            sleep "$seconds"
            hdiutil attach ./*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image" && break
          done
          "$RUNNER_TEMP/image/gmtool.app/Contents/MacOS/gmtool" --self-test

  publish:
    if: github.event_name == 'push'
    needs: [tests, package, disk-image]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum gmtool-* >SHA256SUMS.txt
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release create "$GITHUB_REF_NAME" gmtool-* SHA256SUMS.txt \
            --verify-tag --title "gmtool ${GITHUB_REF_NAME#v}" --generate-notes
