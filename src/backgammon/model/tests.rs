//! Whole matches, without a display.

use backgammon_engine::analysis::{self, Depth};
use backgammon_engine::rules::{Action, Phase, Side};
use gio::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::testing::{self, run, until};

/// White is to play 3-1 from the opening position.
const OPENING_31: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";

pub(super) fn with_model(test: impl AsyncFnOnce(Model, &TempDir)) {
    let folder = tempfile::tempdir().unwrap();
    run(async {
        let settings = Settings(testing::settings());
        settings.set_string("animation", "instant").unwrap();
        settings.set_int("match-length", 1).unwrap();
        let model = Model::open(settings, folder.path().into()).0;
        until(|| model.records.player().is_some()).await;
        test(model.clone(), &folder).await;
        model.close();
    });
}

/// Plays the near side until the match, or the single game, is decided.
pub(super) async fn play_out(Model { session, seat, .. }: &Model) {
    while session.state().play().winner().is_none() {
        let state = session.state().clone();
        match state.phase() {
            Phase::Over if !state.play().rules().is_match() => break,
            Phase::Opening | Phase::Roll(_)
                if state.phase().actor().is_none_or(|it| state.is_local(it)) =>
            {
                seat.roll()
            }
            Phase::Move(side) if state.is_local(side) => {
                let best = &analysis::hint(state.game(), Depth::ZeroPly)[0];
                // A forced step may have been made already.
                let play = Action::Play(best.play.steps().to_vec());
                session.play(side, play).unwrap();
            }
            Phase::Doubled(side) if state.is_local(side) => seat.answer_offer(true),
            Phase::Resigning(offer) if state.is_computer(offer.by) => seat.answer_offer(true),
            _ => until(|| *session.state() != state).await,
        }
    }
}

pub(super) async fn games_recorded(records: &Records) -> u64 {
    let history = records.history(records.player().unwrap().id).await;
    history.player.games + history.computer.games
}

#[test]
fn a_match_against_the_computer_is_recorded_and_saved() {
    with_model(async |model, folder| {
        play_out(&model).await;
        until(|| {
            storage::restore(folder.path())
                .unwrap()
                .is_some_and(|(it, _)| it.play() == model.session.state().play())
        })
        .await;
        shell::files::finish_writing();
        assert_eq!(games_recorded(&model.records).await, 1);
    });
}

#[test]
fn a_position_from_a_file_is_the_players_to_decide() {
    for (mark, side) in [("W", Side::White), ("B", Side::Black)] {
        let file = format!(
            "(;FF[4]GM[6]MI[length:7][game:0][ws:0][bs:0];PL[{mark}]AE[a:y]AW[f][f]AB[s][s];DI[52])"
        );
        let state = storage::read(file.as_bytes()).unwrap().state;
        assert_eq!((state.near(), state.phase().actor()), (side, Some(side)));
    }
}

#[test]
fn a_hinted_game_is_not_recorded() {
    with_model(async |model, _| {
        model.session.stop_counting();
        play_out(&model).await;
        assert_eq!(games_recorded(&model.records).await, 0);
    });
}

#[test]
fn a_hint_lasts_while_it_is_followed() {
    with_model(async |Model { session, seat, .. }, _| {
        session.replace(storage::from_id(OPENING_31).unwrap());
        seat.tutor().give_hint();
        until(|| seat.tutor().has_hint()).await;
        assert!(seat.notice().unwrap().contains("8/5 6/5"));
        for (step, is_followed) in [("8/5", true), ("24/23", false)] {
            seat.type_move();
            seat.enter(step);
            assert_eq!(seat.tutor().has_hint(), is_followed);
        }
    });
}

#[test]
fn the_tutor_holds_a_mistake_back_and_shows_both_plays() {
    with_model(async |model, _| {
        let (Model { session, seat, .. }, tutor) = (&model, model.seat.tutor());
        session.settings().set_boolean("tutor", true).unwrap();
        let play_badly = async |threshold| {
            let settings = session.settings();
            settings.set_string("tutor-threshold", threshold).unwrap();
            session.replace(storage::from_id(&OPENING_31.replace(":31:", ":42:")).unwrap());
            seat.type_move();
            seat.enter("24/20 13/11");
            seat.commit(Action::EndTurn);
            until(|| tutor.is_warning() || !session.state().game().history().is_empty()).await;
        };
        let moves = || words::moves(session.state().game());
        let steps = || session.state().game().turn().unwrap().steps().len();

        play_badly("mistake").await;
        let (scene, card) = (model.scene(), card::current(&model).unwrap());
        let ends = |arrows: &[scene::Arrow]| arrows.iter().map(|it| it.to).collect::<Vec<_>>();
        assert_eq!(
            (ends(&scene.rejected), ends(&scene.arrows)),
            (vec![20, 11], vec![4, 4])
        );
        assert_eq!(scene.checkers, scene::Scene::start().checkers);
        assert!(card.title.starts_with("Mistake") && card.text.contains("makes point 4"));
        seat.cancel();
        assert_eq!(
            (steps(), card::current(&model).unwrap().text),
            (0, String::new())
        );

        play_badly("mistake").await;
        tutor.play_hint();
        seat.commit(Action::EndTurn);
        until(|| !moves().is_empty()).await;
        assert_eq!(moves()[0].1, "4-2: 8/4 6/4");

        play_badly("doubtful").await;
        tutor.go_on();
        assert_eq!(moves()[0].1, "4-2: 24/20 13/11");

        play_badly("blunder").await;
        assert!(!tutor.is_warning());
    });
}

#[test]
fn hints_show_what_they_are_ranked_by_and_both_sides_of_the_cube() {
    with_model(async |model, _| {
        let hint = async |id: &str| {
            model.session.replace(storage::from_id(id).unwrap());
            model.seat.tutor().give_hint();
            until(|| model.seat.notice().is_some()).await;
            card::current(&model).unwrap()
        };
        let plays = hint("XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:3:0:5:10").await;
        let value = |row: &card::Row| row.equity.replace('−', "-").parse::<f32>().unwrap();
        assert!(plays.rows.len() == 3 && plays.rows.iter().map(value).rev().is_sorted());

        let cube = hint("XGID=-CCC---------------ccc----:0:0:1:00:0:0:0:0:10").await;
        assert!(cube.text.contains("should double") && cube.text.contains("Computer should pass"));
        assert_eq!(cube.rows[cube.current.unwrap()].text, "Double, pass");
    });
}

#[test]
fn a_move_is_taken_back_after_the_reply_and_the_game_no_longer_counts() {
    with_model(async |model, _| {
        let Model { session, seat, .. } = &model;
        let is_to_move = || session.state().phase() == Phase::Move(session.state().near());
        while !is_to_move() {
            let state = session.state().clone();
            seat.roll();
            until(|| *session.state() != state).await;
        }
        let before = session.state().play().clone();
        assert!(!session.can_take_back() && session.state().counts());
        let best = analysis::hint(before.game(), Depth::ZeroPly)[0];
        seat.play(Action::Play(best.play.steps().to_vec()));
        let made = words::moves(before.game()).len();
        until(|| words::moves(session.state().game()).len() >= made + 2).await;
        model.take_back();
        assert_eq!(*session.state().play(), before);
        assert!(!session.state().counts());
    });
}

#[test]
fn the_course_keeps_the_match_and_corrects_a_wrong_move() {
    with_model(async |model, folder| {
        let Model {
            session,
            seat,
            course,
            ..
        } = &model;
        session.replace(storage::from_id(OPENING_31).unwrap());
        let own = session.state().play().clone();
        course.start();
        course.next();
        seat.point(scene::Input::Click(scene::Spot::Point(24)));
        assert!(status::line(&model).contains("Back Up"));
        seat.point(scene::Input::Click(scene::Spot::Point(24)));
        seat.commit(Action::EndTurn);
        until(|| status::line(&model).ends_with("again. Click point 5 to make it.")).await;

        course.next();
        let saved = || storage::restore(folder.path()).unwrap();
        until(|| saved().is_some()).await;
        assert_eq!(*saved().unwrap().0.play(), own);
        course.leave();
        assert_eq!(*session.state().play(), own);
    });
}

#[test]
fn only_the_first_start_offers_the_course() {
    with_model(async |model, folder| {
        assert_eq!(card::current(&model).unwrap().buttons.len(), 2);
        let again = Model::open(model.session.settings().clone(), folder.path().into()).0;
        assert_eq!(card::current(&again), None);
        again.close();
    });
}

#[test]
fn the_computer_waits_for_typed_dice() {
    with_model(async |Model { session, seat, .. }, _| {
        session.settings().set_string("dice", "typed").unwrap();
        session.replace(storage::from_id(OPENING_31).unwrap());
        seat.type_move();
        seat.enter("8/5 6/5");
        seat.commit(Action::EndTurn);
        until(|| matches!(seat.typing(), Some(Typing::Dice(_)))).await;
        seat.enter("65");
        until(|| words::moves(session.state().game()).len() == 2).await;
        assert!(words::moves(session.state().game())[1].1.starts_with("6-5"));
    });
}
