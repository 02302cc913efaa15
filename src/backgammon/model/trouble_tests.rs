//! What is kept when the disk, another program or another copy is in the way.

use std::fs;
use std::path::Path;

use backgammon_engine::formats::MAX_FILE_BYTES;
use backgammon_engine::rules::{Action, Match, Rules, Side};
use backgammon_net::{Address, DEFAULT_PORT, Reach};
use gio::prelude::*;

use super::tests::{games_recorded, play_out, with_model};
use super::*;
use crate::testing::{self, lock, run, texts, until};

pub(super) async fn open(folder: &Path) -> Model {
    let (model, trouble) = Model::open(Settings(testing::settings()), folder.into());
    assert_eq!(trouble, None);
    model.network.resume();
    until(|| model.records.player().is_some()).await;
    model
}

fn forfeit(model: &Model) {
    model.session.play(Side::White, Action::Forfeit).unwrap();
}

async fn settled_games(model: &Model) -> u64 {
    shell::files::finish_writing();
    games_recorded(&model.records).await
}

#[test]
fn a_result_that_the_database_missed_comes_with_the_match_and_counts_once() {
    with_model(async |model, folder| {
        let later = tempfile::tempdir().unwrap();
        let copy = |name| fs::copy(folder.path().join(name), later.path().join(name)).unwrap();
        copy("backgammon.sqlite");
        copy("backgammon.sqlite-wal");
        let _locked = lock(&folder.path().join("backgammon.sqlite"));
        forfeit(&model);
        model.session.replace(MatchState::default());
        model.close();
        fs::create_dir(storage::folder(later.path())).unwrap();
        for _ in 0..2 {
            copy("backgammon/current.backgammon");
            let model = open(later.path()).await;
            assert_eq!(settled_games(&model).await, 1);
            model.close();
        }
    });
}

#[test]
fn a_match_that_the_database_missed_reaches_the_library_once() {
    with_model(async |model, folder| {
        let later = tempfile::tempdir().unwrap();
        let copy =
            |name: &str| fs::copy(folder.path().join(name), later.path().join(name)).unwrap();
        copy("backgammon.sqlite");
        copy("backgammon.sqlite-wal");
        let _locked = lock(&folder.path().join("backgammon.sqlite"));
        play_out(&model).await;
        model.close();
        let names = fs::read_dir(folder.path()).unwrap().flatten();
        let names = names.filter_map(|it| it.file_name().into_string().ok());
        for name in names.filter(|it| it.starts_with("backgammon-match-")) {
            copy(&name);
        }
        let model = open(later.path()).await;
        let entries = model.library.overview().await.entries;
        assert_eq!(entries.len(), 1);
        model.library.remove(entries[0].id).await;
        model.close();
        let model = open(later.path()).await;
        assert!(model.library.overview().await.entries.is_empty());
        model.close();
    });
}

#[test]
fn a_cleared_history_stays_cleared() {
    with_model(async |model, folder| {
        forfeit(&model);
        assert_eq!(settled_games(&model).await, 1);
        model
            .records
            .clear_history(model.records.player().unwrap().id);
        model.close();
        assert!(
            storage::restore(folder.path())
                .unwrap()
                .unwrap()
                .1
                .is_empty()
        );
    });
}

#[test]
fn a_failed_save_is_told_and_tried_again() {
    with_model(async |model, folder| {
        let (told, obstacle) = (
            texts(&model.records, "write-failed"),
            storage::folder(folder.path()),
        );
        fs::write(&obstacle, "").unwrap();
        forfeit(&model);
        until(|| told.borrow().contains("cannot be saved")).await;
        fs::remove_file(obstacle).unwrap();
        until(|| storage::current(folder.path()).exists()).await;
        let (state, _) = storage::restore(folder.path()).unwrap().unwrap();
        assert!(state.game().outcome().is_some());
    });
}

#[test]
fn a_start_sweeps_up_half_written_files_and_no_others() {
    let data = tempfile::tempdir().unwrap();
    let folder = storage::folder(data.path());
    let names = [
        "current.backgammon.A1B2C3",
        "logs/x.mat.ZZZZZ0",
        "current.backgammon.backup",
    ];
    fs::create_dir_all(folder.join("logs")).unwrap();
    names
        .iter()
        .for_each(|name| fs::write(folder.join(name), "").unwrap());
    run(async { open(data.path()).await.close() });
    assert_eq!(
        names.map(|name| folder.join(name).exists()),
        [false, false, true]
    );
}

#[test]
fn a_saved_game_larger_than_any_match_file_is_read_again_and_its_names_are_cut() {
    let mut play = Match::new(Rules::MONEY);
    play.names.white = format!("\u{202E}{}", "W".repeat(MAX_FILE_BYTES));
    let state = MatchState::adopt(play, Opponent::Person, Side::White);
    let folder = tempfile::tempdir().unwrap();
    let path = storage::current(folder.path());
    shell::files::replace(&path, state.write().as_bytes()).unwrap();
    assert!(storage::restore(folder.path()).unwrap().unwrap().0 == state);
    assert_eq!(words::name(state.play(), Side::White), "W".repeat(40) + "…");
}

#[test]
fn a_second_copy_says_so_and_leaves_the_match_alone() {
    with_model(async |first, folder| {
        forfeit(&first);
        assert_eq!(settled_games(&first).await, 1);
        let (second, _) = Model::open(Settings(testing::settings()), folder.path().into());
        let told = texts(&second.records, "notice");
        until(|| told.borrow().contains("another session") && second.records.player().is_some())
            .await;
        forfeit(&second);
        second.close();
        assert_eq!(settled_games(&second).await, 2);
        let (kept, _) = storage::restore(folder.path()).unwrap().unwrap();
        assert_eq!(kept.seed(), first.session.state().seed());
    });
}

#[test]
fn either_side_of_a_network_match_can_restart() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    // Another program could take the usual port during a restart, so the host must not get it.
    let _usual_port = std::net::TcpListener::bind(("127.0.0.1", DEFAULT_PORT));
    run(async {
        let mut models = [open(folders[0].path()).await, open(folders[1].path()).await];
        let invitation = models[0]
            .network
            .host(Reach::ThisMachine, "Ann", Rules::match_to(25))
            .unwrap();
        let address = Address::parse(&invitation.addresses[0].to_string()).unwrap();
        models[1].network.join(address, invitation.code, "Bo");
        for (restarts, side) in [(1, Side::Black), (0, Side::White)] {
            // The next game begins by itself.
            let is_in_play = |it: &Model| it.network.connected() && !it.session.over();
            until(|| models.iter().all(is_in_play)).await;
            let score = models[0].session.state().play().score();
            models[restarts].close();
            models[restarts] = open(folders[restarts].path()).await;
            let session = &models[restarts].session;
            assert!(!session.local());
            assert_eq!(session.state().play().score(), score);
            session.play(side, Action::Forfeit).unwrap();
            let has_counted = |it: &Model| it.session.state().play().score() != score;
            until(|| models.iter().all(has_counted)).await;
        }
        models[0].session.leave_network();
        until(|| models[1].session.local()).await;
        until(|| {
            folders
                .iter()
                .all(|it| !storage::network(it.path()).exists())
        })
        .await;
        models.iter().for_each(Model::close);
    });
}

#[test]
fn what_release_1_stored_opens_whole() {
    let (folder, settings) = testing::release_1("Backgammon");
    run(async {
        assert_eq!(settings.string("level"), "beginner");
        let (model, trouble) = Model::open(Settings(settings), folder.path().into());
        assert_eq!(trouble, None);
        until(|| model.records.player().is_some()).await;
        let state = model.session.state().clone();
        let (play, score) = (state.play(), state.play().score());
        assert_eq!((play.rules().length, score.white, score.black), (7, 2, 4));
        let board = state.game().board();
        assert_eq!(
            [Side::White, Side::Black].map(|it| board.pips(it)),
            [162, 167]
        );
        assert_eq!(games_recorded(&model.records).await, 1);
        model.close();
    });
}
