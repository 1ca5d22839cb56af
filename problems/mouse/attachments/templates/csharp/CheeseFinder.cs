using System;

// The judge supplies these, and the program's entry point:
//     public enum Direction { North, East, South, West }
//     public interface IMouse { bool Move(Direction d); bool IsCheeseHere(); }
public class CheeseFinder
{
    // Returns true with the mouse on the cheese, or false if there is none to reach.
    public static bool FindCheese(IMouse mouse, int rows, int cols)
    {
        Console.WriteLine("The maze is at most {0} by {1}.", rows, cols);
        // Your search goes here. This mouse only sniffs where it starts.
        return mouse.IsCheeseHere();
    }
}
