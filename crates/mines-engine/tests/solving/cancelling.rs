use std::sync::atomic::AtomicBool;

use mines_engine::solver::{self, Impossible, Odds};
use mines_engine::{Action, Cell, Game, Layout, Rng, Size, bot};

use crate::{GO_ON, position, small_position};

static STOP: AtomicBool = AtomicBool::new(true);
const CORNER: Cell = Cell::new(0, 0);

#[test]
fn work_that_is_not_cancelled_gives_the_usual_answer() {
    let mut rng = Rng::with_stream(1, 0);
    let impossible = position(&["3.", ".."], 1);
    assert_eq!(Odds::of(&impossible), Err(Impossible));
    for seen in (0..200)
        .map(|_| small_position(&mut rng))
        .chain([impossible])
    {
        assert_eq!(Odds::cancellable(&seen, &GO_ON), Some(Odds::of(&seen)));
        assert_eq!(
            solver::hint_cancellable(&seen, &[], CORNER, &GO_ON),
            Some(solver::hint(&seen, &[], CORNER))
        );
        assert_eq!(
            bot::best_move_cancellable(&seen, &GO_ON),
            Some(bot::best_move(&seen))
        );
    }
}

#[test]
fn cancelled_work_gives_no_answer() {
    for seen in [position(&["1.", ".."], 1), position(&["3.", ".."], 1)] {
        assert_eq!(Odds::cancellable(&seen, &STOP), None);
        assert_eq!(solver::hint_cancellable(&seen, &[], CORNER, &STOP), None);
        assert_eq!(bot::best_move_cancellable(&seen, &STOP), None);
    }
}

#[test]
fn a_loss_is_judged_unless_cancelled() {
    let mine = Cell::new(1, 1);
    let layout = Layout::new(Size::new(3, 3).unwrap(), [mine]).unwrap();
    let mut game = Game::new(layout.spec());
    game.lay(layout).unwrap();
    game.play(Action::Reveal(CORNER));
    assert_eq!(solver::judge_loss_cancellable(&game, &GO_ON), None);
    game.play(Action::Reveal(mine));
    let judgement = solver::judge_loss(&game).unwrap();
    assert_eq!(
        solver::judge_loss_cancellable(&game, &GO_ON),
        Some(judgement)
    );
    assert_eq!(solver::judge_loss_cancellable(&game, &STOP), None);
}
