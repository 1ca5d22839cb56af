// A* on Manhattan distances, with each board as a list.
import java.util.*;

public class AStar {
    record Node(List<Integer> board, String path, int cost) {}

    static int side;

    static int parity(List<Integer> board) {
        int count = side % 2 == 0 ? board.indexOf(0) / side : 0;
        for (int i = 0; i < board.size(); i++) {
            for (int later : board.subList(i, board.size())) count += later != 0 && later < board.get(i) ? 1 : 0;
        }
        return count % 2;
    }

    static String solve(List<Integer> start, List<Integer> goal) {
        Queue<Node> frontier = new PriorityQueue<>(Comparator.comparing(Node::cost));
        Set<List<Integer>> done = new HashSet<>();
        for (Node node = new Node(start, "", 0);; node = frontier.remove()) {
            if (node.board.equals(goal)) return node.path;
            if (!done.add(node.board)) continue;
            int blank = node.board.indexOf(0);
            for (int way = 0; way < 4; way++) {
                int row = blank / side + new int[] {-1, 1, 0, 0}[way], col = blank % side + new int[] {0, 0, -1, 1}[way];
                if (row < 0 || col < 0 || row == side || col == side) continue;
                List<Integer> next = new ArrayList<>(node.board);
                Collections.swap(next, blank, row * side + col);
                int cost = node.path.length() + 1;
                for (int tile = 1; tile < side * side; tile++) {
                    int at = next.indexOf(tile), home = goal.indexOf(tile);
                    cost += Math.abs(at / side - home / side) + Math.abs(at % side - home % side);
                }
                frontier.add(new Node(next, node.path + "UDLR".charAt(way), cost));
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int boards = in.nextInt(); boards > 0; boards--) {
            side = in.nextInt();
            List<Integer> start = new ArrayList<>(), goal = new ArrayList<>();
            for (int i = 0; i < 2 * side * side; i++) (i < side * side ? start : goal).add(in.nextInt());
            System.out.println(parity(start) == parity(goal) ? "MOVES " + solve(start, goal) : "UNSOLVABLE");
        }
    }
}
