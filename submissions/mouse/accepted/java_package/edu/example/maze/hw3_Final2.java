package edu.example.maze;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.HashMap;

/** Depth-first search without recursion, in a package, in two files, under a name of the student's choosing. */
public class hw3_Final2 {
    private static class Link {
        final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));

        boolean hears(String command, String reply) throws IOException {
            System.out.println(command);
            return reply.equals(reader.readLine());
        }
    }

    public static void main(String[] args) throws IOException {
        Link judge = new Link();
        judge.reader.readLine();
        HashMap<Long, Integer> headingsTried = new HashMap<>();
        ArrayDeque<Heading> trail = new ArrayDeque<>();
        long here = 0;
        while (headingsTried.containsKey(here) || !judge.hears("SNIFF", "YES")) {
            int tried = headingsTried.getOrDefault(here, 0);
            headingsTried.put(here, tried + 1);
            if (tried < 4) {
                Heading next = Heading.values()[tried];
                if (!headingsTried.containsKey(here + next.step) && judge.hears(next.command, "OK")) {
                    trail.push(next);
                    here += next.step;
                }
            } else if (trail.isEmpty()) {
                System.out.println("NONE");
                return;
            } else {
                Heading back = trail.pop().reverse();
                judge.hears(back.command, "OK");
                here += back.step;
            }
        }
        System.out.println("FOUND");
    }
}
