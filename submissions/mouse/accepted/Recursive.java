import java.util.Scanner;

/** Recursive depth-first search on the main thread's stack. */
public class Recursive {
    static final Scanner in = new Scanner(System.in);
    static boolean[][] visited;

    static String ask(String command) {
        System.out.println(command);
        return in.next();
    }

    static boolean tryCell(int row, int col, String there, String back) {
        if (visited[row][col] || ask(there).equals("WALL")) return false;
        if (search(row, col)) return true;
        ask(back);
        return false;
    }

    static boolean search(int row, int col) {
        visited[row][col] = true;
        return ask("SNIFF").equals("YES")
            || tryCell(row - 1, col, "MOVE N", "MOVE S")
            || tryCell(row, col + 1, "MOVE E", "MOVE W")
            || tryCell(row + 1, col, "MOVE S", "MOVE N")
            || tryCell(row, col - 1, "MOVE W", "MOVE E");
    }

    public static void main(String[] args) {
        int rows = Integer.parseInt(in.next());
        int cols = Integer.parseInt(in.next());
        visited = new boolean[2 * rows + 1][2 * cols + 1];
        System.out.println(search(rows, cols) ? "FOUND" : "NONE");
    }
}
