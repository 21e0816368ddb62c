# A report grounded in its sources
contract: 1
description: A report whose figures, quotes and links all come from the sources saved beside it.
files:
  research/*/sources.json:
    nested_required: { "[]": [id, url, excerpt] }
    types: { "[].id": integer, "[].url": url }
    unique: ["[].id"]
    rules:
      # The hooks know which pages the agent opened. Without them, this rule is skipped.
      - { each: "$[].url", grounded: { urls: $seen } }
  research/*/report.md:
    let:
      sources: read('sources.json')
      # Workbooks, PDFs, Word files and saved pages are read as they are.
      evidence: "[sources[].excerpt, files('files/*')]"
    sections: [Summary, Findings, Sources]
    forbid: [TODO, TBD]
    grounded: { figures: evidence, quotes: evidence, urls: "sources[].url" }
    references: [{ from: $body.citations, to: "sources.map(source => text(source.id))" }]
folders:
  research/*: { contains: [sources.json, report.md] }
