//! The handbook's pages: the rules, the cube, the controls and the options.

use backgammon_engine::rules::{PerSide, Side};
use backgammon_engine::{BAR, CHECKERS, Dice, OFF};
use shell::help::handbook::Page;
use shell::i18n::{gettext, pgettext};

use crate::board;
use crate::model::Settings;
use crate::model::look::Look;
use crate::model::scene::{Arrow, CubeFace, DieFace, Scene};

const FIGURE: (i32, i32) = (400, 320);

pub fn pages() -> Vec<Page> {
    vec![
        rules(),
        hitting(),
        bearing_off(),
        cube(),
        controls(),
        learning(),
        study(),
        options(),
    ]
}

/// Adds a board, turned the way that the text describes it.
fn with_board(page: Page, description: String, scene: Scene) -> Page {
    page.figure(description, FIGURE, move |cr| {
        let look = Look {
            theme: Settings::default().look().theme,
            ..Look::default()
        };
        board::draw(cr, &scene, look, FIGURE.0.into(), FIGURE.1.into());
    })
}

/// A board with these checkers on these places, and the rest borne off.
fn position(white: &[(u8, u8)], black: &[(u8, u8)]) -> Scene {
    let side = |stacks: &[(u8, u8)]| {
        let mut checkers = [0; 26];
        stacks
            .iter()
            .for_each(|&(place, count)| checkers[usize::from(place)] = count);
        checkers[usize::from(OFF)] = CHECKERS - checkers.iter().sum::<u8>();
        checkers
    };
    Scene {
        checkers: PerSide::new(side(white), side(black)),
        ..Scene::start()
    }
}

/// `scene` with a roll of White's, and how it is played.
fn played(scene: Scene, (high, low): (u8, u8), moves: &[(u8, u8)]) -> Scene {
    let dice = Dice::new(high, low).expect("the examples roll real dice");
    let arrows = moves
        .iter()
        .map(|&(from, to)| Arrow {
            side: Side::White,
            from,
            to,
        })
        .collect();
    Scene {
        dice: DieFace::roll(Side::White, dice, &[high, low]),
        arrows,
        ..scene
    }
}

fn rules() -> Page {
    let page = Page::new(gettext("The Race"))
        .text(gettext("Each side has 15 checkers on 24 points. Yours travel from point 24 down to your home board, points 1 to 6, and your opponent’s go the other way. Whoever first brings all their checkers home and takes them off the board wins."));
    with_board(page, gettext("The starting position. White plays a 3 from point 8 and a 1 from point 6."), played(Scene::start(), (3, 1), &[(8, 5), (6, 5)]))
        .heading(gettext("Moving"))
        .text(gettext("To start, each side rolls one die, and the higher plays both. After that you take turns to roll two. Each die moves one checker that many points, and one checker may use both. With doubles you move four times."))
        .text(gettext("A checker cannot land on a point with two or more opposing checkers, not even on its way. You must play both dice if you can. If you can play only one of the two, it must be the larger."))
}

fn hitting() -> Page {
    let scene = position(
        &[(BAR, 1), (24, 1), (13, 5), (8, 3), (6, 5)],
        &[(24, 2), (13, 3), (8, 2), (6, 5), (5, 2), (4, 1)],
    );
    let page = Page::new(gettext("Hitting"))
        .text(gettext("A lone checker is a blot. Land on it, and it goes to the bar in the middle of the board and has to start again. While you have a checker on the bar, you may move no other: a 1 enters on point 24, a 2 on point 23, and so on."));
    with_board(page, gettext("White enters from the bar with a 4 and hits a blot. The 6 could not enter."), played(scene, (6, 4), &[(BAR, 21), (24, 18)]))
        .text(gettext("Points held side by side make a wall that is hard to pass. Build one in front of your opponent’s last checkers, and leave few blots within six points of them."))
}

fn bearing_off() -> Page {
    let scene = position(
        &[(5, 2), (4, 3), (3, 3), (2, 2), (1, 2)],
        &[(9, 1), (6, 4), (5, 4), (4, 3), (3, 3)],
    );
    let page = Page::new(gettext("Bearing Off"))
        .text(gettext("Once all your checkers are home, a die takes one off the point with its number, or moves one as usual. A die that is higher than your highest point takes a checker off that point."));
    with_board(page, gettext("White takes checkers off points 5 and 3 with a 6 and a 3."), played(scene, (6, 3), &[(5, OFF), (3, OFF)]))
        .heading(gettext("Score"))
        .terms([
            (pgettext("kind of win", "Plain game"), gettext("One point: the loser has borne off a checker.")),
            (pgettext("kind of win", "Gammon"), gettext("Two points: the loser has borne off nothing.")),
            (pgettext("kind of win", "Backgammon"), gettext("Three points: a gammon with a checker left on the bar or in the winner’s home board.")),
        ])
}

fn cube() -> Page {
    let race = position(
        &[(6, 3), (5, 3), (4, 3), (3, 2), (2, 2)],
        &[(6, 4), (5, 3), (4, 3), (3, 2), (2, 2)],
    );
    let offered = CubeFace {
        value: 2,
        owner: None,
        offered_to: Some(Side::Black),
    };
    let page = Page::new(gettext("The Cube"))
        .text(gettext("The cube multiplies what a game is worth. It starts in the middle, where it shows 64 but counts as 1. Before rolling, you may double. Your opponent either passes and loses what the game was worth so far, or takes and plays on for twice as much. Whoever takes owns the cube, and only they may double next."));
    with_board(page, gettext("White leads the race and offers the cube at 2."), Scene { cube: Some(offered), ..race })
        .text(gettext("As a rule of thumb, double when you would win about 7 games in 10, and take when you would still win 1 in 4. In a race, compare the pip counts: a lead of a tenth is about enough to double."))
        .terms([
            (gettext("Crawford game"), gettext("When a side first needs just one more point to win a match, or tournament, the next game is played without the cube.")),
            (gettext("Automatic Doubles"), gettext("A tied opening roll doubles the cube")),
            (gettext("Jacoby Rule"), gettext("In single games, gammons count only after a double")),
        ])
}

fn controls() -> Page {
    Page::new(gettext("Controls")).terms([
        (pgettext("dice", "Roll"), gettext("Press Space, or click the board.")),
        (gettext("Moving"), gettext("Click a checker to play the underlined die, and click the dice to swap them. Click an empty point to bring two checkers to it. Or drag a checker; a right click or a long press shows where it can go.")),
        (gettext("Played for You"), gettext("Forced moves play themselves, and so does the roll when no double is possible. In a race, the game offers to bear off or to finish for you. Preferences turns each of these off.")),
        (gettext("Typing"), gettext("Press M and type “13/8 6/5”, “bar/20” or “1/off”, counting from 24 down. Or type a point as numbered on screen and a die, like “12,5”, with 0 for the bar. Enter plays it and Esc cancels.")),
        (gettext("Arrow keys"), gettext("They move a cursor over the board, and Space clicks where it is.")),
        (pgettext("move", "Confirm"), gettext("Press Enter, or click the dice. Until then, B takes back a step.")),
        (gettext("The Cube"), gettext("D doubles, T takes and P passes. T and P also answer a resignation.")),
        (gettext("Giving up"), gettext("Resigning is an offer that can be refused. F forfeits at once, for a plain game unless a gammon or a backgammon is the likeliest end.")),
    ])
}

fn learning() -> Page {
    Page::new(gettext("Getting Better")).terms([
        (gettext("Course"), gettext("Learn to Play, in the main menu, teaches the game on the board. Your match waits until you leave.")),
        (gettext("Hint"), gettext("Ctrl+I lists the best plays and draws one; press it again for the next. Before a roll, it says what both sides should do with the cube.")),
        (gettext("Equity"), gettext("What a position is worth on average, where winning a plain game is 1 and losing one is −1. It counts gammons, the cube and the score, so the best play is not always the one that wins most often.")),
        (gettext("Tutor"), gettext("Before a mistake is confirmed, it draws your play and the best one, and says why that is better. Preferences turns it on.")),
        (gettext("Taking back"), gettext("Ctrl+U takes back your last move, even after the reply. The game then does not count.")),
        (gettext("Review"), gettext("After a game, or with a match file open, see each mistake and who had the luck.")),
        (gettext("History"), gettext("Games against the computer count for the chosen player, unless they were set up, had a hint or a warning from the tutor, or had a move taken back. A game in which the opponent was changed does not count either.")),
        (gettext("Dice"), gettext("The dice of a game are fixed before it begins, by a seed that the computer cannot see. Dice Statistics shows its fingerprint before the game, and the seed afterwards, so you can check every roll.")),
    ])
}

fn study() -> Page {
    // Translators: the title of a page about the library, practice and the analysis board.
    Page::new(gettext("Study")).terms([
        (gettext("Library"), gettext("Ctrl+L lists the matches that you have played, and rates them in the background. It imports files and folders from other programs. Tick your names once, and those matches count as yours.")),
        (gettext("Performance rating"), gettext("Your PR is 500 times the equity that you lose on an average decision. Below 5 is world class, below 12.5 advanced, and below 22.5 casual. Matches with help do not count.")),
        (gettext("Practice"), gettext("In the library, your errors come back as questions, the costliest first. A right answer puts one off for longer each time, until you know it.")),
        (gettext("Analysis Board"), gettext("Ctrl+E opens any position, with every play or the cube’s verdict. G looks further ahead, and L rolls out the ticked plays. Your match stays as it is, unless you press Play.")),
        (gettext("Setting up"), gettext("Drag the checkers, and click or right-click the cube and the dice. Or use keys: M places checkers, I clears, P changes the player, C the cube, D the dice, R whether they are rolled.")),
        // Translators: playing a position to its end many times, to find what it is worth.
        (gettext("Rollout"), gettext("The computer plays a position to its end many times. That takes longer than looking ahead, and is more exact.")),
    ])
}

fn options() -> Page {
    Page::new(gettext("Options")).terms([
        (gettext("Auto Move"), gettext("Unless this is Always, a click selects a checker, and a second one on a marked point, a die or the tray moves it. One click can still play the last die, bear off, or move on doubles.")),
        (gettext("Nackgammon"), gettext("Each side starts with two more checkers at the back, which makes for longer games with fewer races.")),
        (gettext("Key File"), gettext("Each line has a command’s number, a comma and a key, like “3,d”. The sample in the preferences lists the numbers.")),
        (gettext("Message File"), gettext("Each line has a message’s name, a colon and your text. The sample in the preferences lists the names.")),
    ])
}
