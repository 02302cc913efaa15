//! A player's results against the computer.

use rusqlite::params;

use super::{PlayerId, Store};
use crate::Result;

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Winner {
    /// The named player.
    Player,
    /// Their opponent.
    Computer,
}

/// How heavily a game was won. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum WinKind {
    /// A plain win.
    Single = 1,
    /// The loser bore nothing off.
    Gammon = 2,
    /// A gammon with a checker left on the bar or in the winner's home.
    Backgammon = 3,
}

/// The end of one game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct GameResult {
    /// Names the game, so that it counts once however often it is reopened and finished.
    pub uid: String,
    /// Seconds since 1970.
    pub finished_at: i64,
    /// Who won.
    pub winner: Winner,
    /// How heavily.
    pub kind: WinKind,
    /// The points won, cube included.
    pub points: u32,
    /// Whether the game decided a tournament.
    pub won_match: bool,
}

/// What one side has won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Winnings {
    /// Tournaments won.
    pub tournaments: u64,
    /// Games won.
    pub games: u64,
    /// Points from plain wins.
    pub plain_points: u64,
    /// Points from gammons.
    pub gammon_points: u64,
    /// Points from backgammons.
    pub backgammon_points: u64,
}

impl Winnings {
    /// Points from wins of every kind.
    pub fn total_points(&self) -> u64 {
        self.plain_points + self.gammon_points + self.backgammon_points
    }
}

/// Both sides of a player's games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History {
    /// What the player has won.
    pub player: Winnings,
    /// What the computer has won from them.
    pub computer: Winnings,
}

impl Store {
    /// Counts a game, and says whether it did: not if the game has been counted
    /// before, or the player has been removed.
    pub fn record_game(&self, player: PlayerId, result: &GameResult) -> Result<bool> {
        let added = self.connection.execute(
            "INSERT OR IGNORE INTO games SELECT id, ?, ?, ?, ?, ?, ? FROM players WHERE id = ?",
            params![
                result.uid,
                result.finished_at,
                result.winner == Winner::Player,
                result.kind as u8,
                result.points,
                result.won_match,
                player.0,
            ],
        )?;
        Ok(added > 0)
    }

    /// Adds up a player's games.
    pub fn history(&self, player: PlayerId) -> Result<History> {
        Ok(History {
            player: self.winnings(player, Winner::Player)?,
            computer: self.winnings(player, Winner::Computer)?,
        })
    }

    /// Deletes a player's games, and keeps their settings.
    pub fn clear_history(&self, player: PlayerId) -> Result<()> {
        let sql = "DELETE FROM games WHERE player = ?";
        self.connection.execute(sql, [player.0])?;
        Ok(())
    }

    fn winnings(&self, player: PlayerId, winner: Winner) -> Result<Winnings> {
        let sql = "SELECT count(*) FILTER (WHERE won_match), count(*),
                coalesce(sum(points) FILTER (WHERE kind = 1), 0),
                coalesce(sum(points) FILTER (WHERE kind = 2), 0),
                coalesce(sum(points) FILTER (WHERE kind = 3), 0)
            FROM games WHERE player = ? AND player_won = ?";
        let parameters = params![player.0, winner == Winner::Player];
        Ok(self.connection.query_row(sql, parameters, |row| {
            Ok(Winnings {
                tournaments: row.get(0)?,
                games: row.get(1)?,
                plain_points: row.get(2)?,
                gammon_points: row.get(3)?,
                backgammon_points: row.get(4)?,
            })
        })?)
    }
}
