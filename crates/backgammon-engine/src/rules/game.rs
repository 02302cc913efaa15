//! One game, from its set-up to its outcome.

use std::collections::BTreeMap;

use super::outcome::worst_loss;
use super::{
    Action, Board, Cube, Ending, Entry, Event, IllegalMove, Outcome, PerSide, Phase, Resignation,
    RuleError, Rules, Setup, SetupError, Side, Stage, Turn, Variant,
};
use crate::{Dice, Win};

#[derive(Clone, Debug, PartialEq, Eq)]
enum State {
    Opening,
    Roll(Side),
    Move(Side, Turn),
    Doubling(Side),
    Over(Outcome),
}

/// A game and its history. It is played through [`Match`](super::Match).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    setup: Setup,
    variant: Variant,
    /// The checkers when the turn began.
    board: Board,
    cube: Cube,
    state: State,
    resignation: Option<Resignation>,
    history: Vec<Entry>,
    /// The board after each illegal play, by its place in the history.
    misplays: BTreeMap<usize, Board>,
}

impl Game {
    /// A game at a set-up that the rules themselves have made.
    pub(crate) fn start(mut setup: Setup, variant: Variant) -> Self {
        setup.rules.jacoby &= !variant.cubeless;
        let state = match &setup.stage {
            Stage::Opening => State::Opening,
            Stage::Roll(side) | Stage::Doubling(side) => State::Roll(*side),
            Stage::Move { side, dice, unused } => {
                let position = setup.board.position(*side);
                State::Move(*side, Turn::with_unused(position, *dice, unused.clone()))
            }
        };
        Self {
            board: setup.board,
            cube: setup.cube,
            state,
            resignation: None,
            history: Vec::new(),
            misplays: BTreeMap::new(),
            setup,
            variant,
        }
    }

    /// A game at any set-up, if it is possible.
    pub(crate) fn from_setup(setup: Setup, variant: Variant) -> Result<Self, SetupError> {
        setup.check()?;
        let mut game = Self::start(setup, variant);
        if let Stage::Doubling(side) = game.setup.stage {
            game.apply(side, Action::Double)
                .map_err(|_| SetupError::Offer)?;
        }
        if let Some(offer) = game.setup.resignation {
            game.apply(offer.by, Action::Resign(offer.win))
                .map_err(|_| SetupError::Offer)?;
        }
        game.history.clear();
        Ok(game)
    }

    /// Where the game began, with the rules and the score before it.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.setup.rules
    }

    /// How the match differs from the usual game.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether the game began as the games of its variant do, and was not set up.
    pub fn began_at_start(&self) -> bool {
        let (setup, start) = (&self.setup, self.variant.setup(self.rules()));
        (setup.board, setup.cube, &setup.stage) == (start.board, start.cube, &start.stage)
    }

    /// Whether this game is played with the cube at all.
    pub fn has_cube(&self) -> bool {
        !self.variant.cubeless && !self.setup.crawford_game && self.rules().length != 1
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        match (self.resignation, &self.state) {
            (Some(offer), _) => Phase::Resigning(offer),
            (None, State::Opening) => Phase::Opening,
            (None, State::Roll(side)) => Phase::Roll(*side),
            (None, State::Move(side, _)) => Phase::Move(*side),
            (None, State::Doubling(side)) => Phase::Doubled(side.other()),
            (None, State::Over(_)) => Phase::Over,
        }
    }

    /// The side whose turn it is, even while the other considers an offer.
    pub fn on_roll(&self) -> Option<Side> {
        match self.state {
            State::Opening | State::Over(_) => None,
            State::Roll(side) | State::Move(side, _) | State::Doubling(side) => Some(side),
        }
    }

    /// The checkers now, with the steps of an open turn made.
    pub fn board(&self) -> Board {
        match &self.state {
            State::Move(side, turn) => Board::seen_by(*side, *turn.position()),
            _ => self.board,
        }
    }

    /// The cube. While a double awaits its answer it shows the old value.
    pub fn cube(&self) -> Cube {
        self.cube
    }

    /// The turn of the side on roll, once it has rolled.
    pub fn turn(&self) -> Option<&Turn> {
        match &self.state {
            State::Move(_, turn) => Some(turn),
            _ => None,
        }
    }

    /// All that has happened since the set-up, oldest first.
    pub fn history(&self) -> &[Entry] {
        &self.history
    }

    /// The board that the entry at `index` of the history left, if that is an illegal play
    /// which a [transcript](crate::formats::transcript) lets stand. The entry has no steps.
    pub fn misplay(&self, index: usize) -> Option<Board> {
        self.misplays.get(&index).copied()
    }

    /// How many [misplays](Self::misplay) there are.
    pub fn misplay_count(&self) -> usize {
        self.misplays.len()
    }

    /// Whether only the result is known, as for a game of a transcript that could not be followed.
    pub fn is_result_only(&self) -> bool {
        self.history.is_empty() && self.outcome().is_some()
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.state {
            State::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The score of the match, with this game's points once it is over.
    pub fn score(&self) -> PerSide<u32> {
        let mut score = self.setup.score;
        if let Some(outcome) = self.outcome() {
            score[outcome.winner] = score[outcome.winner].saturating_add(outcome.points);
        }
        score
    }

    /// The state at the start of this turn, as identifiers give it. A finished
    /// game has the loser on roll.
    pub fn snapshot(&self) -> Setup {
        self.snapshot_with(Turn::restarted)
    }

    /// The state in which `entry`, of this game's history, was a choice: the roll to play, the
    /// double to answer, or else the turn before its roll.
    pub fn snapshot_at(&self, entry: &Entry) -> Setup {
        Setup {
            board: entry.board,
            cube: entry.cube,
            stage: match entry.event {
                Event::Played { dice, .. } => Stage::rolled(entry.side, dice),
                Event::Took | Event::Passed => Stage::Doubling(entry.side.other()),
                _ => Stage::Roll(entry.side),
            },
            resignation: None,
            ..self.setup.clone()
        }
    }

    /// The [`snapshot`](Self::snapshot) to weigh decisions by. A Crawford game is the
    /// only way that a set-up has to say that nobody may double.
    pub(crate) fn snapshot_to_judge(&self) -> Setup {
        Setup {
            crawford_game: self.setup.crawford_game || self.variant.cubeless,
            ..self.snapshot()
        }
    }

    /// The state now, with the steps of an open turn made and their dice used.
    pub fn snapshot_mid_turn(&self) -> Setup {
        self.snapshot_with(Turn::clone)
    }

    fn snapshot_with(&self, view: impl Fn(&Turn) -> Turn) -> Setup {
        let mut board = self.board;
        let stage = match self.state {
            State::Opening => Stage::Opening,
            State::Roll(side) => Stage::Roll(side),
            State::Doubling(side) => Stage::Doubling(side),
            State::Over(outcome) => Stage::Roll(outcome.winner.other()),
            State::Move(side, ref turn) => {
                let turn = view(turn);
                board = Board::seen_by(side, *turn.position());
                let (dice, unused) = (turn.dice(), turn.unused().to_vec());
                Stage::Move { side, dice, unused }
            }
        };
        Setup {
            board,
            cube: self.cube,
            stage,
            resignation: self.resignation,
            ..self.setup
        }
    }

    /// Whether `side` may double now, or why not. A cubeless variant is refused as
    /// [`RuleError::OnePointMatch`], the other match that has no cube.
    pub fn may_double(&self, side: Side) -> Result<(), RuleError> {
        self.check_cube_in_play()?;
        if self.cube.owner == Some(side.other()) {
            return Err(RuleError::NotYourCube);
        }
        self.expect(side, Phase::Roll(side))
    }

    /// What `side` would lose by forfeiting now: the most that it still can.
    pub fn forfeit_outcome(&self, side: Side) -> Outcome {
        let win = worst_loss(&self.board, side);
        self.score_win(side.other(), win, Ending::Forfeited)
    }

    /// What `side` would lose by forfeiting for `win`, or for less if it cannot lose so much.
    pub fn forfeit_outcome_for(&self, side: Side, win: Win) -> Outcome {
        let win = win.min(worst_loss(&self.board, side));
        Outcome {
            cut_by_jacoby: None,
            ..self.score_win(side.other(), win, Ending::Forfeited)
        }
    }

    pub(super) fn forfeit_for(&mut self, side: Side, win: Win) -> Result<(), RuleError> {
        self.forfeit(side)?;
        self.state = State::Over(self.forfeit_outcome_for(side, win));
        Ok(())
    }

    /// The game as it was before the entry at `index` of its history.
    pub(super) fn before(&self, index: usize) -> Option<Self> {
        let mut game = Self::from_setup(self.setup.clone(), self.variant).ok()?;
        for earlier in 0..self.history.get(..index)?.len() {
            game.repeat(self, earlier).ok()?;
        }
        Some(game)
    }

    /// Does here what the entry at `index` did in `original`.
    pub(crate) fn repeat(&mut self, original: &Self, index: usize) -> Result<(), RuleError> {
        let entry = &original.history[index];
        match original.misplay(index) {
            Some(board) => self.let_stand(entry.side, board),
            None => self.apply(entry.side, entry.event.action()),
        }
    }

    /// Ends the turn on `board`, whatever the dice allow. No [`Action`] can do this.
    pub(crate) fn let_stand(&mut self, side: Side, board: Board) -> Result<(), RuleError> {
        let dice = self.turn_of(side)?.dice();
        if board.position(side.other()).win().is_some() {
            return Err(RuleError::GameOver);
        }
        self.misplays.insert(self.history.len(), board);
        let steps = Vec::new();
        self.record(side, Event::Played { dice, steps });
        self.hand_over(side, board);
        Ok(())
    }

    /// Gives a game in which nothing has happened to `winner`.
    pub(crate) fn award(&mut self, winner: Side) -> Result<(), RuleError> {
        if !self.history.is_empty() || self.outcome().is_some() {
            return Err(RuleError::AlreadyRolled);
        }
        self.resignation = None;
        self.state = State::Over(self.score_win(winner, Win::Single, Ending::Resigned));
        Ok(())
    }

    /// How the game after this begins at `score`, with the Jacoby rule and automatic doubles
    /// as `options` has them.
    pub(crate) fn next_setup(&self, options: Rules, score: PerSide<u32>) -> Setup {
        let rules = Rules {
            jacoby: options.jacoby,
            automatic_doubles: options.automatic_doubles,
            ..self.rules()
        };
        let crawford_game = rules.crawford
            && rules.has_one_side_at_match_point(score)
            && !rules.has_one_side_at_match_point(self.setup.score);
        Setup {
            score,
            crawford_game,
            ..self.variant.setup(rules)
        }
    }

    /// What accepting `offer` would score.
    pub fn resignation_outcome(&self, offer: Resignation) -> Outcome {
        self.score_win(offer.by.other(), offer.win, Ending::Resigned)
    }

    /// Replaces the points of a finished game by those that a file gives it.
    pub(crate) fn override_points(&mut self, points: u32) {
        if let State::Over(outcome) = &mut self.state {
            outcome.points = points;
            // The points are all that a file says of how much a forfeit was for.
            if outcome.ending == Ending::Forfeited
                && let Some(win) = Win::with_multiplier(points / outcome.cube)
            {
                (outcome.win, outcome.cut_by_jacoby) = (win, None);
            }
        }
    }

    pub(crate) fn apply(&mut self, side: Side, action: Action) -> Result<(), RuleError> {
        match action {
            Action::OpeningRoll(dice) => self.roll_to_open(side, dice),
            Action::Roll(dice) => self.roll(side, dice),
            Action::Move(steps) => Ok(self.turn_of(side)?.advance(&steps)?),
            Action::BackUp => {
                let step = self.turn_of(side)?.back_up();
                step.map(drop).ok_or(RuleError::NothingToBackUp)
            }
            Action::RestartTurn => {
                self.apply(side, Action::BackUp)?;
                self.turn_of(side).map(|turn| *turn = turn.restarted())
            }
            Action::EndTurn => {
                let turn = self.turn_of(side)?.clone();
                self.end_turn(side, &turn)
            }
            Action::Play(steps) => {
                let mut turn = self.turn_of(side)?.restarted();
                turn.advance(&steps)?;
                self.end_turn(side, &turn)
            }
            Action::Double => self.double(side),
            Action::Take => self.take(side),
            Action::Pass => self.pass(side),
            Action::Resign(win) => self.resign(side, win),
            Action::AcceptResignation => self.accept_resignation(side),
            Action::DeclineResignation => self
                .answer_resignation(side, Event::DeclinedResignation)
                .map(drop),
            Action::Forfeit => self.forfeit(side),
            Action::NextGame => Err(RuleError::GameNotOver),
        }
    }

    fn roll_to_open(&mut self, side: Side, dice: PerSide<u8>) -> Result<(), RuleError> {
        self.expect(side, Phase::Opening)?;
        let roll = Dice::new(dice.white, dice.black).ok_or(RuleError::BadDie)?;
        let doubled =
            roll.is_double() && self.rules().automatic_doubles && self.check_cube_in_play().is_ok();
        let starter = if dice.white >= dice.black {
            Side::White
        } else {
            Side::Black
        };
        self.record(starter, Event::OpeningRoll { dice, doubled });
        if doubled {
            self.cube.value *= 2;
        } else if !roll.is_double() {
            self.begin_turn(starter, roll);
        }
        Ok(())
    }

    fn roll(&mut self, side: Side, dice: Dice) -> Result<(), RuleError> {
        self.expect(side, Phase::Roll(side))?;
        self.record(side, Event::Rolled(dice));
        self.begin_turn(side, dice);
        Ok(())
    }

    fn begin_turn(&mut self, side: Side, dice: Dice) {
        self.state = State::Move(side, Turn::new(self.board.position(side), dice));
    }

    fn turn_of(&mut self, side: Side) -> Result<&mut Turn, RuleError> {
        self.expect(side, Phase::Move(side))?;
        match &mut self.state {
            State::Move(_, turn) => Ok(turn),
            _ => Err(RuleError::NotRolled),
        }
    }

    fn end_turn(&mut self, side: Side, turn: &Turn) -> Result<(), RuleError> {
        if !turn.is_complete() {
            return Err(IllegalMove::Unfinished.into());
        }
        let (dice, steps) = (turn.dice(), turn.steps().to_vec());
        self.record(side, Event::Played { dice, steps });
        self.hand_over(side, Board::seen_by(side, *turn.position()));
        Ok(())
    }

    fn hand_over(&mut self, side: Side, board: Board) {
        self.board = board;
        self.state = match board.position(side).win() {
            Some(win) => State::Over(self.score_win(side, win, Ending::BorneOff)),
            None => State::Roll(side.other()),
        };
    }

    fn check_cube_in_play(&self) -> Result<(), RuleError> {
        if self.variant.cubeless {
            Err(RuleError::OnePointMatch)
        } else if self.setup.crawford_game {
            Err(RuleError::CrawfordGame)
        } else if self.rules().length == 1 {
            Err(RuleError::OnePointMatch)
        } else if self.cube.value >= Cube::MAX {
            Err(RuleError::CubeAtLimit)
        } else {
            Ok(())
        }
    }

    fn double(&mut self, side: Side) -> Result<(), RuleError> {
        self.may_double(side)?;
        self.record(side, Event::Doubled);
        self.state = State::Doubling(side);
        Ok(())
    }

    fn take(&mut self, side: Side) -> Result<(), RuleError> {
        self.expect(side, Phase::Doubled(side))?;
        self.record(side, Event::Took);
        self.cube = Cube {
            value: self.cube.value * 2,
            owner: Some(side),
        };
        self.state = State::Roll(side.other());
        Ok(())
    }

    fn pass(&mut self, side: Side) -> Result<(), RuleError> {
        self.expect(side, Phase::Doubled(side))?;
        self.record(side, Event::Passed);
        self.state = State::Over(self.score_win(side.other(), Win::Single, Ending::Passed));
        Ok(())
    }

    fn resign(&mut self, side: Side, win: Win) -> Result<(), RuleError> {
        match self.phase() {
            Phase::Opening | Phase::Roll(_) | Phase::Move(_) => {}
            Phase::Doubled(_) => return Err(RuleError::DoublePending),
            Phase::Resigning(_) => return Err(RuleError::ResignationPending),
            Phase::Over => return Err(RuleError::GameOver),
        }
        self.record(side, Event::Resigned(win));
        self.resignation = Some(Resignation { by: side, win });
        Ok(())
    }

    fn accept_resignation(&mut self, side: Side) -> Result<(), RuleError> {
        let offer = self.answer_resignation(side, Event::AcceptedResignation)?;
        self.state = State::Over(self.resignation_outcome(offer));
        Ok(())
    }

    fn answer_resignation(&mut self, side: Side, answer: Event) -> Result<Resignation, RuleError> {
        let offer = self.resignation.ok_or(RuleError::NothingOffered)?;
        self.expect(side, Phase::Resigning(offer))?;
        self.record(side, answer);
        self.resignation = None;
        Ok(offer)
    }

    fn forfeit(&mut self, side: Side) -> Result<(), RuleError> {
        if self.outcome().is_some() {
            return Err(RuleError::GameOver);
        }
        self.record(side, Event::Forfeited);
        self.resignation = None;
        self.state = State::Over(self.forfeit_outcome(side));
        Ok(())
    }

    /// Says why `side` cannot do what belongs to the phase `wanted`, if it cannot.
    fn expect(&self, side: Side, wanted: Phase) -> Result<(), RuleError> {
        let phase = self.phase();
        Err(match (phase, wanted) {
            (Phase::Over, _) => RuleError::GameOver,
            _ if phase.actor() == Some(side.other()) => RuleError::NotYourTurn,
            _ if phase == wanted => return Ok(()),
            (Phase::Resigning(_), _) => RuleError::ResignationPending,
            (Phase::Doubled(_), _) => RuleError::DoublePending,
            (_, Phase::Doubled(_)) => RuleError::NothingOffered,
            (Phase::Move(_), _) | (_, Phase::Opening) => RuleError::AlreadyRolled,
            _ => RuleError::NotRolled,
        })
    }

    fn score_win(&self, winner: Side, win: Win, ending: Ending) -> Outcome {
        let rules = self.rules();
        let is_cut = rules.jacoby && !rules.is_match() && self.cube.owner.is_none();
        let paid = if is_cut { Win::Single } else { win };
        Outcome {
            winner,
            ending,
            win: paid,
            cut_by_jacoby: (paid != win).then_some(win),
            cube: self.cube.value,
            points: self.cube.value * paid.multiplier(),
        }
    }

    fn record(&mut self, side: Side, event: Event) {
        self.history.push(Entry {
            side,
            board: self.board,
            cube: self.cube,
            event,
        });
    }
}
