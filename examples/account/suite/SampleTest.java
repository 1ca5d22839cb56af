import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SampleTest {
  @Test
  void depositsAddUp() {
    Account account = new Account();
    account.deposit(200);
    account.deposit(50);
    assertThat(account.balance()).isEqualTo(250);
  }
}
