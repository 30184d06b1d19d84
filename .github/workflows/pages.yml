# Publishes the live site, with the campaign that Binder serves if there is one.
# Once, in the repository's Settings, set Pages > Source to "GitHub Actions".
# Until then, this does nothing.
name: Live site

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages-${{ github.ref }}

jobs:
  check:
    if: github.ref_name == github.event.repository.default_branch || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    permissions:
      pages: read
    outputs:
      source: ${{ steps.pages.outputs.source }}
    steps:
      # GitHub answers 404 where Pages is off. Any other failure is worth hearing of.
      - id: pages
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          if source=$(gh api "repos/$GITHUB_REPOSITORY/pages" --jq .build_type 2> error.txt); then
            echo "source=$source" >> "$GITHUB_OUTPUT"
          elif ! grep -q "HTTP 404" error.txt; then
            cat error.txt
            exit 1
          fi

  publish:
    needs: check
    if: needs.check.outputs.source == 'workflow'
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}play.html
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: python -m pip install --requirement binder/requirements.txt
      - run: bash binder/postBuild
      # As on Binder, the players' copy comes before any working files that git also has.
      - run: |
          if [ -f campaign/players-copy/campaign.toml ]; then
            novus-workbook export "$RUNNER_TEMP/site" --live --campaign campaign/players-copy
          else
            novus-workbook export "$RUNNER_TEMP/site" --live
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
