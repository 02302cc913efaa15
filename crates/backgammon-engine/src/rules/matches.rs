//! A series of games with a score.

use super::{Action, Game, PerSide, Phase, RuleError, Rules, Setup, SetupError, Side, Variant};
use crate::Win;

/// A match to some number of points, or single games without end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// The players' names, which may be empty.
    pub names: PerSide<String>,
    /// Never empty; all but the last are over.
    games: Vec<Game>,
}

impl Match {
    /// A match before its first opening roll. A length above
    /// [`Rules::MAX_LENGTH`] is cut down to it.
    pub fn new(rules: Rules) -> Self {
        Self::of_variant(rules, Variant::default())
    }

    /// [`new`](Self::new), for any variant.
    pub fn of_variant(rules: Rules, variant: Variant) -> Self {
        let length = rules.length.min(Rules::MAX_LENGTH);
        Self::starting_with(Game::start(
            variant.setup(Rules { length, ..rules }),
            variant,
        ))
    }

    /// A match that plays on from `setup`.
    pub fn from_setup(setup: Setup) -> Result<Self, SetupError> {
        Self::from_setup_in(setup, Variant::default())
    }

    /// [`from_setup`](Self::from_setup), for any variant.
    pub fn from_setup_in(setup: Setup, variant: Variant) -> Result<Self, SetupError> {
        Game::from_setup(setup, variant).map(Self::starting_with)
    }

    /// The match of these games, of which all but the last must be over, if there is a game.
    pub(crate) fn of_games(names: PerSide<String>, games: Vec<Game>) -> Option<Self> {
        (!games.is_empty()).then_some(Self { names, games })
    }

    fn starting_with(game: Game) -> Self {
        Self {
            names: PerSide::default(),
            games: vec![game],
        }
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.game().rules()
    }

    /// Every game so far, the current one last.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The current game. A finished one stays until [`Action::NextGame`].
    pub fn game(&self) -> &Game {
        self.games.last().expect("a match has a game")
    }

    pub(crate) fn game_mut(&mut self) -> &mut Game {
        self.games.last_mut().expect("a match has a game")
    }

    /// What the current game is waiting for.
    pub fn phase(&self) -> Phase {
        self.game().phase()
    }

    /// The points of all finished games, added to the score at the start.
    pub fn score(&self) -> PerSide<u32> {
        self.game().score()
    }

    /// The side that has reached the length of the match.
    pub fn winner(&self) -> Option<Side> {
        let (rules, score) = (self.rules(), self.score());
        Side::BOTH
            .into_iter()
            .find(|&side| rules.is_reached_by(score[side]))
    }

    /// Does what `side` asks for, or says why not and changes nothing.
    pub fn apply(&mut self, side: Side, action: Action) -> Result<(), RuleError> {
        if action == Action::NextGame && self.phase() == Phase::Over {
            self.next_game_under(self.rules())
        } else {
            self.game_mut().apply(side, action)
        }
    }

    /// [`Action::NextGame`], with the Jacoby rule and automatic doubles as `options`
    /// has them. The length and the Crawford rule stay as they were.
    pub fn next_game_under(&mut self, options: Rules) -> Result<(), RuleError> {
        if self.phase() != Phase::Over {
            return Err(RuleError::GameNotOver);
        }
        if self.winner().is_some() {
            return Err(RuleError::MatchOver);
        }
        let setup = self.game().next_setup(options, self.score());
        self.games.push(Game::start(setup, self.game().variant()));
        Ok(())
    }

    /// Goes on from a finished game to one that a file starts in its own way.
    pub(crate) fn next_game_from(&mut self, setup: Setup) -> Result<(), SetupError> {
        debug_assert_eq!(self.phase(), Phase::Over);
        let game = Game::from_setup(setup, self.game().variant())?;
        self.games.push(game);
        Ok(())
    }

    /// [`Action::Forfeit`], for no more than `win`.
    pub fn forfeit_for(&mut self, side: Side, win: Win) -> Result<(), RuleError> {
        self.game_mut().forfeit_for(side, win)
    }

    /// The match as it was before the entry at `index` of the current game's history.
    pub fn before(&self, index: usize) -> Option<Self> {
        let mut play = self.clone();
        *play.game_mut() = self.game().before(index)?;
        Some(play)
    }

    /// The match up to the end of its last finished game, if it has one.
    pub fn finished_part(&self) -> Option<Self> {
        let count = self.games.len() - usize::from(self.phase() != Phase::Over);
        (count > 0).then(|| Self {
            names: self.names.clone(),
            games: self.games[..count].to_vec(),
        })
    }

    /// Each game by itself, at the score at which it was played.
    pub fn single_games(&self) -> impl Iterator<Item = Self> {
        self.games.iter().map(|game| Self {
            names: self.names.clone(),
            games: vec![game.clone()],
        })
    }

    /// Keeps the current game alone, and with it the score.
    pub fn forget_finished_games(&mut self) {
        self.games.drain(..self.games.len() - 1);
    }

    /// Replaces the points of the game just finished by those that a file gives it.
    pub(crate) fn override_points(&mut self, points: u32) {
        self.game_mut().override_points(points);
    }
}
