import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Prints every way to take the foxes and hens across. A state is List.of(foxes, hens, boats) on the left bank. */
public class River {
    static List<List<List<Integer>>> solutions(int foxes, int hens, int seats) {
        // Search from List.of(foxes, hens, 1) to List.of(0, 0, 0) here.
        return new ArrayList<>();
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        solutions(in.nextInt(), in.nextInt(), in.nextInt()).forEach(System.out::println);
        System.out.println("END");
    }
}
