import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Mouse {
    static final BufferedReader judge = new BufferedReader(new InputStreamReader(System.in));

    /** Sends one command and returns the judge's reply. */
    static String ask(String command) throws IOException {
        System.out.println(command);
        System.out.flush();
        return judge.readLine();
    }

    /** Steps 'N', 'E', 'S' or 'W'. False if there is a wall. */
    static boolean move(char direction) throws IOException {
        return "OK".equals(ask("MOVE " + direction));
    }

    static boolean sniff() throws IOException {
        return "YES".equals(ask("SNIFF"));
    }

    /** Returns true with the mouse on the cheese, or false if there is none to reach. */
    static boolean findCheese(int rows, int cols) throws IOException {
        System.err.println("The maze is at most " + rows + " by " + cols + ".");
        // Your search goes here. This mouse only sniffs where it starts.
        return sniff();
    }

    public static void main(String[] args) throws IOException {
        String[] bounds = judge.readLine().split(" ");
        boolean found = findCheese(Integer.parseInt(bounds[0]), Integer.parseInt(bounds[1]));
        System.out.println(found ? "FOUND" : "NONE");
    }
}
