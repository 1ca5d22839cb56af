package judge;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** A runner's side of a session, which judge/engine/suite/session.hpp describes. */
final class Channel {
  private static final int LONGEST_FIELD = 8192;

  /** Whether to run the cases of {@link #ids}, rather than all others. */
  final boolean only;

  final List<String> ids = new ArrayList<>();
  private final String token;
  private final OutputStream reports = new FileOutputStream("/proc/self/fd/4");
  private final OutputStream errors = new FileOutputStream(FileDescriptor.err);

  Channel() throws IOException {
    try (BufferedReader plan =
        new BufferedReader(new InputStreamReader(new FileInputStream("/proc/self/fd/3"), StandardCharsets.UTF_8))) {
      token = plan.readLine();
      only = plan.readLine().equals("only");
      for (String line = plan.readLine(); !line.isEmpty(); line = plan.readLine()) {
        ids.add(unescaped(line.split("\t")[0]));
      }
    }
  }

  void start(String id, String name, String file) {
    write(errors, "\u001e" + escaped(id) + "\n");
    report("start", id, name, file);
  }

  void report(String... fields) {
    StringBuilder line = new StringBuilder("\n").append(token);
    for (String field : fields) {
      line.append('\t').append(escaped(field.substring(0, Math.min(field.length(), LONGEST_FIELD))));
    }
    write(reports, line.append('\n').toString());
  }

  private static void write(OutputStream stream, String text) {
    try {
      stream.write(text.getBytes(StandardCharsets.UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t");
  }

  private static String unescaped(String text) {
    return text.replace("\\\\", "\0").replace("\\n", "\n").replace("\\t", "\t").replace("\0", "\\");
  }
}
