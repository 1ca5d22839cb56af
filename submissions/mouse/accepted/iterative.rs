// Depth-first search with a list of things to do in place of recursion.
use std::collections::BTreeSet;
use std::io::BufRead;

enum Task {
    Enter(i64),
    Try(i64, usize),
    Return(usize),
}

fn main() {
    let mut replies = std::io::stdin().lock().lines().map(Result::unwrap);
    replies.next();
    let mut ask = |command: &str| {
        println!("{}", command);
        replies.next().unwrap_or_default()
    };
    let (moves, offsets) = (["MOVE N", "MOVE E", "MOVE S", "MOVE W"], [-1 << 20, 1, 1 << 20, -1]);
    let mut entered = BTreeSet::new();
    let mut tasks = vec![Task::Enter(0)];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Enter(cell) => {
                if ask("SNIFF") == "YES" {
                    return println!("FOUND");
                }
                entered.insert(cell);
                tasks.extend((0..4).map(|way| Task::Try(cell + offsets[way], way)));
            }
            Task::Try(cell, way) => {
                if !entered.contains(&cell) && ask(moves[way]) == "OK" {
                    tasks.extend([Task::Return(way ^ 2), Task::Enter(cell)]);
                }
            }
            Task::Return(way) => drop(ask(moves[way])),
        }
    }
    println!("NONE");
}
