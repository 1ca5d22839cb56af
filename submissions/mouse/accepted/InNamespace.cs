// The course assignment without recursion, in the namespace that an IDE gave it.
using System.Collections.Generic;

namespace Assignment3
{
    public class CheeseFinder
    {
        public static bool FindCheese(IMouse mouse, int rows, int cols)
        {
            int[] shift = { -2 * cols - 1, 1, 2 * cols + 1, -1 };
            var known = new HashSet<int> { 0 };
            var trail = new Stack<int>();
            int position = 0, way = 0;
            if (mouse.IsCheeseHere()) return true;
            while (way < 4 || trail.Count > 0)
            {
                if (way == 4)
                {
                    way = trail.Pop();
                    mouse.Move((Direction)(way ^ 2));
                    position -= shift[way++];
                }
                else if (!known.Contains(position + shift[way]) && mouse.Move((Direction)way))
                {
                    known.Add(position += shift[way]);
                    trail.Push(way);
                    way = 0;
                    if (mouse.IsCheeseHere()) return true;
                }
                else way++;
            }
            return false;
        }
    }
}
