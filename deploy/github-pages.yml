# Publishes the course on GitHub Pages. In your own copy of this repository:
#   1. Copy this file to .github/workflows/pages.yml.
#   2. Under Settings, Pages, choose "GitHub Actions" as the source.
# A course.toml at the top of the repository is used if there is one. See docs/static-site.md.
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Install svmviz
        run: pip install -r requirements.txt .
      - name: Build the site
        run: svmviz site _site
        env:
          SVMVIZ_COURSE: ${{ hashFiles('course.toml') != '' && 'course.toml' || '' }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
