import java.util.List;
import org.junit.Assert;
import org.junit.Test;

public class Vintage {
  @Test
  public void fails() {
    Assert.assertEquals(List.of(), Subject.words(List.of(1)));
  }
}
