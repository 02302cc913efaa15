//! One question of practice, on a board of its own. White has the decision.

use backgammon_engine::rules::{Action, Game, Match, Phase, Side};
use shell::i18n::{gettext, gettext_f, sentences};
use shell::task;

use crate::model::clicks::{self, Hand, Intent};
use crate::model::hint::Lapse;
use crate::model::look::Numbering;
use crate::model::scene::{Input, Scene};
use crate::model::{MatchState, Opponent, Settings, view, words};

const SIDE: Side = Side::White;

#[derive(Clone)]
pub struct Attempt {
    state: MatchState,
    settings: Settings,
    selected: Option<u8>,
    is_swapped: bool,
}

/// How an answer is judged.
pub struct Marks {
    /// Whether a review would have let it pass.
    pub is_right: bool,
    pub title: String,
    pub text: String,
    pub scene: Scene,
}

impl Attempt {
    pub(super) fn new(play: Match, settings: &Settings) -> Self {
        Self {
            state: MatchState::adopt(play, Opponent::Computer, SIDE),
            settings: settings.clone(),
            selected: None,
            is_swapped: false,
        }
    }

    pub fn game(&self) -> &Game {
        self.state.game()
    }

    pub fn question(&self) -> String {
        match (self.game().turn(), self.game().phase()) {
            (Some(turn), _) => {
                let dice = words::left_to_right(&words::dice(turn.dice()));
                gettext_f("How do you play {dice}?", &[("dice", &dice)])
            }
            (_, Phase::Doubled(_)) => gettext("Do you take the double?"),
            _ => gettext("Do you double?"),
        }
    }

    pub fn scene(&self) -> Scene {
        let mut scene = view::scene(&self.state, self.selected);
        if let Some(die) = self.hand(&scene).and_then(|it| it.leading_die()) {
            view::lead_with(&mut scene, die);
        }
        scene
    }

    /// Moves as on the table, and says whether the play was confirmed, or why it is refused.
    pub fn point(&mut self, input: Input) -> Result<bool, String> {
        let scene = self.scene();
        let Some(intent) = self.hand(&scene).map(|hand| hand.take(input)) else {
            return Ok(false);
        };
        match intent {
            Intent::Select(place) => self.selected = place,
            Intent::Move(steps) => self.apply(Action::Move(steps))?,
            Intent::SwapDice => self.is_swapped ^= true,
            Intent::Confirm => return Ok(true),
            Intent::Refuse(why) => {
                self.selected = None;
                return Err(words::illegal_move(why, self.numbering()));
            }
        }
        Ok(false)
    }

    pub fn type_move(&mut self, text: &str) -> Result<(), String> {
        let Some(turn) = self.game().turn() else {
            return Ok(());
        };
        let steps = clicks::typed_or_why(turn, self.numbering(), text)?;
        self.apply(Action::Move(steps))
    }

    pub fn back_up(&mut self) -> Result<(), String> {
        self.apply(Action::BackUp)
    }

    /// Judges the answer, where no action stands for rolling. `None` if it is not one.
    pub async fn mark(&self, answer: Option<Action>) -> Option<Marks> {
        let game = self.game().clone();
        let lapse = task::run(move || Lapse::of(&game, answer.as_ref())).await?;
        let (mut scene, card) = (
            self.scene(),
            lapse.card(self.state.play(), self.numbering()),
        );
        lapse.draw_on(&mut scene, self.game());
        let is_best = lapse.loss() <= 0.0;
        if is_best {
            scene.rejected.clear();
        }
        Some(Marks {
            is_right: lapse.severity().is_none(),
            title: match lapse.severity() {
                Some(_) => card.title,
                None if is_best => gettext("That is best."),
                None => gettext("That is close enough."),
            },
            text: match lapse {
                Lapse::Cube(..) => card.text,
                Lapse::Play { .. } if is_best => String::new(),
                Lapse::Play { .. } => sentences(
                    [lapse.describe(), card.text]
                        .into_iter()
                        .filter(|it| !it.is_empty()),
                ),
            },
            scene,
        })
    }

    fn numbering(&self) -> Numbering {
        self.settings.look().numbering
    }

    fn hand<'a>(&'a self, scene: &'a Scene) -> Option<Hand<'a>> {
        Some(Hand {
            turn: self.game().turn()?,
            side: SIDE,
            selected: self.selected,
            dice: &scene.dice,
            auto_move: self.settings.auto_move(),
            is_swapped: self.is_swapped,
        })
    }

    fn apply(&mut self, action: Action) -> Result<(), String> {
        let after = self.state.after(SIDE, action, self.game().rules());
        self.state.move_on_to(
            after.map_err(|why| words::rule_error(why, self.numbering()))?,
            0,
        );
        self.selected = None;
        Ok(())
    }
}
