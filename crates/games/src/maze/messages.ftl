maze-title = The King's Maze
maze-hammer = Hammer
maze-map = Map
maze-ended-escaped = Escaped!
maze-ended-defeated = Beaten by the Pigs
maze-ended-out-of-time = The torch went out
maze-plan =
    { $count ->
        [one] { $width } × { $height }, { $count } Pig
       *[other] { $width } × { $height }, { $count } Pigs
    }
maze-goal = Find the golden door before your torch burns out.
maze-tally-diamonds = Diamonds
maze-tally-pigs = Pigs beaten
maze-tally-door = The door
maze-tally-time = Torch to spare
maze-recap-unhurt = You found { $taken } of { $all } diamonds, and were never hit.
maze-recap =
    { $count ->
        [one] You found { $taken } of { $all } diamonds, and were hit once.
       *[other] You found { $taken } of { $all } diamonds, and were hit { $count } times.
    }
maze-next-harder = The next maze is harder.
maze-next-easier = The next maze is kinder.
maze-next-same = The next maze is much the same.

maze-icon-health = Your health. It creeps back while you are not hit.
maze-icon-lives = Each crown gets you back on your feet once.
maze-icon-diamonds = The diamonds that you have found. They are worth points, but you can leave without them.
maze-icon-torch = The time until your torch burns out.

maze-hint-move = { $steer } to move. Diamonds are worth points.
maze-hint-winded = Wild swings tire you, and bounce off. Rest, and swing when a Pig is close.
maze-hint-hammer = { $press } when a Pig is close. Two blows beat it.
maze-hint-lost = Lost? { $press } to see where the door is.
maze-hint-map = The map marks the door and every diamond. Move to close it.

maze-reason-new-pigs = These Pigs have learnt nothing from your last maze.
maze-reason-any-pigs = These Pigs were bred by chance.
maze-reason-bolder-pigs = The Pigs gave you little trouble, so these take after those that gave you most.
maze-reason-milder-pigs = The Pigs gave you a hard time, so these take after the mildest.
maze-reason-boldness = They attack about { $percent }% of the time.
maze-reason-level-zero = Everyone starts in the smallest maze.
maze-reason-lost = You did not get out, so the maze stays { $width } wide.
maze-reason-grows = You escaped with { $taken } of { $all } diamonds, so the next maze is { $width } wide.
maze-reason-first = Everyone starts in a maze { $width } wide.
maze-reason-escaped = You escaped in { $seconds } s, with { $taken } of { $all } diamonds.
maze-reason-defeated = The Pigs beat you after { $seconds } s, with { $taken } of { $all } diamonds found.
maze-reason-out-of-time = Your torch went out after { $seconds } s, with { $taken } of { $all } diamonds found.
maze-reason-brings = You { $deeds }, so you get { $changes }.
maze-reason-stays = You { $deeds }, so the maze stays { $width } wide.
maze-reason-largest = You { $deeds }, but the maze is as large as it gets.
maze-reason-smallest = You { $deeds }, but the maze is as small as it gets.
maze-and = { $others } and { $last }
maze-change-grid-up = a larger maze ({ $to } wide)
maze-change-grid-down = a smaller maze ({ $to } wide)
maze-change-king-speed-up = quicker feet
maze-change-king-speed-down = slower feet
maze-change-pigs-up = more Pigs
maze-change-pigs-down = fewer Pigs
maze-change-diamonds-up = more diamonds
maze-change-diamonds-down = fewer diamonds
maze-change-regeneration-up = faster healing
maze-change-regeneration-down = slower healing
maze-change-pig-damage-up = Pigs that hit harder
maze-change-pig-damage-down = Pigs that hit more softly
maze-change-extra-lives-up = more lives
maze-change-extra-lives-down = fewer lives
maze-change-pig-speed-up = faster Pigs
maze-change-pig-speed-down = slower Pigs
# Each follows "You", and is how play in one class of one of the paper's factors looks.
maze-deed-no-carefulness = never turned back
maze-deed-no-trial-and-error = tried no dead ends
maze-deed-no-effort = beat no Pigs
maze-deed-no-persistence = made no detours for diamonds
maze-deed-no-active-choice = never opened the map
maze-deed-low-expertise = found it hard going
maze-deed-intermediate-expertise = held your own
maze-deed-high-expertise = got out with ease
maze-deed-low-carefulness = seldom turned back
maze-deed-intermediate-carefulness = sometimes turned back
maze-deed-high-carefulness = often turned back
maze-deed-low-trial-and-error = tried few dead ends
maze-deed-intermediate-trial-and-error = tried some dead ends
maze-deed-high-trial-and-error = tried many dead ends
maze-deed-low-effort = did little fighting
maze-deed-intermediate-effort = did some fighting
maze-deed-high-effort = stood up to the Pigs
maze-deed-low-persistence = made few detours for diamonds
maze-deed-intermediate-persistence = made some detours for diamonds
maze-deed-high-persistence = went out of your way for diamonds
maze-deed-low-active-choice = seldom read the map
maze-deed-intermediate-active-choice = read the map now and then
maze-deed-high-active-choice = read the map often
