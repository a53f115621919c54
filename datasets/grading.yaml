# A suite for trying `calibrant grade` with no key and no network.
grader:
  type: command
  command: node simulated-grader.mjs
  name: simulated
checks:
  scope:
    type: noul
    question: The diff changes only what the task asks for.
  acceptance-criterion:
    type: score
    question: How fully does the change meet its acceptance criterion?
    levels: [not addressed, has a gap, satisfied]
