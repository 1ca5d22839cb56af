public class Account {
  private long balance;

  public void deposit(long cents) {
    if (cents <= 0) throw new IllegalArgumentException("a deposit must be positive");
    balance += cents;
  }

  public boolean withdraw(long cents) {
    if (cents > balance) return false;
    balance -= cents;
    return true;
  }

  public long balance() {
    return balance;
  }
}
