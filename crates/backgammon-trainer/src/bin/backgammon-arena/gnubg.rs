//! GNU Backgammon as an opponent, over its `external` socket.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result};
use backgammon_engine::formats::notation;
use backgammon_engine::rules::Turn;
use backgammon_engine::{Dice, Play, Position};

pub struct Gnubg(BufReader<TcpStream>);

impl Gnubg {
    pub fn connect(port: u16) -> Result<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("gnubg is not listening on port {port}"))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(60)))?;
        Ok(Self(BufReader::new(stream)))
    }

    /// Asks for a play, of a roll that has one, and checks that it is legal.
    pub fn play(&mut self, position: &Position, dice: Dice) -> Result<Play> {
        self.0
            .get_mut()
            .write_all(board(position, dice).as_bytes())?;
        let mut answer = String::new();
        self.0.read_line(&mut answer)?;
        let complaint = || format!("gnubg answered {answer:?} to {}", board(position, dice));
        let steps =
            notation::parse(&Turn::new(*position, dice), answer.trim()).with_context(complaint)?;
        let after = steps
            .iter()
            .try_fold(*position, |position, &step| position.step(step));
        let mut plays = position.legal_plays(dice).into_iter();
        plays
            .find(|play| Some(*play.after()) == after)
            .with_context(complaint)
    }
}

/// A FIBS board, seen by the mover, in a money game.
fn board(position: &Position, dice: Dice) -> String {
    let (mine, theirs) = (
        position.mine().map(i16::from),
        position.theirs().map(i16::from),
    );
    let points: String = (1..=24)
        .map(|point| format!("{}:", mine[point] - theirs[25 - point]))
        .collect();
    let ([my_off, .., my_bar], [their_off, .., their_bar]) = (mine, theirs);
    let (a, b) = (dice.first(), dice.second());
    format!(
        "board:gnubg:parlour:0:0:0:{}:{points}{my_bar}:1:{a}:{b}:{a}:{b}:1:1:1:0:1:-1:0:25:{my_off}:{their_off}:{my_bar}:{their_bar}:0:0:0:0\n",
        -their_bar
    )
}
