max_score: 40
score_aggregation: pass-fail
full_feedback: true  # the statement gives both puzzles, so there is nothing to hide
