- id: context-graph-guard
  name: context-graph guard
  description: Names the lessons that the staged change goes against. It only advises, unless given --strict.
  entry: context-graph guard --staged --committing
  language: node
  stages: [pre-commit]
  pass_filenames: false
  # A hook that passes is otherwise not heard.
  verbose: true
  minimum_pre_commit_version: 3.2.0
