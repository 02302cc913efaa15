//! The databases that released versions wrote.

use std::fs;

use records::backgammon::{History, Winnings};
use records::{Records, Result, Schema, backgammon, mines};

fn copy_of_release_1<S: Schema>() -> tempfile::TempDir {
    let released = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../tests/releases/1/data/parlour"
    );
    let bytes = fs::read(format!("{released}/{}", S::FILE_NAME)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(S::FILE_NAME), bytes).unwrap();
    folder
}

fn on_release_1<S: Schema>(test: fn(&mut S) -> Result<()>) {
    let folder = copy_of_release_1::<S>();
    let records = Records::open(folder.path());
    records.run(test).wait().unwrap();
    assert_eq!(records.try_notice(), None);
}

#[test]
fn mines_of_release_1_opens_whole() {
    on_release_1(|store: &mut mines::Store| {
        let categories = store.categories()?;
        assert_eq!(categories.len(), 1);
        let best = store.high_scores(&categories[0], 25)?;
        let times = best.iter().map(|game| game.summary.figures.time_ms);
        assert!(times.eq([479, 1292, 1700]));
        for game in best {
            assert_eq!(
                (&*game.summary.nickname, &*game.summary.comment),
                ("Ada", "kept")
            );
            assert!(store.recording(game.id)?.is_some_and(|it| !it.is_empty()));
        }
        assert_eq!(store.unsearched_games(u32::MAX, 2)?.len(), 2);
        assert_eq!(store.practice().tally(0)?.due, 0);
        assert!(store.current_game()?.is_some_and(|it| !it.is_empty()));
        Ok(())
    });
}

#[test]
fn backgammon_of_release_1_opens_whole() {
    on_release_1(|store: &mut backgammon::Store| {
        let players = store.players()?;
        assert!(players.iter().map(|player| &player.name).eq(["Player"]));
        let forfeit = Winnings {
            games: 1,
            backgammon_points: 3,
            ..Winnings::default()
        };
        let History { player, computer } = store.history(players[0].id)?;
        assert_eq!((player, computer), (Winnings::default(), forfeit));
        Ok(())
    });
}

#[test]
fn mines_of_release_1_can_be_read_while_it_cannot_be_upgraded() {
    let folder = copy_of_release_1::<mines::Store>();
    let other = rusqlite::Connection::open(folder.path().join("mines.sqlite")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let records = Records::<mines::Store>::open(folder.path());
    let read = records.run(|store| Ok((store.categories()?.len(), store.journal()?.len())));
    assert_eq!(read.wait(), Ok((1, 0)));
}
