//! Records of what people played, with their faults.

use std::ops::ControlFlow;
use std::path::Path;

use backgammon_engine::analysis::Depth;
use backgammon_engine::formats::saved::{self, Saved};
use backgammon_engine::formats::transcript::{self, Remedy, Transcript};
use backgammon_engine::formats::{Problem, mat, notation, sgf};
use backgammon_engine::review::Review;
use backgammon_engine::rules::{Board, Event, Match, PerSide, Rules, Side};
use proptest::prelude::*;

use crate::support::{random_match, seeded, shared, some_rules};

const THREE_GAMES: &str = " 7 point match
 Game 1
 Ann : 0                        Bo : 0
  1) 31: 8/5 6/5                 42: 8/4 6/4
  2)  Doubles => 2                Drops
      Wins 1 point
 Game 2
 Ann : 1                        Bo : 0
  1) 61: 13/7 8/7                53: 8/3 6/3
  2) 21: 13/11 24/23             64: 8/2 6/2
                                  Wins 2 points
 Game 3
 Ann : 1                        Bo : 2
  1)                             65: 24/13
  2) 43: 13/9 13/10               Doubles => 2
  3)  Drops                       Wins 1 point
";

fn sample(name: &str) -> Transcript {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/imports");
    transcript::read(&std::fs::read(folder.join(name)).unwrap()).unwrap()
}

fn read(text: &str) -> Transcript {
    transcript::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn remedies(transcript: &Transcript) -> Vec<(usize, Remedy)> {
    let remarks = transcript.remarks.iter();
    remarks.map(|it| (it.game, it.remedy)).collect()
}

fn misplays(play: &Match) -> Vec<String> {
    let mut found = Vec::new();
    for game in play.games() {
        for (index, entry) in game.history().iter().enumerate() {
            found.extend(game.misplay(index).map(|after| {
                let [before, after] = [entry.board, after].map(|it| it.position(entry.side));
                notation::between(&before, &after)
            }));
        }
    }
    found
}

/// Who had to play on which board, with which cube.
type Faced = (Side, Board, u32);

/// The score after each game, and its plays.
fn course(play: &Match) -> Vec<(PerSide<u32>, Vec<Faced>)> {
    let games = play.games().iter().map(|game| {
        let plays = (game.history().iter()).filter(|it| matches!(it.event, Event::Played { .. }));
        let plays = plays.map(|it| (it.side, it.board, it.cube.value));
        (game.score(), plays.collect())
    });
    games.collect()
}

fn saved_again(play: &Match) -> Match {
    let text = saved::write(&Saved {
        play: play.clone(),
        seed: None,
        extra: (),
    });
    saved::read::<()>(text.as_bytes()).unwrap().play
}

fn assert_survives(play: &Match) {
    assert_eq!(&saved_again(play), play);
    for text in [mat::write(play, &[]), sgf::write(play, None)] {
        let copy = read(&text).play;
        assert_eq!(course(&copy), course(play), "{text}");
        assert_eq!(misplays(&copy), misplays(play), "{text}");
    }
    let review = Review::of(play, Depth::ZeroPly, |_, _| ControlFlow::Continue(())).unwrap();
    for (game, review) in play.games().iter().zip(review.games) {
        for (index, (entry, note)) in game.history().iter().zip(review.notes).enumerate() {
            if matches!(entry.event, Event::Played { .. }) {
                assert_eq!(note.decision.is_none(), game.misplay(index).is_some());
            }
        }
    }
}

#[test]
fn each_oddity_of_real_files_is_read_and_survives() {
    let cases: [(&str, u32, [u32; 2], &[&str]); 7] = [
        ("1-illegal-play-marker.mat", 5, [0, 1], &["13/11 6/4 6/4"]),
        ("2-misplayed-roll.mat", 5, [0, 1], &["13/11 13/7"]),
        ("3-galaxy-two-rows-on-one-line.txt", 1, [0, 1], &[]),
        ("4-galaxy-money-gammon.txt", 0, [0, 1], &[]),
        ("5-last-roll-repeated.mat", 5, [0, 1], &[]),
        ("6-roll-left-unplayed.mat", 5, [0, 1], &[""]),
        ("7-nackgammon-untagged.mat", 5, [1, 0], &[]),
    ];
    for (name, length, [white, black], marked) in cases {
        let play = sample(name).play;
        assert_eq!(play.rules().length, length, "{name}");
        assert_eq!(play.score(), PerSide::new(white, black), "{name}");
        assert_eq!(misplays(&play), marked, "{name}");
        assert_eq!(play.game().variant().nackgammon, name.contains("nack"));
        assert_eq!(play.rules().jacoby, name.contains("money"));
        assert_survives(&play);
    }
}

#[test]
fn only_galaxys_lone_games_with_a_limit_are_for_money() {
    let lone = &THREE_GAMES[..THREE_GAMES.find(" Game 2").unwrap()];
    let length = |site: &str, length: &str, games: &str| {
        let text = format!("; [Site \"{site}\"]\n{}", games.replacen('7', length, 1));
        read(&text).play.rules().length
    };
    assert_eq!(length("BackgammonGalaxy", "16", lone), 0);
    assert_eq!(length("BackgammonGalaxy", "15", lone), 15);
    assert_eq!(length("BackgammonGalaxy", "16", THREE_GAMES), 16);
    assert_eq!(length("Club", "16", lone), 16);
}

#[test]
fn a_game_that_cannot_be_followed_keeps_its_result_and_the_others_stay() {
    let whole = course(&read(THREE_GAMES).play);
    for fault in [
        "53: 9/4 6/3",
        "53: 24/19 6/3",
        "53: ???",
        "53: what",
        "Beavers",
        "Takes",
    ] {
        let transcript = read(&THREE_GAMES.replace("53: 8/3 6/3", fault));
        assert_eq!(remedies(&transcript), [(2, Remedy::LeftOut)], "{fault}");
        assert_eq!(transcript.remarks[0].error.line, Some(9));
        assert!(transcript.play.games()[1].is_result_only());
        let kept = course(&transcript.play);
        assert_eq!(
            (&kept[0], kept[1].0, &kept[2]),
            (&whole[0], whole[1].0, &whole[2])
        );
        assert_eq!(saved_again(&transcript.play), transcript.play);
    }
}

#[test]
fn slips_of_the_transcriber_are_passed_over() {
    let whole = course(&read(THREE_GAMES).play);
    let slips = [
        ("=> 2 ", "=> 4 ", 1),
        (" Game 2", "A fine pass, they said.\nReally.\n Game 2", 1),
        ("Wins 2 points", "", 2),
        (" Ann : 1                        Bo : 0\n", "", 2),
        (
            "Ann : 1                        Bo : 2",
            "Ann : 0    Bo : 0",
            3,
        ),
        ("8/2 6/2\n", "8/2 6/2\n  3) 64: 22/18 8/2\n", 2),
    ];
    for (from, to, game) in slips {
        let text = THREE_GAMES.replacen(from, to, 1);
        let transcript = read(&text);
        assert_eq!(remedies(&transcript), [(game, Remedy::PassedOver)], "{to}");
        assert_eq!(course(&transcript.play), whole, "{to}");
        assert!(mat::read(text.as_bytes()).is_err());
    }
}

#[test]
fn games_after_a_missing_one_are_played_at_their_own_score() {
    let [second, third] = [" Game 2", " Game 3"].map(|it| THREE_GAMES.find(it).unwrap());
    let play = read(&(THREE_GAMES[..second].to_owned() + &THREE_GAMES[third..])).play;
    assert_eq!(play.game().setup().score, PerSide::new(1, 2));
    assert_survives(&play);
}

#[test]
fn a_file_with_no_game_to_follow_is_refused_with_the_true_cause() {
    let text = "1 point match\nGame 1\nA : 0  B : 0\n1) 31: Illegal play   42: 8/4 6/4";
    let error = transcript::read(text.as_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 4: cannot understand “31: Illegal play”"
    );
    for foreign in ["Dear diary", "(;FF[4]GM[1]SZ[19];B[pd])"] {
        assert_eq!(
            transcript::read(foreign.as_bytes()),
            Err(Problem::Foreign.into())
        );
    }
}

#[test]
fn sgf_is_read_past_comments_and_variations() {
    let text = "(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:1]PW[A \\] (b)]PB[Zoë]RE[B+1]
        ;W[31hefe]C[not ;B[66\\] (this)] (;B[double];W[drop]) (;B[42qusu]))";
    let play = read(text).play;
    assert_eq!(play.names, PerSide::new("A ] (b)".into(), "Zoë".into()));
    assert_eq!(play.score(), PerSide::new(0, 2));
    assert_eq!(read(&sgf::write(&play, Some("2026-01-31"))).play, play);
    let cut = read(&format!("{text}\n{}", &text[..text.find("not").unwrap()]));
    assert_eq!(
        cut.left_out().next().unwrap().error.problem,
        Problem::Truncated
    );
}

#[test]
fn control_characters_in_a_name_do_not_spoil_an_export() {
    let mut play = random_match(Match::new(Rules::match_to(3)), 1, 40);
    play.names.white = format!("Ann{}Lee", "\0".repeat(200));
    for text in [mat::write(&play, &[]), sgf::write(&play, None)] {
        let copy = read(&text).play;
        assert_eq!(course(&copy), course(&play));
        assert!(copy.names.white.split_whitespace().eq(["Ann", "Lee"]));
    }
}

#[test]
fn a_board_in_sgf_is_a_misplay_if_the_other_side_acts_next() {
    let board = "PL[W]AE[a:y]AW[f][f][x]AB[s][s][a]";
    let game = |next: &str| read(&format!("(;GM[6];PL[W]DI[31];{board};{next})")).play;
    assert_eq!(game("B[21acst]").game().misplay_count(), 1);
    assert_eq!(game("W[31fcfe]").game().misplay_count(), 0);
}

#[test]
#[ignore = "needs PARLOUR_SHARED"]
fn real_files_give_their_expected_values() {
    for folder in ["imports", "matches"].map(shared) {
        let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
        assert!(table.lines().count() > 1);
        for row in table.lines().skip(1) {
            let row: Vec<&str> = row.split('\t').collect();
            let transcript = transcript::read(&std::fs::read(folder.join(row[0])).unwrap());
            let Transcript { play, remarks, .. } = transcript.expect(row[0]);
            let found = [
                play.rules().length.to_string(),
                play.games().len().to_string(),
                format!("{}-{}", play.score().white, play.score().black),
            ];
            let length = if row[1].is_empty() { "0" } else { row[1] };
            assert_eq!(found, [length, row[2], row[3]], "{}", row[0]);
            assert!(
                remarks.is_empty() || row[4] == "made for Parlour",
                "{remarks:?}"
            );
            assert_survives(&play);
        }
    }
    let [xg, sgf] =
        ["imports/b.xg", "imports/b.sgf"].map(|name| std::fs::read(shared(name)).unwrap());
    let [xg, sgf] = [xg, sgf].map(|bytes| transcript::read(&bytes).unwrap().play);
    assert_eq!((&xg.names, course(&xg)), (&sgf.names, course(&sgf)));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_match_reads_back_from_sgf(seed: u64, before in 0..40usize, actions in 0..1500usize) {
        let earlier = random_match(Match::new(some_rules(seed)), seed, before.saturating_sub(20));
        let play = random_match(Match::from_setup(earlier.game().snapshot()).unwrap(), !seed, actions);
        let text = sgf::write(&play, None);
        prop_assert_eq!(course(&read(&text).play), course(&play), "{}", text);
    }

    #[test]
    fn whatever_is_made_of_a_spoilt_file_can_be_saved(seed: u64, slips: [(usize, u8); 4]) {
        let play = random_match(Match::new(Rules::match_to(7)), seed, 900);
        for text in [mat::write(&play, &[]), sgf::write(&play, None)] {
            let mut bytes = text.into_bytes();
            for (at, pick) in slips {
                let (at, like) = (at % bytes.len(), (at / 2 + usize::from(pick)) % bytes.len());
                bytes[at] = bytes[like];
            }
            if let Ok(Transcript { play, .. }) = transcript::read(&bytes) {
                prop_assert_eq!(saved_again(&play), play);
            }
        }
    }
}
