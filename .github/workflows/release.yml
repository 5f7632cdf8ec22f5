name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - run: deno task test
      - run: deno task release
      - run: deno task pack
      - name: Check that the tag is the program's version
        run: |
          chmod +x dist/release/office-bridge-linux-x64
          test "v$(dist/release/office-bridge-linux-x64 --version)" = "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" dist/release/* dist/*.tgz --notes-file CHANGELOG.md
        env:
          GH_TOKEN: ${{ github.token }}
