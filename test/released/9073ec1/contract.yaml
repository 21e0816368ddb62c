contract: 1
constants: { states: [open, paid] }
blocks:
  tidy: { id: tidy, severity: warning, forbid: [TBD] }
files:
  orders/*.json:
    required: [id, state]
    types: { id: integer }
    computed: { "lines[].amount": qty * price, total: "sum(lines[].amount)" }
    rules:
      - { id: known-state, assert: state in states }
  orders/*.md:
    sections: [Summary]
    use: [tidy]
    rules:
      - each: '$body.raw.captures(/Due: (?<day>\S+)/)'
        types: { day: date }
tools:
  write: [orders/**]
