judge_room(judge_language judge_source)
judge_data(languages.json languages.json)
