contract: 1
hooks: { repairs: 1 }
files:
  out/*.json: { id: sum, computed: { total: sum(parts) } }
  tasks.json: { each: "[]", key: id, required: [title] }
