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
