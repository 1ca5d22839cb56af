// Speaks the protocol itself, so the pack's driver stays out of the way and Direction is its own name to use.
using System;
using System.Collections.Generic;

enum Direction { N, E, S, W }

class WithMain
{
    static readonly int[] Offsets = { -10007, 1, 10007, -1 };
    static readonly HashSet<int> Seen = new HashSet<int> { 0 };

    static string Ask(string command)
    {
        Console.WriteLine(command);
        return Console.ReadLine();
    }

    static bool Search(int cell)
    {
        if (Ask("SNIFF") == "YES") return true;
        for (int way = 0; way < 4; way++)
        {
            int next = cell + Offsets[way];
            if (Seen.Contains(next) || Ask("MOVE " + (Direction)way) != "OK") continue;
            Seen.Add(next);
            if (Search(next)) return true;
            Ask("MOVE " + (Direction)(way ^ 2));
        }
        return false;
    }

    static void Main()
    {
        Console.ReadLine();
        Console.WriteLine(Search(0) ? "FOUND" : "NONE");
    }
}
