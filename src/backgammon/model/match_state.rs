//! A match with who plays it, its dice, and whether it counts: all that is saved.

use std::collections::BTreeSet;

use backgammon_engine::Win;
use backgammon_engine::formats::FileError;
use backgammon_engine::formats::saved::{self, Saved};
use backgammon_engine::rules::{
    Action, Entry, Event, Game, Match, PerSide, Phase, RuleError, Rules, Seed, Side, Turn, Variant,
};
use records::backgammon::{GameResult, WinKind, Winner};
use serde::{Deserialize, Serialize};

use super::unrecorded::PlayersResult;

/// How many single games are kept together, for Review, Export and one log.
const SERIES: usize = 100;

/// Who sits across the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    #[default]
    Computer,
    /// A second person at this screen.
    Person,
    /// Someone on another machine. Read from a file, this is a person at this screen.
    Remote,
}

/// What is saved beside the match itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Notes {
    opponent: Opponent,
    /// The side of the person whose board this is.
    near: Side,
    /// The dice come from a seed that the player chose.
    seeded: bool,
    /// The names came with the match, and do not follow the chosen player.
    named: bool,
    /// The games, counted from 0, that were set up or had help.
    uncounted: BTreeSet<usize>,
    /// When each game began, in seconds since 1970; 0 if that is not known.
    began: Vec<i64>,
    /// Changes when a saved game is opened, so that its log does not replace the earlier one.
    branch: u16,
    /// Only in the file of the current match, and empty while the match is in memory.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unrecorded: Vec<PlayersResult>,
}

impl Default for Notes {
    fn default() -> Self {
        Self {
            opponent: Opponent::Computer,
            near: Side::White,
            seeded: false,
            named: false,
            uncounted: BTreeSet::new(),
            began: Vec::new(),
            branch: 0,
            unrecorded: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchState {
    play: Match,
    seed: Seed,
    notes: Notes,
}

fn secret_seed() -> Seed {
    Seed::from_bytes(rand::random())
}

impl Default for MatchState {
    fn default() -> Self {
        Self::new(Rules::MONEY, Opponent::Computer)
    }
}

impl MatchState {
    /// A new match.
    pub fn new(rules: Rules, opponent: Opponent) -> Self {
        Self {
            play: Match::new(rules),
            seed: secret_seed(),
            notes: Notes {
                opponent,
                ..Notes::default()
            },
        }
    }

    /// Plays on from a match that was set up or played elsewhere. Its games so far do not count.
    pub fn adopt(play: Match, opponent: Opponent, near: Side) -> Self {
        let notes = Notes {
            opponent,
            near,
            named: !play.names.white.is_empty() || !play.names.black.is_empty(),
            uncounted: (0..play.games().len()).collect(),
            ..Notes::default()
        };
        Self {
            play,
            seed: secret_seed(),
            notes,
        }
    }

    /// Takes the dice from `phrase`, so that they can be foreseen and no game counts.
    pub fn seeded(self, phrase: &str) -> Self {
        Self {
            seed: Seed::from_phrase(phrase),
            notes: Notes {
                seeded: true,
                ..self.notes
            },
            ..self
        }
    }

    /// With the dice of `other`, if the player chose their seed.
    pub fn seeded_like(mut self, other: &Self) -> Self {
        if other.notes.seeded {
            (self.seed, self.notes.seeded) = (other.seed.clone(), true);
        }
        self
    }

    pub fn read(bytes: &[u8]) -> Result<Self, FileError> {
        Ok(Self::read_with_results(bytes)?.0)
    }

    pub fn read_with_results(bytes: &[u8]) -> Result<(Self, Vec<PlayersResult>), FileError> {
        let Saved {
            play,
            seed,
            extra: mut notes,
        } = saved::read::<Notes>(bytes)?;
        if notes.opponent == Opponent::Remote {
            notes.opponent = Opponent::Person;
        }
        let (seed, results) = (
            seed.unwrap_or_else(secret_seed),
            std::mem::take(&mut notes.unrecorded),
        );
        Ok((Self { play, seed, notes }, results))
    }

    pub fn write_with_results(mut self, results: Vec<PlayersResult>) -> String {
        self.notes.unrecorded = results;
        self.write()
    }

    pub fn write(&self) -> String {
        saved::write(&Saved {
            play: self.play.clone(),
            seed: Some(self.seed.clone()),
            extra: &self.notes,
        })
    }

    pub fn play(&self) -> &Match {
        &self.play
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    pub fn phase(&self) -> Phase {
        self.play.phase()
    }

    pub fn opponent(&self) -> Opponent {
        self.notes.opponent
    }

    pub fn near(&self) -> Side {
        self.notes.near
    }

    /// The seed of the match's dice, unless two machines make them together.
    pub fn seed(&self) -> Option<&Seed> {
        (self.opponent() != Opponent::Remote).then_some(&self.seed)
    }

    /// The seed of this game's dice.
    pub fn game_seed(&self) -> Seed {
        self.seed.for_game(self.game_index())
    }

    /// A few digits that tell this match from others begun in the same second.
    pub fn tag(&self) -> String {
        match self.notes.branch {
            0 => self.seed.fingerprint()[..4].to_owned(),
            branch => format!("{branch:04x}"),
        }
    }

    /// Goes on with the log of `copy`, if that is of the same players.
    pub(super) fn keep_log_of(&mut self, copy: Self) {
        if copy.play.names == self.play.names {
            (self.seed, self.notes.branch) = (copy.seed, copy.notes.branch);
            self.notes.began = copy.notes.began;
        }
    }

    /// The same match, with a log of its own from here on.
    pub fn branched(mut self) -> Self {
        self.notes.branch = rand::random_range(1..=u16::MAX);
        self
    }

    /// What a review may see. Looking at a game that still counts would be help.
    pub fn past(&self) -> Match {
        let finished = self.play.finished_part().filter(|_| self.counts());
        finished.unwrap_or_else(|| self.play.clone())
    }

    /// What the library keeps of the finished games, and whether the player had help in it:
    /// the match, or the last of single games. It keeps nothing that began from a set-up.
    pub fn to_keep(&self) -> Option<(Match, bool)> {
        let mut play = self.play.finished_part()?;
        let end = play.games().len();
        if !play.rules().is_match() {
            play.forget_finished_games();
        }
        let games = end - play.games().len()..end;
        let is_helped = self.opponent() == Opponent::Computer
            && self.notes.uncounted.range(games).next().is_some();
        let is_played_here = self.beginnings().next().is_some();
        (is_played_here && play.games()[0].began_at_start()).then_some((play, is_helped))
    }

    /// What decides the computer's misjudgements: chance, unless the match is to be repeatable.
    pub fn noise_seed(&self) -> u64 {
        if self.notes.seeded { 0 } else { rand::random() }
    }

    fn game_index(&self) -> usize {
        self.play.games().len() - 1
    }

    /// When each game began, as far as that is known, with its number from 1.
    pub fn beginnings(&self) -> impl Iterator<Item = (usize, i64)> {
        (1..)
            .zip(self.notes.began.iter().copied())
            .filter(|&(_, time)| time != 0)
    }

    /// Whether a person at this screen plays `side`.
    pub fn is_local(&self, side: Side) -> bool {
        side == self.near() || self.opponent() == Opponent::Person
    }

    pub fn is_computer(&self, side: Side) -> bool {
        side != self.near() && self.opponent() == Opponent::Computer
    }

    /// The side that a command at this screen speaks for.
    pub fn speaker(&self) -> Side {
        self.phase()
            .actor()
            .filter(|&side| self.is_local(side))
            .unwrap_or(self.near())
    }

    /// Whether replacing this would lose anything.
    pub fn has_begun(&self) -> bool {
        self.play.score() != PerSide::default()
            || !self.game().history().is_empty()
            || !self.game().began_at_start()
    }

    /// Where this game's history has the last play that was a choice at this screen.
    pub fn last_choice(&self) -> Option<usize> {
        self.game().history().iter().rposition(|entry| {
            matches!(entry.event, Event::Played { dice, .. } if self.is_local(entry.side)
                && !Turn::new(entry.board.position(entry.side), dice).is_forced())
        })
    }

    /// Hands the far side to someone else. A game that has begun then no longer counts.
    pub fn set_opponent(&mut self, opponent: Opponent) {
        if self.notes.opponent != opponent && !self.game().history().is_empty() {
            self.stop_counting();
        }
        if self.notes.opponent != Opponent::Computer {
            self.notes.uncounted.extend(0..self.game_index());
        }
        self.notes.named &= opponent == Opponent::Person;
        self.notes.opponent = opponent;
    }

    /// Plays by `rules` instead, if no die has been thrown yet.
    pub fn change_rules(&mut self, rules: Rules, variant: Variant) {
        if self.opponent() != Opponent::Remote
            && self.notes.uncounted.is_empty()
            && !self.has_begun()
        {
            let names = std::mem::take(&mut self.play.names);
            self.play = Match::of_variant(rules, variant);
            self.play.names = names;
        }
    }

    /// Names the two sides, unless the match brought names of its own.
    pub fn set_names(&mut self, near: String, far: String) {
        if !self.notes.named {
            self.play.names[self.notes.near] = near;
            self.play.names[self.notes.near.other()] = far;
        }
    }

    /// Keeps this game out of the player's history.
    pub fn stop_counting(&mut self) {
        self.notes.uncounted.insert(self.game_index());
    }

    /// Whether this game goes into the history of a named player.
    pub fn counts(&self) -> bool {
        self.opponent() == Opponent::Computer
            && !self.notes.seeded
            && !self.notes.uncounted.contains(&self.game_index())
    }

    /// The match after `action`. A new game takes its optional rules from `options`.
    pub fn after(&self, side: Side, action: Action, options: Rules) -> Result<Match, RuleError> {
        let mut play = self.play.clone();
        match action {
            Action::NextGame => play.next_game_under(options)?,
            action => play.apply(side, action)?,
        }
        Ok(play)
    }

    /// Moves on to `play`, a later state of this match, and says what is new in its current game.
    pub fn move_on_to(&mut self, mut play: Match, now: i64) -> Vec<Entry> {
        let same_game = play.games().len() == self.play.games().len();
        let known = if same_game {
            self.game().history().len()
        } else {
            0
        };
        let news = play
            .game()
            .history()
            .iter()
            .skip(known)
            .cloned()
            .collect::<Vec<_>>();
        if self.opponent() != Opponent::Remote {
            play.names = self.play.names.clone();
        }
        self.play = play;
        self.end_long_series();
        if !news.is_empty() && self.notes.began.len() <= self.game_index() {
            self.notes.began.resize(self.game_index(), 0);
            self.notes.began.push(now);
        }
        news
    }

    /// Single games would pile up for ever, so now and then only their score is carried on.
    fn end_long_series(&mut self) {
        let is_endless = !self.play.rules().is_match() && self.opponent() != Opponent::Remote;
        if is_endless && self.game_index() >= SERIES && self.game().history().is_empty() {
            self.seed = self.game_seed();
            self.notes.uncounted.clear();
            self.notes.began.clear();
            self.play.forget_finished_games();
        }
    }

    /// What the history should record, once a game that counts is over.
    pub fn result(&self, now: i64) -> Option<GameResult> {
        let outcome = self.game().outcome().filter(|_| self.counts())?;
        Some(GameResult {
            uid: self.game_seed().fingerprint(),
            finished_at: now,
            winner: if outcome.winner == self.near() {
                Winner::Player
            } else {
                Winner::Computer
            },
            kind: match outcome.win {
                Win::Single => WinKind::Single,
                Win::Gammon => WinKind::Gammon,
                Win::Backgammon => WinKind::Backgammon,
            },
            points: outcome.points,
            won_match: self.play.winner().is_some() && self.notes.uncounted.is_empty(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn act(state: &mut MatchState, side: Side, action: Action) {
        let play = state.after(side, action, Rules::MONEY).unwrap();
        state.move_on_to(play, 1000);
    }

    fn forfeited(mut state: MatchState) -> Option<(Winner, u32, bool)> {
        act(&mut state, Side::White, Action::Forfeit);
        state
            .result(0)
            .map(|result| (result.winner, result.points, result.won_match))
    }

    #[test]
    fn a_match_that_is_rejoined_keeps_its_log() {
        let mut copy = MatchState::new(Rules::match_to(3), Opponent::Remote);
        act(&mut copy, Side::White, Action::Forfeit);
        let mut state = MatchState::adopt(copy.play().clone(), Opponent::Remote, Side::White);
        state.keep_log_of(copy.clone());
        let log = |state: &MatchState| (state.tag(), state.beginnings().collect::<Vec<_>>());
        assert_eq!(log(&state), (copy.tag(), vec![(1, 1000)]));
    }

    #[test]
    fn only_unhelped_games_against_the_computer_count() {
        let new = |opponent| MatchState::new(Rules::match_to(3), opponent);
        assert_eq!(
            forfeited(new(Opponent::Computer)),
            Some((Winner::Computer, 3, true))
        );
        assert_eq!(forfeited(new(Opponent::Person)), None);
        assert_eq!(forfeited(new(Opponent::Computer).seeded("1")), None);
        assert_eq!(
            forfeited(MatchState::adopt(
                Match::new(Rules::MONEY),
                Opponent::Computer,
                Side::White
            )),
            None
        );
    }

    #[test]
    fn a_hinted_game_spoils_the_match_but_not_the_next_game() {
        let mut state = MatchState::new(Rules::match_to(5), Opponent::Computer);
        state.stop_counting();
        act(&mut state, Side::White, Action::Forfeit);
        assert_eq!(state.result(0), None);
        act(&mut state, Side::White, Action::NextGame);
        assert_eq!(forfeited(state), Some((Winner::Computer, 3, false)));
    }

    #[test]
    fn games_between_two_people_spoil_the_match() {
        let mut state = MatchState::new(Rules::match_to(5), Opponent::Person);
        act(&mut state, Side::White, Action::Forfeit);
        act(&mut state, Side::White, Action::NextGame);
        state.set_opponent(Opponent::Computer);
        assert_eq!(forfeited(state), Some((Winner::Computer, 3, false)));
    }

    #[test]
    fn a_review_leaves_out_a_running_game_that_counts() {
        let mut state = MatchState::new(Rules::match_to(5), Opponent::Computer);
        act(&mut state, Side::White, Action::Forfeit);
        act(&mut state, Side::White, Action::NextGame);
        assert_eq!(state.past().games().len(), 1);
        state.stop_counting();
        assert_eq!(state.past().games().len(), 2);
    }

    #[test]
    fn endless_single_games_keep_their_score_and_get_fresh_dice() {
        let (mut state, mut seeds) = (MatchState::default(), BTreeSet::new());
        for _ in 0..2 * SERIES {
            assert!(seeds.insert(state.game_seed().fingerprint()));
            act(&mut state, Side::White, Action::Forfeit);
            act(&mut state, Side::White, Action::NextGame);
        }
        assert_eq!(state.play().games().len(), 1);
        assert_eq!(state.play().score().black, 6 * SERIES as u32);
        assert!(state.counts() && state.has_begun());
        assert_eq!(MatchState::read(state.write().as_bytes()), Ok(state));
    }

    #[test]
    fn a_saved_session_reads_back_the_same() {
        let mut state = MatchState::new(Rules::match_to(5), Opponent::Person).seeded("7");
        let roll = state.game_seed().next_roll(state.game());
        act(&mut state, Side::White, roll);
        assert_eq!(state.beginnings().collect::<Vec<_>>(), [(1, 1000)]);
        assert_eq!(MatchState::read(state.write().as_bytes()), Ok(state));
    }
}
