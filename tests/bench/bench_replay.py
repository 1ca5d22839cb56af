"""The replay player's frames on a long trek, against those on a short one."""
import statistics
import sys

from measure import ROOT, Bench, Row, duration

# Frames as the browser really delivers them while the trek plays, and the script's share of each.
PLAY = """
const done = arguments[0];
const [gaps, work, request] = [[], [], requestAnimationFrame];
window.requestAnimationFrame = (tick) => request((time) => {
  const start = performance.now();
  tick();
  work.push(performance.now() - start);
  gaps.push(time);
  if (gaps.length === 240) done([gaps.slice(1).map((at, i) => at - gaps[i]), work]);
});
document.querySelector('.play').click();
"""


def rows(bench: Bench) -> list[Row]:
    sys.path.append(str(ROOT / "tests/e2e"))
    import browser

    page = browser.Page(browser.start_chromium())
    measured = []
    try:
        page.resize(browser.DESKTOP)
        for side in (16, 158):
            (bench.folder / "hall.txt").write_text("S" + "\n".join(["." * side] * side)[1:])
            bench.judge("run", ROOT / "submissions/mouse/accepted/iterative.c", "--input", "hall.txt",
                        "--html", "report.html")
            page.open((bench.folder / "report.html").as_uri())
            moves = page.texts("judge-player dd")[0]
            gaps, work = page.driver.execute_async_script(PLAY)
            measured.append((moves, statistics.mean(gaps) / 1000, statistics.mean(work) / 1000))
    finally:
        page.driver.quit()
    ratio = measured[1][1] / measured[0][1]
    figures = "; ".join(f"{moves} moves: {duration(gap)}, of which script {duration(script)}"
                        for moves, gap, script in measured)
    return [Row("A frame of a replay", figures, f"{ratio:.2f}", "at most 1.5", ratio <= 1.5)]
