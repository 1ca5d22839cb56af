fn listen() -> String {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    line.trim().to_string()
}

/// Steps 'N', 'E', 'S' or 'W'. False if there is a wall. Rust flushes stdout at the end of each line.
#[allow(dead_code)]
fn step(direction: char) -> bool {
    println!("MOVE {}", direction);
    listen() == "OK"
}

fn sniff() -> bool {
    println!("SNIFF");
    listen() == "YES"
}

/// Returns true with the mouse on the cheese, or false if there is none to reach.
fn find_cheese(rows: usize, cols: usize) -> bool {
    eprintln!("The maze is at most {} by {}.", rows, cols);
    // Your search goes here. This mouse only sniffs where it starts.
    sniff()
}

fn main() {
    let bounds: Vec<usize> = listen().split(' ').map(|word| word.parse().unwrap()).collect();
    println!("{}", if find_cheese(bounds[0], bounds[1]) { "FOUND" } else { "NONE" });
}
