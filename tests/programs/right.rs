//! The bit mask search. It reads boards until the end of the input, or a size of 0.

fn solve(rows: &[u32], columns: u32, left: u32, right: u32) -> u64 {
    let Some((free, below)) = rows.split_first() else { return 1 };
    let queens =
        (0..16).map(|column| 1 << column).filter(|queen| queen & free & !(columns | left | right) != 0);
    queens.map(|queen| solve(below, columns | queen, (left | queen) << 1, (right | queen) >> 1)).sum()
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = text.split_whitespace();
    while let Some(size @ 1..) = words.next().map(|size| size.parse::<usize>().unwrap()) {
        let mask = |row: &str| row.chars().fold(0, |mask, square| mask << 1 | u32::from(square == '*'));
        println!("{}", solve(&words.by_ref().take(size).map(mask).collect::<Vec<_>>(), 0, 0, 0));
    }
}
