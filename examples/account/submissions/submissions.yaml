wrong_answer/cannot_be_emptied: {score: 80}
rejected/own_assertions: {score: 0}
