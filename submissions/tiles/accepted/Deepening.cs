// Iterative deepening on Manhattan distances.
using System;
using System.Linq;

class Deepening
{
    static int side;
    static int[] goal;

    static int[] ReadNumbers() => Console.ReadLine().Split().Select(int.Parse).ToArray();

    static int Parity(int[] board) =>
        (board.Select((tile, i) => board.Skip(i).Count(later => later != 0 && later < tile)).Sum() +
         (side % 2 == 0 ? Array.IndexOf(board, 0) / side : 0)) % 2;

    static int Apart(int a, int b) => Math.Abs(a / side - b / side) + Math.Abs(a % side - b % side);

    static string Search(int[] board, int cameFrom, int movesLeft)
    {
        int estimate = board.Select((tile, at) => tile == 0 ? 0 : Apart(at, Array.IndexOf(goal, tile))).Sum();
        if (estimate == 0) return "";
        if (estimate > movesLeft) return null;
        int blank = Array.IndexOf(board, 0);
        for (int way = 0; way < 4; way++)
        {
            int to = blank + new[] { -side, side, -1, 1 }[way];
            if (to < 0 || to >= board.Length || to == cameFrom || Apart(blank, to) != 1) continue;
            var next = (int[])board.Clone();
            next[blank] = board[to];
            next[to] = 0;
            string rest = Search(next, blank, movesLeft - 1);
            if (rest != null) return "UDLR"[way] + rest;
        }
        return null;
    }

    static void Main()
    {
        for (int boards = ReadNumbers()[0]; boards > 0; boards--)
        {
            side = ReadNumbers()[0];
            int[] start = ReadNumbers();
            goal = ReadNumbers();
            var solutions = Enumerable.Range(0, 99).Select(most => Search(start, -1, most));
            Console.WriteLine(Parity(start) == Parity(goal) ? "MOVES " + solutions.First(s => s != null) : "UNSOLVABLE");
        }
    }
}
