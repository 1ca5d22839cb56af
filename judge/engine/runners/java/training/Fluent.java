import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;

class Fluent {
  static void check() {
    assertThat("n").isEqualTo("n");
    assertThat(1).isEqualTo(1);
    assertThat(true).isTrue();
    assertThat(Subject.words(List.of(1))).containsExactly("n1");
    assertThatThrownBy(() -> Subject.words(null)).isInstanceOf(NullPointerException.class);
  }
}
