# Copy to .github/workflows/grade.yml in a PRIVATE repository that holds course.json and submissions.zip.
# Set the repository variable JUDGE_REPOSITORY to the git URL of your copy of judge.
name: Grade
on:
  push:
    paths: [submissions.zip, course.json, "*.csv", "problems/**"]
  workflow_dispatch:
permissions:
  contents: read
concurrency: grade

jobs:
  grade:
    runs-on: ubuntu-24.04
    container: debian:12
    env:
      JUDGE_REPOSITORY: ${{ vars.JUDGE_REPOSITORY }}
      XDG_CACHE_HOME: /var/cache/grading
    steps:
      - name: Install git and the students' languages
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git zstd python3 gprolog default-jdk-headless
      - uses: actions/checkout@v4

      # The judge's build, its results and the last report. A cache is never overwritten, so each run saves a new one.
      - uses: actions/cache/restore@v4
        with:
          path: /var/cache/grading
          key: grading-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: grading-
      - name: Build judge
        run: |
          test -d "$XDG_CACHE_HOME/source" || git clone "$JUDGE_REPOSITORY" "$XDG_CACHE_HOME/source"
          git -C "$XDG_CACHE_HOME/source" pull --ff-only
          "$XDG_CACHE_HOME/source/dev" build
      - name: Grade
        run: |
          "$XDG_CACHE_HOME/source/build/bin/judge" grade submissions.zip --course course.json --out "$XDG_CACHE_HOME/report"
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: /var/cache/grading
          key: grading-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: /var/cache/grading/report
