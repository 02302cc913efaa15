//! The options of `parlour-mines`.

use std::path::PathBuf;

use gio::prelude::*;
use glib::OptionArg;
use mines_engine::{Level, Size, Spec, SpecError};
use shell::application::FILES;
use shell::i18n::{gettext, gettext_f};
use shell::locale;

use crate::model::{CUSTOM_LEVEL, Settings, beginner, level_id};

/// The board that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Exactly(Spec),
    /// This size, at the custom level's density.
    Sized(Size),
    Custom,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Request {
    choice: Option<Choice>,
    pub seed: Option<u64>,
    pub file: Option<PathBuf>,
}

pub fn declare(application: &adw::Application) {
    let add = |name, kind, text: String, value| {
        shell::application::add_option(application, name, kind, &text, value)
    };
    let with_value = |name, value, text| add(name, OptionArg::String, text, Some(value));
    with_value(
        "level",
        "beginner|easy|normal|expert|pocket|custom",
        gettext("Start a new game at this level"),
    );
    with_value(
        "size",
        "WxH",
        gettext("Start a custom game of this many columns and rows"),
    );
    with_value(
        "mines",
        "N",
        gettext("The number of mines in the custom game"),
    );
    with_value(
        "seed",
        "S",
        gettext("Deal the board from this number; the game is not ranked"),
    );
    let in_window = gettext("Report a bad file in the window rather than on the terminal");
    add("desktop", OptionArg::None, in_window, None);
    shell::application::add_common_options(application);
    application
        .set_option_context_summary(Some(&gettext("Play Mines. FILE is a board or a replay.")));
}

impl Request {
    /// Checks the options. An error is a translated sentence.
    pub fn parse(options: &glib::VariantDict) -> Result<Self, String> {
        let text = |name| options.lookup::<String>(name).ok().flatten();
        let mut files = options
            .lookup::<Vec<PathBuf>>(FILES)
            .ok()
            .flatten()
            .unwrap_or_default();
        let request = Self {
            choice: choice(
                text("level").as_deref(),
                text("size").as_deref(),
                text("mines").as_deref(),
            )?,
            seed: text("seed")
                .map(|seed| number("--seed", &seed))
                .transpose()?,
            file: files.pop(),
        };
        if !files.is_empty() {
            return Err(gettext("Only one file can be opened at a time."));
        }
        if request.file.is_some() && request.asks_for_deal() {
            return Err(gettext(
                "A file cannot be combined with --level, --size or --seed.",
            ));
        }
        Ok(request)
    }

    pub fn asks_for_deal(&self) -> bool {
        self.choice.is_some() || self.seed.is_some()
    }

    /// The board to deal: the one asked for, or else the chosen level's.
    pub fn spec(&self, settings: &Settings) -> Spec {
        match self.choice {
            Some(Choice::Exactly(spec)) => spec,
            Some(Choice::Sized(size)) => {
                settings.custom_spec_of(size.width().into(), size.height().into())
            }
            Some(Choice::Custom) => settings.custom_spec(),
            None => settings.spec(),
        }
    }
}

fn choice(
    level: Option<&str>,
    size: Option<&str>,
    mines: Option<&str>,
) -> Result<Option<Choice>, String> {
    let named = level
        .filter(|level| !level.eq_ignore_ascii_case(CUSTOM_LEVEL))
        .map(named_level)
        .transpose()?;
    match (named, size, mines) {
        (None, None, None) => Ok(level.map(|_| Choice::Custom)),
        (Some(spec), None, None) => Ok(Some(Choice::Exactly(spec))),
        (Some(_), ..) => Err(gettext("--size and --mines go only with the custom level.")),
        (None, None, Some(_)) => Err(gettext("--mines needs --size.")),
        (None, Some(size), mines) => {
            let (width, height) = sides(size)?;
            let count = mines.map(|mines| number("--mines", mines)).transpose()?;
            let spec = Spec::custom(width, height, count.unwrap_or(1)).map_err(impossible)?;
            Ok(Some(if count.is_some() {
                Choice::Exactly(spec)
            } else {
                Choice::Sized(spec.size())
            }))
        }
    }
}

fn named_level(name: &str) -> Result<Spec, String> {
    let is_beginner = name.eq_ignore_ascii_case(level_id(beginner()));
    Level::from_id(name).map(Level::spec).or(is_beginner.then(beginner)).ok_or_else(|| {
        gettext_f(
            // Translators: Leave the six names in English: they are typed on the command line.
            "There is no level “{name}”. Choose beginner, easy, normal, expert, pocket or custom.",
            &[("name", name)],
        )
    })
}

fn sides(size: &str) -> Result<(usize, usize), String> {
    let parsed = size
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| {
            Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
        });
    parsed.ok_or_else(|| {
        gettext_f(
            "“{text}” is not a size. Write columns and rows, such as 30x16.",
            &[("text", size)],
        )
    })
}

fn number<T: std::str::FromStr>(option: &str, text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| {
        gettext_f(
            "{option} needs a whole number from 0 up, not “{text}”.",
            &[("option", option), ("text", text)],
        )
    })
}

fn impossible(error: SpecError) -> String {
    match error {
        SpecError::Size { width, height, min } => gettext_f(
            "A size of {size} is impossible: each side must be from {min} to {max}.",
            &[
                ("size", &format!("{width}×{height}")),
                ("min", &min.to_string()),
                ("max", &Size::MAX_SIDE.to_string()),
            ],
        ),
        SpecError::Mines { mines, min, max } => gettext_f(
            "The number of mines must be from {min} to {max} on this board, not {mines}.",
            &[
                ("mines", &mines.to_string()),
                ("min", &locale::integer(min)),
                ("max", &locale::integer(max)),
            ],
        ),
    }
}
