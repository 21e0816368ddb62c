- id: contract
  name: contract
  description: Holds the staged files, and the rules that read them, to the contract.
  entry: contract check --staged
  language: node
  pass_filenames: false
  # A commit that only deletes files can break the contract too.
  always_run: true
