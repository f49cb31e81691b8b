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

platformer-hint-run = { $steer } to run. Reach the flag.
platformer-hint-jump = { $press } to jump. Hold it to go higher.
platformer-hint-stuck = Stuck? { $press } and hold it to go back a pennant, for one heart.
platformer-hint-hedgehog = Hedgehogs are too prickly to land on. Jump right over.
platformer-hint-stomp = Land on a beetle or a wasp to beat it.
