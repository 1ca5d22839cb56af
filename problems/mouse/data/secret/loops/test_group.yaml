max_score: 25
score_aggregation: min
