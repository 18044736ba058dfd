/// Luogu P1562: a size and a grid in which `*` is free. `make submission` puts the lowbit search above this.
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).expect("the input is text");
    let size: usize = text.split_whitespace().next().and_then(|size| size.parse().ok()).expect("a size");
    let squares: Vec<char> = text.chars().filter(|square| matches!(square, '*' | '.')).collect();
    let mask = |row: &[char]| row.iter().rev().fold(0, |mask, &square| mask << 1 | u64::from(square == '*'));
    let rows: Vec<u64> = squares.chunks(size).take(size).map(mask).collect();
    println!("{}", count(&rows, 0, 0, 0));
}
