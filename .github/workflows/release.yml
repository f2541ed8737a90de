# Packs once, tests that file, and publishes that file. No job that runs a dependency's code can publish.
name: release
on:
  push:
    tags: ["v*"]
permissions: {}
jobs:
  pack:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Match the tag with the version
        run: |
          version=$(node -p 'require("./package.json").version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json has the version $version."
            exit 1
          fi
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: node bin/prepare.js && node bin/build-sqlite.js --all
      - name: Pack
        run: |
          # The tarball is built, and npm would warn whoever installs it of this script.
          npm pkg delete scripts.prepare
          # The registry refuses provenance from any repository but the one that the package names.
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm pack
      - uses: mamba-org/setup-micromamba@v2
      - run: test/install/check.sh "$PWD"/*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: "*.tgz"
          if-no-files-found: error
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
  audit:
    permissions:
      contents: read
    uses: ./.github/workflows/audit.yml
  npm:
    needs: [pack, checks, audit]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment: npm
    permissions:
      id-token: write
    steps:
      # Trusted publishing needs npm 11.5.1 or later, which this has.
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: tarball
      - name: Publish
        env:
          # Only the first release needs it: a publisher can be trusted only for a package that exists.
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          if [ -n "$NPM_TOKEN" ]; then
            registry=$(npm config get registry)
            npm config set "//${registry#*://}:_authToken=$NPM_TOKEN"
          fi
          case "$GITHUB_REF_NAME" in *-*) tag=next ;; *) tag=latest ;; esac
          npm publish ./*.tgz --provenance --access public --tag "$tag"
  github:
    needs: [pack, checks, audit]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: tarball
      - name: Attach the tarball to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          case "$GITHUB_REF_NAME" in *-*) early=true ;; *) early=false ;; esac
          gh release create "$GITHUB_REF_NAME" ./*.tgz --verify-tag --generate-notes --prerelease="$early"
