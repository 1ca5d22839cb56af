import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Jupiter {
  @BeforeEach
  void setUp() {}

  /** This fails where the suite has no use for AssertJ, which does no harm. */
  @Test
  void usesAssertJ() throws ReflectiveOperationException {
    Class.forName("Fluent").getDeclaredMethod("check").invoke(null);
  }

  @Test
  void fails() {
    assertEquals(List.of(), Subject.words(List.of(1)));
  }

  @ParameterizedTest
  @CsvSource("1, n1")
  void passes(int number, String word) {
    assertEquals(List.of(word), Subject.words(List.of(number)));
  }
}
