<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="org.parlour.Games.Backgammon" path="/org/parlour/Games/Backgammon/">
    <key name="player" type="x">
      <default>-1</default>
      <summary>The named player at the board</summary>
      <description>A player’s id in the records; 0 to play without score keeping; -1 until a player has been chosen. Each named player has their own copy of all the other keys.</description>
    </key>
    <key name="opponent" type="s">
      <choices><choice value="computer"/><choice value="person"/></choices>
      <default>'computer'</default>
      <summary>Who plays Black in a new match</summary>
    </key>
    <key name="level" type="s">
      <choices><choice value="beginner"/><choice value="casual"/><choice value="intermediate"/><choice value="advanced"/><choice value="expert"/><choice value="master"/></choices>
      <default>'intermediate'</default>
      <summary>How well the computer plays</summary>
    </key>
    <key name="style" type="s">
      <choices><choice value="conservative"/><choice value="aggressive"/><choice value="out-for-blood"/></choices>
      <default>'aggressive'</default>
      <summary>How the computer likes to play</summary>
    </key>
    <key name="match-length" type="i">
      <range min="0" max="99"/>
      <default>5</default>
      <summary>The points that win a new match, or 0 for single games</summary>
    </key>
    <key name="cube" type="b">
      <default>true</default>
      <summary>A new match is played with the doubling cube</summary>
    </key>
    <key name="nackgammon" type="b">
      <default>false</default>
      <summary>The games of a new match start from the Nackgammon position</summary>
    </key>
    <key name="jacoby" type="b">
      <default>false</default>
      <summary>In single games, gammons count only after a double</summary>
    </key>
    <key name="automatic-doubles" type="b">
      <default>false</default>
      <summary>A tied opening roll doubles the cube</summary>
    </key>
    <key name="dice" type="s">
      <choices><choice value="automatic"/><choice value="typed"/></choices>
      <default>'automatic'</default>
      <summary>Whether the game rolls, or the player types in both sides’ dice</summary>
    </key>
    <key name="auto-move" type="i">
      <range min="0" max="4"/>
      <default>4</default>
      <summary>When a click moves a checker at once</summary>
      <description>0: never. 1: for the last die. 2: also to bear off, when that is the checker’s only move. 3: also on doubles. 4: always, with the leading die.</description>
    </key>
    <key name="confirm-turn" type="b">
      <default>true</default>
      <summary>A turn that the player has played ends only when it is confirmed</summary>
    </key>
    <key name="forced-moves" type="b">
      <default>true</default>
      <summary>A roll that leaves no choice is played and confirmed by itself</summary>
    </key>
    <key name="auto-roll" type="b">
      <default>true</default>
      <summary>The dice roll by themselves when no double is possible</summary>
    </key>
    <key name="skip-closed-out" type="b">
      <default>true</default>
      <summary>A turn passes by itself when no roll could enter from the bar</summary>
    </key>
    <key name="offer-bear-off" type="b">
      <default>true</default>
      <summary>Offer to bear off for the player</summary>
    </key>
    <key name="offer-finish" type="b">
      <default>true</default>
      <summary>Offer to finish a decided race</summary>
    </key>
    <key name="tutor" type="b">
      <default>false</default>
      <summary>Warn before a mistake is confirmed</summary>
    </key>
    <key name="tutor-threshold" type="s">
      <choices><choice value="doubtful"/><choice value="mistake"/><choice value="blunder"/></choices>
      <default>'mistake'</default>
      <summary>The mildest error that the tutor warns of</summary>
      <description>These lose 0.04, 0.08 and 0.16 in equity.</description>
    </key>
    <key name="remarks" type="b">
      <default>true</default>
      <summary>The computer makes remarks</summary>
    </key>
    <key name="sound" type="b">
      <default>true</default>
      <summary>Play sounds for dice, moves and hits</summary>
    </key>
    <key name="theme" type="s">
      <choices><choice value="walnut"/><choice value="club"/><choice value="ocean"/><choice value="slate"/><choice value="monochrome"/></choices>
      <default>'walnut'</default>
      <summary>The board’s colours</summary>
    </key>
    <key name="quadrant" type="s">
      <choices><choice value="bottom-right"/><choice value="bottom-left"/><choice value="top-left"/><choice value="top-right"/></choices>
      <default>'bottom-right'</default>
      <summary>The corner that holds the point numbered 1</summary>
    </key>
    <key name="numbering" type="s">
      <choices><choice value="down"/><choice value="up"/></choices>
      <default>'down'</default>
      <summary>Whether the player’s checkers travel from 24 down or from 1 up</summary>
    </key>
    <key name="guides" type="b">
      <default>true</default>
      <summary>Show the direction of travel, and the checkers that can move</summary>
    </key>
    <key name="last-move" type="b">
      <default>true</default>
      <summary>Mark the opponent’s last move</summary>
    </key>
    <key name="pip-count" type="b">
      <default>true</default>
      <summary>Show the pip counts</summary>
    </key>
    <key name="animation" type="s">
      <choices><choice value="instant"/><choice value="fast"/><choice value="normal"/><choice value="slow"/></choices>
      <default>'normal'</default>
      <summary>How fast checkers and dice move</summary>
    </key>
    <key name="game-log" type="b">
      <default>false</default>
      <summary>Record every game in a log file</summary>
    </key>
    <key name="log-folder" type="s">
      <default>''</default>
      <summary>The path of the folder for game logs; empty for the data folder</summary>
    </key>
    <key name="key-file" type="s">
      <default>''</default>
      <summary>The path of a file that rebinds keys</summary>
    </key>
    <key name="message-file" type="s">
      <default>''</default>
      <summary>The path of a file that replaces remarks and prompts</summary>
    </key>
  </schema>
</schemalist>
