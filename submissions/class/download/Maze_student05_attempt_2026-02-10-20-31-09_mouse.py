class Mouse:
    def __init__(self):
        self.x = self.y = 0
        self.known = set()

    def tell(self, *parts):
        print(*parts, flush=True)
        return input() in ("OK", "YES")

    def go(self, letter):
        if not self.tell("MOVE", letter):
            return False
        self.x += (letter == "E") - (letter == "W")
        self.y += (letter == "S") - (letter == "N")
        return True

    def finds_cheese(self):
        if (self.x, self.y) in self.known:
            return False
        self.known.add((self.x, self.y))
        if self.tell("SNIFF"):
            return True
        for out, home in zip("NESW", "SWNE"):
            if self.go(out):
                if self.finds_cheese():
                    return True
                self.go(home)
        return False


input()
print(["NONE", "FOUND"][Mouse().finds_cheese()])
