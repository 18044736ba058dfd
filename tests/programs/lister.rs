//! Solves the problem named by its first argument, whose answers are placements. The second names a bug to plant.

use std::io::Read;

/// Every placement with the `given` queens, in order.
fn solve(given: &[Option<i64>], queens: &mut Vec<i64>, most: usize, found: &mut Vec<Vec<i64>>) {
    let (size, row) = (given.len(), queens.len());
    if row == size {
        return found.push(queens.clone());
    }
    for column in 0..size as i64 {
        let others = queens.iter().copied().map(Some).chain(given[row..].iter().copied()).zip(0..);
        let mut others = others.filter_map(|(other, at): (Option<i64>, i64)| Some((other?, at - row as i64)));
        let fits = others.all(|(other, apart)| {
            if apart == 0 {
                other == column
            } else {
                other != column && (other - column).abs() != apart.abs()
            }
        });
        if fits && found.len() < most {
            queens.push(column);
            solve(given, queens, most, found);
            queens.pop();
        }
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let (format, bug) = (arguments[1].as_str(), arguments.get(2).map_or("", String::as_str));
    let mut input = String::new();
    std::io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let (read_from, printed_from) =
        (i64::from(!["reads-0", "both-0"].contains(&bug)), i64::from(!["prints-0", "both-0"].contains(&bug)));
    let placements = |given: &[Option<i64>], most| {
        let mut found = Vec::new();
        solve(given, &mut Vec::new(), most, &mut found);
        match bug {
            "reversed" => found.reverse(),
            "drops-last" => drop(found.pop()),
            "inverse" => found.iter_mut().for_each(|queens| {
                *queens = (0..queens.len() as i64)
                    .map(|line| queens.iter().position(|&at| at == line).unwrap() as i64)
                    .collect()
            }),
            _ => {}
        }
        found
    };
    let line = |queens: &[i64]| {
        queens.iter().map(|at| (at + printed_from).to_string()).collect::<Vec<_>>().join(" ")
    };
    let grid = |queens: &[i64]| -> String {
        queens
            .iter()
            .map(|&at| {
                (0..queens.len() as i64)
                    .map(|column| if column == at { 'Q' } else { '.' })
                    .collect::<String>()
                    + "\n"
            })
            .collect()
    };
    let first = numbers.next().unwrap() as usize;
    match format {
        "p1219" => {
            let all = placements(&vec![None; first], usize::MAX);
            all.iter().take(3).for_each(|queens| println!("{}", line(queens)));
            println!("{}", all.len());
        }
        "acwing843" if bug == "no-gaps" => {
            placements(&vec![None; first], usize::MAX).iter().for_each(|queens| print!("{}", grid(queens)))
        }
        "acwing843" => {
            placements(&vec![None; first], usize::MAX).iter().for_each(|queens| println!("{}", grid(queens)))
        }
        "uva750" => {
            let space = if bug == "spaces" { " " } else { "" };
            for case in 0..first {
                let (mut given, mut pair) =
                    (vec![None; 9], [0; 2].map(|_| numbers.next().unwrap() - read_from));
                if bug == "swapped" {
                    pair.reverse();
                }
                given[pair[1] as usize] = Some(pair[0]);
                println!("{}SOLN       COLUMN\n #      1 2 3 4 5 6 7 8\n", if case > 0 { "\n" } else { "" });
                placements(&given[..8], usize::MAX)
                    .iter()
                    .zip(1..)
                    .for_each(|(queens, number)| println!("{number:2}      {}{space}", line(queens)));
            }
        }
        "aizu" => {
            let mut given = vec![None; 8];
            for _ in 0..first {
                let mut pair =
                    [0; 2].map(|_| (numbers.next().unwrap() + if bug == "reads-1" { 7 } else { 0 }) % 8);
                if bug == "swapped" {
                    pair.reverse();
                }
                given[pair[0] as usize] = Some(pair[1]);
            }
            placements(&given, 1).iter().for_each(|queens| print!("{}", grid(queens)));
        }
        _ => {
            let given: Vec<Option<i64>> =
                numbers.take(first).map(|column| (column > 0).then(|| column - read_from)).collect();
            let found = placements(&given, if bug == "reversed" { 50 } else { 1 });
            println!("{}", found.first().map_or("-1".to_owned(), |queens| line(queens)));
        }
    }
}
