roguelike-title = Lantern Thief
roguelike-wait = Wait
roguelike-lightning = Lightning scroll
roguelike-potion = Potion
roguelike-frost = Frost charm
roguelike-bomb = Bomb
# These four follow "Tap the".
roguelike-lightning-icon = lightning scroll
roguelike-potion-icon = potion
roguelike-frost-icon = frost charm
roguelike-bomb-icon = bomb
roguelike-goblin = goblin
roguelike-archer = archer
roguelike-ogre = ogre
roguelike-bat = bat
roguelike-witch = witch
roguelike-ended-descended = Down you go!
roguelike-ended-goblin = Stabbed by a goblin
roguelike-ended-archer = Shot by an archer
roguelike-ended-ogre = Flattened by an ogre
roguelike-ended-bat = Bitten by a bat
roguelike-ended-witch = Burnt by a witch
roguelike-ended-spikes = Caught by the spikes
roguelike-ended-starved = Worn out by hunger
roguelike-ended-abandoned = The lantern went out
roguelike-plan = Depth { $depth }, danger { $danger }
# The parts of a floor, as in "These rooms offer the most challenge".
roguelike-pieces = rooms

roguelike-steer-keyboard = Use the arrow keys or click a tile
roguelike-steer-touch = Tap a tile or swipe
roguelike-hint-move = { $steer } to move. Bring { $keys } back to these stairs.
roguelike-the-keys =
    { $count ->
        [one] the key
       *[other] the keys
    }
roguelike-hint-marks = Red tiles are struck after your move. { $press } to stand still.
roguelike-hint-strike = Walk into a monster to hit it, or sneak by for a bonus.
roguelike-hint-goblin = Goblins sleep until you are three steps away.
roguelike-hint-archer = Archers shoot down a line, then must reload.
roguelike-hint-ogre = Ogres are slow, but smash all round. Hit and run.
roguelike-hint-bat = Bats fly on the slant, and bounce off walls.
roguelike-hint-witch = Witches burn the tiles round you. { $press }.
roguelike-hint-eat = Every turn costs stamina. Walk over food to get it back.
roguelike-hint-item = { $press } to { $effect }.
roguelike-effect-lightning = slay the nearest monster
roguelike-effect-potion = get two hearts back
roguelike-effect-frost = freeze the room
roguelike-effect-bomb = blow up the monsters near you

roguelike-arrived = Depth { $depth }. The stairs need { $keys }.
roguelike-keys =
    { $count ->
        [one] a key
       *[other] { $count } keys
    }
roguelike-tiring = You are tiring. Find food.
roguelike-way-marked = That way is marked. Pick a tile beside you, or your own to wait.
roguelike-wounded = You hit the { $monster }.
roguelike-slew = The { $monster } falls.
roguelike-woke = The { $monster } wakes.
roguelike-took-key = A key! { $count } to go.
roguelike-hurt-goblin = The goblin stabs you!
roguelike-hurt-archer = An arrow hits you!
roguelike-hurt-barge = The ogre barges into you!
roguelike-hurt-club = The ogre's club takes two hearts!
roguelike-hurt-bat = The bat bites you!
roguelike-hurt-witch = You step into the witch's fire!
roguelike-hurt-spikes = Spikes shoot up under you!
roguelike-hurt-hunger = Hunger takes a heart. Find food!
roguelike-took-food = You eat, and feel stronger.
roguelike-took-lightning = A scroll: it slays the nearest monster.
roguelike-took-potion = A potion: it gives back two hearts.
roguelike-took-frost = A frost charm: it freezes a room for a while.
roguelike-took-bomb = A bomb: it hurts all within three steps but you.
roguelike-used-lightning = Lightning leaps from the scroll.
roguelike-used-potion = Your wounds close.
roguelike-used-frost = The room freezes. Hurry!
roguelike-used-bomb = Boom!
roguelike-none-carried = You have none of those.
roguelike-not-hurt = You are not hurt.
roguelike-none-in-reach = No monster is in reach of that.
roguelike-sneaked = You slip through untouched.
roguelike-locked =
    { $count ->
        [one] Locked. One more key will open it.
       *[other] Locked. It needs { $count } more keys.
    }
roguelike-unlocked = The last key! Get back to the stairs.

roguelike-boar = boar
roguelike-spider = spider
roguelike-wraith = wraith
roguelike-warden = Warden
roguelike-ended-boar = Trampled by a boar
roguelike-ended-spider = Caught in a web
roguelike-ended-wraith = Chilled by a wraith
roguelike-ended-warden = Felled by the Warden
roguelike-ended-triumphed = The Warden falls!
roguelike-hurt-boar = The boar tramples you!
roguelike-hurt-spider = The web stings you!
roguelike-hurt-wraith = The wraith chills you, and fades.
roguelike-hurt-warden = The Warden strikes you!
roguelike-warden-unhurt = Blows only ring off the Warden. Go for the flames.
roguelike-took-flame = A flame! The Warden rages. { $count } to go.
roguelike-trick-goblin = Sleeps until you are three steps away, then runs at you.
roguelike-trick-archer = Shoots down a line, then must reload.
roguelike-trick-ogre = Plods, and smashes all round for two hearts.
roguelike-trick-bat = Flies on the slant, and bounces off walls.
roguelike-trick-witch = Burns the four tiles round you.
roguelike-trick-boar = Boars charge in a line, and no blow stops them. Step aside.
roguelike-trick-spider = Spiders web the last three tiles you left. Don't turn back.
roguelike-trick-wraith = Wraiths follow through walls, and blows miss them. Keep moving.
roguelike-trick-warden = The Warden steps, then glares along lines. No blow or item hurts it.
roguelike-hint-walk = { $steer } to move.
roguelike-hint-coins = Keep your coins for the pedlar between floors.
roguelike-fresh-bag = A new dungeon, and a fresh bag.
roguelike-plan-alone = Size { $size }, danger { $danger }

roguelike-goal =
    { $count ->
        [one] Fetch the key, and bring it back to the stairs.
       *[other] Fetch { $count } keys, and bring them back to the stairs.
    }
roguelike-goal-first = The town's stolen fire lies nine floors down. Find the key to the stairs.
roguelike-goal-lair = Find the Warden, and steal back its three flames.
roguelike-recap-unhurt = No hearts lost.
roguelike-recap-won =
    { $count ->
        [one] You got through on your last heart.
       *[other] You got through with { $count } hearts.
    }
roguelike-recap-fell =
    { $count ->
        [one] You fell at the first room.
       *[other] You fell after reaching { $count } rooms.
    }
roguelike-next-harder = This floor is more dangerous.
roguelike-next-easier = This floor is quieter.
roguelike-next-same = This floor is about as dangerous.
roguelike-tally-keys = Keys
roguelike-tally-flames = Flames
roguelike-tally-coins = Coins
roguelike-tally-sneaking = Slipping past
roguelike-tally-floor = Floor won
roguelike-tally-hearts = Hearts left

roguelike-zone-cellars = Cellars
roguelike-zone-crypts = Crypts
roguelike-zone-depths = Depths
roguelike-place = { $zone }, floor { $depth }
roguelike-story-cellars = Something snuffles among the barrels.
roguelike-story-crypts = Moss covers the graves, and webs cover the moss.
roguelike-story-depths = The cold walks through walls down here.
roguelike-story-lair = The stones are warm. The Warden is near.
roguelike-fell =
    { $count ->
        [one] The pedlar dragged you out, and took a coin for it.
       *[other] The pedlar dragged you out, and took half your coins for it: { $count }.
    }
roguelike-fell-penniless = The pedlar dragged you out. Try the floor again.
roguelike-pick = Pick a relic
roguelike-take = Take the { $relic }
roguelike-take-none = Pick one of the three
roguelike-help-relics = { $steer } to choose. { $press } to take it.
roguelike-help-pedlar = { $steer } to choose. { $press } to buy, or to set out.
roguelike-pedlar = The pedlar
roguelike-coins =
    { $count ->
        [one] 1 coin
       *[other] { $count } coins
    }
roguelike-ware = Use it to { $effect }.
roguelike-held = You have { $count }
roguelike-sold = Bought
roguelike-bag-full = You can carry no more
roguelike-set-out = Set out
roguelike-craft-moving = Move
roguelike-craft-sneaking = Sneak
roguelike-craft-fighting = Fight
roguelike-reminder = { $relic }: { $power }
roguelike-relic-pole = Ferry Pole
roguelike-power-pole = Walk into water to vault to the far bank.
roguelike-relic-chalk = Door Chalk
roguelike-power-chalk = Walk into a pillar or a thin wall to pass through it.
roguelike-relic-clogs = Iron Clogs
roguelike-power-clogs = Walk on spikes as if they were floor.
roguelike-relic-sash = Dancer's Sash
roguelike-power-sash = Swap places with any monster that you hit, except a boar.
roguelike-relic-cloak = Shadow Cloak
roguelike-power-cloak = Walk into a wall to hide, and monsters lose you for three turns. Works once for each key.
roguelike-relic-hook = Angler's Hook
roguelike-power-hook = Lift keys and coins from two steps away, without waking anyone.
roguelike-relic-glass = Seeing Glass
roguelike-power-glass = See the whole map, and monsters behind walls.
roguelike-relic-candle = Thief's Candle
roguelike-power-candle = Slip through a room with no blow or wound to get a heart back.
roguelike-relic-smoke = Smoke Pouch
roguelike-power-smoke = When you are hurt, smoke gives you a turn to get away.
roguelike-relic-sickle = Moon Sickle
roguelike-power-sickle = Each blow sweeps every monster round you.
roguelike-relic-gauntlet = Ogre's Gauntlet
roguelike-power-gauntlet = Blows knock back all but boars. In water, monsters sink.
roguelike-relic-cosh = Sandman's Cosh
roguelike-power-cosh = Blows stun for two turns, even ogres, but not boars.
roguelike-relic-buckler = Star Buckler
roguelike-power-buckler = Stand still to block a blow. Works once for each key.
roguelike-relic-drum = War Drum
roguelike-power-drum = Slay a monster by hand, and move again before the room does.
roguelike-invoked-cloak = You melt into the shadows.
roguelike-invoked-smoke = Smoke hides you. Move!
roguelike-invoked-buckler = Your buckler takes the blow.
roguelike-invoked-candle = The candle gives you back a heart.
roguelike-invoked-drum = The drum beats. Move again!

roguelike-relics = Relics
roguelike-met = Monsters met: { $met } of { $all }
roguelike-total-slain = Monsters slain
roguelike-total-coins = Coins found
roguelike-total-falls = Falls
roguelike-ending-title = The fire comes home
roguelike-ending = You climb nine floors with three flames in one lantern. By midnight every window in town is lit, and for once nobody shouts "Stop, thief!"
