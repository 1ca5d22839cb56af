max_score: 15
score_aggregation: pass-fail
full_feedback: true
