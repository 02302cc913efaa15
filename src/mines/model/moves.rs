//! The moves that a command stands for, once the game's comforts are counted in.

use mines_engine::control::Command;
use mines_engine::{Action, Cell, Face, Game, Mark, Status};

use gio::prelude::*;

use super::Session;

impl Session {
    pub(super) fn moves(&self, command: Command, cell: Cell) -> Vec<Action> {
        let (game, settings) = (self.game(), self.settings());
        let action = command.action(&game, cell, settings.options());
        let instead = match self.setup().start {
            _ if command.is_marking() => Vec::new(),
            Some(start) if game.status() == Status::Ready && !game.targets(action).is_empty() => {
                opening(&game, start)
            }
            _ if settings.boolean("click-flags") => certain_flags(&game, cell),
            _ => Vec::new(),
        };
        if instead.is_empty() {
            vec![action]
        } else {
            instead
        }
    }
}

/// Only the start cell is promised to be safe, so every first click opens that one. Sparing
/// just the clicks on a mine would tell where one is.
fn opening(game: &Game, start: Cell) -> Vec<Action> {
    let unflag = (game.mark(start) == Some(Mark::Flag)).then_some(Action::Mark(start, Mark::Blank));
    unflag.into_iter().chain([Action::Reveal(start)]).collect()
}

/// The flags that a number lacks, if it has no more covered neighbours than mines.
fn certain_flags(game: &Game, cell: Cell) -> Vec<Action> {
    let covered = game
        .size()
        .neighbours(cell)
        .filter(|&next| !game.is_open(next));
    let are_mines = game.face(cell) == Face::Open(covered.clone().count() as u8);
    covered
        .filter(|&next| are_mines && game.mark(next) != Some(Mark::Flag))
        .map(|next| Action::Mark(next, Mark::Flag))
        .collect()
}
