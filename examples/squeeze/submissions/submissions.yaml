run_time_error/one_byte_short: {score: 75}
rejected/exits_at_once: {score: 0}
