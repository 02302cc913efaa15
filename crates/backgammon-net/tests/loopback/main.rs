//! Real sessions over loopback.

mod line;
mod player;
mod restarts;

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use backgammon_engine::Dice;
use backgammon_engine::rules::{Action, Match, PerSide, Phase, Rules, Side};
use backgammon_net::{End, Event, Fault, JoinCode, MAX_CHAT_CHARS, MAX_WRONG_CODES};

use line::{Line, Tamper};
use player::{Player, wait_until};

const ROLL: Action = Action::Roll(Dice::ALL[0]);

/// A host, and a guest who has joined it over a line that `tamper` meddles with.
fn meet(rules: Rules, tamper: impl Tamper) -> (Player, Player, Line) {
    let (mut host, invitation) = Player::host(rules);
    let line = Line::to(invitation.addresses[0], tamper);
    let mut guest = Player::join(line.address, &invitation.code);
    host.wait_for_start();
    guest.wait_for_start();
    (host, guest, line)
}

fn other_code(code: &JoinCode) -> JoinCode {
    let mut codes = ["AAAAAA", "BBBBBB"].into_iter().filter_map(JoinCode::parse);
    codes.find(|other| other != code).unwrap()
}

/// Plays on, doubling and taking whenever the cube is in the middle.
fn next_action(play: &Match) -> (Side, Action) {
    let (game, side) = (play.game(), play.phase().actor().unwrap_or(Side::Black));
    let action = match play.phase() {
        Phase::Roll(_) if game.may_double(side).is_ok() && game.cube().value == 1 => Action::Double,
        Phase::Opening | Phase::Roll(_) => ROLL,
        Phase::Move(_) => {
            let turn = game.turn().unwrap();
            let best = turn.start().legal_plays(turn.dice()).first().copied();
            Action::Play(best.map_or(Vec::new(), |play| play.steps().to_vec()))
        }
        Phase::Doubled(_) => Action::Take,
        Phase::Resigning(_) => Action::AcceptResignation,
        Phase::Over => Action::NextGame,
    };
    (side, action)
}

/// Plays a match to its end.
fn play_out(host: Player, guest: Player) -> Match {
    let mut players = PerSide::new(host, guest);
    while players.white.play.winner().is_none() {
        let (side, action) = next_action(&players.white.play);
        players[side].session.act(action);
        for side in Side::BOTH {
            players[side].wait_for(|event| matches!(event, Event::Changed(_)));
        }
        assert_eq!(players.white.play, players.black.play);
    }
    players.white.play
}

#[test]
fn a_whole_match_survives_a_line_that_keeps_dropping() {
    let mut count = 0;
    let (host, guest, line) = meet(Rules::match_to(7), move |text: &str| {
        count += 1;
        (count % 97 != 0).then(|| text.to_owned())
    });
    let play = play_out(host, guest);
    assert_eq!(play.names, PerSide::new("Ann".into(), "Bo".into()));
    assert!(play.games().len() > 1 && line.connections() > 2);
}

#[test]
fn dropping_the_line_does_not_get_a_new_roll() {
    for cut_at in ["commit", "share", "reveal"] {
        let mut is_cut = false;
        let (mut host, mut guest, line) = meet(Rules::MONEY, move |text: &str| {
            let cut_now = !is_cut && text.contains(cut_at);
            is_cut |= cut_now;
            (!cut_now).then(|| text.to_owned())
        });
        host.session.act(ROLL);
        guest.wait_for(|event| *event == Event::Interrupted);
        guest.wait_for(|event| matches!(event, Event::Changed(_)));
        host.wait_for(|event| matches!(event, Event::Changed(_)));
        assert_eq!(host.play, guest.play);

        let mut sent = line.transcript();
        sent.retain(|text| text.contains(cut_at));
        assert_eq!(sent, [sent[0].clone(), sent[0].clone()]);
    }
}

#[test]
fn chat_arrives_as_one_bounded_line_and_leaving_is_announced() {
    let (mut host, guest, _line) = meet(Rules::MONEY, |text: &str| Some(text.to_owned()));
    guest.session.say("  ");
    guest.session.say("<b>good</b>\nluck");
    guest.session.say(&"🎲".repeat(10_000));
    for text in ["<b>good</b> luck".to_owned(), "🎲".repeat(MAX_CHAT_CHARS)] {
        let heard = host.wait_for(|event| matches!(event, Event::Chat { .. }));
        assert_eq!(
            heard,
            Event::Chat {
                side: Side::Black,
                text
            }
        );
    }
    drop(guest);
    assert_eq!(host.wait_for_end(), End::Left);
}

#[test]
fn a_bad_message_ends_the_session_and_keeps_the_match() {
    let cases = [
        ("\u{0}not json".to_owned(), Fault::Garbage),
        (r#"{"resume":0}"#.to_owned(), Fault::Garbage),
        ("x".repeat(100_000), Fault::Oversized),
        (
            r#"{"act":{"play":[{"from":24,"die":9}]}}"#.to_owned(),
            Fault::IllegalMove,
        ),
        (r#"{"act":{"roll":[6,6]}}"#.to_owned(), Fault::FalseDice),
    ];
    for (bad, fault) in cases {
        let (mut host, mut guest, _line) = meet(Rules::MONEY, move |text: &str| {
            Some(if text.contains("chat") {
                bad.clone()
            } else {
                text.to_owned()
            })
        });
        guest.session.act(ROLL);
        host.wait_for(|event| matches!(event, Event::Changed(_)));
        let before = host.play.clone();
        guest.session.say("hello");
        assert_eq!(host.wait_for_end(), End::Fault(fault));
        assert_eq!(guest.wait_for_end(), End::Accused(fault));
        assert_eq!((&host.play, &guest.play), (&before, &before));
    }
}

#[test]
fn a_wrong_code_gets_no_game_and_the_right_one_still_does() {
    let (mut host, invitation) = Player::host(Rules::MONEY);
    let (address, code) = (invitation.addresses[0], invitation.code);
    assert_eq!(
        Player::join(address, &other_code(&code)).wait_for_end(),
        End::WrongCode
    );
    assert_eq!(host.wait_for(|_| true), Event::TurnedAway(End::WrongCode));
    let mut guest = Player::join(address, &code);
    guest.wait_for_start();

    for _ in 0..=MAX_WRONG_CODES {
        assert_eq!(
            Player::join(address, &other_code(&code)).wait_for_end(),
            End::Busy
        );
    }
    assert_eq!(Player::join(address, &code).wait_for_end(), End::Busy);
    guest.session.act(ROLL);
    host.wait_for(|event| matches!(event, Event::Changed(_)));
}

#[test]
fn guesses_are_limited_and_then_nothing_listens() {
    let (mut host, invitation) = Player::host_on_a_port_of_its_own();
    let address = invitation.addresses[0];
    for _ in 0..MAX_WRONG_CODES {
        let mut guest = Player::join(address, &other_code(&invitation.code));
        assert_eq!(guest.wait_for_end(), End::WrongCode);
    }
    assert_eq!(host.wait_for_end(), End::TooManyGuesses);
    wait_until(|| TcpListener::bind(address).is_ok());
}

#[test]
fn nothing_listens_once_the_host_has_left() {
    let (host, invitation) = Player::host_on_a_port_of_its_own();
    let address = invitation.addresses[0];
    assert!(TcpListener::bind(address).is_err());
    drop(host);
    wait_until(|| TcpListener::bind(address).is_ok());
}

const STRANGERS: [(&str, End); 2] = [
    ("PARLOUR-BACKGAMMON 2\n", End::Version(2)),
    ("GET / HTTP/1.1\r\n", End::Fault(Fault::Garbage)),
];

#[test]
fn the_host_turns_other_programs_away_and_goes_on_waiting() {
    let (mut host, invitation) = Player::host(Rules::MONEY);
    let _silent = TcpStream::connect(invitation.addresses[0]).unwrap();
    for (greeting, reason) in STRANGERS {
        let mut stream = TcpStream::connect(invitation.addresses[0]).unwrap();
        stream.write_all(greeting.as_bytes()).unwrap();
        assert_eq!(host.wait_for(|_| true), Event::TurnedAway(reason));
    }
    Player::join(invitation.addresses[0], &invitation.code).wait_for_start();
}

#[test]
fn the_guest_says_what_answered_in_place_of_a_host() {
    for (greeting, reason) in STRANGERS.into_iter().chain([("", End::Unreachable)]) {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            BufReader::new(&stream)
                .read_line(&mut String::new())
                .unwrap();
            stream.write_all(greeting.as_bytes()).unwrap();
        });
        let mut guest = Player::join(address, &JoinCode::parse("AAAAAA").unwrap());
        assert_eq!(guest.wait_for_end(), reason);
    }
}
