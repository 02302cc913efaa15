<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <enum id="org.parlour.Games.Mines.Button">
    <value nick="reveal" value="0"/>
    <value nick="autoreveal" value="1"/>
    <value nick="toggle-mark" value="2"/>
    <value nick="toggle-flag" value="3"/>
    <value nick="toggle-question" value="4"/>
    <value nick="nothing" value="5"/>
  </enum>
  <enum id="org.parlour.Games.Mines.Theme">
    <value nick="modern" value="0"/>
    <value nick="classic" value="1"/>
    <value nick="color-blind" value="2"/>
    <value nick="lcd" value="3"/>
  </enum>
  <schema id="org.parlour.Games.Mines" path="/org/parlour/Games/Mines/">
    <key name="version" type="i">
      <default>1</default>
      <summary>The version of these settings</summary>
    </key>
    <key name="level" type="s">
      <choices>
        <choice value="easy"/>
        <choice value="normal"/>
        <choice value="expert"/>
        <choice value="pocket"/>
        <choice value="custom"/>
        <choice value="beginner"/>
      </choices>
      <default>"easy"</default>
      <summary>The level of new games</summary>
    </key>
    <key name="custom-columns" type="i">
      <range min="3" max="1000"/>
      <default>20</default>
      <summary>Columns of the custom level</summary>
    </key>
    <key name="custom-rows" type="i">
      <range min="3" max="1000"/>
      <default>15</default>
      <summary>Rows of the custom level</summary>
    </key>
    <key name="custom-density" type="d">
      <range min="0" max="100"/>
      <default>20</default>
      <summary>The share of mines in the custom level, in percent</summary>
    </key>
    <key name="mode" type="s">
      <choices>
        <choice value="classic"/>
        <choice value="no-guess"/>
        <choice value="fair"/>
        <choice value="strict"/>
      </choices>
      <default>"classic"</default>
      <summary>The way to play</summary>
    </key>
    <key name="difficulty" type="s">
      <choices>
        <choice value="any"/>
        <choice value="easy"/>
        <choice value="medium"/>
        <choice value="hard"/>
        <choice value="evil"/>
      </choices>
      <default>"any"</default>
      <summary>The hardest deduction that a no-guess board needs</summary>
    </key>
    <key name="first-click" type="s">
      <choices>
        <choice value="opening"/>
        <choice value="safe"/>
      </choices>
      <default>"opening"</default>
      <summary>Whether the first click opens an area or is merely safe</summary>
    </key>
    <key name="question-marks" type="b">
      <default>true</default>
      <summary>Enable the question mark</summary>
    </key>
    <key name="keyboard" type="b">
      <default>true</default>
      <summary>Enable the play keys</summary>
    </key>
    <key name="lone-modifiers" type="b">
      <default>true</default>
      <summary>Shift and Ctrl play when pressed alone</summary>
    </key>
    <key name="lone-modifiers-with-reader" type="b">
      <default>false</default>
      <summary>Shift and Ctrl play alone even while a screen reader runs</summary>
    </key>
    <key name="keys-at-pointer" type="b">
      <default>false</default>
      <summary>Play keys act on the cell under the pointer while the cursor is hidden</summary>
    </key>
    <key name="left-button" enum="org.parlour.Games.Mines.Button">
      <default>"reveal"</default>
      <summary>What the left button does</summary>
    </key>
    <key name="middle-button" enum="org.parlour.Games.Mines.Button">
      <default>"autoreveal"</default>
      <summary>What the middle button does</summary>
    </key>
    <key name="right-button" enum="org.parlour.Games.Mines.Button">
      <default>"toggle-mark"</default>
      <summary>What the right button does</summary>
    </key>
    <key name="click-chords" type="b">
      <default>true</default>
      <summary>Revealing a number opens its neighbours</summary>
    </key>
    <key name="click-flags" type="b">
      <default>false</default>
      <summary>A click on a number flags its neighbours when they must all be mines</summary>
    </key>
    <key name="dim-numbers" type="b">
      <default>false</default>
      <summary>Dim numbers that have all their flags</summary>
    </key>
    <key name="live-pace" type="b">
      <default>false</default>
      <summary>Show the speed and the estimated time during a game</summary>
    </key>
    <key name="result-figures" type="b">
      <default>false</default>
      <summary>Show the figures of a finished game below the board</summary>
    </key>
    <key name="sounds" type="b">
      <default>false</default>
      <summary>Play sounds</summary>
    </key>
    <key name="turn-board" type="b">
      <default>true</default>
      <summary>Turn a wide board upright in a tall window</summary>
    </key>
    <key name="pause-unfocused" type="b">
      <default>false</default>
      <summary>Pause when the window loses the focus</summary>
    </key>
    <key name="fit-window" type="b">
      <default>true</default>
      <summary>Size the cells to fit the window</summary>
    </key>
    <key name="cell-size" type="i">
      <range min="4" max="160"/>
      <default>32</default>
      <summary>The side of a cell in pixels, unless cells fit the window</summary>
    </key>
    <key name="theme" enum="org.parlour.Games.Mines.Theme">
      <default>"modern"</default>
      <summary>The board’s theme</summary>
    </key>
    <key name="pocket-theme" enum="org.parlour.Games.Mines.Theme">
      <default>"lcd"</default>
      <summary>The board’s theme at the Pocket level</summary>
    </key>
    <key name="color-1" type="s">
      <default>""</default>
      <summary>The colour of the number 1; empty for the theme’s</summary>
    </key>
    <key name="color-2" type="s">
      <default>""</default>
      <summary>The colour of the number 2; empty for the theme’s</summary>
    </key>
    <key name="color-3" type="s">
      <default>""</default>
      <summary>The colour of the number 3; empty for the theme’s</summary>
    </key>
    <key name="color-4" type="s">
      <default>""</default>
      <summary>The colour of the number 4; empty for the theme’s</summary>
    </key>
    <key name="color-5" type="s">
      <default>""</default>
      <summary>The colour of the number 5; empty for the theme’s</summary>
    </key>
    <key name="color-6" type="s">
      <default>""</default>
      <summary>The colour of the number 6; empty for the theme’s</summary>
    </key>
    <key name="color-7" type="s">
      <default>""</default>
      <summary>The colour of the number 7; empty for the theme’s</summary>
    </key>
    <key name="color-8" type="s">
      <default>""</default>
      <summary>The colour of the number 8; empty for the theme’s</summary>
    </key>
    <key name="color-flag" type="s">
      <default>""</default>
      <summary>The colour of flags; empty for the theme’s</summary>
    </key>
    <key name="color-explosion" type="s">
      <default>""</default>
      <summary>The colour of the explosion; empty for the theme’s</summary>
    </key>
    <key name="color-wrong-flag" type="s">
      <default>""</default>
      <summary>The colour of wrong flags; empty for the theme’s</summary>
    </key>
    <key name="color-covered" type="s">
      <default>""</default>
      <summary>The colour of covered cells; empty for the theme’s</summary>
    </key>
    <key name="color-open" type="s">
      <default>""</default>
      <summary>The colour of open cells; empty for the theme’s</summary>
    </key>
    <key name="nickname" type="s">
      <default>""</default>
      <summary>The name in high scores</summary>
    </key>
    <key name="ask-nickname" type="b">
      <default>true</default>
      <summary>High Scores asks for a nickname while there is none</summary>
    </key>
    <key name="comment" type="s">
      <default>""</default>
      <summary>The comment in high scores</summary>
    </key>
    <key name="world-scores" type="b">
      <default>false</default>
      <summary>Send wins to a score server</summary>
    </key>
    <key name="world-server" type="s">
      <default>""</default>
      <summary>The score server’s address; empty for the one that the build names</summary>
    </key>
    <key name="learn-offered" type="b">
      <default>false</default>
      <summary>The course was offered, or the player is no newcomer</summary>
    </key>
    <key name="lessons-done" type="as">
      <default>[]</default>
      <summary>The lessons of the course that were finished</summary>
    </key>
    <key name="analysis-position" type="s">
      <default>""</default>
      <summary>The position on the analysis board, as the text that it copies</summary>
    </key>
  </schema>
</schemalist>
