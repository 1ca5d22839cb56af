max_score: 60
score_aggregation: min
output_validator_args: [scored]
