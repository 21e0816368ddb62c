- id: contract
  name: contract
  description: Holds the staged or named files, and the rules that read them, to the contract.
  entry: contract check --pre-commit
  language: node
  # One run must see all the files, to report each fault once.
  require_serial: true
  # A commit that only deletes files can break the contract too.
  always_run: true
