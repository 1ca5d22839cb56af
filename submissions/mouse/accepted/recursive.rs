// Recursive depth-first search.
use std::collections::HashSet;

const WAYS: [(&str, &str, i32, i32); 4] =
    [("MOVE N", "MOVE S", -1, 0), ("MOVE E", "MOVE W", 0, 1), ("MOVE S", "MOVE N", 1, 0), ("MOVE W", "MOVE E", 0, -1)];

fn read() -> String {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).expect("the judge's reply");
    line
}

fn ask(command: &str, hoped_for: &str) -> bool {
    println!("{}", command);
    read().trim() == hoped_for
}

fn search(cell: (i32, i32), seen: &mut HashSet<(i32, i32)>) -> bool {
    seen.insert(cell);
    if ask("SNIFF", "YES") {
        return true;
    }
    for (there, back, down, right) in WAYS {
        let next = (cell.0 + down, cell.1 + right);
        if !seen.contains(&next) && ask(there, "OK") {
            if search(next, seen) {
                return true;
            }
            ask(back, "OK");
        }
    }
    false
}

fn main() {
    read();
    println!("{}", if search((0, 0), &mut HashSet::new()) { "FOUND" } else { "NONE" });
}
