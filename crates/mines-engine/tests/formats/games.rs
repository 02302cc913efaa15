//! Seeded games that use every kind of event.

use mines_engine::formats::{Content, Format};
use mines_engine::recording::{Click, Hold, Kind, Point};
use mines_engine::{
    Action, FirstClick, Game, Layout, Mark, Recording, Rng, Setup, Spec, Status, deal,
};

pub fn board(text: &str) -> Layout {
    match Format::Text.read(text.as_bytes()) {
        Ok(Content::Board(layout)) => layout,
        other => panic!("not a board: {other:?}"),
    }
}

/// A careless game. With `rewriting`, moves are undone and hidden mines dealt again.
pub fn random_game(seed: u64, rewriting: bool) -> Recording {
    let mut rng = Rng::new(seed);
    let spec = Spec::custom(3 + rng.below(8), 3 + rng.below(6), 1 + rng.below(7)).unwrap();
    let mut recording = Recording::new(Setup::new(spec, seed));
    let mut game = Game::new(spec);
    let mut ms = 0;
    for _ in 0..150 {
        let kind = random_event(&mut rng, &game, rewriting);
        if let (Kind::Play(action @ Action::Reveal(cell)), None) = (&kind, game.layout())
            && !game.targets(*action).is_empty()
        {
            let layout = deal::classic(spec, *cell, FirstClick::Safe, &mut rng);
            game.lay(layout.clone()).unwrap();
            recording.push(0, Kind::Lay(layout));
        }
        if game.status() != Status::Ready {
            ms += [0, 7, 255, 256, 70_000][rng.below(5)];
        }
        if kind.apply(&mut game).is_ok() {
            recording.push(ms, kind);
        }
        if game.status() == Status::Won || (game.status() == Status::Lost && !rewriting) {
            break;
        }
    }
    recording
}

fn random_event(rng: &mut Rng, game: &Game, rewriting: bool) -> Kind {
    let cell = game.size().cell(rng.below(game.size().area()));
    let is_mine = game.layout().is_some_and(|layout| layout.is_mine(cell));
    let mut coordinate = || rng.below(600) as i32 - 50;
    let point = Point {
        x: coordinate(),
        y: coordinate(),
    };
    match rng.below(12) {
        0 | 1 => Kind::Pointer(point),
        2 => Kind::Hold([Hold::Nothing, Hold::Cell, Hold::Chord][rng.below(3)]),
        3 => Kind::Miss([Click::Left, Click::Right][rng.below(2)]),
        4 | 5 => Kind::Play(Action::Mark(
            cell,
            [Mark::Blank, Mark::Flag, Mark::Question][rng.below(3)],
        )),
        6 => Kind::Play(Action::Chord(cell)),
        7 if rewriting => Kind::Undo,
        8 if rewriting => {
            let mut deals =
                (0..40).map(|_| deal::classic(game.spec(), cell, FirstClick::Safe, rng));
            let fits = |layout: &Layout| game.clone().lay(layout.clone()).is_ok();
            deals.find(fits).map_or(Kind::Help, Kind::Lay)
        }
        _ if is_mine && rng.below(10) > 0 => Kind::Play(Action::Mark(cell, Mark::Flag)),
        _ => Kind::Play(Action::Reveal(cell)),
    }
}
