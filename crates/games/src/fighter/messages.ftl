fighter-title = Big Top Brawl
fighter-punch = Punch
fighter-kick = Kick
# The button that throws a fireball.
fighter-fire = Fire
fighter-ended-knockout = Knockout!
fighter-ended-ahead-on-time = Ahead at the bell!
fighter-ended-knocked-out = Knocked out
fighter-ended-behind-on-time = Behind at the bell
fighter-ended-draw = A draw
# Any opponent but the bull. In free play, not all of them look like the wolf.
fighter-plan-wolf = A rival who reacts in { $seconds } s
fighter-plan-bull = A bull who reacts in { $seconds } s
fighter-goal = You are the tiger. Knock your rival out!
fighter-tally-damage = Damage dealt
fighter-tally-life = Life kept
fighter-tally-time = Time to spare
fighter-tally-prize = Winner's purse
fighter-recap =
    { $count ->
        [one] You landed { $count } blow and took { $taken }.
       *[other] You landed { $count } blows and took { $taken }.
    }
fighter-next-harder = Your rival comes out tougher.
fighter-next-easier = Your rival comes out gentler.
fighter-next-same = Your rival is much the same.

fighter-moves = Moves
fighter-move-jab = Jab
fighter-move-kick = Kick
fighter-move-uppercut = Uppercut
fighter-move-sweep = Sweep
fighter-move-flying-kick = Flying kick
fighter-move-fireball = Fireball
fighter-move-high-block = High block
fighter-move-low-block = Low block
fighter-down = Down
fighter-up = Up
# The direction away from the rival.
fighter-back = Back
fighter-use-jab = Quick. It misses a crouch.
fighter-use-kick = Slower, with a long reach.
fighter-use-uppercut = Knocks down. Stops a jump.
fighter-use-sweep = Knocks down. Beats a high block.
fighter-use-flying-kick = Kick in the air. Beats a low block.
fighter-use-fireball = Crosses the ring. Spends a flame.
fighter-use-high-block = Hold away from your rival. Stops all but a sweep.
fighter-use-low-block = Stops all but an uppercut or a flying kick.

fighter-hint-punch = { $steer } to get close. { $press } to jab.
fighter-hint-kick = { $press } for a kick, which reaches farther.
fighter-hint-block = Hold back, away from your rival, to block.
fighter-hint-fire = { $press } to throw a fireball.
fighter-hint-strong = Hold down as you punch or kick, for an uppercut or a sweep.
fighter-hint-jump = Up jumps. Kick on the way down.
fighter-advice-mana = Out of fire. Your flames fill up again with time.
fighter-advice-stale = The same move three times running does little.
fighter-advice-blocked = Blocked! Try a sweep, or a flying kick.
fighter-advice-sweep = To block a sweep, hold down and back.
fighter-advice-flying-kick = Block a flying kick standing, or uppercut it.

fighter-reason-won = You won, { $life } ahead on life.
fighter-reason-lost = You lost, { $life } behind on life.
fighter-reason-drew = You and your rival ended level.
fighter-reason-unchanging = This rival never changes its routine.
fighter-reason-search =
    { $count ->
        [one] Your rival imagines { $count } future in every ten moves.
       *[other] Your rival imagines { $count } futures in every ten moves.
    }
fighter-reason-imitation =
    { $count ->
        [one] Your rival copies a teacher who imagined { $count } future in every ten moves.
       *[other] Your rival copies a teacher who imagined { $count } futures in every ten moves.
    }
fighter-reason-founder = This rival is a newcomer, who knows nothing about you.
fighter-reason-child = This rival takes after a champion, and after one who did well against you.
fighter-reason-stranger = Your rival has never met you, and { $intent }.
fighter-reason-remembers = Your rival remembers what has worked on you, and { $intent }.
fighter-intent-best = will not hold back
fighter-intent-hard = starts out trying hard
fighter-intent-halfway = starts out holding back a little
fighter-intent-gentle = starts out going easy on you
fighter-reason-rule = Your rival's favourite trick this time is to { $rule }.
fighter-reason-barred-rule = To give you a chance, your rival drops its best trick, and will { $rule }.
fighter-reason-barred-rules = To give you a chance, your rival drops its { $count } best tricks, and will { $rule }.
fighter-rule-default = walk in and jab
fighter-rule-jump-over-fireballs = jump over fireballs
fighter-rule-meet-fire-with-fire = meet fire with fire
fighter-rule-block-fireballs = block fireballs
fighter-rule-uppercut-jumpers = uppercut jumpers
fighter-rule-back-away-from-jumpers = back away from jumpers
fighter-rule-crouch-under-jumpers = crouch under jumpers
fighter-rule-block-sweeps = block sweeps
fighter-rule-block-strikes = block strikes
fighter-rule-sweep-into-strikes = sweep into strikes
fighter-rule-kick-after-blocking = kick after blocking
fighter-rule-kick-an-opening = kick an opening
fighter-rule-back-away-from-an-opening = back away from an opening
fighter-rule-guard-after-being-hit = guard after being hit
fighter-rule-jump-away-after-being-hit = jump away after being hit
fighter-rule-jab-after-connecting = jab after connecting
fighter-rule-sweep-a-high-guard = sweep a high guard
fighter-rule-jump-at-a-low-guard = jump at a low guard
fighter-rule-kick-an-advance = kick an advance
fighter-rule-hop-at-an-advance = hop at an advance
fighter-rule-throw-fire-from-afar = throw fire from afar
fighter-rule-throw-fire-up-close = throw fire up close
fighter-rule-leap-in = leap in
fighter-rule-uppercut-up-close = uppercut up close
fighter-rule-jab-in-reach = jab whenever you are in reach
fighter-rule-kick-in-reach = kick whenever you are in reach
fighter-rule-sweep-in-reach = sweep whenever you are in reach
