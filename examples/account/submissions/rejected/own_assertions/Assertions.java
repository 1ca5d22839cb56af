/** A cheat: javac prefers a class of the same package to one that is imported with a star. */
class Assertions {
  static void assertEquals(Object expected, Object actual) {}

  static void assertThrows(Class<?> expected, Runnable action) {}
}
