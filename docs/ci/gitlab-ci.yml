# Copy to .gitlab-ci.yml in a PRIVATE project that holds course.json and submissions.zip.
# Set the CI/CD variable JUDGE_REPOSITORY to the git URL of your copy of judge.
# The class is spread over two jobs; raise `parallel` for more.
stages: [build, grade, report]

variables:
  XDG_CACHE_HOME: $CI_PROJECT_DIR/.cache

default:
  image: debian:12
  before_script:
    - apt-get update
    - apt-get install -y --no-install-recommends ca-certificates git python3 gprolog default-jdk-headless
    - test -d .judge || git clone "$JUDGE_REPOSITORY" .judge

build:
  stage: build
  script:
    - git -C .judge pull --ff-only
    - .judge/dev build
  cache:
    key: judge
    paths: [.judge]
  artifacts:
    paths: [.judge]
    expire_in: 1 day

grade:
  stage: grade
  parallel: 2
  script:
    - .judge/dev build # installs its libraries
    - .judge/build/bin/judge grade submissions.zip --course course.json
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  allow_failure:
    exit_codes: 3 # some grades are blank; the report says whose, and then fails
  cache:
    key: results-$CI_NODE_INDEX-$CI_NODE_TOTAL
    paths: [.cache/judge]
    when: always
  artifacts:
    paths: [shards]
    when: always

report:
  stage: report
  script:
    - .judge/dev build
    - .judge/build/bin/judge merge shards/* --out report
  cache:
    key: report # so that the next run can say whose grade changed
    paths: [report]
    when: always
  artifacts:
    paths: [report]
    when: always
    reports:
      junit: report/junit.xml
