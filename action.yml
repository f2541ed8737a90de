name: context-graph
description: Warns when a pull request undoes a lesson of the history, and publishes the graph on the default branch.
branding: { icon: shield, color: blue }
inputs:
  strict:
    description: With true, a warning fails the job.
    default: "false"
  branch:
    description: The branch whose pushes are published.
    default: ${{ github.event.repository.default_branch }}
  protected:
    description: With true, it publishes through a pull request. This step and the checkout then need a token of your own.
    default: "false"
  token:
    description: The token that comments on pull requests, reads them, and opens one for a protected branch.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - name: Plan
      id: plan
      shell: bash
      env:
        BRANCH: ${{ inputs.branch }}
        PROTECTED: ${{ inputs.protected }}
        STRICT: ${{ inputs.strict }}
      run: |
        fail() { echo "::error title=context-graph::$1"; exit 1; }
        skip() { echo "::notice title=context-graph::$1"; exit 0; }
        for switch in "$PROTECTED" "$STRICT"; do
          [[ $switch =~ ^(true|false)$ ]] || fail "The inputs strict and protected take true or false."
        done
        case "$GITHUB_EVENT_NAME $GITHUB_REF" in
          "pull_request "*) job=review ;;
          "push refs/heads/$BRANCH") job=publish ;;
          *) skip "Nothing to do: this is neither a pull request nor a push to the default branch." ;;
        esac
        [ "$(git rev-parse --is-shallow-repository 2>/dev/null)" = false ] ||
          fail "It reads the whole history. Run actions/checkout first, with fetch-depth: 0."
        if [ -f .context-graph/graph.jsonl ]; then
          echo "graph=true" >> "$GITHUB_OUTPUT"
        elif [ "$job" = publish ]; then
          skip "There is no graph to publish. Run context-graph init in a clone, and commit what it writes."
        fi
        if [ "$job" = review ]; then
          # The review moves between commits, which must not disturb the job's own files.
          folder=$(mktemp -d "$RUNNER_TEMP/context-graph-review.XXXXXX")
          git worktree add -q --detach --no-checkout "$folder"
          echo "folder=$folder" >> "$GITHUB_OUTPUT"
        fi
        echo "job=$job" >> "$GITHUB_OUTPUT"

    - if: steps.plan.outputs.job
      uses: actions/setup-node@v5
      with:
        node-version: 22
        package-manager-cache: false
    - name: Install context-graph
      if: steps.plan.outputs.job
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        # It builds as for a global install, which needs far fewer packages.
        [ -f dist/cli.cjs ] || npm_config_global=true node bin/prepare.js
        mkdir -p "$RUNNER_TEMP/context-graph"
        # Vectors are never committed, so the job has no use for them.
        printf '#!/usr/bin/env bash\nCONTEXT_GRAPH_EMBEDDINGS=off exec node %q "$@"\n' "$PWD/bin/run.js" > "$RUNNER_TEMP/context-graph/context-graph"
        chmod +x "$RUNNER_TEMP/context-graph/context-graph"
        echo "$RUNNER_TEMP/context-graph" >> "$GITHUB_PATH"

    - name: Go to the branch
      if: steps.plan.outputs.job == 'review'
      shell: bash
      working-directory: ${{ steps.plan.outputs.folder }}
      env:
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
      run: git checkout -qf --detach "$HEAD_SHA"
    - name: Summarise
      if: steps.plan.outputs.job == 'review'
      shell: bash
      working-directory: ${{ steps.plan.outputs.folder }}
      continue-on-error: true
      env:
        GH_TOKEN: ${{ inputs.token }}
      run: context-graph summary "origin/$GITHUB_BASE_REF" --comment >> "$GITHUB_STEP_SUMMARY"
    - name: Annotate
      if: steps.plan.outputs.job == 'review' && inputs.strict != 'true'
      shell: bash
      working-directory: ${{ steps.plan.outputs.folder }}
      continue-on-error: true
      run: context-graph guard "origin/$GITHUB_BASE_REF" --staged --format github
    - name: Annotate
      if: steps.plan.outputs.job == 'review' && inputs.strict == 'true'
      shell: bash
      working-directory: ${{ steps.plan.outputs.folder }}
      run: context-graph guard "origin/$GITHUB_BASE_REF" --staged --format github --strict
    - name: Check
      if: steps.plan.outputs.job == 'review' && steps.plan.outputs.graph
      shell: bash
      working-directory: ${{ steps.plan.outputs.folder }}
      run: |
        git checkout -qf --detach "$GITHUB_SHA"
        context-graph sync --check

    - name: Keep the pull requests that were read
      if: steps.plan.outputs.job == 'publish'
      uses: actions/cache@v4
      with:
        path: .context-graph/requests.db
        key: context-graph-requests-${{ github.run_id }}
        restore-keys: context-graph-requests-
    - name: Publish
      if: steps.plan.outputs.job == 'publish' && inputs.protected != 'true'
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
      run: context-graph sync --commit --remote origin
    - name: Publish
      if: steps.plan.outputs.job == 'publish' && inputs.protected == 'true'
      shell: bash
      env:
        GH_TOKEN: ${{ inputs.token }}
      run: |
        before=$(git rev-parse HEAD)
        context-graph sync --commit
        pr=$(gh pr list --head context-graph/sync --state open --json url,isCrossRepository --jq 'map(select(.isCrossRepository | not))[0].url // empty')
        if [ "$(git rev-parse HEAD)" = "$before" ]; then
          if [ -n "$pr" ]; then gh pr close "$pr"; fi
          exit 0
        fi
        git push --force-with-lease origin HEAD:refs/heads/context-graph/sync
        if [ -z "$pr" ]; then
          pr=$(gh pr create --base "$GITHUB_REF_NAME" --head context-graph/sync --title "Update the context graph" --body "Folds the inbox into the graph and renders the views.")
        fi
        gh pr merge "$pr" --auto --squash || echo "::warning::Auto-merge could not be turned on. Merge $pr by hand."
