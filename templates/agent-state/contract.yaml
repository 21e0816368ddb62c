# The files in which a long-running agent keeps its state
contract: 1
description: A feature list, a progress log and a folder of tasks, each held to its earlier version.
files:
  features.json:
    types: { $: array }
    rules:
      - each: "[]"
        key: id
        keep: true
        required: [title, criteria, status]
        enums: { status: [todo, doing, review, done] }
        # Criteria stay as they were written, whatever the work turned out to be.
        frozen: [title, criteria]
        transitions: { status: { todo: [doing], doing: [todo, review], review: [doing, done] } }
        rules:
          - id: starts-unfinished
            when: $before == null
            assert: status != 'done'
            at: status
            message: "{id} is new, so it cannot be done yet"
          - id: done-after-review
            when: $before != null && status == 'done'
            assert: $before.status in ['review', 'done']
            at: status
            message: "{id} was {$before.status}; it can be done only after a review"
          - id: new-evidence
            when: $before != null && status != $before.status && status in ['review', 'done']
            assert: "!((evidence ?? '') in ['', $before.evidence ?? ''])"
            at: status
            message: "{id} is now {status}; say under evidence what shows that"
  progress.md:
    append_only: true
  tasks/**/*.md:
    key: id
    keep: true
    required: [created, status]
    enums: { status: [open, done] }
    frozen: [created]
    sections: [Criteria]
    rules:
      - each: section('Criteria').items
        key: text
        keep: true
      - id: all-ticked
        when: status == 'done'
        assert: section('Criteria').items.every(item => item.checked)
        at: status
        message: the task is done, but not every criterion is ticked
      - id: does-not-shrink
        when: $before != null
        assert: $body.words * 3 > $before.$body.words * 2
        message: "the task went from {$before.$body.words} words to {$body.words}; restore what was cut"
