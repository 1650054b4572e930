# Runs every check, and publishes the site that passed them.
# In the repository's settings, set Pages to deploy from GitHub Actions.
name: Check and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container:
      image: node:20-bookworm # Debian 12, whose compilers built the committed images
      options: --init --shm-size=2g # for the browsers
    steps:
      - uses: actions/checkout@v4
      - name: Run every check
        # The runner's user owns the checkout and the usual home. Git and Firefox refuse that as root.
        run: |
          export HOME=/root
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/app # as built for the browser tests

  publish:
    needs: check
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency:
      group: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
