//! One side's copy of the match, kept in step with the other's. No network here.
//!
//! At any moment one side leads: the one that the rules are waiting for, or else the
//! host. Only the leader's messages change the match, so both copies see the same
//! actions in the same order. The other side, to resign or to start a game, asks.

use backgammon_engine::Dice;
use backgammon_engine::rules::{Action, Match, PerSide, Phase, RuleError, Rules, Side};
use serde::{Deserialize, Serialize};

use crate::message::{Deed, MAX_CHAT_CHARS, Message, Nonce, Wish, one_line, random_nonce};
use crate::{Event, Fault};

pub(crate) const HOST: Side = Side::White;

/// A roll that is under way.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Roll {
    Leading { secret: Nonce },
    Following { commitment: Nonce, share: Nonce },
}

pub(crate) struct Replica {
    play: Match,
    me: Side,
    state: State,
    /// How many wishes this side has had since the program started.
    wishes: usize,
    events: Vec<Event>,
}

/// All that a replica can be made again from. It is stored.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    rules: Rules,
    names: PerSide<String>,
    actions: Vec<(Side, Action)>,
    roll: Option<Roll>,
    /// What this side has asked for, and what it has been asked for.
    my_wish: Option<Wish>,
    their_wish: Option<Wish>,
    /// Every message for the other side since the match began.
    sent: Vec<Message>,
    received: usize,
}

impl Replica {
    pub fn into_match(self) -> (Match, Side) {
        (self.play, self.me)
    }

    pub fn new(rules: Rules, names: PerSide<String>, me: Side) -> Self {
        let state = State {
            rules,
            names,
            actions: Vec::new(),
            roll: None,
            my_wish: None,
            their_wish: None,
            sent: Vec::new(),
            received: 0,
        };
        Self::restore(state, me).expect("there are no actions to refuse")
    }

    /// Plays the match again up to where it was.
    pub fn restore(state: State, me: Side) -> Result<Self, RuleError> {
        let mut play = Match::new(state.rules);
        play.names = state.names.clone();
        for (side, action) in &state.actions {
            play.apply(*side, action.clone())?;
        }
        let started = Event::Started {
            play: Box::new(play.clone()),
            side: me,
        };
        Ok(Self {
            play,
            me,
            state,
            wishes: 0,
            events: vec![started],
        })
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Grows with every change to the state.
    pub fn revision(&self) -> usize {
        let state = &self.state;
        state.sent.len() + state.received + self.wishes
    }

    pub fn sent(&self) -> &[Message] {
        &self.state.sent
    }

    pub fn received(&self) -> usize {
        self.state.received
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn say(&mut self, text: &str) {
        if let Some(text) = self.hear(self.me, text) {
            self.state.sent.push(Message::Chat(text));
        }
    }

    /// Does what this machine's player wants, now or as soon as the leader allows.
    pub fn request(&mut self, action: Action) {
        let deed = match action {
            Action::OpeningRoll(_) | Action::Roll(_) => Deed::Roll,
            action => Deed::Act(action),
        };
        // A key pressed twice, or two players starting the same roll.
        let is_repeat =
            self.state.my_wish.is_some() || self.state.roll.is_some() && deed == Deed::Roll;
        if is_repeat {
            return;
        }
        if let Err(error) = self.check(self.me, &deed) {
            return self.events.push(Event::Refused(error));
        }
        let game = self.play.games().len();
        let wish = Wish { game, deed };
        if self.leader() != self.me {
            self.state.sent.push(Message::Ask(wish.clone()));
        }
        self.state.my_wish = Some(wish);
        self.wishes += 1;
        self.settle();
    }

    /// Takes in the other side's next message. After a fault the match is unchanged.
    pub fn receive(&mut self, message: Message) -> Result<(), Fault> {
        let them = self.me.other();
        let may_lead = self.leader() == them && self.state.roll.is_none();
        match message {
            Message::Chat(text) => drop(self.hear(them, &text)),
            Message::Ask(Wish {
                deed: Deed::Act(action),
                ..
            })
            | Message::Act(action)
                if matches!(action, Action::OpeningRoll(_) | Action::Roll(_)) =>
            {
                return Err(Fault::FalseDice);
            }
            Message::Ask(wish) => self.state.their_wish = Some(wish),
            Message::Act(action) if may_lead => self.apply(them, action)?,
            Message::Grant if may_lead => match self.state.my_wish.take().map(|wish| wish.deed) {
                Some(Deed::Act(action)) => self.apply(self.me, action)?,
                _ => return Err(Fault::IllegalMove),
            },
            Message::Commit(commitment) if may_lead && self.check(them, &Deed::Roll).is_ok() => {
                self.follow_roll(commitment);
            }
            Message::Act(_) | Message::Grant | Message::Commit(_) => {
                return Err(Fault::IllegalMove);
            }
            Message::Share(share) => self.reveal(&share)?,
            Message::Reveal(secret) => self.check_reveal(&secret)?,
        }
        self.state.received += 1;
        self.settle();
        Ok(())
    }

    fn leader(&self) -> Side {
        self.play.phase().actor().unwrap_or(HOST)
    }

    fn check(&self, side: Side, deed: &Deed) -> Result<(), RuleError> {
        let action = match deed {
            Deed::Roll => Action::throw(Dice::ALL[0], self.play.phase()),
            Deed::Act(action) => action.clone(),
        };
        self.play.clone().apply(side, action)
    }

    /// Forgets wishes that have lapsed, and carries out the others if this side leads.
    fn settle(&mut self) {
        while self.state.roll.is_none() {
            let game = self.play.games().len();
            let is_over = self.play.phase() == Phase::Over;
            let has_lapsed = |wish: &mut Wish| {
                wish.game != game || is_over && wish.deed != Deed::Act(Action::NextGame)
            };
            self.state.my_wish.take_if(has_lapsed);
            self.state.their_wish.take_if(has_lapsed);
            if self.leader() != self.me {
                // They have the lead now, and will do it themselves.
                self.state.their_wish = None;
                return;
            }
            let theirs = self
                .state
                .their_wish
                .take()
                .map(|wish| (self.me.other(), wish));
            match theirs.or_else(|| Some((self.me, self.state.my_wish.take()?))) {
                Some((side, wish)) => self.lead(side, wish.deed),
                None => return,
            }
        }
    }

    /// Carries out the deed of `side`, unless events have overtaken it.
    fn lead(&mut self, side: Side, deed: Deed) {
        match deed {
            Deed::Roll if self.check(side, &deed).is_ok() => {
                let secret = random_nonce();
                self.state
                    .sent
                    .push(Message::Commit(commitment_to(&secret)));
                self.state.roll = Some(Roll::Leading { secret });
            }
            Deed::Act(action) if self.apply(side, action.clone()).is_ok() => {
                let is_mine = side == self.me;
                self.state.sent.push(if is_mine {
                    Message::Act(action)
                } else {
                    Message::Grant
                });
            }
            Deed::Roll | Deed::Act(_) => {}
        }
    }

    fn follow_roll(&mut self, commitment: Nonce) {
        let share = random_nonce();
        self.state.sent.push(Message::Share(share.clone()));
        self.state.roll = Some(Roll::Following { commitment, share });
        self.state.my_wish.take_if(|wish| wish.deed == Deed::Roll);
    }

    fn reveal(&mut self, share: &Nonce) -> Result<(), Fault> {
        let Some(Roll::Leading { secret }) = self.state.roll.take() else {
            return Err(Fault::Garbage);
        };
        // This roll has answered a wish for one that crossed with the commitment.
        self.state
            .their_wish
            .take_if(|wish| wish.deed == Deed::Roll);
        self.state.sent.push(Message::Reveal(secret.clone()));
        self.throw(&secret, share)
    }

    fn check_reveal(&mut self, secret: &Nonce) -> Result<(), Fault> {
        let Some(Roll::Following { commitment, share }) = self.state.roll.take() else {
            return Err(Fault::Garbage);
        };
        if commitment_to(secret) != commitment {
            return Err(Fault::FalseDice);
        }
        self.throw(secret, &share)
    }

    fn throw(&mut self, secret: &Nonce, share: &Nonce) -> Result<(), Fault> {
        let dice = Nonce::from_phrase(&format!("{secret}:{share}")).throw(1);
        self.apply(self.leader(), Action::throw(dice, self.play.phase()))
    }

    fn apply(&mut self, side: Side, action: Action) -> Result<(), Fault> {
        self.play
            .apply(side, action.clone())
            .or(Err(Fault::IllegalMove))?;
        self.state.actions.push((side, action));
        self.events
            .push(Event::Changed(Box::new(self.play.clone())));
        Ok(())
    }

    /// Reports a chat message and returns it as shown, unless it is blank.
    fn hear(&mut self, side: Side, text: &str) -> Option<String> {
        let text = Some(one_line(text, MAX_CHAT_CHARS)).filter(|text| !text.is_empty())?;
        self.events.push(Event::Chat {
            side,
            text: text.clone(),
        });
        Some(text)
    }
}

fn commitment_to(secret: &Nonce) -> Nonce {
    Nonce::from_phrase(&secret.to_string())
}

#[cfg(test)]
mod tests;
