## Playing

page-play = Play
page-round = Round { $round }
page-round-of = Round { $round } of { $all }
page-last-round = Last round: { $result }
page-how-hard = How hard should it be?
page-icons = What you see
page-band-gentle = Gentle
page-band-easy = Easy
page-band-lively = Lively
page-band-hard = Hard
page-band-fierce = Fierce
page-points = { $count } points
page-points-gained = +{ $count } points
page-get-ready = Get ready: { $seconds }
page-press-to-start = Move to start
page-simulated = Simulated player
page-like = Like that level?
page-thumbs-up = Thumbs up
page-thumbs-down = Thumbs down
page-pause = Pause
page-paused = Paused
page-welcome-back = Welcome back
page-carry-on = Carry on
page-download = Download log

## How the game adapts

page-director = What the director is doing
page-difficulty = Difficulty { $percent }%
page-by-round = Difficulty by round
page-won = won
page-lost = lost
page-likely-level = your likely level
page-why = Why it changed
page-side-by-side = { $first } · { $second }
# Joins the parts of a list.
page-list = { $first }, { $second }

## Controls and settings

page-steer-keyboard = Use the arrow keys
page-steer-touch = Drag anywhere
page-steer-gamepad = Use the stick
page-press = Press { $key }
page-tap = Tap { $button }
page-tap-icon = Tap the { $icon }
page-space = Space
page-up = Up
page-down = Down
page-left = Left
page-right = Right
page-keyboard = Keyboard
page-gamepad = Gamepad
page-touch = Touch
page-move = Move
page-arrows = Arrows
page-stick = Stick
page-drag = Drag
page-button = Button
page-icon = Its icon
page-escape = Esc
# The button of a gamepad.
page-start = Start
page-change-keys = Change keys
page-usual-keys = Use the usual keys
page-new-key = Press the new key, or Esc to leave it.
page-key-refused = The browser needs that key. Press another, or Esc to leave it.
page-no-key = none
page-steer-chosen = Use { $keys }
page-settings = Settings
page-sound = Sound
page-volume = Volume
page-music = Music
page-less-motion = Less motion
page-high-contrast = High contrast
page-full-screen = Full screen

## Trouble

page-dismiss = Dismiss
page-reload = Reload
page-not-saved = Storage is full or blocked, so this log cannot be saved. Download it before you leave.
page-settings-not-saved = Storage is full or blocked, so this setting lasts only until you leave the page.
page-bad-address = This address cannot be played
page-bad-address-cure = Correct the address, or ask whoever sent you the link.
page-no-webgl = WebGL is not available
page-no-webgl-cause = The games are drawn with WebGL, which this browser does not offer.
page-no-webgl-cure = Turn on hardware acceleration in its settings, or open this page in another browser.
page-lost-picture = The picture was lost
page-lost-picture-cure = The browser took the graphics away. Reload to carry on from where you were.
page-crash = Something broke
page-crash-cure = This is a fault in Tightrope. Reload to carry on from the last save.
page-crash-rescued = The log has your play up to this moment.
