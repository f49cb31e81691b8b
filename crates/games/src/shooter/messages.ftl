shooter-title = Night Owl
shooter-screech = Screech
shooter-glide = Glide
shooter-ended-cleared = Stage clear!
shooter-ended-rammed = Knocked out of the sky
shooter-ended-shot-down = Shot down
shooter-plan = { $place }, { $count } enemies
shooter-plan-adjusted = { $place }, with waves that change as you fly
shooter-greenwood = Greenwood
shooter-frostwood = Frostwood
shooter-rustwood = Rustwood
shooter-emberwood = Emberwood
shooter-goal = Stay in the air through all { $count } waves.
shooter-goal-general = Stay in the air through { $count } waves, and then the General.
shooter-tally-hunting = The hunt
shooter-tally-health = Health kept
shooter-tally-clearing = Stage cleared
shooter-recap-unhurt = You beat { $beaten } of { $all } enemies, and were never hit.
shooter-recap =
    { $count ->
        [one] You beat { $beaten } of { $all } enemies, and were hit once.
       *[other] You beat { $beaten } of { $all } enemies, and were hit { $count } times.
    }
shooter-recap-fell = You beat { $beaten } before you went down, after { $seconds } s.
shooter-next-harder = The next waves are fiercer.
shooter-next-easier = The next waves are gentler.
shooter-next-same = The next waves are much the same.

shooter-icon-health = Your health. Hearts refill it.
shooter-icon-screech = Your screech. It is ready when the bar is full.
shooter-icon-chain = Quick kills multiply your points, until you are hit.
shooter-icon-waves = The waves. Yellow is this one, and red is the General.
shooter-icon-feather = A feather adds to your fire.
shooter-icon-firefly = Fireflies give points, and keep the multiplier going.

shooter-hint-waves = The little moths under your score count the waves.
shooter-hint-chain = Quick kills raise the × by your score, which multiplies your points.
shooter-hint-heart = Catch the heart to heal.
shooter-hint-move = { $steer } to fly. The owl fires by itself.
shooter-hint-gem = Only your blue gem can be hit.
shooter-hint-screech = { $press } to blow nearby bullets away. The blue bar shows when you can.
shooter-hint-hornet = A red hornet is about to dive. Keep moving!
shooter-hint-glide = { $press } and hold it to fly slowly.

shooter-reason-first = Everyone starts here, and the waves are adjusted as you fly.
shooter-reason-cleared =
    { $count ->
        [one] You cleared the stage, beating { $count } enemy and taking { $damage } damage.
       *[other] You cleared the stage, beating { $count } enemies and taking { $damage } damage.
    }
shooter-reason-fell =
    { $count ->
        [one] You went down, after beating { $count } enemy and taking { $damage } damage.
       *[other] You went down, after beating { $count } enemies and taking { $damage } damage.
    }
shooter-reason-pressed = You did well for much of it, so the waves grew fiercer as you flew. This stage goes on from there.
shooter-reason-eased = You were hard pressed, so the waves eased as you flew. This stage goes on from there.
shooter-reason-steady = The waves ended much as they began, so this stage starts the same.
shooter-reason-wave = With { $health } health left, you had a { $percent }% risk of going down in the next wave.
shooter-reason-stage = With { $health } health left, you had only a { $percent }% risk of going down in this stage.
shooter-reason-compared = After { $seconds } s and { $damage } damage, you were doing { $percent }% as well as a middling player.
shooter-reason-starts = Everyone starts at { $grade }.
shooter-reason-down = That is too few for the damage taken, so this stage drops to { $grade }.
shooter-reason-up = That is plenty for the damage taken, so this stage rises to { $grade }.
shooter-reason-same = That suits this level, so it stays { $grade }.
shooter-reason-easiest = It stays { $grade }, which is as easy as it gets.
shooter-reason-same-despite = Beating that many makes up for going down, so it stays { $grade }.
shooter-reason-up-despite = Beating that many more than makes up for going down, so this stage rises to { $grade }.
shooter-reason-slow-waves =
    { $count ->
        [one] Enemies come one at a time, and fire slowly.
       *[other] Enemies come { $count } at a time, and their leaders fire slowly.
    }
shooter-reason-usual-waves = Enemies come { $count } at a time.
shooter-reason-fast-waves = Enemies come { $count } at a time, and their leaders fire fast.
shooter-grade-1 = Very Easy
shooter-grade-2 = Easy
shooter-grade-3 = Normal
shooter-grade-4 = Hard
shooter-grade-5 = Very Hard
shooter-reason-signal-calm = Your signal fell while you were unhurt, so the next moths are fiercer.
shooter-reason-signal-hurt = Your signal fell after you were hurt, so the next moths are gentler.
shooter-reason-signal-over = The change has run its time.
shooter-sensor-title = Let the game listen to your body?
shooter-sensor-strap = This game can change with your pulse. It needs a Bluetooth heart-rate strap, and Chrome or Edge.
shooter-sensor-relay = This game can change with the sensor that the researcher has connected to this computer.
shooter-sensor-logged = If you agree, one reading for each second of play is kept in your log. In a study, the researcher gets that log. You can stop from the pause screen.
shooter-sensor-agree = Agree and connect
shooter-sensor-without = Play without it
shooter-sensor-stop = Stop using it
shooter-sensor-connecting = Connecting…
shooter-sensor-waiting = Waiting for the first reading. Check that the sensor is worn, and is sending.
shooter-sensor-connected = The sensor is connected, and its readings are arriving.
shooter-sensor-lost = The sensor has stopped sending. Connect it again, or play without it.
shooter-sensor-no-strap = It could not connect. Check that the strap is on and near, and try again.
shooter-sensor-no-relay = It could not connect. Check that the sensor's program is running on this computer, and try again.
shooter-sensor-no-bluetooth = This browser has no Bluetooth. Use Chrome or Edge, or play without it.
shooter-sensor-on = Sensor: on
shooter-sensor-off = Sensor: off
