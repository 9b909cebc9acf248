//! A small linear fit. It uses only the four exact operations, so every machine gets the same bits.

/// Holds the weights of numbers that move together small.
const RIDGE: f64 = 0.02;
const SWEEPS: u32 = 200;

/// The weights by which some whole `numbers` best foretell an `outcome`: ridge regression, one weight at a time.
pub(super) fn fit(rows: &[(&[f64], f64)]) -> Vec<f64> {
    let size = rows.first().map_or(0, |(numbers, _)| numbers.len());
    let mean = |at: usize| rows.iter().map(|(numbers, _)| numbers[at]).sum::<f64>() / rows.len() as f64;
    let means: Vec<f64> = (0..size).map(mean).collect();
    let mut products = vec![vec![0.0; size]; size];
    let mut with_outcome = vec![0.0; size];
    for (numbers, outcome) in rows {
        for (row, sums) in products.iter_mut().enumerate() {
            let offset = numbers[row] - means[row];
            with_outcome[row] += offset * outcome;
            for (col, sum) in sums.iter_mut().enumerate() {
                *sum += offset * (numbers[col] - means[col]);
            }
        }
    }
    let mut weights = vec![0.0; size];
    for _ in 0..SWEEPS {
        // A number that never changed says nothing.
        for at in (0..size).filter(|&at| products[at][at] > 0.5) {
            weights[at] = 0.0;
            let explained: f64 = products[at].iter().zip(&weights).map(|(product, weight)| product * weight).sum();
            weights[at] = (with_outcome[at] - explained) / (products[at][at] * (1.0 + RIDGE));
        }
    }
    weights
}
