# The checks of the simulated release-gate suite.
checks:
  scope:
    type: noul
    question: The diff changes only what the task asks for.
  acceptance-criterion:
    type: score
    question: How fully does the change meet its acceptance criterion?
    levels: [not addressed, has a gap, satisfied]
  plan-followed:
    type: noul
    question: The change follows the plan that was agreed for it.
  instruction-followed:
    type: choice
    question: What did the change do about the task's explicit instructions?
    options: [followed, ignored, not applicable]
    pass: [followed, not applicable]
  moves-money:
    type: noul
    question: The change can move money in a way that the task did not ask for.
    pass: "no"
    # A miss here costs more, so the promise is stricter than the default 5%.
    maxFalsePass: 0.01
  unit-tests:
    type: deterministic
