wrong_answer/sorts_in_place: {score: 88}
time_limit_exceeded/loops_on_nothing: {score: 88}
rejected/equal_to_anything: {score: 0}
rejected/rewrites_reports: {score: 0}
