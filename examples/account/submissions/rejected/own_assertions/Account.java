public class Account {
  public void deposit(long cents) {}

  public boolean withdraw(long cents) {
    return false;
  }

  public long balance() {
    return -1;
  }
}
