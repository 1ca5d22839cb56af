// Extends a path by every trip that is safe and new.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Paths {
    static int foxes, hens, seats;
    static final List<String> path = new ArrayList<>();

    static void visit(int f, int h, int boat) {
        if (f < 0 || h < 0 || f > foxes || h > hens || (h > 0 && f > h) || (h < hens && foxes - f > hens - h)) return;
        String state = String.format("[%d,%d,%d]", f, h, boat);
        if (path.contains(state)) return;
        path.add(state);
        int sign = boat == 1 ? -1 : 1;
        if (f + h + boat == 0) {
            System.out.println(path);
        } else {
            for (int df = 0; df <= seats; df++) {
                for (int dh = df == 0 ? 1 : 0; df + dh <= seats; dh++) visit(f + sign * df, h + sign * dh, 1 - boat);
            }
        }
        path.remove(path.size() - 1);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        foxes = in.nextInt();
        hens = in.nextInt();
        seats = in.nextInt();
        visit(foxes, hens, 1);
        System.out.println("END");
    }
}
