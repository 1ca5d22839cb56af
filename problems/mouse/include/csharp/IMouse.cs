public interface IMouse
{
    /// <summary>Steps one cell that way. False, with the mouse where it was, if there is a wall.</summary>
    bool Move(Direction d);

    /// <summary>Sniffs the cell that the mouse is in.</summary>
    bool IsCheeseHere();
}
