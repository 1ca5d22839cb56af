// Extends a path by every trip that is safe and new.
fn visit(sizes: &[i32], mut path: Vec<[i32; 3]>, [f, h, boat]: [i32; 3]) {
    let (foxes, hens, seats) = (sizes[0], sizes[1], sizes[2]);
    let eaten = (h > 0 && f > h) || (h < hens && foxes - f > hens - h);
    if f < 0 || h < 0 || f > foxes || h > hens || eaten || path.contains(&[f, h, boat]) {
        return;
    }
    path.push([f, h, boat]);
    if f + h + boat == 0 {
        return println!("{:?}", path);
    }
    let sign = 1 - 2 * boat;
    for df in 0..=seats {
        for dh in (df == 0) as i32..=seats - df {
            visit(sizes, path.clone(), [f + sign * df, h + sign * dh, 1 - boat]);
        }
    }
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let sizes: Vec<i32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    visit(&sizes, vec![], [sizes[0], sizes[1], 1]);
    println!("END");
}
