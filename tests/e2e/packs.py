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


def c_program(folder, body, before=""):
    """A submission whose main function is `body`."""
    headers = "".join(f"#include <{name}.h>\n" for name in "assert pthread signal stdio stdlib string unistd".split())
    return write_tree(folder, {"main.c": f"{headers}{before}\nint main(void) {{\n{body}\n}}\n"})


def outcome(result):
    return result["verdict"], result["reason"]
