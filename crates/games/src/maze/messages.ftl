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

maze-hint-move = { $steer } to move. Gather diamonds and find the golden door.
maze-hint-hammer = { $press } when a Pig is close. Two blows beat it.
maze-hint-lost = Lost? { $press } to see where the door is.
maze-hint-map = The map marks the door and every diamond. Move to close it.

maze-reason-level-zero = Everyone starts at level zero.
maze-reason-lost = You lost, so the maze is { $width } wide.
maze-reason-won = You won with { $points } of the { $all } points in diamonds, so the maze is { $width } wide.
maze-reason-first = Everyone starts in a maze { $width } wide.
maze-reason-changed = For { $classes }: { $changes }.
maze-reason-unchanged = For { $classes }: no change.
maze-reason-at-limit = For { $classes }: already at the limit.
maze-change-grid = maze width { $from } to { $to }
maze-change-king-speed = King's speed { $from } to { $to }
maze-change-pigs = Pigs { $from } to { $to }
maze-change-diamonds = diamonds { $from } to { $to }
maze-change-regeneration = healing { $from } to { $to }
maze-change-pig-damage = Pig damage { $from } to { $to }
maze-change-extra-lives = extra lives { $from } to { $to }
maze-change-pig-speed = Pig speed { $from } to { $to }
maze-class-low-expertise = low expertise
maze-class-intermediate-expertise = intermediate expertise
maze-class-high-expertise = high expertise
maze-class-low-carefulness = low carefulness
maze-class-intermediate-carefulness = intermediate carefulness
maze-class-high-carefulness = high carefulness
maze-class-low-trial-and-error = low trial and error
maze-class-intermediate-trial-and-error = intermediate trial and error
maze-class-high-trial-and-error = high trial and error
maze-class-low-effort = low effort
maze-class-intermediate-effort = intermediate effort
maze-class-high-effort = high effort
maze-class-low-persistence = low persistence
maze-class-intermediate-persistence = intermediate persistence
maze-class-high-persistence = high persistence
maze-class-low-active-choice = low active choice
maze-class-intermediate-active-choice = intermediate active choice
maze-class-high-active-choice = high active choice
