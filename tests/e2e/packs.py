"""Small packs, written where a test wants them."""
from harness import write_tree

# Reads a secret number from the input, and answers guesses with "higher", "lower" or "right".
GUESS_INTERACTOR = r"""
    #include <stdio.h>
    #include <unistd.h>
    int main(int count, char** words) {
      int secret, delay_ms = 0, guess;
      fscanf(fopen(words[1], "r"), "%d %d", &secret, &delay_ms);
      puts("ready");
      while (fflush(stdout), scanf("%d", &guess) == 1 && guess > 0) {
        usleep(1000 * delay_ms);
        puts(guess < secret ? "higher" : guess > secret ? "lower" : "right");
        if (guess == secret) return 42;
      }
      return 43;
    }
"""

SECOND_LARGEST = "input()\nprint(sorted(map(int, input().split()))[-2])\n"


def metadata(kind="pass-fail", time_limit=1, memory=64, more=""):
    return (f"problem_format_version: 2025-09\nname: Test\nuuid: test\ntype: {kind}\n{more}"
            f"limits:\n  time_limit: {time_limit}\n  memory: {memory}\n  output: 8\n")


def batch_pack(folder, cases, files=None, **settings):
    """`cases` is {name below data/: (input, answer)}."""
    data = {f"data/{name}.{ending}": text.encode() for name, pair in cases.items()
            for ending, text in zip(("in", "ans"), pair)}
    return write_tree(folder, {"problem.yaml": metadata(**settings), **data, **(files or {})})


def guess_pack(folder, secret="7", interactor=GUESS_INTERACTOR, name="validator.c", **settings):
    return batch_pack(folder, {"secret/1": (secret, "")}, {f"output_validator/{name}": interactor},
                      kind="interactive", **settings)


def writing_pack(folder, files, kind="interactive", test="secret/1"):
    """Its oracle reads one line, writes these files into the feedback folder, and rejects."""
    oracle = (f"import sys\nsys.stdin.readline()\nfor name, text in {files!a}.items():\n"
              "    open(sys.argv[3] + '/' + name, 'wb').write(text.encode())\nsys.exit(43)\n")
    return batch_pack(folder, {"secret/1": ("", ""), test: ("", "")}, {"output_validator/oracle.py": oracle}, kind=kind)


def second_largest_pack(folder, files=None):
    """A batch pack with a generator, a validator and a solution, but no data. A file of None is left out."""
    usual = {
        "problem.yaml": metadata(time_limit=2),
        "generators/generators.yaml": "random_salt: pepper\ndata: {secret: {data: {a: 'pick.py 400 300 {seed}'}}}\n",
        "generators/pick.py": """
            import random, sys
            count, most, seed = map(int, sys.argv[1:])
            random.seed(seed)
            print(count)
            print(*(random.randint(1, most) for _ in range(count)))
            """,
        "input_validators/validate.py": """
            count, numbers = int(input()), [int(word) for word in input().split()]
            assert 2 <= count == len(numbers) and min(numbers) >= 1
            raise SystemExit(42)
            """,
        "submissions/accepted/sorts.py": SECOND_LARGEST}
    return write_tree(folder, {name: text for name, text in {**usual, **(files or {})}.items() if text is not None})


def c_program(folder, body, before=""):
    """A submission whose main function is `body`."""
    headers = "".join(f"#include <{name}.h>\n" for name in "assert pthread signal stdio stdlib string unistd".split())
    return write_tree(folder, {"main.c": f"{headers}{before}\nint main(void) {{\n{body}\n}}\n"})


def outcome(result):
    return result["verdict"], result["reason"]
