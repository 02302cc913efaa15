<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <!-- Relocatable: each game keeps these under its own path, in "shell/". -->
  <schema id="org.parlour.Games.Shell">
    <key name="window-width" type="i">
      <range min="0" max="16384"/>
      <default>0</default>
      <summary>Width of the main window, or 0 for the game's own choice</summary>
    </key>
    <key name="window-height" type="i">
      <range min="0" max="16384"/>
      <default>0</default>
      <summary>Height of the main window, or 0 for the game's own choice</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the main window is maximized</summary>
    </key>
    <key name="color-scheme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Light or dark windows</summary>
    </key>
    <key name="menubar" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="shown"/>
        <choice value="hidden"/>
      </choices>
      <default>'auto'</default>
      <summary>Whether a menubar replaces the primary menu</summary>
      <description>With "auto", it does under KDE.</description>
    </key>
    <key name="shortcuts" type="a{sas}">
      <default>{}</default>
      <summary>The keys of each command that the player has rebound</summary>
      <description>Keys are written as GTK accelerators. "Shift_L" and "Control_L" stand for either such key pressed alone.</description>
    </key>
  </schema>
</schemalist>
