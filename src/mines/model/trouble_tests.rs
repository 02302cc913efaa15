//! What is kept when the disk, another program or another copy is in the way.

use std::fs;

use ::records::mines::Store;
use gio::prelude::*;
use mines_engine::control::Command;
use mines_engine::recording::Point;
use mines_engine::{Cell, Face};
use tempfile::TempDir;

use super::tests::{begin, finish, open, stored, with_model};
use super::*;
use crate::testing::{self, lock, run, texts, until};

const DATABASE: &str = "mines.sqlite";

async fn begin_and_save(model: &Model) {
    begin(&model.session).await;
    while !(model.records.left_game().await.unwrap())
        .is_some_and(|it| it.recording.game().unwrap() == *model.session.game())
    {}
}

fn result_files(folder: &TempDir) -> Vec<PathBuf> {
    let waiting = unstored::waiting(folder.path());
    waiting.into_iter().map(|(_, path)| path).collect()
}

/// A copy, which the first worker cannot reach once the lock is gone.
fn copy_with_result(folder: &TempDir) -> TempDir {
    let later = tempfile::tempdir().unwrap();
    let result = result_files(folder).remove(0);
    let name = result.file_name().unwrap().to_str().unwrap();
    for name in [DATABASE, "mines.sqlite-wal", name] {
        fs::copy(folder.path().join(name), later.path().join(name)).unwrap();
    }
    later
}

#[test]
fn a_result_is_stored_once_the_database_is_free_again() {
    with_model(async |model, folder| {
        begin_and_save(&model).await;
        let locked = lock(&folder.path().join(DATABASE));
        finish(&model.session, true).await;
        until(|| !result_files(folder).is_empty()).await;
        drop(locked);
        until(|| model.records.rank() == 1 && result_files(folder).is_empty()).await;
        assert_eq!(stored(&model.records).await, [(true, true)]);
        assert_eq!(model.records.left_game().await, Ok(None));
    });
}

#[test]
fn a_game_that_ended_unstored_does_not_come_back_unfinished() {
    for had_room in [true, false] {
        with_model(async |model, folder| {
            begin_and_save(&model).await;
            let locked = lock(&folder.path().join(DATABASE));
            finish(&model.session, false).await;
            model.records.close();
            let later = copy_with_result(folder);
            drop(locked);
            if !had_room {
                fs::write(&result_files(&later)[0], "").unwrap();
            }
            let records = open(&later).records;
            assert_eq!(records.left_game().await, Ok(None));
            assert_eq!(stored(&records).await.len(), usize::from(had_room));
            assert!(result_files(&later).is_empty());
        });
    }
}

#[test]
fn a_past_day_that_was_won_unstored_gets_its_tick() {
    with_model(async |model, folder| {
        let day = today() - 1;
        model.session.start_day(day);
        begin_and_save(&model).await;
        let locked = lock(&folder.path().join(DATABASE));
        finish(&model.session, true).await;
        model.records.close();
        let later = copy_with_result(folder);
        drop(locked);
        let results = open(&later).records.daily_results(day..day + 1).await;
        assert!(results.get(&day).is_some_and(|it| it.won_late));
    });
}

#[test]
fn a_save_holds_only_what_is_new_and_may_replace_earlier_ones() {
    with_model(async |Model { session, .. }, _| {
        let (folder, journal) = (tempfile::tempdir().unwrap(), journal::Journal::default());
        let database = ::records::Records::<Store>::open(folder.path());
        let point = |x| session.input(Input::Pointer(Point { x, y: 0 }));
        for step in 0..300 {
            point(step);
            match step {
                5 => begin(&session).await,
                _ if step % 3 == 0 => {
                    session.input(Input::Command(Command::ToggleFlag, Cell::new(15, 15)))
                }
                _ => {}
            }
            let save = journal.save(&session);
            if step % 7 != 0 {
                database.run(save).await.unwrap();
            }
        }
        session.set_paused(true);
        for _ in 0..2 {
            database.run(journal.save(&session)).await.unwrap();
        }
        let read = database.run(|store| Ok((store.current_game()?.unwrap(), store.journal()?)));
        let (head, entries) = read.await.unwrap();
        assert_eq!(saved::Saved::read(&head, &entries), Ok(session.save()));
        assert!(entries.iter().all(|(_, entry)| entry.len() < 100));
    });
}

#[test]
fn a_second_copy_says_so_and_leaves_the_game_in_progress_alone() {
    with_model(async |first, folder| {
        begin_and_save(&first).await;
        let second = open(folder);
        let told = texts(&second.records, "notice");
        assert_eq!(second.records.left_game().await, Ok(None));
        until(|| told.borrow().contains("another session")).await;
        second.session.choose("level", "expert");
        finish(&second.session, false).await;
        second.session.deal();
        begin(&second.session).await;
        second.records.close();
        assert_eq!(stored(&second.records).await, [(false, true)]);
        let left = first.records.left_game().await.unwrap().unwrap();
        assert_eq!(left.uid, first.session.uid());
    });
}

#[test]
fn damage_is_told_with_what_was_lost() {
    let (folder, settings) = testing::release_1("Mines");
    let path = folder.path().join(DATABASE);
    let sql =
        "SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = 'recordings'";
    let place = |row: &rusqlite::Row| <(usize, usize)>::try_from(row);
    let (page, size) = rusqlite::Connection::open(&path)
        .unwrap()
        .query_row(sql, [], place)
        .unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes[(page - 1) * size..][..size].fill(0);
    fs::write(path, bytes).unwrap();
    run(async {
        let records = Model::new(Settings(settings), folder.path().into()).records;
        let told = texts(&records, "notice");
        let games = records.all_games().await.unwrap();
        assert!(records.replay(&games[0]).await.is_err());
        until(|| told.borrow().contains("damaged")).await;
        assert!(told.borrow().ends_with("some records may be missing."));
        assert_eq!(stored(&records).await.len(), 3);
    });
}

#[test]
fn what_release_1_stored_opens_whole_and_can_be_saved_again() {
    let (folder, settings) = testing::release_1("Mines");
    run(async {
        assert_eq!(Settings(settings.clone()).signature(), ["Ada", "kept"]);
        assert_eq!(settings.string("level"), "expert");
        for _ in 0..2 {
            let Model {
                session, records, ..
            } = Model::new(Settings(settings.clone()), folder.path().into());
            let left = records.left_game().await.unwrap().unwrap();
            session.take_up(left, session.uid());
            assert_eq!(session.game().face(Cell::new(29, 15)), Face::Flag);
            let mut times = Vec::new();
            for game in records.all_games().await.unwrap() {
                times.push(records.replay(&game).await.unwrap().recording.end_ms());
            }
            times.sort_unstable();
            assert_eq!(times, [479, 1292, 1700]);
            records.close();
        }
    });
}
