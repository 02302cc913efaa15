//! Finished games, high scores, the Board of the Day and the outbox.

use records::mines::{Category, Day, Figures, FinishedGame, GameUid, Store, Summary};
use records::{Records, Result};

fn with_store(test: fn(&mut Store) -> Result<()>) {
    let folder = tempfile::tempdir().unwrap();
    Records::open(folder.path()).run(test).wait().unwrap();
}

fn category(mode: &str) -> Category {
    Category {
        width: 9,
        height: 8,
        mines: 10,
        mode: mode.into(),
    }
}

fn win(uid: u64, time_ms: u64) -> FinishedGame {
    let figures = Figures {
        time_ms,
        bbbv: 12,
        solved_bbbv: 11,
        left: 14,
        right: 3,
        chords: 2,
        no_flags: false,
    };
    FinishedGame {
        uid: GameUid(uid),
        summary: Summary {
            category: category("classic"),
            finished_at: 1_700_000_000,
            won: true,
            ranked: true,
            paused: true,
            nickname: "Robert'); DROP TABLE games;--".into(),
            comment: "<b>".into(),
            figures,
        },
        recording: uid.to_le_bytes().into(),
        day: None,
        send: false,
    }
}

fn changed(mut game: FinishedGame, change: impl FnOnce(&mut FinishedGame)) -> FinishedGame {
    change(&mut game);
    game
}

fn best_times(store: &Store) -> Result<Vec<u64>> {
    let games = store.high_scores(&category("classic"), 3)?;
    Ok(games.iter().map(|it| it.summary.figures.time_ms).collect())
}

#[test]
fn a_finished_game_comes_back_whole_and_replaces_the_one_in_progress() {
    with_store(|store| {
        store.save_current_game(b"one")?;
        store.save_current_game(b"two")?;
        assert_eq!(store.current_game()?, Some(b"two".into()));

        let game = win(u64::MAX, 5000);
        let id = store.finish_game(&game)?.id;
        assert_eq!(store.current_game()?, None);
        assert_eq!(store.games(&category("classic"))?[0].summary, game.summary);
        assert_eq!(store.recording(id)?, Some(game.recording));

        store.sign_game(id, "Ada", "")?;
        assert_eq!(
            store.games(&category("classic"))?[0].summary.nickname,
            "Ada"
        );
        Ok(())
    });
}

#[test]
fn only_ranked_wins_of_the_category_are_placed() {
    with_store(|store| {
        let games = [
            (win(1, 5000), Some(1)),
            (win(2, 5000), Some(2)),
            (win(3, 4000), Some(1)),
            (win(4, 9000), Some(4)),
            (changed(win(5, 1), |it| it.summary.won = false), None),
            (changed(win(6, 1), |it| it.summary.ranked = false), None),
            (
                changed(win(7, 8000), |it| it.summary.category = category("fair")),
                Some(1),
            ),
        ];
        for (game, rank) in games {
            assert_eq!(store.finish_game(&game)?.rank, rank, "{:?}", game.uid);
        }
        assert_eq!(best_times(store)?, [4000, 5000, 5000]);
        assert_eq!(store.games(&category("classic"))?.len(), 6);
        assert_eq!(store.categories()?, [category("classic"), category("fair")]);
        Ok(())
    });
}

#[test]
fn an_undone_loss_counts_once() {
    with_store(|store| {
        let loss = store.finish_game(&changed(win(1, 10), |it| it.summary.won = false))?;
        store.finish_game(&changed(win(1, 20), |it| it.summary.ranked = false))?;
        let games = store.games(&category("classic"))?;
        assert_eq!((games.len(), games[0].summary.won), (1, true));
        assert_eq!(store.recording(loss.id)?, None);
        Ok(())
    });
}

#[test]
fn a_clearing_can_be_undone_until_it_is_forgotten() {
    with_store(|store| {
        let first = store.finish_game(&win(1, 5000))?.id;
        let earlier = store.clear_history(&category("classic"))?;
        assert_eq!(store.categories()?, []);
        assert_eq!(store.finish_game(&win(2, 6000))?.rank, Some(1));

        let later = store.clear_history(&category("classic"))?;
        store.undo_clear(later)?;
        assert_eq!(best_times(store)?, [6000]);

        store.forget_cleared()?;
        store.undo_clear(earlier)?;
        assert_eq!(best_times(store)?, [6000]);
        assert_eq!(store.recording(first)?, None);
        Ok(())
    });
}

#[test]
fn an_abandoned_board_of_the_day_uses_up_the_ranked_attempt() {
    with_store(|store| {
        assert!(!store.daily_status(Day(7))?.attempted);
        assert!(store.begin_daily(Day(7), GameUid(1))?);
        assert!(store.begin_daily(Day(7), GameUid(1))?);
        assert!(!store.begin_daily(Day(7), GameUid(2))?);
        let second = changed(win(2, 10), |it| (it.day, it.send) = (Some(Day(7)), true));
        assert_eq!(store.finish_game(&second)?.rank, None);
        assert_eq!(store.next_parcel()?, None);
        assert_eq!(store.daily_status(Day(7))?.streak, 1);
        Ok(())
    });
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    with_store(|store| {
        for day in [1, 2, 3, 4, 5, 6] {
            let mut game = win(day.try_into().unwrap(), 10);
            (game.day, game.summary.won) = (Some(Day(day)), day != 4);
            store.finish_game(&game)?;
        }
        for (day, streak) in [(3, 3), (4, 3), (6, 2), (7, 2), (8, 0)] {
            assert_eq!(store.daily_status(Day(day))?.streak, streak, "day {day}");
        }
        Ok(())
    });
}

#[test]
fn the_outbox_keeps_wins_in_order_through_a_clearing() {
    with_store(|store| {
        for uid in 1..=3 {
            store.finish_game(&changed(win(uid, 10), |it| it.send = uid != 2))?;
        }
        store.clear_history(&category("classic"))?;
        store.forget_cleared()?;
        for uid in [1, 3] {
            let parcel = store.next_parcel()?.unwrap();
            assert_eq!(parcel.recording, win(uid, 10).recording);
            store.remove_parcel(parcel.id)?;
        }
        assert_eq!(store.next_parcel()?, None);
        Ok(())
    });
}
