//! Position ID, Match ID, XGID and the diagram.

use backgammon_engine::formats::{IdError, IdField, diagram, ids, position_id};
use backgammon_engine::rules::{Match, PerSide, Phase, Rules, Setup, SetupError, Side, Stage};
use backgammon_engine::{Position, PositionError};
use proptest::prelude::*;

use crate::support::{random_match, roll_and_play, seeded, some_rules};

const START: &str = "-b----E-C---eE---c-e----B-";

#[test]
fn position_ids_match_gnubg() {
    assert_eq!(position_id::write(&Position::START), "4HPwATDgc/ABMA");
    let mut play = Match::new(Rules::MONEY);
    roll_and_play(&mut play, Side::White, "31", "8/5 6/5");
    let after = play.game().board().position(Side::Black);
    assert_eq!(position_id::parse("sGfwATDgc/ABMA"), Ok(after));
}

#[test]
fn xgids_and_match_ids_match_gnubg() {
    let cases = [
        (
            "-b----E-C---eE---c-e----B-:0:0:1:52:0:0:1:0:9",
            "4HPwATDgc/ABMA:cIkKAAAAAAAA",
        ),
        (
            "aa--BBBB----dE---d-e----AA:1:1:1:00:2:4:0:9:9",
            "4PPgAVDYNvABUA:UQkgAUAAEAAE",
        ),
        (
            "aa--BBBB----dE---d-e----AA:0:0:-1:63:6:4:1:7:9",
            "2DbwAVDg8+ABUA:sAHvAEAAMAAE",
        ),
    ];
    for (xgid, gnubg) in cases {
        assert_eq!(ids::gnubg_id(&ids::parse(xgid).unwrap()), gnubg);
        assert_eq!(
            ids::xgid(&ids::parse(gnubg).unwrap()),
            format!("XGID={xgid}")
        );
    }
}

#[test]
fn an_identifier_is_found_in_pasted_text() {
    let expected = ids::parse("4PPgAVDYNvABUA:UQkgAUAAEAAE").unwrap();
    for text in [
        " 4PPgAVDYNvABUA:UQkgAUAAEAAE\r\n",
        "4PPgAVDYNvABUA UQkgAUAAEAAE",
        " GNU Backgammon  Position ID: 4PPgAVDYNvABUA\n   Match ID   : UQkgAUAAEAAE\n +13-14",
        "xgid=aa--BBBB----dE---d-e----AA:1:1:1:00:2:4:0:9:10\n\nX:Player 1   O:Player 2",
        &diagram::write(&expected, &PerSide::default()),
    ] {
        assert_eq!(ids::parse(text).as_ref(), Ok(&expected), "{text}");
    }
}

#[test]
fn impossible_identifiers_are_refused() {
    let xgid = |board: &str, rest: &str| ids::parse(&format!("XGID={board}:{rest}")).unwrap_err();
    let (mover, count) = (true, 16);
    let crowded = PositionError::TooManyCheckers { mover, count };
    assert_eq!(
        xgid(&START.replace('C', "D"), "0:0:1:00:0:0:0:0:10"),
        crowded.into()
    );
    assert_eq!(
        xgid(&START[1..], "0:0:1:00:0:0:0:0:10"),
        IdError::Field(IdField::Board)
    );
    assert_eq!(
        xgid(START, "0:0:1:72:0:0:0:0:10"),
        IdError::Field(IdField::Dice)
    );
    assert_eq!(
        xgid(START, "0:0:0:00:0:0:0:0:10"),
        IdError::Field(IdField::Turn)
    );
    assert_eq!(
        xgid(START, "10:1:1:00:0:0:0:0:10"),
        SetupError::CubeValue.into()
    );
    assert_eq!(
        xgid(START, "0:0:1:00:7:0:0:7:10"),
        SetupError::MatchOver.into()
    );
    assert_eq!(xgid(START, "0:0:1:B:0:0:2:0:10"), IdError::Beaver);
    assert_eq!(xgid(START, "0:0:1"), IdError::Unrecognised);
    assert_eq!(
        ids::parse("AAAAAAAAAAAAAA"),
        Err(PositionError::Empty.into())
    );
    assert_eq!(ids::parse("4HPwATDgc/ABM"), Err(IdError::Unrecognised));
    assert!(matches!(
        ids::parse("//////////////"),
        Err(IdError::Position(_))
    ));
}

#[test]
fn the_diagram_shows_stacks_bar_and_cube() {
    let setup = ids::parse("XGID=aa--BBBB----gE---d-b----AA:1:1:1:52:2:4:0:9:10").unwrap();
    let text = diagram::write(&setup, &PerSide::new("Ann".into(), String::new()));
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(lines[1], " 13 14 15 16 17 18      19 20 21 22 23 24");
    assert_eq!(lines[3], "| X           O    | X | O              X |");
    assert_eq!(lines[9], "| 7                |   |                  |");
    assert_eq!(lines[13], "| O              X | O | X  X  X        O |");
    assert_eq!(lines[16], "X Ann: score 2, pips 158, off 0");
    assert_eq!(lines[18..20], ["Match to 9. Cube 2, X's.", "X to play 52."]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn identifiers_read_back(seed: u64, actions in 1..400usize) {
        let rules = Rules { crawford: true, automatic_doubles: false, ..some_rules(seed) };
        let play = random_match(Match::new(rules), seed, actions);
        prop_assume!(!matches!(play.phase(), Phase::Over | Phase::Opening));
        let mut setup = play.game().snapshot();
        if let Stage::Move { dice, .. } = &mut setup.stage {
            *dice = [dice.high(), dice.low()].try_into().unwrap();
        }
        prop_assert_eq!(&ids::parse(&ids::gnubg_id(&setup)).unwrap(), &setup);
        prop_assert_eq!(ids::parse(&ids::xgid(&setup)), Ok(Setup { resignation: None, ..setup }));
    }
}

#[test]
fn ids_are_read_as_people_paste_them() {
    let (position, id) = ("4PPgAVDYNvABUA", "UQkgAUAAEAAE");
    let xgid = "aa--BBBB----dE---d-e----AA:1:1:1:00:2:4:0:9:10";
    let pasted = [
        format!("XGID: {xgid}"),
        format!("XGID = {xgid}"),
        format!("xgid {xgid}"),
        format!("The XGID is this (XGID={xgid})."),
        format!("{position}\n{id}"),
        format!("{position}\t{id}\r\n"),
        format!("{id}:{position}"),
        format!("Position ID: {position}, Match ID: {id}"),
        format!("MatchID={id};PositionID={position}"),
        format!("GNUBGID={position}:{id}"),
    ];
    for text in pasted {
        assert_eq!(ids::parse(&text), Ok(ids::parse(xgid).unwrap()), "{text}");
    }
}

#[test]
fn an_opengammon_id_is_known_for_what_it_is() {
    let id = "11ccccchhhjjjjj:66666888dddddoo:N0N:65:W:IW:0:0:7:0";
    assert_eq!(ids::parse(id), Err(IdError::Unrecognised));
    assert!(ids::is_opengammon(id) && ids::is_opengammon(&format!("OGID={id}")));
    assert!(!ids::is_opengammon("4PPgAVDYNvABUA:UQkgAUAAEAAE"));
}
