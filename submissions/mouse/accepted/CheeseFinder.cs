// The course assignment as it is handed in: no Main, recursive, and printing as it goes.
using System;

public class CheeseFinder
{
    public static bool FindCheese(IMouse mouse, int rows, int cols)
    {
        Console.WriteLine("Searching a maze of up to {0} x {1}", rows, cols);
        bool found = Visit(mouse, new bool[2 * rows + 1, 2 * cols + 1], rows, cols);
        Console.WriteLine(found ? "NONE of that was wasted" : "FOUND nothing");
        return found;
    }

    static bool Visit(IMouse mouse, bool[,] visited, int row, int col)
    {
        visited[row, col] = true;
        if (mouse.IsCheeseHere()) return true;
        for (Direction d = Direction.North; d <= Direction.West; d++)
        {
            int r = row + (d == Direction.South ? 1 : d == Direction.North ? -1 : 0);
            int c = col + (d == Direction.East ? 1 : d == Direction.West ? -1 : 0);
            if (visited[r, c] || !mouse.Move(d)) continue;
            if (Visit(mouse, visited, r, c)) return true;
            mouse.Move((Direction)(((int)d + 2) % 4));
        }
        return false;
    }
}
