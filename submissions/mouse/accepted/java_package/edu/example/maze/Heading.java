package edu.example.maze;

enum Heading {
    N(-(1L << 32)), E(1), S(1L << 32), W(-1);

    final long step;
    final String command = "MOVE ".concat(name());

    Heading(long step) {
        this.step = step;
    }

    Heading reverse() {
        return values()[(ordinal() + 2) % 4];
    }
}
