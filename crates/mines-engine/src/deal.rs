//! The classic deal: every layout that keeps the first click's promise is equally likely.

use crate::{Cell, FirstClick, Layout, Rng, Spec};

/// The indices of the cells that must stay free, in rising order. When the
/// mines leave no room for an opening, only `first` does.
pub fn kept_free(spec: Spec, first: Cell, promise: FirstClick) -> Vec<usize> {
    let size = spec.size();
    let mut free = vec![size.index(first)];
    if promise == FirstClick::Opening && size.neighbours(first).count() < spec.safe_cells() {
        free.extend(size.neighbours(first).map(|cell| size.index(cell)));
        free.sort_unstable();
    }
    free
}

pub fn classic(spec: Spec, first: Cell, promise: FirstClick, rng: &mut Rng) -> Layout {
    let size = spec.size();
    let free = kept_free(spec, first, promise);
    let places = size.area() - free.len();
    // Floyd's sampling takes one draw a mine, however dense the board is.
    let mut taken = vec![false; places];
    let mines = (places - spec.mines()..places).map(|last| {
        let drawn = rng.below(last + 1);
        let place = if taken[drawn] { last } else { drawn };
        taken[place] = true;
        size.cell(free.iter().fold(place, |index, &skipped| {
            index + usize::from(skipped <= index)
        }))
    });
    Layout::new(size, mines).expect("the first cell should stay safe")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Level;

    #[test]
    fn the_promise_is_kept_at_every_density() {
        let mut rng = Rng::new(1);
        for mines in 1..20 {
            let spec = Spec::custom(5, 4, mines).unwrap();
            for first in spec.size().cells() {
                let layout = classic(spec, first, FirstClick::Opening, &mut rng);
                assert_eq!(layout.spec(), spec);
                let has_room = spec.size().neighbours(first).count() + mines < 20;
                assert_eq!(
                    layout.number(first).map(|number| number == 0),
                    Some(has_room)
                );
            }
        }
    }

    #[test]
    fn every_other_cell_is_equally_likely() {
        let (spec, first) = (Spec::custom(3, 3, 2).unwrap(), Cell::new(1, 0));
        let mut rng = Rng::new(2);
        let mut hits = [0_u32; 9];
        for _ in 0..8000 {
            classic(spec, first, FirstClick::Safe, &mut rng)
                .mines()
                .for_each(|mine| hits[spec.size().index(mine)] += 1);
        }
        for (index, hits) in hits.into_iter().enumerate() {
            let expected = if index == 1 { 0..1 } else { 1850..2150 };
            assert!(
                expected.contains(&hits),
                "cell {index} was hit {hits} times"
            );
        }
    }

    #[test]
    fn a_seed_deals_the_same_board_for_good() {
        let layout = classic(
            Level::Easy.spec(),
            Cell::new(3, 3),
            FirstClick::Opening,
            &mut Rng::new(7),
        );
        assert_eq!(layout.to_bits(), [145, 1, 0, 192, 0, 8, 10, 32]);
    }
}
