//! How near predictions come to what was observed.

use super::Accuracy;
use super::scale::rounded;
use nalgebra::DVector;

impl Accuracy {
    pub(super) fn of(predicted: &[f64], observed: &[f64]) -> Self {
        let error = mean(predicted.iter().zip(observed).map(|(a, b)| (a - b).abs()));
        Self { error, rank_correlation: rank_correlation(predicted, observed) }
    }
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    rounded(values.sum::<f64>() / count, 4)
}

/// Spearman's. There is none where one side does not vary.
fn rank_correlation(first: &[f64], second: &[f64]) -> Option<f64> {
    let [first, second] = [first, second].map(centred_ranks);
    let scale = first.norm() * second.norm();
    (scale > 0.0).then(|| rounded(first.dot(&second) / scale, 4))
}

/// Equal values share the mean of their ranks.
fn centred_ranks(values: &[f64]) -> DVector<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let above = sorted.len() - sorted.partition_point(|other| other <= value);
        (below as f64 - above as f64) / 2.0
    };
    DVector::from_iterator(values.len(), values.iter().map(rank))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_correlate_whatever_the_distances_and_with_ties() {
        assert_eq!(rank_correlation(&[0.1, 0.2, 0.9], &[0.8, 0.7, 0.0]), Some(-1.0));
        // The ranks are 1, 2.5, 2.5, 4 and 1, 3, 2, 4, which gives 4.5 / √(4.5 × 5).
        assert_eq!(rank_correlation(&[0.1, 0.5, 0.5, 0.6], &[0.0, 0.3, 0.2, 0.9]), Some(0.9487));
        assert_eq!(rank_correlation(&[0.5, 0.5], &[0.1, 0.2]), None);
    }
}
