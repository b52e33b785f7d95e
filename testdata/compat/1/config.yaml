notes: [plans/*.md]
exclude: [docs]
required: [objective, source, evidence, next]
aliases:
  next: [Onwards]
rules:
  vague-claim: off
  base-moved: warning
