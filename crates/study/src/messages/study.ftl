## Joining a study

study-before = Before you begin
study-id-missing = Your link lacks the id that your recruiter needs to give you credit. Open the recruiter's link again, or type the id here.
study-your-id = Your id
study-no-credit = Take part without credit
study-updated = The study has just been updated. Please read this page again.
study-full = The study is full. Please go back to where you found it.
study-unreachable = The study's server did not answer. Check your connection, and try again.
study-preview = This is a preview. Accept the task to take part.
study-unticked = Please tick this box to take part.
study-unsuitable = This study needs something else
study-needs-device = Please open your link on { $kinds }.
study-computer = a computer
study-tablet = a tablet
study-phone = a phone
study-either = { $first } or { $second }
study-needs-keyboard = You need a keyboard. If you have one, press an arrow key now.
study-needs-touch = You need a touch screen.
study-needs-gamepad = You need a gamepad. If you have one, press one of its buttons now.
study-needs-any = Any one of these will do.
study-needs-window = Your window is { $width } by { $height }, and must be at least { $wide } by { $high }. Make it larger, turn your device, or use a larger screen.
study-cannot-take-part = I cannot take part
study-joining = One moment…
study-agree = I agree to take part
study-decline = I do not agree
study-declined = You have not joined the study, and nothing has been stored.
study-declined-earlier = If you took part before, the researcher still has that log. Ask them if you want it deleted.
study-game = The game
study-someone-began = Someone began this study in this browser and has not finished. Was it you?
study-someone-finished = Someone finished this study in this browser, and their log is still here. Was it you?
study-same-person = Yes, carry on
study-someone-else = No, I am someone else
study-already-open = Already open
study-other-tab = The study is open in another tab. Carry on there, or close it and reload this one.
study-taken-part = You have already taken part in this study.

## A study's steps

study-continue = Continue
study-step-of = Step { $step } of { $all }
study-version = Version { $version }
study-version-of = Version { $version } of { $all }
study-about-pair = About the last two rounds
study-about-round = About that round
study-about = About this study
study-enough = I've had enough
study-free-choice = Play for as long as you like. When you want to go on with the study, press “I've had enough”. It is at the top of the screen, and on the pause screen.
study-free-choice-after =
    { $count ->
        [one] It appears after the first round.
       *[other] It appears after { $count } rounds.
    }
study-tick-any = Tick all that apply.
study-slide = Click or tap the line, or use the arrow keys.
study-optional = (optional)
study-unanswered = Please answer this question.
study-too-long = Please keep this under 20,000 characters.
study-page-too-long = Together, the answers on this page are too long. Please shorten this one.
study-unstorable = This holds an invisible character that cannot be stored. Please type it afresh.
study-not-a-number = Please give a number.
study-too-many-digits = Please use at most 15 digits.
study-ambiguous = This could be read in two ways. Please write { $whole } or { $decimal }.
study-too-small = Please give a number of at least { $least }.
study-too-large = Please give a number of at most { $most }.

## A researcher's own game

study-game-loading = The game is loading…
study-game-silent = The game has not started
study-game-silent-cure = It may still be loading. If it does not start, try again.
study-game-overdue = The game has not ended this round
study-game-overdue-cure = If you are still playing, carry on. If the game is stuck, try the round again.
study-game-nonsense = The game sent a result that cannot be used
study-game-nonsense-cure = This is a fault in the game, and not yours. Try the round again.
study-game-kept = Everything before this round is kept. If this goes on, download your log and tell the researcher.
study-game-again = Try again
study-game-restart = Start this round again
study-for-researcher = For the researcher: { $problem }
study-director-failed = The study could not choose your next round. Please download your log, and send the file to the researcher.

## The end of a study

study-thanks = Thank you
study-screened-out = The study ends here for you.
study-send-by-hand = Please download your log, and send the file to the researcher.
study-sending = Your log is being sent. Please keep this page open.
study-arrived = Your log has arrived.
study-not-sent = Your log could not be sent. Please download it, and send the file to the researcher.
study-deleted-by-researcher = The researcher deleted your log, so no more of it was sent.
study-copy = Copy as text
study-copy-help = Copy all of this text, and send it to the researcher.
study-log-stays = Your log stays in this browser until you remove it. Do that once the researcher has it.
study-remove-log = Remove my log from this browser
study-remove-log-question = Does the researcher have your log? It cannot be downloaded again.
study-log-removed = Your log has been removed from this browser.
study-withdraw = Withdraw
study-withdraw-question = Withdraw from the study? Your answers and your play will be deleted.
study-withdrawn = You have withdrawn
study-deleting = Your data is being deleted. Please keep this page open, or come back to it when you are online.
study-deleted = Your answers and your play have been deleted. You can close this page.
study-deleted-in-part = We have deleted what we can. The researcher may have a file that was sent, or a log that you finished earlier: ask them to delete that.
study-id-kept = All that is kept is a scrambled form of your id, so that it cannot be used to take part again.
study-cannot-go-on = This study cannot go on
study-changed = The study has changed since you began. Please download your log, and send the file to the researcher.
study-code = Your completion code:
study-return = Return to the recruiter
study-enter-code = Go back to where you found this study, and enter the code there.
study-close-page = You can close this page. If you are owed payment or credit, tell the researcher that you finished.
study-go-back = If a recruiter sent you, go back there now. Ask the researcher what to do about payment or credit.
study-no-code = A bot played, so there is no completion code.
