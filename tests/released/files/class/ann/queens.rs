fn count(rows: &[&str], queens: &mut Vec<usize>) -> u32 {
    let Some(row) = rows.get(queens.len()) else { return 1 };
    let mut found = 0;
    for (column, square) in row.bytes().enumerate() {
        let attacks = |(&other, up): (&usize, usize)| other == column || other.abs_diff(column) == up;
        if square == b'*' && !queens.iter().rev().zip(1..).any(attacks) {
            queens.push(column);
            found += count(rows, queens);
            queens.pop();
        }
    }
    found
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let Some(size @ 1..) = words.next().map(|word| word.parse().unwrap()) {
        let rows: Vec<&str> = words.by_ref().take(size).collect();
        println!("{}", count(&rows, &mut Vec::new()));
    }
}
