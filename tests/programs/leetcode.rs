// Both of LeetCode's methods, with a debugging line and no `struct Solution`.
fn extend(n: usize, at: Vec<usize>) -> Vec<Vec<String>> {
    if at.len() == n {
        return vec![at.iter().map(|&column| ".".repeat(column) + "Q" + &".".repeat(n - 1 - column)).collect()];
    }
    let is_safe = |column: &usize| at.iter().zip((1..=at.len()).rev()).all(|(other, up)| ![0, up].contains(&other.abs_diff(*column)));
    (0..n).filter(is_safe).flat_map(|column| extend(n, [&at[..], &[column]].concat())).collect()
}

impl Solution {
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> {
        println!("n = {}", n);
        extend(n as usize, Vec::new())
    }

    pub fn total_n_queens(n: i32) -> i32 {
        Self::solve_n_queens(n).len() as i32
    }
}
