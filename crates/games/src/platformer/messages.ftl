platformer-title = Foxtrot
platformer-jump = Jump
platformer-retry = Retry
platformer-ended-finished = Made it!
platformer-ended-pit = Missed the jump
platformer-ended-spikes = Caught on the spikes
platformer-ended-beetle = Nipped by a beetle
platformer-ended-hedgehog = Pricked by a hedgehog
platformer-ended-wasp = Stung by a wasp
platformer-ended-flame = Singed by a flame
platformer-ended-cannon = Hit by a cannonball
platformer-ended-gave-up = No hearts left
platformer-ended-out-of-time = Out of time
platformer-ended-beetle-king = Bowled over by the Beetle King
platformer-ended-condor = Struck by the condor
platformer-ended-avalanche = Buried by the avalanche
platformer-ended-lava = Caught by the lava
platformer-ended-drake = Scorched by the drake
platformer-plan =
    { $count ->
        [one] { $place }, { $count } heart
       *[other] { $place }, { $count } hearts
    }
platformer-meadow = Meadow
platformer-canyon = Canyon
platformer-snowfield = Snowfield
platformer-volcano = Volcano
# The parts of a level, as in "These stretches offer the most challenge".
platformer-pieces = stretches

platformer-goal = Get to the end of the trail before your hearts run out.
platformer-goal-trail = A drake has stolen the band's instruments, and the dance is tonight. After it!
platformer-goal-level = Reach the flag. Bring the lost note if you can.
platformer-meadow-goal = The Beetle King has the drum. Stomp him three times.
platformer-canyon-goal = The condor has the pipes. Follow her, and stomp her in each roost.
platformer-snowfield-goal = The bell has started an avalanche. Run for it!
platformer-volcano-goal = Outrun the lava, then win the fiddle back from the drake.

platformer-trail = The home trail
platformer-place = { $world } { $number }
platformer-meadow-set-piece = The Beetle King
platformer-canyon-set-piece = The Condor
platformer-snowfield-set-piece = The Avalanche
platformer-volcano-set-piece = The Drake

platformer-tally-coins = Coins
platformer-tally-stomps = Stomps
platformer-tally-note = Lost note
platformer-tally-hearts = Hearts left
platformer-tally-time = Time to spare
platformer-tally-flag = Hard trail

platformer-recap-unhurt = No hearts lost.
platformer-recap-hurt =
    { $count ->
        [one] You lost one heart.
       *[other] You lost { $count } hearts.
    }
platformer-recap-lost = You ran out of hearts.
platformer-recap-late = You ran out of time.
platformer-recap-trail = From here on, a mistake costs a heart.
platformer-recap-award = { $hearts } { $award }
platformer-next-harder = The next trail is steeper.
platformer-next-easier = The next trail is gentler.
platformer-next-same = The next trail is much the same.

platformer-award = { $medal }.
platformer-award-and-prize = { $medal }, and { $prize }.
platformer-bronze = A bronze medal
platformer-silver = A silver medal
platformer-gold = A gold medal
platformer-note = the lost note
platformer-meadow-instrument = the drum
platformer-canyon-instrument = the pipes
platformer-snowfield-instrument = the bell
platformer-volcano-instrument = the fiddle
platformer-not-reached = Not won yet.
platformer-found = You have found { $instruments } of 4 instruments and { $notes } of { $all } lost notes.
platformer-medals = Gold is for bringing the prize and losing no heart. Silver is for one of the two.

platformer-ending-title = The band plays again
platformer-ending = The foxes dance until dawn. Even the drake comes, who had only wanted to be asked.
platformer-ending-notes = You brought home { $notes } of the tune's { $all } lost notes. The band hums the rest.
platformer-ending-all-notes = You brought home all { $all } lost notes, and the tune has never sounded better.

platformer-hint-first-steps = { $steer } to run to the right.
platformer-hint-hop = { $press } to jump.
platformer-hint-hold = { $press } and hold it to jump higher.
platformer-hint-gap = Jump as you run. A fall costs nothing here.
platformer-hint-dozer = Land on the sleeping beetle to open the gate.
platformer-hint-awake = This one is awake, and nips. Land on it, or jump over.
platformer-hint-run = { $steer } to run. Reach the flag.
platformer-hint-jump = { $press } to jump. Hold it to go higher.
platformer-hint-start = { $run } { $jump }
platformer-hint-note = A lost note is near. It takes the harder way, and you may pass it by.
platformer-hint-climb = Take the step, jump back to the left, then go over the top.
platformer-meadow-hint = Ride the drifting leaves.
platformer-canyon-hint = Updraughts lift you. Hold jump in one to soar.
platformer-snowfield-hint = Ice is slippery, but a run on it makes a longer jump.
platformer-volcano-hint = Pale ledges crumble under you. Keep moving.
platformer-meadow-hint-guardian = Jump his charge. Land on him while he sees stars.
platformer-canyon-hint-guardian = Ride the wind, and land on her while she sees stars.
platformer-volcano-hint-guardian = Get off the red marks. Land on its head while it sees stars.
platformer-hint-stuck = Stuck? { $press } and hold it to go back a pennant, for one heart.
platformer-hint-hedgehog = Hedgehogs are too prickly to land on. Jump right over.
platformer-hint-stomp = Land on a beetle or a wasp to beat it.
platformer-reason-preferred = Of { $all } levels that suit your skill, a network rated this one best.
