//! The game's prompts and the computer's remarks, and the message file that replaces them: a line
//! `name: text` for each, repeated to give several texts to pick from.

use std::collections::HashMap;

use shell::i18n::{Arguments, fill, gettext, gettext_noop};

use super::{Fault, LineError, for_each_line};

const MAX_CHARACTERS: usize = 300;

/// An occasion for a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// Its name in a message file.
    name: &'static str,
    /// What can be filled in, besides `{name}`.
    placeholder: Option<&'static str>,
    texts: &'static [&'static str],
}

const fn cue(name: &'static str, texts: &'static [&'static str]) -> Cue {
    Cue {
        name,
        placeholder: None,
        texts,
    }
}

const fn cue_with(
    name: &'static str,
    placeholder: &'static str,
    texts: &'static [&'static str],
) -> Cue {
    Cue {
        name,
        placeholder: Some(placeholder),
        texts,
    }
}

pub const OPENING: Cue = cue("opening", &[gettext_noop("Roll to see who starts.")]);
pub const TIE: Cue = cue("tie", &[gettext_noop("A tie. Roll again.")]);
pub const TIE_DOUBLES: Cue = cue_with(
    "tie-doubles",
    "value",
    &[gettext_noop(
        "A tie doubles the cube to {value}. Roll again.",
    )],
);
pub const ROLL: Cue = cue("roll", &[gettext_noop("Your turn. Roll the dice.")]);
pub const ROLL_OR_DOUBLE: Cue = cue(
    "roll-or-double",
    &[gettext_noop("Your turn. Roll the dice, or double.")],
);
pub const MOVE: Cue = cue_with("move", "dice", &[gettext_noop("Your move: play {dice}.")]);
pub const ROLLING: Cue = cue("rolling", &[gettext_noop("The dice are rolled for you…")]);
pub const AUTOMATIC: Cue = cue_with(
    "automatic",
    "dice",
    &[gettext_noop("{dice} is played for you…")],
);
pub const CONFIRM: Cue = cue("confirm", &[gettext_noop("Confirm your move, or back up.")]);
pub const NO_MOVE: Cue = cue_with(
    "no-move",
    "dice",
    &[gettext_noop("You cannot move with {dice}.")],
);
pub const DOUBLED: Cue = cue_with(
    "doubled",
    "value",
    &[gettext_noop("You are doubled to {value}. Take or pass?")],
);
pub const RESIGNED: Cue = cue_with(
    "resigned",
    "value",
    &[gettext_noop(
        "Your opponent offers to resign. Points on offer: {value}.",
    )],
);
pub const WAITING: Cue = cue("waiting", &[gettext_noop("Waiting for {name}…")]);
pub const TYPE_MOVE: Cue = cue_with(
    "type-move",
    "dice",
    &[gettext_noop("Type your move for {dice}.")],
);
pub const TYPE_DICE: Cue = cue("type-dice", &[gettext_noop("Type the dice for {name}.")]);
pub const TYPE_OPENING: Cue = cue(
    "type-opening",
    &[gettext_noop("Type one die for each side, yours first.")],
);

pub const GREETING: Cue = cue(
    "greeting",
    &[
        // Translators: from here on the computer speaks. It is vain and a bad loser; be free with the jokes.
        gettext_noop("Good luck. You may need it."),
        gettext_noop("Make yourself comfortable. This will not take long."),
    ],
);
pub const HITS: Cue = cue(
    "hits",
    &[
        gettext_noop("Was that one yours?"),
        gettext_noop("Do enjoy the view from the bar."),
        gettext_noop("It looked so lonely there."),
    ],
);
pub const IS_HIT: Cue = cue(
    "is-hit",
    &[
        gettext_noop("I left that there on purpose."),
        gettext_noop("I shall remember that."),
    ],
);
pub const DOUBLES: Cue = cue(
    "doubles",
    &[gettext_noop("Shall we make this interesting?")],
);
pub const TAKES: Cue = cue(
    "takes",
    &[gettext_noop("Thank you. I have always wanted a cube.")],
);
pub const PLAYS_ON: Cue = cue(
    "plays-on",
    &[gettext_noop("Leaving so soon? I want more than that.")],
);
pub const PLAYER_STUCK: Cue = cue("player-stuck", &[gettext_noop("Your best move so far.")]);
pub const PLAYER_LUCKY: Cue = cue(
    "player-lucky",
    &[gettext_noop("And people say that I fix the dice.")],
);
pub const WINS: Cue = cue(
    "wins",
    &[
        gettext_noop("Have you considered a game of pure chance?"),
        gettext_noop("That was close. No, not really."),
        gettext_noop("Go on, blame the dice. They are used to it."),
    ],
);
pub const WINS_GAMMON: Cue = cue(
    "wins-gammon",
    &[
        gettext_noop("Your tray is spotless. Are you saving it for something?"),
        gettext_noop("The idea is to take the checkers off, you know."),
    ],
);
pub const WINS_MATCH: Cue = cue(
    "wins-tournament",
    &[
        gettext_noop("I give lessons on Tuesdays."),
        gettext_noop("There is a handbook, by the way."),
    ],
);
pub const LOSES: Cue = cue(
    "loses",
    &[
        gettext_noop("Well rolled."),
        gettext_noop("I was busy with something else."),
    ],
);

const CUES: [Cue; 28] = [
    OPENING,
    TIE,
    TIE_DOUBLES,
    ROLL,
    ROLL_OR_DOUBLE,
    MOVE,
    ROLLING,
    AUTOMATIC,
    CONFIRM,
    NO_MOVE,
    DOUBLED,
    RESIGNED,
    WAITING,
    TYPE_MOVE,
    TYPE_DICE,
    TYPE_OPENING,
    GREETING,
    HITS,
    IS_HIT,
    DOUBLES,
    TAKES,
    PLAYS_ON,
    PLAYER_STUCK,
    PLAYER_LUCKY,
    WINS,
    WINS_GAMMON,
    WINS_MATCH,
    LOSES,
];

/// The texts that a file gives. For any other cue the game's own are used.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Messages(HashMap<&'static str, Vec<String>>);

impl Messages {
    pub fn parse(bytes: &[u8]) -> Result<Self, LineError> {
        let mut messages = Self::default();
        for_each_line(bytes, |line| {
            let (name, text) = line.split_once(':').ok_or(Fault::NotNameAndText)?;
            let (name, text) = (name.trim(), text.trim());
            let cue = CUES.iter().find(|cue| cue.name.eq_ignore_ascii_case(name));
            let cue = cue.ok_or_else(|| Fault::NoSuchMessage(name.to_owned()))?;
            cue.check(text)?;
            messages
                .0
                .entry(cue.name)
                .or_default()
                .push(text.to_owned());
            Ok(())
        })?;
        Ok(messages)
    }

    /// A text for `cue`; of several, `pick` decides which.
    pub fn text(&self, cue: Cue, pick: usize, arguments: Arguments) -> String {
        let template = match self.0.get(cue.name) {
            Some(texts) => texts[pick % texts.len()].clone(),
            None => gettext(cue.texts[pick % cue.texts.len()]),
        };
        fill(&template, arguments)
    }
}

impl Cue {
    fn check(&self, text: &str) -> Result<(), Fault> {
        if text.chars().count() > MAX_CHARACTERS {
            return Err(Fault::TooLong);
        }
        let mut names = text
            .split('{')
            .skip(1)
            .filter_map(|rest| Some(rest.split_once('}')?.0));
        match names.find(|&name| name != "name" && Some(name) != self.placeholder) {
            Some(name) => Err(Fault::NoSuchPlaceholder(format!("{{{name}}}"))),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sample_has_every_message() {
        let sample = Messages::parse(include_bytes!(
            "../../../../data/backgammon/samples/messages.txt"
        ))
        .unwrap();
        assert_eq!(sample.0.len(), CUES.len());
    }

    #[test]
    fn a_file_replaces_only_what_it_names() {
        let messages =
            Messages::parse(b"WINS : Ol\xe9, {name}!\r\nwins: <b>2:0</b>\r\nloses:\r\n").unwrap();
        let text = |cue, pick| messages.text(cue, pick, &[("name", "Ann")]);
        assert_eq!(
            [text(WINS, 0), text(WINS, 1), text(LOSES, 0)],
            ["Olé, Ann!", "<b>2:0</b>", ""]
        );
        assert_eq!(text(WAITING, 0), "Waiting for Ann…");
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, fault) in [
            ("Hello", Fault::NotNameAndText),
            ("gloat: Ha", Fault::NoSuchMessage("gloat".into())),
            ("wins: {dice}", Fault::NoSuchPlaceholder("{dice}".into())),
            (&format!("wins: {}", "a".repeat(301)), Fault::TooLong),
        ] {
            assert_eq!(
                Messages::parse(format!("# mine\n{line}").as_bytes()),
                Err(LineError { line: 2, fault })
            );
        }
    }
}
