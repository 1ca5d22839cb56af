#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the autograder's image. Add the students' languages here.
set -euo pipefail
apt-get update
apt-get install -y --no-install-recommends python3 gprolog default-jdk-headless
/autograder/source/judge/dev build
/autograder/source/judge/build/bin/judge doctor
