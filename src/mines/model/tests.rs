//! Whole games, without a display.

use gio::prelude::*;
use mines_engine::control::Command;
use mines_engine::{Cell, Face, Layout, Level, Mode, Recording, Setup, Size, Status};
use tempfile::TempDir;

use super::*;
use crate::testing::{self, run, until};

pub(super) fn open(folder: &TempDir) -> Model {
    Model::new(Settings(testing::settings()), folder.path().into())
}

async fn reveal(session: &Session, cell: Cell) {
    session.input(Input::Command(Command::Reveal, cell));
    until(|| !session.is_dealing()).await;
}

pub(super) async fn begin(session: &Session) {
    reveal(session, session.setup().start.unwrap_or_default()).await;
}

/// Plays to the end, by looking at the mines.
pub(super) async fn finish(session: &Session, wins: bool) {
    begin(session).await;
    let layout = session.game().layout().cloned().unwrap();
    for cell in layout
        .spec()
        .size()
        .cells()
        .filter(|&cell| layout.is_mine(cell) != wins)
    {
        reveal(session, cell).await;
    }
    assert_eq!(
        session.status(),
        if wins { Status::Won } else { Status::Lost }
    );
}

/// Whether each stored game was won, and whether it is ranked.
pub(super) async fn stored(records: &Records) -> Vec<(bool, bool)> {
    let games = records.all_games().await.unwrap();
    games
        .iter()
        .map(|game| (game.summary.won, game.summary.ranked))
        .collect()
}

pub(super) fn with_model(test: impl AsyncFnOnce(Model, &TempDir)) {
    let folder = tempfile::tempdir().unwrap();
    run(async {
        let model = open(&folder);
        // No first click wins at this level.
        model.session.choose("level", "normal");
        test(model, &folder).await;
    });
}

#[test]
fn a_win_is_ranked_and_ends_the_saved_game() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            finish(&session, true).await;
            until(|| records.rank() == 1).await;
            assert_eq!(
                records
                    .high_scores(Level::Normal.spec(), Mode::Classic.into(), 5)
                    .await
                    .len(),
                1
            );
            assert_eq!(records.left_game().await, Ok(None));
            session.deal();
            assert_eq!(records.rank(), 0);
        },
    );
}

#[test]
fn a_hint_the_odds_an_undo_and_a_shared_code_each_cost_the_rank() {
    with_model(
        async |Model {
                   session,
                   records,
                   assistant,
                   ..
               },
               _| {
            let helps: [&dyn Fn(); 4] = [
                &|| assistant.next_step(None),
                &|| assistant.set_shows_odds(true),
                &|| session.undo(),
                &|| drop(session.share_code()),
            ];
            for help in helps {
                session.deal();
                play_a_little(&session).await;
                assert!(session.is_ranked());
                help();
                finish(&session, true).await;
            }
            assert_eq!(stored(&records).await, [(true, false); 4]);
        },
    );
}

#[test]
fn only_the_first_attempt_at_the_board_of_the_day_is_ranked() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            session.start_daily();
            begin(&session).await;
            let first = session.uid();
            session.start_daily();
            assert_eq!(session.uid(), first);
            finish(&session, true).await;
            until(|| records.streak() == 1).await;

            session.start_daily();
            until(|| !session.is_ranked()).await;
            finish(&session, true).await;
            assert_eq!(stored(&records).await, [(true, true), (true, false)]);
        },
    );
}

#[test]
fn a_restarted_board_of_the_day_still_counts_for_the_streak() {
    with_model(async |model, _| {
        model.session.start_daily();
        finish(&model.session, false).await;
        model.session.restart();
        until(|| !model.session.is_ranked()).await;
        finish(&model.session, true).await;
        until(|| model.records.streak() == 1).await;
        assert_eq!(stored(&model.records).await, [(false, true), (true, false)]);
    });
}

#[test]
fn a_game_in_progress_comes_back_paused() {
    with_model(
        async |Model {
                   session, records, ..
               },
               folder| {
            begin(&session).await;
            records.close();
            let later = open(folder);
            let left = later.records.left_game().await.unwrap().unwrap();
            later.session.take_up(left, later.session.uid());
            assert!(later.session.paused());
            assert_eq!(later.session.uid(), session.uid());
            assert_eq!(later.session.game().position(), session.game().position());
        },
    );
}

#[test]
fn a_long_game_that_was_replaced_can_be_brought_back() {
    with_model(async |Model { session, .. }, _| {
        begin(&session).await;
        let mut long: Recording = session.recording().clone();
        long.push(60_000, mines_engine::recording::Kind::Pause);
        session.start(long);
        let uid = session.uid();
        session.choose("level", "expert");
        session.deal();
        session.choose("level", "easy");
        session.choose("mode", "fair");
        session.bring_back();
        assert_eq!(session.uid(), uid);
        assert_eq!(session.settings().string("level"), "normal");
    });
}

#[test]
fn settings_change_only_a_game_that_has_not_begun() {
    with_model(async |Model { session, .. }, _| {
        assert!(!session.choose("mode", "fair"));
        assert_eq!(session.setup().mode, Mode::Fair);
        begin(&session).await;
        assert!(!session.choose("mode", "fair"));
        assert!(session.choose("mode", "classic"));
        assert_eq!(session.setup().mode, Mode::Fair);
    });
}

#[test]
fn evil_and_strict_games_are_stored_in_tables_of_their_own() {
    with_model(async |model, _| {
        let Model {
            session, records, ..
        } = model;
        session.choose("difficulty", "evil");
        for (mode, way) in [("no-guess", Way::Evil), ("strict", Way::Strict)] {
            session.choose("mode", mode);
            begin(&session).await;
            while let Some(position) = (!session.over()).then(|| session.game().position()) {
                let best = mines_engine::bot::best_move(&position).unwrap().unwrap();
                reveal(&session, best).await;
            }
            let games = records.games(Level::Normal.spec(), way).await;
            assert!(games.len() == 1 && games[0].summary.won && games[0].summary.ranked);
        }
    });
}

#[test]
fn a_loss_is_stored_and_explained() {
    with_model(
        async |Model {
                   session,
                   records,
                   assistant,
                   ..
               },
               _| {
            finish(&session, false).await;
            until(|| assistant.walkthrough().step().is_some()).await;
            assert_eq!(stored(&records).await, [(false, true)]);
            session.deal();
            assert!(assistant.walkthrough().step().is_none());
        },
    );
}

/// Plays on from the first click, without ending the game.
async fn play_a_little(session: &Session) {
    begin(session).await;
    let layout = session.game().layout().cloned().unwrap();
    let is_number = |&cell: &Cell| layout.number(cell) > Some(0) && !session.game().is_open(cell);
    reveal(session, layout.size().cells().find(is_number).unwrap()).await;
}

/// Makes the game long enough to be offered back.
fn age(session: &Session) {
    let mut saved = session.save();
    saved
        .recording
        .push(60_000, mines_engine::recording::Kind::Pause);
    session.load(saved, false);
}

#[test]
fn a_ranked_loss_stands_whatever_follows_its_undoing() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            for wins in [false, false, true] {
                session.undo();
                finish(&session, wins).await;
            }
            assert_eq!(stored(&records).await, [(false, true), (true, false)]);
        },
    );
}

#[test]
fn a_ranked_game_that_is_left_after_real_play_is_given_up() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            begin(&session).await;
            session.deal();
            play_a_little(&session).await;
            session.note_help();
            session.deal();
            assert_eq!(stored(&records).await, []);

            let leavings: [&dyn Fn(); 4] = [
                &|| session.deal(),
                &|| session.restart(),
                &|| session.start_daily(),
                &|| {
                    let left = session.save();
                    session.load(saved::Saved::new(Recording::new(session.setup())), false);
                    session.take_up(left.clone(), left.uid);
                },
            ];
            for leave in leavings {
                session.deal();
                play_a_little(&session).await;
                leave();
            }
            assert_eq!(stored(&records).await, [(false, true); 4]);
            let games = records.all_games().await.unwrap();
            assert!(games.iter().all(|game| was_given_up(&game.summary)));
        },
    );
}

#[test]
fn a_game_that_is_brought_back_is_not_given_up() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            play_a_little(&session).await;
            age(&session);
            session.deal();
            session.bring_back();
            assert_eq!(stored(&records).await, []);
            session.set_paused(false);
            finish(&session, true).await;
            assert_eq!(stored(&records).await, [(true, true)]);
        },
    );
}

#[test]
fn a_restarted_game_stays_given_up_when_it_is_brought_back() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            play_a_little(&session).await;
            age(&session);
            session.restart();
            session.bring_back();
            assert_eq!(stored(&records).await, [(false, true)]);
            session.set_paused(false);
            finish(&session, true).await;
            assert_eq!(stored(&records).await, [(false, true), (true, false)]);
        },
    );
}

#[test]
fn each_difficulty_has_its_table_and_any_keeps_the_old_name() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            session.choose("mode", "no-guess");
            for difficulty in ["any", "easy"] {
                session.choose("difficulty", difficulty);
                finish(&session, true).await;
            }
            for (id, count) in [("no-guess", 1), ("no-guess/easy", 1), ("no-guess/hard", 0)] {
                let games = records.games(Level::Normal.spec(), Way::from_id(id).unwrap());
                assert_eq!(games.await.len(), count, "{id}");
            }
        },
    );
}

#[test]
fn a_first_click_on_a_mine_opens_the_start_cell_even_under_a_flag() {
    with_model(async |Model { session, .. }, _| {
        let setup = mines_engine::dealer::daily(20_000);
        let start = setup.start.unwrap();
        let layout = mines_engine::dealer::first_deal(&setup, start, &false.into()).unwrap();
        let mine = layout.mines().next().unwrap();
        for recording in [Recording::new(setup), Recording::with_layout(setup, layout)] {
            session.start(recording);
            session.input(Input::Command(Command::ToggleFlag, start));
            reveal(&session, mine).await;
            assert_eq!(session.status(), Status::Playing);
            assert_eq!(session.first_click(), Some(start));
        }
    });
}

#[test]
fn a_click_on_a_number_flags_only_certain_mines_and_only_when_asked() {
    with_model(async |Model { session, .. }, _| {
        let row = |x| Cell::new(x, 0);
        let layout = Layout::new(Size::new(6, 1).unwrap(), [row(0), row(4)]).unwrap();
        session.start(Recording::with_layout(
            Setup::imported(layout.spec()),
            layout,
        ));
        for (is_on, cell, face) in [
            (true, 1, Face::Covered),
            (true, 1, Face::Covered),
            (false, 2, Face::Covered),
            (false, 1, Face::Covered),
            (true, 1, Face::Flag),
        ] {
            session
                .settings()
                .set_boolean("click-flags", is_on)
                .unwrap();
            reveal(&session, row(cell)).await;
            assert_eq!(session.game().face(row(0)), face);
        }
    });
}

#[test]
fn a_name_goes_on_every_nameless_win() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            for nickname in ["", "Bo", ""] {
                session.settings().set_string("nickname", nickname).unwrap();
                session.deal();
                finish(&session, true).await;
            }
            records.sign("Zoe");
            let games = records.all_games().await.unwrap();
            let names: Vec<_> = games.iter().map(|it| &it.summary.nickname).collect();
            assert_eq!(names, ["Zoe", "Bo", "Zoe"]);
        },
    );
}

#[test]
fn the_beginners_board_leaves_the_custom_one_alone() {
    with_model(async |Model { session, .. }, _| {
        let custom = session.settings().custom_spec();
        session.choose("level", "beginner");
        session.settings().store_spec(beginner());
        assert_eq!(
            (session.setup().spec, session.level_id()),
            (beginner(), "beginner")
        );
        assert_eq!(session.settings().custom_spec(), custom);
    });
}

#[test]
fn a_hint_starts_near_the_last_move_unless_the_cursor_is_in_use() {
    with_model(
        async |Model {
                   session, assistant, ..
               },
               _| {
            // Each end of the row has a mine, with a 1 that proves it and a 1 that it completes.
            let mines = [1, 10].map(|x| Cell::new(x, 0));
            let layout =
                mines_engine::Layout::new(mines_engine::Size::new(12, 1).unwrap(), mines).unwrap();
            let mut recording = Recording::with_layout(Setup::imported(layout.spec()), layout);
            for x in [0, 2, 11, 9] {
                let action = mines_engine::Action::Reveal(Cell::new(x, 0));
                recording.push(0, mines_engine::recording::Kind::Play(action));
            }
            for (cursor, answer) in [(None, 8), (Some(Cell::new(0, 0)), 3)] {
                session.start(recording.clone());
                let steps = assistant.walkthrough();
                assistant.next_step(cursor);
                until(|| steps.count() == 2).await;
                assistant.next_step(cursor);
                assert_eq!(steps.step().unwrap().centre, Some(Cell::new(answer, 0)));
            }
        },
    );
}

#[test]
fn a_past_day_is_the_same_board_but_unranked_and_mends_no_streak() {
    with_model(
        async |Model {
                   session, records, ..
               },
               _| {
            let [yesterday, day] = [today() - 1, today()];
            session.start_day(yesterday);
            finish(&session, true).await;
            let setup = mines_engine::dealer::daily(yesterday);
            let dealt =
                mines_engine::dealer::first_deal(&setup, setup.start.unwrap(), &false.into());
            assert_eq!(session.game().layout(), dealt.ok().as_ref());
            assert_eq!(session.day(), Some(yesterday));
            session.start_day(day);
            finish(&session, false).await;
            session.start_day(day);
            finish(&session, true).await;
            assert_eq!(
                stored(&records).await,
                [(true, false), (false, true), (true, false)]
            );

            let results = records.daily_results(yesterday - 1..day + 1).await;
            let told = |day| {
                let result: &::records::mines::DailyResult = &results[&day];
                (
                    result.won,
                    result.won_late,
                    result.game.as_ref().unwrap().won,
                )
            };
            assert_eq!(results.len(), 2);
            assert_eq!(
                [told(yesterday), told(day)],
                [(false, true, true), (true, false, false)]
            );
            assert_eq!(records.streak_on(day).await, 1);
        },
    );
}
