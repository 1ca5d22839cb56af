// Takes the start for the top left corner of the maze, and steps off its own map.
public class CheeseFinder
{
    public static bool FindCheese(IMouse mouse, int rows, int cols)
    {
        var visited = new bool[rows, cols];
        int row = 0;
        mouse.Move(Direction.North);
        visited[row - 1, 0] = true;
        return mouse.IsCheeseHere();
    }
}
