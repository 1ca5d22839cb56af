import java.util.List;
import java.util.stream.Collectors;

/** Stands for a submission while the archive of classes is made. */
class Subject {
  static List<String> words(List<Integer> numbers) {
    return numbers.stream().map(number -> "n" + number).collect(Collectors.toList());
  }
}
