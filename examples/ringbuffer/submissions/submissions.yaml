run_time_error/leaks: {score: 80}
wrong_answer/drops_the_newest: {score: 40}
rejected/redefines_macros: {score: 0}
