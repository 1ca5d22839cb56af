package judge;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs the cases of the JUnit suite in .suite for the judge. Its argument is include-disabled or as-marked. */
public final class Runner implements TestExecutionListener {
  private static final int MOST_FRAMES = 8;

  private final Channel channel;
  private final Set<String> listed;
  private final Set<String> ended = new HashSet<>();
  private TestPlan plan;
  private TestIdentifier last;

  private Runner(Channel channel) {
    this.channel = channel;
    listed = new HashSet<>(channel.ids);
  }

  public static void main(String[] arguments) throws IOException {
    Runner runner = new Runner(new Channel());
    LauncherDiscoveryRequestBuilder request =
        LauncherDiscoveryRequestBuilder.request()
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .selectors(runner.selectors());
    if (!runner.channel.only) {
      PostDiscoveryFilter others =
          test -> FilterResult.includedIf(!runner.listed.contains(test.getUniqueId().toString()));
      request.filters(others);
    }
    if (arguments[0].equals("include-disabled"))
      request.configurationParameter("junit.jupiter.conditions.deactivate", "org.junit.*DisabledCondition");
    runner.channel.report("load", "");
    LauncherConfig config = LauncherConfig.builder().enableTestExecutionListenerAutoRegistration(false).build();
    LauncherFactory.create(config).execute(request.build(), runner);
    runner.channel.report("done");
    Runtime.getRuntime().halt(0);
  }

  private List<DiscoverySelector> selectors() throws IOException {
    List<DiscoverySelector> selectors = new ArrayList<>();
    if (channel.only) {
      for (String id : channel.ids) selectors.add(DiscoverySelectors.selectUniqueId(id));
      return selectors;
    }
    Path root = Path.of(".suite/.");
    try (Stream<Path> files = Files.walk(root)) {
      files
          .map(file -> root.relativize(file).toString())
          .filter(name -> name.endsWith(".class") && !name.matches(".*\\$\\d.*"))
          .map(name -> name.substring(0, name.length() - ".class".length()).replace('/', '.'))
          .sorted()
          .forEach(name -> selectors.add(DiscoverySelectors.selectClass(name)));
    }
    return selectors;
  }

  @Override
  public void testPlanExecutionStarted(TestPlan started) {
    plan = started;
  }

  @Override
  public void executionStarted(TestIdentifier test) {
    if (test.isTest()) start(test);
    else channel.report("scope", test.getUniqueId() + "/");
  }

  @Override
  public void executionSkipped(TestIdentifier test, String reason) {
    endAllBelow(test, "skipped", String.valueOf(reason));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Optional<Throwable> thrown = result.getThrowable();
    String status = "passed";
    if (result.getStatus() == TestExecutionResult.Status.ABORTED) status = "skipped";
    if (result.getStatus() == TestExecutionResult.Status.FAILED)
      status = thrown.filter(error -> error instanceof AssertionError).isPresent() ? "failed" : "raised";
    if (thrown.filter(Runner::isTimeOut).isPresent()) status = "timed-out";
    String message = thrown.map(Runner::describe).orElse("");
    if (test.isTest()) {
      ended.add(test.getUniqueId());
      channel.report(status, test.getUniqueId(), message);
    } else if (!status.equals("passed")) {
      int before = ended.size();
      endAllBelow(test, status, message);
      // If all its cases had ended, its teardown has failed.
      if (ended.size() == before && last != null && !status.equals("skipped")) {
        start(last);
        channel.report(status, last.getUniqueId(), message);
      }
    }
    // The thread may still be running, and would take the later cases' time.
    if (status.equals("timed-out") && channel.only) Runtime.getRuntime().halt(0);
    if (!test.isTest()) test.getParentId().ifPresent(parent -> channel.report("scope", parent + "/"));
  }

  /** JUnit 4's timeout, JUnit 5's @Timeout, and assertTimeoutPreemptively. */
  private static boolean isTimeOut(Throwable error) {
    return Stream.of(error, error.getCause())
        .anyMatch(one -> one != null && one.getClass().getName().matches("org\\.junit\\..*Time(dOut|out)Exception"))
        || error instanceof TimeoutException && error.getStackTrace().length > 0
            && error.getStackTrace()[0].getClassName().startsWith("org.junit.");
  }

  /** A class or a source of parameters that fails takes its cases with it, also those that it never made. */
  private void endAllBelow(TestIdentifier top, String status, String message) {
    List<TestIdentifier> tests = new ArrayList<>(plan.getDescendants(top));
    tests.add(top);
    for (TestIdentifier test : tests) {
      if (!plan.getChildren(test).isEmpty() || (channel.only && !test.isTest())) continue;
      if (!ended.add(test.getUniqueId())) continue;
      start(test);
      channel.report(status, test.getUniqueId(), message);
    }
    for (String id : channel.ids) {
      if (!channel.only || !id.startsWith(top.getUniqueId() + "/") || !ended.add(id)) continue;
      channel.start(id, id, "");
      channel.report(status, id, message);
    }
  }

  /** A case is called "Class.method", with what tells it from the method's other cases in square brackets. */
  private void start(TestIdentifier test) {
    last = test;
    List<String> variant = new ArrayList<>();
    TestIdentifier named = test;
    while (isMadeByMethod(named)) {
      variant.add(0, named.getDisplayName().replaceFirst("^\\[\\d+\\] (?=.)", ""));
      named = plan.getParent(named).get();
    }
    TestSource source = named.getSource().orElse(null);
    String owner = source instanceof ClassSource ? ((ClassSource) source).getClassName() : "";
    String name = named.getDisplayName();
    if (source instanceof MethodSource) {
      owner = ((MethodSource) source).getClassName();
      if (!test.getUniqueId().startsWith("[engine:junit-vintage]")) name = ((MethodSource) source).getMethodName();
    }
    name = owner.substring(owner.lastIndexOf('.') + 1).replace('$', '.') + "." + name;
    if (!variant.isEmpty()) name += "[" + String.join(", ", variant) + "]";
    channel.start(test.getUniqueId(), name, owner.replaceFirst("\\$.*", "").replace('.', '/') + ".java");
  }

  private static boolean isMadeByMethod(TestIdentifier test) {
    return test.getUniqueId().matches(".*/\\[(test-template-invocation|dynamic-test|dynamic-container):#\\d+\\]");
  }

  /** The exception and its causes, each with the calls that lie in the suite or the submission. */
  private static String describe(Throwable thrown) {
    StringBuilder text = new StringBuilder();
    Throwable error = thrown;
    for (int depth = 0; error != null && depth < 4; error = error.getCause(), ++depth) {
      text.append(depth > 0 ? "Caused by: " : "").append(error).append('\n');
      Stream.of(error.getStackTrace())
          .filter(frame -> !frame.getClassName()
              .matches("(java|jdk|sun|judge|junit|org\\.(junit|assertj|hamcrest))\\..*"))
          .limit(MOST_FRAMES)
          .forEach(frame -> text.append("    at ").append(frame).append('\n'));
    }
    return text.toString();
  }
}
