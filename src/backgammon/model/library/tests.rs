//! From a folder or a played match to ratings and practice, without a display.

use std::fs;
use std::path::Path;
use std::time::Duration;

use backgammon_engine::quiz::Kind;
use backgammon_engine::rules::{Action, Rules};

use super::*;
use crate::model::tests::{play_out, with_model};
use crate::model::{MatchState, Model};
use crate::testing::until;

/// Ann blunders with her first roll and her double, and Bo by passing it.
const MATCH: &str = "; [EventDate \"2024.02.29\"]\n3 point match\nGame 1\nAnn : 0  Bo : 0
1) 31: 6/2  42: 8/4 6/4\n2) Doubles => 2  Drops\nWins 1 point\n";

async fn import(library: &Library, path: &Path) -> Report {
    library.import(vec![gio::File::for_path(path)]);
    until(|| library.import_progress().is_none()).await;
    library.take_report().unwrap()
}

async fn reviewed(library: &Library, count: usize) -> Overview {
    loop {
        let overview = library.overview().await;
        let done = overview.entries.iter().flat_map(|it| it.performances);
        if done.count() >= count {
            return overview;
        }
    }
}

#[test]
fn a_folder_is_imported_once_and_its_refusals_are_explained() {
    with_model(async |Model { library, .. }, _| {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::create_dir(path("older")).unwrap();
        std::os::unix::fs::symlink(folder.path(), path("older/circle")).unwrap();
        let other = MATCH.replace("Bo", "Cy");
        for (name, text) in [
            ("a.mat", MATCH),
            ("copy.TXT", MATCH),
            ("older/b.mat", &other),
            ("notes.txt", "Buy milk"),
            ("photo.png", "not looked at"),
        ] {
            fs::write(path(name), text).unwrap();
        }
        let report = import(&library, folder.path()).await;
        assert_eq!((report.added, report.duplicates), (2, 1));
        let cause = "This is neither a saved game nor a backgammon match file.";
        assert_eq!(report.refused, [("notes.txt".into(), cause.into())]);
        assert_eq!(library.take_report(), None);
        assert_eq!(import(&library, &path("a.mat")).await.duplicates, 1);
        assert_eq!(import(&library, &path("gone.mat")).await.refused.len(), 1);

        let overview = reviewed(&library, 2).await;
        assert!(overview.lacks_names && overview.points.is_empty());
        let day = shell::locale::format_time(overview.entries[0].played_at, "%F");
        assert_eq!(day, "2024-02-29");
        library.set_own_name("Ann".into(), true);
        let overview = library.overview().await;
        assert!(!overview.lacks_names && overview.own.rating().unwrap() > 30.0);
        let rivals: Vec<_> = overview
            .rivalries
            .iter()
            .map(|it| (&*it.name, it.matches, it.won))
            .collect();
        assert_eq!(rivals, [("Bo", 1, 0), ("Cy", 1, 0)]);

        let id = overview.entries[0].id;
        assert!(library.open(id).await.unwrap().1.is_some());
        let removed = library.remove(id).await.unwrap();
        assert!(library.open(id).await.is_none());
        library.keep(removed);
        assert_eq!(library.overview().await.entries.len(), 2);
    });
}

#[test]
fn a_file_of_single_games_that_were_played_here_adds_none() {
    with_model(async |model, folder| {
        let Model {
            session, library, ..
        } = &model;
        session.replace(MatchState::new(Rules::MONEY, Opponent::Computer));
        play_out(&model).await;
        session.play(Side::White, Action::NextGame).unwrap();
        play_out(&model).await;
        let path = folder.path().join("games.mat");
        fs::write(
            &path,
            crate::model::storage::match_file(&session.state()).unwrap(),
        )
        .unwrap();
        let report = import(library, &path).await;
        assert_eq!((report.added, report.duplicates), (0, 2));
        assert_eq!(library.overview().await.entries.len(), 2);
    });
}

#[test]
fn a_stopped_import_keeps_what_it_has_and_can_be_taken_up_again() {
    with_model(async |Model { library, .. }, _| {
        let folder = tempfile::tempdir().unwrap();
        for number in 0..20 {
            let text = MATCH.replace("Bo", &format!("Bo{number}"));
            fs::write(folder.path().join(format!("{number}.mat")), text).unwrap();
        }
        let stopper = library.connect_local("progressed", false, |values| {
            let library: Library = values[0].get().unwrap();
            if library.import_progress() == Some((2, 20)) {
                glib::spawn_future_local(async move { library.stop_import() });
            }
            None
        });
        let first = import(&library, folder.path()).await;
        assert!((2..20).contains(&first.added), "{first:?}");
        library.disconnect(stopper);
        let second = import(&library, folder.path()).await;
        assert!(second.duplicates >= first.added);
        assert_eq!(second.added + second.duplicates, 20);
    });
}

#[test]
fn errors_are_asked_again_and_judged() {
    with_model(async |Model { library, .. }, folder| {
        fs::write(folder.path().join("a.mat"), MATCH).unwrap();
        import(&library, &folder.path().join("a.mat")).await;
        reviewed(&library, 1).await;
        library.set_own_name("Ann".into(), true);
        let due = async || -> Vec<_> {
            let tallies = library.tallies().await.into_iter();
            tallies.map(|(kind, tally)| (kind, tally.due)).collect()
        };
        assert_eq!(
            due().await,
            [(None, 2), (Some(Kind::Opening), 1), (Some(Kind::Double), 1)]
        );

        let (slip, cube) = library.questions(None).await.pop_front().unwrap();
        assert_eq!(cube.question(), "Do you double?");
        assert!(!cube.mark(Some(Action::Double)).await.unwrap().is_right);
        assert!(cube.mark(None).await.unwrap().is_right);
        assert_eq!(library.record_answer(&slip, Some(Duration::ZERO)).streak, 1);

        let (slip, mut play) = library.questions(None).await.pop_front().unwrap();
        assert!(play.type_move("13/7").is_err());
        play.type_move("6/3").unwrap();
        assert!(play.mark(Some(Action::EndTurn)).await.is_none());
        play.back_up().unwrap();
        play.type_move("6/2").unwrap();
        let marks = play.mark(Some(Action::EndTurn)).await.unwrap();
        assert!(!marks.is_right && marks.text.contains("8/5 6/5"));
        library.record_answer(&slip, None);
        assert_eq!(due().await[0], (None, 0));
    });
}

#[test]
fn a_played_match_is_kept_and_help_keeps_it_out_of_the_rating() {
    with_model(async |model, _| {
        model.session.stop_counting();
        play_out(&model).await;
        let overview = reviewed(&model.library, 1).await;
        let entry = &overview.entries[0];
        assert!(entry.is_helped && entry.performances.is_some() && overview.points.is_empty());
        let kept = model.library.open(entry.id).await.unwrap().0;
        assert_eq!(
            (entry.own_side, &kept),
            (Some(Side::White), model.session.state().play())
        );
    });
}

#[test]
fn a_match_that_is_put_away_keeps_its_finished_games() {
    with_model(
        async |Model {
                   session, library, ..
               },
               _| {
            session.replace(MatchState::new(Rules::match_to(5), Opponent::Person));
            session
                .play(
                    Side::White,
                    Action::OpeningRoll(backgammon_engine::rules::PerSide::new(3, 1)),
                )
                .unwrap();
            let play = backgammon_engine::formats::notation::parse(
                session.state().game().turn().unwrap(),
                "8/5 6/5",
            );
            session
                .play(Side::White, Action::Play(play.unwrap()))
                .unwrap();
            session.play(Side::Black, Action::Forfeit).unwrap();
            assert!(library.overview().await.entries.is_empty());
            session.replace(MatchState::default());
            let entries = library.overview().await.entries;
            assert_eq!((entries.len(), entries[0].own_side), (1, None));
        },
    );
}

#[test]
fn a_short_match_that_went_on_later_is_kept_once() {
    with_model(async |Model { library, .. }, folder| {
        let longer = format!("{MATCH}Game 2\nAnn : 1  Bo : 0\n1) 61: 13/7 8/7  42: 8/4 6/4\n");
        for text in [MATCH, &longer] {
            fs::write(folder.path().join("a.mat"), text).unwrap();
            assert_eq!(
                import(&library, &folder.path().join("a.mat")).await.added,
                1
            );
        }
        assert_eq!(library.overview().await.entries.len(), 1);
    });
}
