// The usual first draft: a Scanner, printf, and strings as the keys of a set.
import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

public class Formatted {
    static final Scanner judge = new Scanner(System.in);
    static final Set<String> known = new HashSet<>();

    static String ask(String format, Object... values) {
        System.out.printf(format + "%n", values);
        System.out.flush();
        return judge.nextLine();
    }

    static boolean explore(int x, int y) {
        known.add(String.format("%d/%d", x, y));
        if (ask("SNIFF").equals("YES")) return true;
        for (int way = 0; way < 4; way++) {
            int nextX = x + (way == 1 ? 1 : way == 3 ? -1 : 0), nextY = y + (way == 0 ? 1 : way == 2 ? -1 : 0);
            if (known.contains(String.format("%d/%d", nextX, nextY))) continue;
            if (ask("MOVE %c", "NESW".charAt(way)).equals("WALL")) continue;
            if (explore(nextX, nextY)) return true;
            ask("MOVE %c", "SWNE".charAt(way));
        }
        return false;
    }

    public static void main(String[] args) {
        judge.nextLine();
        System.out.println(explore(0, 0) ? "FOUND" : "NONE");
    }
}
