import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccountTest {
  private final Account account = new Account();

  @ParameterizedTest
  @ValueSource(longs = {0, -4711})
  void refusesABadDeposit(long cents) {
    Assertions.assertThrows(IllegalArgumentException.class, () -> account.deposit(cents));
  }

  @Test
  void refusesAnOverdraft() {
    account.deposit(900);
    Assertions.assertEquals(false, account.withdraw(901));
    Assertions.assertEquals(900, account.balance());
  }

  @Test
  void canBeEmptied() {
    account.deposit(900);
    Assertions.assertEquals(true, account.withdraw(900));
  }
}
