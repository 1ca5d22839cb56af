import json


def main()
    size = json.loads("[" + input().replace(" ", ",") + "]")
