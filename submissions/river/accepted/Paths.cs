// Extends a path by every trip that is safe and new.
using System;
using System.Collections.Generic;
using System.Linq;

class Paths
{
    static int foxes, hens, seats;

    static void Visit(List<string> before, int f, int h, int boat)
    {
        if (f < 0 || h < 0 || f > foxes || h > hens || (h > 0 && f > h) || (h < hens && foxes - f > hens - h)) return;
        string state = $"[{f},{h},{boat}]";
        if (before.Contains(state)) return;
        var path = before.Concat(new[] { state }).ToList();
        if (f + h + boat == 0)
        {
            Console.WriteLine("[" + string.Join(",", path) + "]");
            return;
        }
        int sign = boat == 1 ? -1 : 1;
        for (int df = 0; df <= seats; df++)
            for (int dh = df == 0 ? 1 : 0; df + dh <= seats; dh++) Visit(path, f + sign * df, h + sign * dh, 1 - boat);
    }

    static void Main()
    {
        int[] numbers = Console.ReadLine().Split().Select(int.Parse).ToArray();
        foxes = numbers[0];
        hens = numbers[1];
        seats = numbers[2];
        Visit(new List<string>(), foxes, hens, 1);
        Console.WriteLine("END");
    }
}
